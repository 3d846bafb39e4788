"""Links for other programs. Each has the same solutions as its puzzle, or is not written."""
