"""f-puzzles JSON: the grid, the regions, and what is no rule."""

import re
from collections.abc import Iterator
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.variants.draft import Draft, box_tiling, naming, number
from satdoku.formats.variants.fpuzzles_prose import in_words
from satdoku.formats.variants.fpuzzles_rules import READERS, Entry, Source
from satdoku.formats.variants.json_documents import parse, text_or_none
from satdoku.model.geometry import Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import SpecialCage
from satdoku.rules.fields import as_cells, as_flag
from satdoku.rules.houses import Boxes, Rows, house_rules
from satdoku.rules.layouts import Jigsaw

_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_NO_RULES = {
    *("size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts"),
    *("disabledlogic", "truecandidatesoptions", "fogofwar", "foglight", "triggereffect"),
}
_COMMENT = re.compile("_?(?:comment|remark)s?")
_CELL_FIELDS = {
    *("value", "given", "region", "givenPencilMarks", "parity"),
    *("centerPencilMarks", "cornerPencilMarks", "c", "cArray", "highlight"),
}
# A drawing with one of these repeats a real key, for the sake of programs that lack it.
_TAGS = ("fromConstraint", "isNewConstraint", "fromRangskSolver")
_BLANKS = (None, "", 0)
_METADATA = re.compile(r"(?is)\s*(solution|title|author|rules|msg\w+)\s*:(.*)")


def read_json(text: str) -> Puzzle:
    document = parse(text, "f-puzzles")
    if not isinstance(document, dict) or not {"size", "grid"} <= document.keys():
        raise InputError("f-puzzles JSON needs a size and a grid")
    others = document.keys() - READERS.keys() - _NO_RULES - set(_DRAWINGS)
    if unknown := sorted(key for key in others if not _is_comment(key, document[key])):
        raise InputError(f"unknown f-puzzles key {', '.join(map(brief, unknown))}")
    draft, regions = _read_grid(document)
    houses = _houses(draft, regions)
    source = Source(document, draft, draft.geometry, regions)
    for key, reader in READERS.items():
        if key in document:
            with naming(key):
                draft.add(reader(source, key))
    _read_drawings(source)
    draft.title = text_or_none(document.get("title")) or draft.title
    draft.author = text_or_none(document.get("author")) or draft.author
    draft.rules_text = _setters_prose(document) or draft.rules_text
    draft.solution = _solution(document.get("solution"), draft.geometry) or draft.solution
    return draft.puzzle(houses)


def _setters_prose(document: dict[str, Any]) -> str | None:
    """Without the sentences that we write, which would go stale once the puzzle is changed."""
    prose = text_or_none(document.get("ruleset"))
    return prose and text_or_none(prose.removesuffix(in_words(document)))


def _is_comment(key: str, value: object) -> bool:
    return isinstance(value, str) and bool(_COMMENT.fullmatch(key))


def _read_grid(document: dict[str, Any]) -> tuple[Draft, list[Group]]:
    with naming("size"):
        draft = Draft(number(document["size"]))
    geometry, size, rows = draft.geometry, draft.geometry.side, document["grid"]
    lengths = isinstance(rows, list) and [isinstance(row, list) and len(row) for row in rows]
    if lengths != [size] * size:
        raise InputError(f"grid: it needs {size} rows of {size} cells")
    box = usual_box(geometry)
    tiles = (Rows() if box is None else Boxes(*box)).groups_on(geometry)
    usual = {cell: index for index, tile in enumerate(tiles) for cell in tile}
    regions: dict[int, list[int]] = {}
    for cell, fields in enumerate(fields for row in rows for fields in row):
        with naming(f"grid, {geometry.name(cell)}"):
            given, marks = _clues_of_cell(fields)
            if (region := fields.get("region", usual[cell])) is not None:
                if number(region) not in range(size):
                    raise InputError(f"the region {region} is outside 0-{size - 1}")
                regions.setdefault(number(region), []).append(cell)
        if given is not None:
            draft.give(cell, given)
        if marks:
            draft.allow(cell, marks)
        if given is None and fields.get("value") not in _BLANKS and not draft.notes:
            draft.notes.append("digits not marked as given were taken for a player's, and ignored")
        if fields.get("parity") not in (None, ""):
            draft.warnings.append("cells have a parity field, which was not read as a rule")
    return draft, [tuple(region) for region in regions.values()]


