"""f-puzzles JSON: the grid, the regions, and what is no rule."""

import json
import re
from itertools import chain
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.common.characters import quoted
from satdoku.formats.drawn.colours import BLACK
from satdoku.formats.drawn.reader import Sheet, with_sheet
from satdoku.formats.drawn.words import sentences
from satdoku.formats.sites import fog
from satdoku.formats.sites.draft import Draft, box_tiling, naming, number
from satdoku.formats.sites.fpuzzles.clues import Payload, rules_of
from satdoku.formats.sites.fpuzzles.drawings import (
    CELL,
    DRAWINGS,
    METADATA,
    colours_of,
    drawings_in,
    in_cell,
)
from satdoku.formats.sites.fpuzzles.table import ANY_REGIONS, KEYS, stated_keys
from satdoku.formats.sites.json_documents import (
    Fields,
    as_list,
    as_object,
    parse,
    prose_or_none,
    text_or_none,
)
from satdoku.formats.sites.regions import layout_of, region_numbers
from satdoku.model.drawing import Drawing
from satdoku.model.geometry import MIN_SIZE, Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.fields import as_flag
from satdoku.rules.houses import Boxes, Rows, house_rules
from satdoku.rules.marks import Dot
from satdoku.rules.names import BACKGROUND, names_in_title

_NO_RULES = {
    *("size", "grid", "title", "author", "ruleset", "solution", "highlightConflicts"),
    *("disabledlogic", "truecandidatesoptions", "fogofwar", "foglight", "triggereffect"),
    *("successMessage", "metadata"),
}
_COMMENT = re.compile("_?(?:comment|remark)s?")
_CELL_FIELDS = (
    "value given region givenPencilMarks parity centerPencilMarks cornerPencilMarks c cArray "
    "highlight highlightArray"
)
_BLANKS, _NO_REGION = (None, "", 0), (None, -1)


def read_json(text: str) -> Puzzle:
    document = parse(text, "f-puzzles")
    if not isinstance(document, dict) or not {"size", "grid"} <= document.keys():
        raise InputError("f-puzzles JSON needs a size and a grid")
    if "regionsum" in document:
        with naming("regionsum"):
            lines = [*as_list(document.pop("regionsum")), *as_list(document.get("regionsumline"))]
        document["regionsumline"] = lines
    unused = document.keys() - KEYS.keys() - {"inequality"} - _NO_RULES - set(DRAWINGS)
    if unknown := sorted(key for key in unused if not _is_comment(key, document[key])):
        raise InputError(f"unknown f-puzzles key {', '.join(map(brief, unknown))}")
    ring = _take_ring(document)
    draft, regions, others = _read_grid(document)
    labels = _labels(document, draft)
    prose = "\n".join(dict.fromkeys(filter(None, labels["rules"])))
    payload = Payload(document, draft, draft.geometry, regions, sentences(prose))
    houses = _houses(payload)
    rules = {"grid": [*houses, *draft.rules]}
    for key in filter(document.__contains__, KEYS):
        with naming(key):
            draft.add(rules.setdefault(key, list(rules_of(payload, key))))
    with naming("inequality"):
        draft.add(Dot(each["cells"], "greater") for each in payload.entries("inequality", "cells"))
    drawings = [*drawings_in(payload), *(ring or ())]
    with naming("fog"):
        draft.fog = fog.from_fpuzzles(document, draft.geometry)
    draft.title, draft.author = (next(filter(None, labels[k]), None) for k in ("title", "author"))
    comments = [document[key] for key in document if _COMMENT.fullmatch(key)]
    for text in filter(None, [*labels["title"], *comments]):
        draft.names += names_in_title(text)
    solutions = (_solution(each, draft.geometry, ring is not None) for each in labels["solution"])
    draft.solution = next(filter(None, solutions), None)
    draft.pass_over(others)
    ours = stated_keys(document)
    # Without the sentences that we write, which would go stale once the puzzle is changed.
    draft.rules_text = text_or_none("\n".join(x for x in prose.split("\n") if x not in ours))
    known = {text: [rule for key in ours[text] for rule in rules.get(key, ())] for text in ours}
    sheet = Sheet(prose, drawings, dict(colours_of(payload, rules)), known, ring is not None)
    return with_sheet(draft.puzzle(houses), sheet)


