"""Which clues cannot share a place, because one would contradict the other or hide it."""

from itertools import chain, pairwise

from satdoku.model.geometry import Geometry
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage
from satdoku.rules.layouts import Region
from satdoku.rules.lines import Line, Renban
from satdoku.rules.marks import Dot, Extreme, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller


def displaces(new: Rule, old: Rule, geometry: Geometry) -> bool:
    if (ours := _steps(new)) and (theirs := _steps(old)):
        # A shorter line of another type shows on top of the longer one.
        return theirs <= ours or (ours <= theirs and type(new) is type(old))
    place = _place(new, geometry) if type(new) is type(old) else None
    return place is not None and place == _place(old, geometry)


def _place(rule: Rule, geometry: Geometry) -> object:
    match rule:
        case Dot() | Cage() | Region() | Parity():
            return {*rule.named_cells()}
        case Extreme():
            return rule.cell
        case Outside():
            # Those of other kinds stand further out.
            return rule.kind, rule.side, rule.line
        case LittleKiller():
            # From either end it is one total.
            return {*rule.at(geometry)}
    return None


def _steps(rule: Rule) -> set[frozenset[str]]:
    """Of a line, in either direction."""
    match rule:
        case Line() | Renban():
            path = [*rule.cells]
        case Arrow():
            path = [*rule.bulb[:1], *rule.cells]
        case EqualSums():
            path = [*chain(*rule.parts)]
        case _:
            path = []
    return set(map(frozenset, pairwise(path)))
