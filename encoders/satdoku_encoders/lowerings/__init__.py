"""The lowerings of the built-in variant rules. Importing this package registers them.

They take cells from the rules, but never their tests: each meaning is stated a second time here,
so that checking a solution against the rules is worth something.
"""

from satdoku_encoders.lowerings import counts, lines, marks, outside, sums

__all__ = ["counts", "lines", "marks", "outside", "sums"]
