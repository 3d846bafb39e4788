"""Primitives as CNF."""
