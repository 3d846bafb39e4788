"""The text of Interactive Sudoku Solver."""

from satdoku.formats.variants.iss.reader import read

__all__ = ["read"]
