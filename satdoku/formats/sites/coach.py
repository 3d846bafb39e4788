"""Sudoku Coach's codes: JSON, packed by zlib and written in base 32."""

import base64
import json
import re
import zlib
from collections.abc import Iterator

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder
from satdoku.formats.common.characters import quoted, shown
from satdoku.formats.common.limits import MAX_SOURCE_CODE
from satdoku.formats.drawn.reader import Sheet, with_sheet
from satdoku.formats.sites.draft import Draft, box_tiling, naming, number
from satdoku.formats.sites.json_documents import Fields, as_object, as_objects, prose_or_none
from satdoku.formats.sites.regions import by_label, jigsaw
from satdoku.formats.sites.tables import Template
from satdoku.formats.unread.fields import holds_unread
from satdoku.model.geometry import Box, Geometry, usual_box
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.houses import house_rules
from satdoku.rules.marks import Dot, NoDots
from satdoku.rules.names import names_in_title

_HEADER = "SCv7_32_"
_READ = ("gridSize", "givenDigits", "regions", "givenConstraints")
_PLAY = ("userDigits", "userCellCandidates", "userBoxCandidates", "colours")
_NAMING = ("title", "name", "description", "comment")
_TYPES = {
    "antiKing": Template("anti-move", piece="king"),
    "antiKnight": Template("anti-move", piece="knight"),
    "arrow": Template("arrow"),
    "cage": Template("cage"),
    "diagonalNegative": Template("diagonal", direction="falling"),
    "diagonalPositive": Template("diagonal", direction="rising"),
    "difference": Template("dot", kind="difference"),
    "even": Template("parity", kind="even"),
    "odd": Template("parity", kind="odd"),
    "ratio": Template("dot", kind="ratio"),
    "region": Template("region"),
    "renban": Template("renban"),
    "thermometer": Template("thermometer"),
    "whisper": Template("whisper"),
}
_USUAL_DOTS = {"difference": 1, "ratio": 2}


def decode(text: str, builder: Builder) -> Puzzle:
    state = _unpacked(text)
    with naming("gridSize"):
        draft = Draft(number(state.get("gridSize", 9)))
    with naming("givenDigits"):
        _read_givens(state.get("givenDigits"), draft)
    with naming("regions"):
        box = _read_regions(state.get("regions"), draft)
    with naming("givenConstraints"):
        _read_constraints(as_objects(state.get("givenConstraints")), draft)
    for key, value in state.items():
        if key in _NAMING and isinstance(value, str):
            draft.names += names_in_title(value)
        elif key == "rules":
            draft.rules_text = prose_or_none(value)
        elif _is_unread(key, value, state):
            draft.unread.append(f"the key {quoted(key)}: {quoted(str(value))}")
    puzzle = _with_play(draft.puzzle(house_rules(draft.geometry, box)), state)
    return with_sheet(puzzle, Sheet(draft.rules_text or ""))


def _with_play(puzzle: Puzzle, state: Fields) -> Puzzle:
    """A mask has bit d for the digit d. Box candidates are no list of what a cell can hold."""
    digits, marks = (str(state.get(key) or "") for key in _PLAY[:2])
    most = len(puzzle.givens)
    if not re.fullmatch(f"[0-9]{{0,{most}}}", digits):
        return with_progress(puzzle, {}, damage=f"userDigits is not {most} digits")
    if not re.fullmatch(f"[0-9]{{0,9}}(?:-[0-9]{{0,9}}){{0,{most - 1}}}", marks):
        return with_progress(puzzle, {}, damage=f"userCellCandidates is not {most} masks")
    masks = (int(mask or 0) >> 1 for mask in marks.split("-"))
    return with_progress(
        puzzle,
        {cell: int(digit) for cell, digit in enumerate(digits) if digit != "0"},
        {cell: mask for cell, mask in enumerate(masks) if mask},
    )


def _is_unread(key: str, value: object, state: Fields) -> bool:
    if key == "givenColours":
        return _has_marks(value)
    if key == "userDigits":
        # With no clue at all, these may be a puzzle that was typed in as a player would.
        clues = state.get("givenDigits"), state.get("givenConstraints")
        return _has_marks(value) and not any(map(_has_marks, clues))
    return key not in (*_READ, *_PLAY) and holds_unread(key, value)


def _has_marks(value: object) -> bool:
    return re.search(r"[^\W0]", str(value).replace("None", "")) is not None


