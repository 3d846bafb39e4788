"""The JSON of f-puzzles, which SudokuPad's `fpuzzles` links share."""
