"""Telling when two classic 9x9 puzzles are the same but for a shuffle."""
