"""Drawing a puzzle's rules. The grid's top left corner is the origin, and a cell is CELL wide."""

from satdoku.display.svg_sheet import Sheet, draw
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import Columns, Rows


def decorations(puzzle: Puzzle) -> Sheet:
    sheet = Sheet(puzzle.geometry)
    if puzzle.is_classic:
        return sheet
    from satdoku.display import svg_lines, svg_marks  # noqa: F401 (they register with `draw`)

    for house in Rows(), Columns():
        if house not in puzzle.rules:
            sheet.explain(f"Digits may repeat in the {house.name}.")
    for rule in puzzle.rules:
        # By exact type: a subclass may mean something else than its parent's picture says.
        draw.registry.get(type(rule), draw.registry[object])(rule, sheet)
    sheet.finish()
    return sheet