def _take_ring(document: Fields) -> list[Drawing] | None:
    """Cuts off the outermost cells of a board, if they are one region. Returns what they show."""
    rows = document["grid"]
    if not isinstance(rows, list) or len(rows) < MIN_SIZE + 2 or document["size"] != len(rows):
        return None
    if not all(isinstance(row, list) and len(row) == len(rows) for row in rows):
        return None
    last = len(rows) - 1
    box = usual_box(whole := Geometry.square(len(rows)))
    usual = region_numbers((Rows() if box is None else Boxes(*box)).groups(whole))
    cells = {
        whole.position(at): each for at, each in enumerate(chain(*rows)) if isinstance(each, dict)
    }
    regions = {at: each.get("region", usual[whole.cell(*at)]) for at, each in cells.items()}
    ring = [at for at in cells if {0, last} & set(at)]
    if [at for at in regions if regions[at] == regions.get((0, 0))] != ring or len(ring) < 4 * last:
        return None
    numbers = list(dict.fromkeys(str(regions[at]) for at in cells if at not in ring))
    shown: list[Drawing] = []
    for (row, column), fields in cells.items():
        middle = row - 0.5, column - 0.5
        if (row, column) not in ring:
            region = regions[row, column]
            fields["region"] = region if region in _NO_REGION else numbers.index(str(region))
        else:
            shown += in_cell(fields, middle)
            if fields.get("given") and fields.get("value") not in (None, ""):
                shown.append(Drawing("text", (middle,), BLACK, "", 0.7, 0.7, str(fields["value"])))
    for key in document.keys() - {"grid", "title", "author", "ruleset"}:
        moved = CELL.sub(
            lambda at: f"R{int(at[1]) - 1}C{int(at[2]) - 1}", json.dumps(document[key])
        )
        document[key] = json.loads(moved)
    document |= {"size": last - 1, "grid": [row[1:-1] for row in rows[1:-1]]}
    return shown


def _labels(document: Fields, draft: Draft) -> dict[str, list[Any]]:
    """What is said about the puzzle: under its own key, and then in the labels of drawn cages."""
    labels: dict[str, list[Any]] = {
        "title": [text_or_none(document.get("title"))],
        "author": [text_or_none(document.get("author"))],
        "rules": [prose_or_none(document.get("ruleset"))],
        "solution": [document.get("solution")],
    }
    with naming("metadata"):
        for key, value in as_object(document.get("metadata") or {}).items():
            if key in labels:
                labels[key].append(value if key == "solution" else prose_or_none(value))
            elif key == "bgimage":
                draft.names.append(BACKGROUND)
            elif not re.fullmatch(r"source|bgimage\w+|msg\w+", key):
                draft.unread.append(f"the setting {quoted(key)}")
    with naming("cage"):
        for cage in map(as_object, as_list(document.get("cage"))):
            if label := METADATA.fullmatch(text_or_none(cage.get("value")) or ""):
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
            if (region := fields.get("region", usual[cell])) not in _NO_REGION:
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
    if list(map(len, regions)) == [size * size]:
        draft.unread.append(
            "the one region of all cells, which may mean that regions are to be found"
        )
    elif box is None and regions and set(regions) != set(Rows().groups(geometry)):
        draft.add([layout_of(regions, geometry)])
        for region in () if ANY_REGIONS in payload.stated else regions:
            if len(region) < size:
                payload.doubt("region", [geometry.name(region[0])], f"has fewer than {size} cells")
    return house_rules(geometry, box)


def _solution(value: object, geometry: Geometry, has_ring: bool) -> bytes | None:
    """The file's own answer. It is no clue, so a partial or odd one is just left out."""
    if isinstance(value, str):
        words = value.replace(",", " ").split()
        value = words if len(words) == len(geometry.cells) else list("".join(words))
    if has_ring and isinstance(value, list) and len(value) == (side := geometry.side + 2) ** 2:
        value = [value[(y + 1) * side + x + 1] for y, x in map(geometry.position, geometry.cells)]
    if not isinstance(value, list) or len(value) != len(geometry.cells):
        return None
    try:
        digits = [number(digit) for digit in value]
    except InputError:
        return None
    return bytes(digits) if all(digit in geometry.digits for digit in digits) else None
