"""f-puzzles JSON: the grid, the regions, and what is no rule."""

import re
from collections.abc import Iterator
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.common.prose import quoted, sentences, with_prose
from satdoku.formats.sites import fog
from satdoku.formats.sites.draft import Draft, box_tiling, naming, number
from satdoku.formats.sites.fpuzzles.clues import Payload, rules_of
from satdoku.formats.sites.fpuzzles.table import ANY_REGIONS, KEYS, in_words
from satdoku.formats.sites.json_documents import (
    Fields,
    as_list,
    as_object,
    as_objects,
    parse,
    prose_or_none,
    text_or_none,
)
from satdoku.formats.sites.regions import layout_of, region_numbers
from satdoku.model.geometry import Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import SpecialCage
from satdoku.rules.fields import as_cells, as_flag
from satdoku.rules.houses import Boxes, Rows, house_rules
from satdoku.rules.names import names_in_title

_DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
_NO_RULES = {
    *("size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts"),
    *("disabledlogic", "truecandidatesoptions", "fogofwar", "foglight", "triggereffect"),
}
_COMMENT = re.compile("_?(?:comment|remark)s?")
_CELL_FIELDS = (
    "value given region givenPencilMarks parity centerPencilMarks cornerPencilMarks c cArray "
    "highlight"
)
# A drawing with one of these repeats a real key, for the sake of programs that lack it.
_TAGS = ("fromConstraint", "isNewConstraint", "fromRangskSolver")
_NO_SHADES = ("none", "", "0", "#fff", "#ffffff", "#ffffffff", "#ffffff00", "#00000000")
_BLANKS = (None, "", 0)
_METADATA = re.compile(r"(?is)\s*(solution|title|author|rules|msg\w+)\s*:(.*)")


def read_json(text: str) -> Puzzle:
    document = parse(text, "f-puzzles")
    if not isinstance(document, dict) or not {"size", "grid"} <= document.keys():
        raise InputError("f-puzzles JSON needs a size and a grid")
    unused = document.keys() - KEYS.keys() - _NO_RULES - set(_DRAWINGS)
    if unknown := sorted(key for key in unused if not _is_comment(key, document[key])):
        raise InputError(f"unknown f-puzzles key {', '.join(map(brief, unknown))}")
    draft, regions, others = _read_grid(document)
    labels = _labels(document)
    prose = "\n".join(dict.fromkeys(filter(None, labels["rules"])))
    payload = Payload(document, draft, draft.geometry, regions, sentences(prose))
    houses = _houses(payload)
    for key in KEYS:
        if key in document:
            with naming(key):
                draft.add(rules_of(payload, key))
    _read_drawings(payload)
    draft.unread += _unread_in_cells(payload)
    with naming("fog"):
        draft.fog = fog.from_fpuzzles(document, draft.geometry)
    draft.title, draft.author = (next(filter(None, labels[k]), None) for k in ("title", "author"))
    comments = [document[key] for key in document if _COMMENT.fullmatch(key)]
    for text in filter(None, [*labels["title"], *comments]):
        draft.names += names_in_title(text)
    solutions = (_solution(each, draft.geometry) for each in labels["solution"])
    draft.solution = next(filter(None, solutions), None)
    draft.pass_over(others)
    ours = in_words(document)
    # Without the sentences that we write, which would go stale once the puzzle is changed.
    own_lines = ours.split("\n")
    draft.rules_text = text_or_none("\n".join(x for x in prose.split("\n") if x not in own_lines))
    return with_prose(draft.puzzle(houses), prose, sentences(ours))


def _labels(document: Fields) -> dict[str, list[Any]]:
    """What is said about the puzzle: under its own key, and then in the labels of drawn cages."""
    labels: dict[str, list[Any]] = {
        "title": [text_or_none(document.get("title"))],
        "author": [text_or_none(document.get("author"))],
        "rules": [prose_or_none(document.get("ruleset"))],
        "solution": [document.get("solution")],
    }
    with naming("cage"):
        for cage in as_objects(document.get("cage")):
            if label := _METADATA.fullmatch(text_or_none(cage.get("value")) or ""):
                labels.setdefault(label[1].lower(), []).append(label[2].strip())
    return labels


def _is_comment(key: str, value: object) -> bool:
    return isinstance(value, str) and bool(_COMMENT.fullmatch(key))


