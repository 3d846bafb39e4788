"""The language of formulas: its parser, its plain evaluator, and the first half of its compiler."""
