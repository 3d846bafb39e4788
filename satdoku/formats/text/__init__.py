"""Readers of plain text: lines and grids."""
