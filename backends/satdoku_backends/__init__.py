"""The built-in backends: PySAT, CP-SAT and DIMACS programs."""