def _unpacked(text: str) -> Fields:
    if "SCv" not in text and "/s/" in text:
        raise InputError(
            "this Sudoku Coach link names a puzzle on a server, and satdoku works offline; "
            f"paste its exported code, which starts {_HEADER}"
        )
    _, header, code = text.partition(_HEADER)
    if not header:
        raise InputError(f"only Sudoku Coach codes that start {_HEADER} are read; export it again")
    try:
        data = base64.b32hexdecode(code + "0" * (-len(code) % 8), casefold=True)
        stream = zlib.decompressobj()
        state = json.loads(stream.decompress(data, MAX_SOURCE_CODE))
        if stream.eof and not stream.unused_data.strip(b"\0") and isinstance(state, dict):
            return state
    except (ValueError, zlib.error, RecursionError):
        pass
    raise InputError("the Sudoku Coach code is damaged or cut off")


def _read_givens(digits: object, draft: Draft) -> None:
    count = len(draft.geometry.cells)
    if digits is None:
        return
    if not isinstance(digits, str) or not re.fullmatch(f"[0-9]{{{count}}}", digits):
        raise InputError(f"it is not {count} digits")
    for cell, digit in enumerate(digits):
        if digit != "0":
            draft.give(cell, int(digit))


def _read_regions(labels: object, draft: Draft) -> Box | None:
    geometry = draft.geometry
    if labels is None:
        return usual_box(geometry) if geometry.side <= 9 else None
    if not isinstance(labels, list) or len(labels) not in (0, len(geometry.cells)):
        raise InputError("it is not a region number for each cell")
    regions = by_label([number(label) for label in labels])
    box = box_tiling(regions, geometry)
    if regions and box is None:
        draft.add([jigsaw(regions, geometry)])
    return box


def _read_constraints(constraints: list[Fields], draft: Draft) -> None:
    negative = []
    for constraint in constraints:
        kind = str(constraint.get("type"))
        if kind.startswith("cosmetic"):
            draft.unread.append(f"a drawing of the type {quoted(kind)}")
            continue
        if kind not in _TYPES:
            raise InputError(f"the type {shown(kind)} is not supported")
        with naming(kind):
            _require_only(constraint, "id", "type", "segments", "settings")
            allowed = ["negativeConstraint"] if kind in _USUAL_DOTS else []
            if _require_only(constraint.get("settings"), *allowed).get("negativeConstraint"):
                negative.append(kind)
            segments = as_objects(constraint.get("segments"))
            if not _TYPES[kind].open_fields:
                draft.add([_TYPES[kind]()])
                continue
            for segment in segments:
                draft.add(_rules(kind, segment, draft.geometry))
    dots = [rule for rule in draft.rules if isinstance(rule, Dot)]
    for kind in dict.fromkeys(negative):
        if any(dot.kind == kind and dot.value != _USUAL_DOTS[kind] for dot in dots):
            raise InputError(f"a negative constraint on an unusual {kind} is not supported")
        draft.add([NoDots(kind, [_USUAL_DOTS[kind]], [list(dot.cells) for dot in dots])])


def _require_only(members: object, *known: str) -> Fields:
    """Any other member that is set might change the rule."""
    found = as_object(members or {})
    for key, value in found.items():
        if value and key not in known:
            raise InputError(f"{shown(key)} is not supported")
    return found


def _rules(kind: str, segment: Fields, geometry: Geometry) -> Iterator[Rule]:
    cells = _require_only(segment, "id", "cells", "parameters").get("cells")
    if not isinstance(cells, list) or not all(number(cell) in geometry.cells for cell in cells):
        raise InputError(f"a segment's cells are numbers below {len(geometry.cells)}")
    names = [geometry.name(number(cell)) for cell in cells]
    wanted = "sum" if kind == "cage" else kind if kind in _USUAL_DOTS else ""
    given = _require_only(segment.get("parameters"), wanted).get(wanted)
    value = None if given in (None, "") else number(given)
    rule = _TYPES[kind]
    if rule.name == "whisper" and geometry.side != 9:
        raise InputError("its gap is known only for a 9x9")
    if rule.name == "arrow":
        yield rule(names[:1], names[1:])
    elif rule.open_fields == ["cell"]:
        yield from map(rule, names)
    else:
        yield rule(names, value) if wanted else rule(names)
