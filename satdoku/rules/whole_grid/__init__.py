"""Rules that no small set of cells decides."""
