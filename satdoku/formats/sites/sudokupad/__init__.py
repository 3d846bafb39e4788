"""SudokuPad's own format, in which a rule is only a sentence and a drawing."""
