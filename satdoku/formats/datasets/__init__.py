"""Tables whose values have types: Parquet, NumPy arrays and data frames."""
