"""Proofs of `unique` and `none`: making them and checking them."""
