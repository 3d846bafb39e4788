"""Puzzles and results as SVG."""
