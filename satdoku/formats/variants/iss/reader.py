"""The text of Interactive Sudoku Solver: sections, the grid's shape, and rules about the rest."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.formats.variants import detect
from satdoku.formats.variants.draft import Draft, houses, naming, number, usual_box
from satdoku.formats.variants.iss.arguments import Item, Setting, cell_of, cells_of, integer
from satdoku.formats.variants.iss.clues import READERS, ignore_arguments, jigsaw_layout
from satdoku.formats.variants.iss.compact import section_items
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.houses import Boxes
from satdoku.rules.marks import Dot, NoDots

_LARGEST = 16
_SUSPECT_OVERLAP = 2
_ONE_PUZZLE = "all lines of an ISS text make one puzzle; keep several as JSON Lines or as links"
_UNSUPPORTED = {
    *("ChaosConstruction", "ChaosArrow", "ChaosCount", "ConnectedValues", "Doppelganger", "Var"),
    *("FullRank", "FullRankTies", "Or", "And", "Replicate", "NFA", "Regex", "RegionSize"),
    "RegionSameValues",
}
_TWO_ENDED = ("HiddenSkyscraper", "NumberedRoom", "Skyscraper", "XSum")
_SWITCHES = ("NoBoxes", "StrictKropki", "StrictXV")
_READ_HERE = {"Shape", "Given", "SearchPriority", *_SWITCHES}


def read(text: str) -> Puzzle:
    warnings: list[str] = []
    sections = detect.sections(text)
    blocks = [(section, section_items(section, warnings)) for section in sections]
    items = [item for _, block in blocks for item in block]
    if not items:
        raise InputError("the text holds no puzzle")
    if len(sections) > 1 and not detect.has_constraints(text):
        warnings.append(f"{len(sections)} blocks of different kinds were read as one puzzle")
    _refuse_unknown_types(items)
    if len(re.findall(r"(?m)^\.Shape", "\n".join(sections))) > 1:
        raise InputError(f"two lines start with a Shape, but {_ONE_PUZZLE}")
    if _lines_overlap(sections):
        warnings.append(f"two lines put givens or cages on the same cells; {_ONE_PUZZLE}")
    if _grids_repeat([block for section, block in blocks if not detect.has_constraints(section)]):
        warnings.append(f"two grids of one kind were laid over each other; {_ONE_PUZZLE}")
    size, raw = _shape(items)
    draft = Draft(size)
    geometry = draft.geometry
    draft.warnings = warnings
    types = {item.type for item in items}
    if raw and "Sandwich" in types:
        raise InputError("Sandwich is not supported on a Raw grid, whose lines may repeat digits")
    box = None if raw or "NoBoxes" in types else usual_box(geometry)
    regions = list(Boxes(*box).groups_on(geometry)) if box else _jigsaw_regions(items, geometry)
    draft.add(dict.fromkeys(_rules(_in_force(items, draft), draft, regions)))
    draft.add(list(_strict_rules(types, draft)))
    return draft.puzzle(() if raw else houses(geometry, box))


def _lines_overlap(sections: list[str]) -> bool:
    """A sign that each line was meant as a puzzle of its own."""
    seen: set[str] = set()
    for line in "\n".join(sections).upper().splitlines():
        cages = "".join(re.findall(r"\.CAGE~[^.]*", line))
        cells = {*re.findall(r"R\wC\w_(?=[0-9]+(?:[~.]|$))", line), *re.findall(r"R\wC\w", cages)}
        if len(seen & cells) >= _SUSPECT_OVERLAP:
            return True
        seen |= cells
    return False


def _grids_repeat(grids: list[list[Item]]) -> bool:
    kinds = Counter(kind for grid in grids for kind in {item.type for item in grid})
    return max(kinds["Given"], kinds["Cage"], kinds["Jigsaw"]) > 1


def _refuse_unknown_types(items: list[Item]) -> None:
    types = dict.fromkeys(item.type for item in items)
    if missing := [each for each in types if each in _UNSUPPORTED]:
        raise InputError(f"unsupported ISS constraint {', '.join(missing)}")
    if unknown := [each for each in types if each not in READERS and each not in _READ_HERE]:
        raise InputError(f"unknown ISS constraint {', '.join(map(brief, unknown[:5]))}")


def _shape(items: list[Item]) -> tuple[int, bool]:
    sizes, raw = set(), False
    for item in items:
        if item.type != "Shape":
            continue
        shape = re.fullmatch(
            r"([0-9]{1,3})x([0-9]{1,3})(?:~(?:([0-9]{1,3})-)?([0-9]{1,3})?(?:~(Raw)?)?)?",
            "~".join(item.arguments),
        )
        with naming(str(item)):
            if not shape or int(shape[1]) > _LARGEST:
                raise InputError(f"this is not a shape of at most {_LARGEST}x{_LARGEST}")
            size = int(shape[1])
            if size != int(shape[2]):
                raise InputError("a Shape that is not square is unsupported")
            if (int(shape[3] or 1), int(shape[4] or size)) != (1, size):
                raise InputError(f"a Shape with a value range other than 1-{size} is unsupported")
        sizes.add(size)
        raw |= bool(shape[5])
    if len(sizes) > 1:
        raise InputError(f"the parts disagree on the grid's size: {sorted(sizes)}")
    return sizes.pop() if sizes else 9, raw


def _jigsaw_regions(items: list[Item], geometry: Geometry) -> list[Group]:
    jigsaws = {item for item in items if item.type == "Jigsaw"}
    if len(jigsaws) != 1:
        return []
    item = jigsaws.pop()
    with naming(str(item)):
        return list(jigsaw_layout(item.arguments, geometry).groups_on(geometry))


def _in_force(items: list[Item], draft: Draft) -> list[Item]:
    """A later clue in the same place replaces the earlier one."""
    latest: dict[object, Item] = {}
    for clue in (clue for item in items for clue in _one_end_each(item)):
        if latest.get(place := _place(clue), clue) != clue:
            draft.warnings.append(f"{latest[place]}: it is replaced by {clue}, as in ISS")
        latest[place] = clue
    return list(latest.values())


def _one_end_each(item: Item) -> list[Item]:
    if item.type in _TWO_ENDED and len(item.arguments) == 3 and all(item.arguments):
        line, near, far = item.arguments
        return [Item(item.type, (line, near)), Item(item.type, (line, "", far))]
    return [item]


def _place(clue: Item) -> object:
    match clue:
        # ISS tells the squares of Quads apart by their spelling, so r1c1 is not R1C1.
        case Item("Quad", (corner, *_)):
            return clue.type, corner
        case Item("LittleKiller" | "Sandwich", (_, start)):
            return clue.type, start.upper()
        case Item(kind, (line, near, *_)) if kind in _TWO_ENDED and any(clue.arguments[1:]):
            return kind, line.upper(), bool(near)
    return clue


def _rules(items: list[Item], draft: Draft, regions: list[Group]) -> Iterator[Rule]:
    for item in items:
        setting = Setting(draft.geometry, regions, partial(_warn, draft, item))
        with naming(str(item)):
            if item.type == "Given":
                _read_givens(item, draft)
            elif item.type == "SearchPriority":
                # No rule, but it must not swallow one that has lost its dot.
                integer("".join(item.arguments[:1]))
                cells_of(item.arguments[1:], draft.geometry)
            elif item.type in _SWITCHES:
                ignore_arguments(item.arguments, setting)
            elif item.type in READERS:
                found = list(READERS[item.type](item.arguments, setting))
                if not found:
                    setting.warn("it rules nothing out, and was left out")
                for rule in found:
                    rule.validate_on(draft.geometry)
                yield from found


def _warn(draft: Draft, item: Item, text: str) -> None:
    draft.warnings.append(f"{item}: {text}")


def _read_givens(item: Item, draft: Draft) -> None:
    for argument in filter(None, item.arguments):
        name, *values = argument.split("_")
        cell = draft.geometry.parse(cell_of(name, draft.geometry))
        digits = list(map(number, values))
        if not digits:
            raise InputError(f"{name} has no value")
        if len(digits) == 1:
            draft.give(cell, digits[0])
        else:
            draft.allow(cell, digits)


def _strict_rules(types: set[str], draft: Draft) -> Iterator[Rule]:
    def marked(*kinds: str) -> list[list[str]]:
        dots = (rule for rule in draft.rules if isinstance(rule, Dot) and rule.kind in kinds)
        return [list(dot.cells) for dot in dots]

    if "StrictKropki" in types:
        yield NoDots("difference", [1], marked("difference", "ratio"))
        yield NoDots("ratio", [2], marked("difference", "ratio"))
    if "StrictXV" in types:
        yield NoDots("sum", [5, 10], marked("sum"))
