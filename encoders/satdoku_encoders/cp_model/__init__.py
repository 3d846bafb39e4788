"""Primitives as a CP model."""
