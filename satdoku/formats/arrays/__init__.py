"""Reading long stretches of 9x9 puzzles as arrays. The ordinary readers get every other line."""
