"""Experiments: comparing encodings and generating puzzles."""
