"""What stands around a grid, and whether it may change the solutions."""
