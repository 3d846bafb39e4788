"""The second half of the compiler of formulas: terms as primitives."""
