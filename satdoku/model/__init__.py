"""Grids, puzzles and results. Standard library only."""
