"""Drawing a puzzle's rules. The grid's top left corner is the origin, and a cell is CELL wide."""

from satdoku.display.svg_sheet import CELL, Decorations, Sheet
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import Columns, Rows

__all__ = ["CELL", "Decorations", "decorations"]


def decorations(puzzle: Puzzle) -> Decorations:
    sheet = Sheet(puzzle.size)
    if puzzle.is_classic:
        return sheet.drawn
    from satdoku.display import svg_lines, svg_marks

    for house in Rows(), Columns():
        if house not in puzzle.rules:
            sheet.explain(f"Digits may repeat in the {house.name}.")
    drawers = svg_lines.DRAWERS | svg_marks.DRAWERS
    for rule in puzzle.rules:
        # By exact type: a subclass may mean something else than its parent's picture says.
        if drawer := drawers.get(type(rule)):
            drawer(rule, sheet)
        else:
            sheet.explain(f"Not drawn: {rule.describe()}.")
    sheet.finish()
    return sheet.drawn
