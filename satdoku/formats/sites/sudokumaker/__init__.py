"""SudokuMaker's links and saved files."""
