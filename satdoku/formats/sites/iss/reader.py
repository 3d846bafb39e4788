"""The text of Interactive Sudoku Solver: sections, the grid's shape, and rules about the rest."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import quoted
from satdoku.formats.sites import detect
from satdoku.formats.sites.draft import Draft, naming
from satdoku.formats.sites.iss.arguments import NO_ARGUMENT, Scope, integer
from satdoku.formats.sites.iss.clues import jigsaw, same_in_houses
from satdoku.formats.sites.iss.compact import section_items
from satdoku.formats.sites.iss.composites import in_force, rules_of
from satdoku.formats.sites.iss.items import COMPOSITES, Item, descendants
from satdoku.formats.sites.iss.layout import CellGroups, tiling_box
from satdoku.formats.sites.iss.table import TYPES
from satdoku.formats.sites.regions import layout_of
from satdoku.model.geometry import Box, Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.houses import Boxes, Columns, Rows, house_rules
from satdoku.rules.logic import Composite, Given, Or
from satdoku.rules.marks import Dot, NoDots
from satdoku.rules.names import names_in_title
from satdoku.rules.outside import NoRankTies

_SUSPECT_OVERLAP = 2
_CLUES = {"Given", "Cage"}
_ONE_PUZZLE = "all lines of an ISS text make one puzzle; keep several as JSON Lines or as links"
_SWITCHES = ("NoBoxes", "RegionSameValues", "StrictKropki", "StrictXV")
_SETTINGS = ("Shape", "Var", "RegionSize", "FullRankTies", *_SWITCHES)
# ISS has them only where rows and columns hold different digits, or counts on that.
_NOT_ON_RAW = {"Sandwich", "FullRank", "FullRankTies", "Doppelganger", "RegionSameValues"}
# These only ask whether two cells lie in one region.
_BLIND_TO_NUMBERING = {"AllDifferent", "SameValues", "ChaosArrow", "ChaosCount", "CountDistinct"}
_TIES = ("none", "only-unclued", "any")


def read(text: str, is_one_puzzle: bool = False) -> Puzzle:
    """A link is one puzzle, where a text may be a list of several."""
    unread: list[str] = []
    sections = detect.sections(text)
    blocks = [(section, section_items(section, unread)) for section in sections]
    items = [item for _, block in blocks for item in block]
    if not items:
        raise InputError("the text holds no puzzle")
    _refuse_unknown_types(items)
    if len(re.findall(r"(?m)^\.Shape", "\n".join(sections))) > 1:
        raise InputError(f"two lines start with a Shape, but {_ONE_PUZZLE}")
    if not is_one_puzzle:
        unread += (f"{x}, which may be another puzzle; {_ONE_PUZZLE}" for x in _others(blocks))
    names = [name for comment in detect.comments(text) for name in names_in_title(comment)]
    return with_remarks(_puzzle(in_force(items, unread.append), unread), names=names)


def _puzzle(items: list[Item], unread: list[str]) -> Puzzle:
    layout, types = CellGroups(items), {item.type for item in descendants(items)}
    geometry, draft = layout.geometry, Draft(layout.geometry)
    draft.unread = unread
    if layout.is_raw and (unfit := sorted(types & _NOT_ON_RAW)):
        grid = "a Raw grid, whose lines may repeat digits"
        raise InputError(f"{unfit[0]} is not supported on {grid}")
    if {"RegionSumLine", "ChaosConstruction"} <= types:
        raise InputError("RegionSumLine needs fixed regions, which ChaosConstruction does not have")
    if "ChaosConstruction" in types:
        unread += _label_doubts(items, set(layout.cells_of("CC")))
    scope = _scope(items, Scope(layout, [], unread.append))
    box = None if layout.is_raw or "NoBoxes" in types else tiling_box(geometry, scope.region_size)
    boxes, jigsaws = list(Boxes(*box).groups(geometry) if box else ()), _jigsaws(items, scope)
    scope = scope._replace(regions=boxes or (jigsaws[0] if len(jigsaws) == 1 else []))
    rules: list[Rule] = []
    for item in items:
        found = [] if item.type in _SETTINGS else rules_of(item, scope)
        if item.type == "Given":
            _give(found, draft)
        else:
            rules += found
    if "RegionSameValues" in types:
        rules += same_in_houses([*boxes, *(piece for each in jigsaws for piece in each)], scope)
    rules += [NoRankTies()] if scope.ties == "none" else []
    # Each was validated with its constraint's name, which a long machine should undergo once.
    draft.rules = list(dict.fromkeys(rules))
    draft.add(list(_strict_rules(types, draft)))
    return draft.puzzle(() if layout.is_raw else _houses(geometry, box))


def _label_doubts(items: list[Item], labels: set[str]) -> Iterator[str]:
    for item in descendants(items):
        named = {argument.partition("_")[0] for argument in item.arguments}
        if item.type not in _BLIND_TO_NUMBERING and not named.isdisjoint(labels):
            yield f"{item}, which depends on how ISS has numbered the regions"


def _houses(geometry: Geometry, box: Box | None) -> tuple[Rule, ...]:
    if box is None or not geometry.is_plain or box.rows * box.columns == geometry.side:
        return house_rules(geometry, box)
    # On a plain square, `Boxes` stands for boxes that hold every digit.
    return Rows(), Columns(), layout_of(Boxes(*box).groups(geometry), geometry)


def _scope(items: list[Item], scope: Scope) -> Scope:
    for item in items:
        with naming(str(item)):
            text = "~".join(item.arguments)
            if item.type in _SWITCHES and any(item.arguments):
                scope.doubt(f"{item}, which {NO_ARGUMENT}")
            elif item.type == "RegionSize":
                if not 1 <= integer(text) <= scope.geometry.digit_count:
                    raise InputError(f"a region has 1 to {scope.geometry.digit_count} cells")
                scope = scope._replace(stated_size=integer(text))
            elif item.type == "FullRankTies":
                if text not in _TIES:
                    raise InputError(f"it is one of {', '.join(_TIES)}")
                scope = scope._replace(ties=text)
    return scope


def _others(blocks: list[tuple[str, list[Item]]]) -> Iterator[str]:
    """The parts that seem to have been meant as puzzles of their own."""
    grids = [(text, items) for text, items in blocks if not detect.has_constraints(text)]
    kinds: Counter[str] = Counter()
    for text, items in grids:
        types = {item.type for item in items}
        # A map of regions is no puzzle by itself, and constraints say that the text is for ISS.
        is_second = len(grids) == len(blocks) and types & _CLUES and kinds.keys() & _CLUES
        kinds.update(types & {*_CLUES, "Jigsaw"})
        if is_second or any(kinds[kind] > 1 for kind in types):
            yield f"the block {quoted(text)}"
    seen: set[str] = set()
    for line in (line for text, _ in blocks for line in text.splitlines()):
        cages = "".join(re.findall(r"\.CAGE~[^.]*", line.upper()))
        givens = set(re.findall(r"R\wC\w_(?=[0-9]+(?:[~.]|$))", line.upper()))
        cells = givens.union(re.findall(r"R\wC\w", cages))
        if seen & givens or len(seen & cells) >= _SUSPECT_OVERLAP:
            yield f"the line {quoted(line)} on the cells of an earlier one"
        seen |= cells


def _refuse_unknown_types(items: list[Item]) -> None:
    known = {*TYPES, *_SETTINGS, *COMPOSITES, "SearchPriority"}
    types = dict.fromkeys(item.type for item in descendants(items))
    if unknown := [each for each in types if each not in known]:
        raise InputError(f"unknown ISS constraint {', '.join(map(brief, unknown[:5]))}")


def _jigsaws(items: list[Item], scope: Scope) -> list[list[Group]]:
    layouts: list[list[Group]] = []
    for item in items:
        if item.type == "Jigsaw":
            with naming(str(item)):
                layouts += ([*r.groups(scope.geometry)] for r in jigsaw(item.arguments, scope))
    return layouts


def _give(givens: list[Rule], draft: Draft) -> None:
    for given in givens:
        assert isinstance(given, Given)
        if len(given.digits) == 1:
            draft.give(draft.geometry.parse(given.cell), given.digits[0])
        else:
            draft.allow(draft.geometry.parse(given.cell), given.digits)


def _dots(rules: Iterable[Rule], geometry: Geometry, is_sure: bool) -> Iterator[tuple[Dot, bool]]:
    for rule in rules:
        if isinstance(rule, Dot):
            yield rule, is_sure
        elif isinstance(rule, Composite):
            parts = rule.parts(geometry)
            yield from _dots(parts, geometry, is_sure and not isinstance(rule, Or))


def _strict_rules(types: set[str], draft: Draft) -> Iterator[Rule]:
    def marked(switch: str, *kinds: str) -> Iterator[list[str]]:
        for dot, is_sure in _dots(draft.rules, draft.geometry, True):
            if dot.kind in kinds and not is_sure:
                raise InputError(f"{switch} has no clear meaning with {dot.describe()} in an Or")
            if dot.kind in kinds and dot.cells[0] not in draft.geometry.extras:
                yield list(dot.cells)

    if "StrictKropki" in types:
        exempt = list(marked("StrictKropki", "difference", "ratio"))
        yield from (NoDots("difference", [1], exempt), NoDots("ratio", [2], exempt))
    if "StrictXV" in types:
        yield NoDots("sum", [5, 10], list(marked("StrictXV", "sum")))
