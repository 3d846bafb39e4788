"""The text of Interactive Sudoku Solver."""

from satdoku.formats.sites.iss.reader import read

__all__ = ["read"]
