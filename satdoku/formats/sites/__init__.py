"""The sites on which variant puzzles are set and exchanged. Each loads on first use."""
