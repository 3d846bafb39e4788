"""Formulas as integer programs, SMT-LIB and MiniZinc: for our backends, and for `encode`."""
