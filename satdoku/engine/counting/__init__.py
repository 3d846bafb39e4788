"""Counts that are too long to make one solution at a time."""
