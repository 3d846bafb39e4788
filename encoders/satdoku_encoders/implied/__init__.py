"""Constraints that follow from several rules together, and speed a solver up."""
