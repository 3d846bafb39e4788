"""Puzzles and results as text and pictures."""
