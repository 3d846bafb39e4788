"""A stream of puzzles through the pipeline, on one core or many."""
