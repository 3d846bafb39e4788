"""Rules that are made of other rules."""
