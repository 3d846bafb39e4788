"""Whether what a sentence says of the grid, its digits and its houses is true of a puzzle."""

from satdoku.formats.drawn.grammar import Phrase, clauses_of
from satdoku.formats.drawn.words import sentences
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layouts import Jigsaw

HOUSES: dict[str, tuple[type[Rule], ...]] = {
    "row": (Rows,),
    "column": (Columns,),
    "box": (Boxes, Jigsaw),
}


def houses_named(clause: Phrase, puzzle: Puzzle) -> dict[str, list[Rule]]:
    """For each kind of house that it names, the rules by which each holds every digit."""
    geometry = puzzle.geometry
    full = [geometry.digit_count] * (len(geometry.grid_cells) // geometry.digit_count)
    return {
        house: [
            rule
            for rule in puzzle.rules
            if type(rule) in kinds and list(map(len, rule.groups(geometry))) == full
        ]
        for house, kinds in HOUSES.items()
        if house in clause.all("house")
    }


def fits(clause: Phrase, puzzle: Puzzle) -> bool:
    geometry, box = puzzle.geometry, puzzle.box
    own = {
        "low": {str(geometry.values[0])},
        "high": {str(geometry.values[-1])},
        "grid": {str(geometry), f"{geometry.columns}x{geometry.rows}"},
        "box": {f"{box.rows}x{box.columns}", f"{box.columns}x{box.rows}"} if box else set(),
    }
    if clause.says("usual") and geometry.values[0] != 1 and not clause.one("low"):
        return False
    has_numbers = all(own[key].issuperset(clause.all(key)) for key in own)
    return has_numbers and all(houses_named(clause, puzzle).values())


def starts_at_zero(prose: str) -> bool:
    """Whether its ordinary rules give 0 as the lowest digit."""
    parts = (sentence for sentence in sentences(prose) if "0" in sentence)
    clauses = (clause for part in parts for clause in clauses_of(part) or ())
    return any((each.one("fact"), each.one("low")) == ("ordinary", "0") for each in clauses)


def states_ordinary_rules(prose: str, puzzle: Puzzle | None = None) -> bool:
    """Whether it says no more than that rows, columns and boxes hold each digit once.

    With a puzzle, its digits and houses must be the ones that are stated.
    """
    clauses: list[Phrase] = []
    for sentence in sentences(prose):
        if (own := clauses_of(sentence)) is None:
            return False
        clauses += own
    if any(clause.all("fact") not in (["ordinary"], ["none"]) for clause in clauses):
        return False
    if puzzle is not None:
        return all(fits(clause, puzzle) for clause in clauses)
    lows, highs = ({n for each in clauses for n in each.numbers(end)} for end in ("low", "high"))
    return lows <= {1} and len(highs) < 2
