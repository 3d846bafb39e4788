"""From puzzles to checked verdicts, through any encoder and backend."""