def _clues_of_cell(fields: object) -> tuple[int | None, list[int]]:
    if not isinstance(fields, dict):
        raise InputError(f"{brief(fields)} is not a cell object")
    if unknown := sorted(fields.keys() - _CELL_FIELDS):
        raise InputError(f"unknown field {brief(unknown[0])}")
    marks = fields.get("givenPencilMarks")
    if not isinstance(marks, list | None):
        raise InputError("givenPencilMarks must be a list of digits")
    # Without `given`, a value is the solver's progress, or the whole answer.
    is_given = fields.get("given") is not None and as_flag(fields["given"])
    has_value = fields.get("value") not in _BLANKS
    given = number(fields["value"]) if is_given and has_value else None
    return given, [number(mark) for mark in marks or ()]


def _houses(draft: Draft, regions: list[Group]) -> tuple[Rule, ...]:
    geometry, size = draft.geometry, draft.geometry.digit_count
    box = box_tiling(regions, geometry)
    if box is None and regions and set(regions) != set(Rows().groups_on(geometry)):
        label = {cell: index for index, region in enumerate(regions, 1) for cell in region}
        draft.add([Jigsaw([label.get(cell, 0) for cell in geometry.cells])])
        if any(len(region) < size for region in regions):
            draft.warnings.append(f"a region has fewer than {size} cells; no digit repeats in it")
    return house_rules(geometry, box)


def _read_drawings(source: Source) -> None:
    ruled = {name for key in READERS for name in _cell_names(source.document.get(key))}
    unexplained = []
    for key in _DRAWINGS:
        with naming(key):
            drawings = [each for each in source.objects(key) if not _read_label(source, key, each)]
        # A tag is believed only if rules are about all of the same cells.
        count = sum(
            not any(map(each.get, _TAGS)) or not set() < set(_cell_names(each)) <= ruled
            for each in drawings
        )
        if count:
            unexplained.append(f"{count} {key}")
    if unexplained:
        source.draft.warn_of_drawings(", ".join(unexplained))


def _read_label(source: Source, key: str, drawing: Entry) -> bool:
    """Whether the drawing is a cage whose label is data."""
    label, draft = drawing.get("value"), source.draft
    if key != "cage" or not isinstance(label, str):
        return False
    if root := re.fullmatch(r"(?i)\s*DR\s*([0-9]{1,3})\s*", label):
        draft.add([SpecialCage(as_cells(drawing.get("cells")), "digital-root", int(root[1]))])
        draft.warnings.append(
            "a drawn cage marked DR was read as different digits whose total has that digital root"
        )
        return True
    if metadata := _METADATA.fullmatch(label):
        if metadata[1].lower() == "solution":
            draft.solution = _solution(metadata[2], draft.geometry)
        elif metadata[1].lower() == "title":
            draft.title = text_or_none(metadata[2])
        elif metadata[1].lower() == "author":
            draft.author = text_or_none(metadata[2])
        elif metadata[1].lower() == "rules":
            draft.rules_text = text_or_none(metadata[2])
    return metadata is not None


def _cell_names(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str) and re.fullmatch(r"(?i)R[0-9]+C[0-9]+", value):
            yield value.upper()
        elif isinstance(value, list | dict):
            pending += value.values() if isinstance(value, dict) else value


def _solution(value: object, geometry: Geometry) -> bytes | None:
    """The file's own answer. It is no clue, so a partial or odd one is just left out."""
    if isinstance(value, str):
        words = value.replace(",", " ").split()
        value = words if len(words) == len(geometry.cells) else list("".join(words))
    if not isinstance(value, list) or len(value) != len(geometry.cells):
        return None
    try:
        digits = [number(digit) for digit in value]
    except InputError:
        return None
    return bytes(digits) if all(digit in geometry.digits for digit in digits) else None
