"""The text of Interactive Sudoku Solver (ISS)."""
