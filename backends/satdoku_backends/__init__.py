"""The built-in backends: PySAT, CP-SAT, DIMACS programs and the presolve."""