def _read_grid(document: Fields) -> tuple[Draft, list[Group], dict[int, int]]:
    """Also the regions, and the digits that are not marked as given."""
    with naming("size"):
        draft = Draft(number(document["size"]))
    geometry, size, rows = draft.geometry, draft.geometry.side, document["grid"]
    lengths = isinstance(rows, list) and [isinstance(row, list) and len(row) for row in rows]
    if lengths != [size] * size:
        raise InputError(f"grid: it needs {size} rows of {size} cells")
    box = usual_box(geometry)
    usual = region_numbers((Rows() if box is None else Boxes(*box)).groups(geometry))
    regions: dict[int, list[int]] = {}
    others = {}
    for cell, fields in enumerate(fields for row in rows for fields in row):
        with naming(f"grid, {geometry.name(cell)}"):
            given, marks = _clues_of_cell(as_object(fields, _CELL_FIELDS))
            if (region := fields.get("region", usual[cell])) is not None:
                if number(region) not in range(size):
                    raise InputError(f"the region {region} is outside 0-{size - 1}")
                regions.setdefault(number(region), []).append(cell)
        if given is not None:
            draft.give(cell, given)
        if marks:
            draft.allow(cell, marks)
        if given is None and fields.get("value") not in _BLANKS:
            value = str(fields["value"]).strip()
            others[cell] = int(value) if re.fullmatch("[0-9]{1,3}", value) else 0
    return draft, [tuple(region) for region in regions.values()], others


def _unread_in_cells(payload: Payload) -> Iterator[str]:
    """SudokuPad shows shading and small digits as the setter's."""
    places: dict[str, list[str]] = {}
    for cell, fields in enumerate(fields for row in payload.document["grid"] for fields in row):
        several = fields.get("cArray")
        shades = [fields.get("c"), *(several if isinstance(several, list) else [several])]
        found = [
            f"the shading {quoted(str(c))}" for c in shades if str(c).lower() not in _NO_SHADES
        ]
        for key, noun in ("centerPencilMarks", "centre"), ("cornerPencilMarks", "corner"):
            if (marks := fields.get(key)) and marks != fields.get("givenPencilMarks"):
                found.append(f"the {noun} marks {quoted(str(marks))}")
        if fields.get("parity") not in (None, ""):
            found.append(f"the parity {quoted(str(fields['parity']))}")
        for thing in dict.fromkeys(found):
            places.setdefault(thing, []).append(payload.geometry.name(cell))
    return (f"{thing} {_at(cells)}" for thing, cells in places.items())


def _at(cells: list[str]) -> str:
    more = f" and {len(cells) - 9} more cells" if len(cells) > 10 else ""
    return f"at {' '.join(cells[:9] if more else cells).lower() or 'no cell'}{more}"


def _clues_of_cell(fields: Fields) -> tuple[int | None, list[int]]:
    with naming("givenPencilMarks"):
        marks = as_list(fields.get("givenPencilMarks"))
    # Without `given`, a value is the solver's progress, or the whole answer.
    is_given = fields.get("given") is not None and as_flag(fields["given"])
    has_value = fields.get("value") not in _BLANKS
    given = number(fields["value"]) if is_given and has_value else None
    return given, [number(mark) for mark in marks]


def _houses(payload: Payload) -> tuple[Rule, ...]:
    draft, regions = payload.draft, payload.regions
    geometry, size = draft.geometry, draft.geometry.digit_count
    box = box_tiling(regions, geometry)
    if box is None and regions and set(regions) != set(Rows().groups(geometry)):
        draft.add([layout_of(regions, geometry)])
        for region in () if ANY_REGIONS in payload.stated else regions:
            if len(region) < size:
                payload.doubt("region", [geometry.name(region[0])], f"has fewer than {size} cells")
    return house_rules(geometry, box)


def _read_drawings(payload: Payload) -> None:
    keys = (key for key, row in KEYS.items() if row.twin)
    ruled = [set(_cell_names(payload.document.get(key))) for key in keys]
    for key in _DRAWINGS:
        with naming(key):
            for drawing in as_objects(payload.document.get(key)):
                cells = list(dict.fromkeys(_cell_names(drawing)))
                # A tag is believed only if a rule that needs a drawing is on all of its cells.
                is_repeat = any(map(drawing.get, _TAGS)) and any(map(set(cells).issubset, ruled))
                if not (cells and is_repeat):
                    _read_drawing(payload.draft, key, drawing, _at(cells))


def _read_drawing(draft: Draft, key: str, drawing: Fields, place: str) -> None:
    label = "" if drawing.get("value") is None else str(drawing["value"]).strip()
    if key == "cage" and (_METADATA.fullmatch(label) or re.fullmatch(fog.LABEL, label)):
        return
    entry = f"a {key} drawn {place}" + (f" with the text {quoted(label)}" if label else "")
    if key == "cage" and (root := re.fullmatch(r"(?i)DR\s*([0-9]{1,3})", label)):
        draft.add([SpecialCage(as_cells(drawing.get("cells")), "digital-root", int(root[1]))])
        entry += ", which was taken for different digits whose total has that digital root"
    draft.unread.append(entry)


def _cell_names(value: object) -> Iterator[str]:
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str) and re.fullmatch(r"(?i)R[0-9]{1,3}C[0-9]{1,3}", value):
            yield value.upper()
        elif isinstance(value, list | dict):
            pending += reversed(value.values() if isinstance(value, dict) else value)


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
