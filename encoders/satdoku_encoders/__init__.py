"""The built-in encoders: rules to primitives to CNF or a CP model."""
