"""Rules about progressions, products and sets of digits that the setter chooses."""
