"""Making random puzzles."""
