"""Puzzles in photographs, screenshots and PDFs."""
