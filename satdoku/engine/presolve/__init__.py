"""Deduction on many classic puzzles at once."""
