"""Dots, X and V, and the bans on edges without them, which dots of other entries can lift."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from satdoku.formats.sites.draft import naming, number
from satdoku.formats.sites.sudokumaker.entries import Entry, flag, required
from satdoku.formats.sites.sudokumaker.positions import edge_at
from satdoku.rules.marks import Dot, NoDots

NONCONSECUTIVE, DIFFERENCE, RATIO, XV = 15, 200, 201, 202
KINDS = {NONCONSECUTIVE: "difference", DIFFERENCE: "difference", RATIO: "ratio", XV: "sum"}
OVERRIDES = {DIFFERENCE: "overrideNegativeRatios", RATIO: "overrideNegativeDifferences"}


def _marks(entry: Entry) -> Iterator[tuple[tuple[str, str], int]]:
    for clue in entry.objects("clues", "edge value"):
        edge = edge_at(required(clue, "edge"), entry.geometry)
        value = clue.get("value") or 0 if entry.type == XV else required(clue, "value")
        if entry.type != XV or number(value) in (5, 10):
            yield edge, number(value)
        else:
            entry.doubt(edge, "is neither X nor V")


def dots(entry: Entry) -> Iterator[Dot]:
    for edge, value in _marks(entry):
        is_equality = entry.type == DIFFERENCE and value == 0
        yield Dot(edge, "ratio", 1) if is_equality else Dot(edge, KINDS[entry.type], value)


def bans(entries: Sequence[Entry]) -> Iterator[NoDots]:
    marked = [entry for entry in entries if entry.type in KINDS]
    for entry in marked:
        with naming(str(entry)):
            listed = [1] if entry.type == NONCONSECUTIVE else entry.items("negative")
            if not (values := sorted(set(map(number, listed)))):
                continue
            exempt = {
                edge: None
                for other in marked
                for edge, value in _marks(other)
                if other is entry or _lifts(other, value, KINDS[entry.type], values)
            }
            if entry.type == DIFFERENCE and 0 in values:
                values.remove(0)
                yield NoDots("ratio", [1], list(exempt))
            if values:
                yield NoDots(KINDS[entry.type], values, list(exempt))


def _lifts(entry: Entry, value: int, kind: str, banned: Sequence[int]) -> bool:
    """Whether a dot of this entry and value frees its edge from another entry's ban."""
    if entry.type == DIFFERENCE and kind == "difference":
        return value == 1 and 1 in banned
    if (entry.type, kind) not in ((DIFFERENCE, "ratio"), (RATIO, "difference")):
        return False
    if not flag(entry.fields, OVERRIDES[entry.type], True):
        return False
    pairs = combinations(filter(None, entry.geometry.values), 2)
    return kind == "ratio" or any(
        high == value * low and high - low in banned for low, high in pairs
    )
