"""The literals and clauses that CNF and CP models share."""
