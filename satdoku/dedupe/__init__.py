"""Puzzles that are the same but for a shuffle: telling them, and making them."""
