"""A SudokuMaker document: its grid, its regions, and what is no rule or cannot be read as one."""

import re
import zlib
from base64 import b64decode
from collections.abc import Iterator, Sequence
from reprlib import repr as brief

from satdoku.errors import InputError
from satdoku.escaping import printable
from satdoku.formats.drawn.reader import Sheet
from satdoku.formats.sites import fog, lzstring
from satdoku.formats.sites.draft import Draft, naming, number
from satdoku.formats.sites.json_documents import (
    Fields,
    as_list,
    as_object,
    as_objects,
    parse,
    prose_or_none,
    text_or_none,
)
from satdoku.formats.sites.regions import layout_of
from satdoku.formats.sites.rules_text import with_rules_text
from satdoku.formats.sites.sudokumaker import table
from satdoku.formats.sites.sudokumaker.clues import bans, rules_of
from satdoku.formats.sites.sudokumaker.drawings import colour_in, drawings_in
from satdoku.formats.sites.sudokumaker.entries import Element, flag
from satdoku.formats.sites.sudokumaker.table import TYPES
from satdoku.model.drawing import Drawing
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.names import names_in_title

_NEWEST = 1, 6
_PUZZLE_FIELDS = (
    "name author comment type size width height minDigit maxDigit cells constraints messages export"
)
_CELL_FIELDS = "value given candidates cornerPencilMarks colors"
_ENTRY_FIELDS = "type name style disabled solverIgnored"
_FOG = (fog.LIGHTS, fog.TRIGGERS)


def unpack(packed: str) -> str:
    """The JSON in a link, which has one of two packings."""
    if packed.startswith("N"):
        return lzstring.unpack(packed.replace("-", "/"))
    if not packed.startswith("D"):
        raise InputError(f"no known SudokuMaker packing starts with {packed[:1]!r}")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        body = packed[1:].rstrip("=")
        deflated = b64decode(body + "=" * (-len(body) % 4), b"-_", validate=True)
        data = inflater.decompress(deflated, lzstring.LONGEST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise InputError(lzstring.DAMAGED) from None
    if len(data) > lzstring.LONGEST_UNPACKED:
        raise lzstring.too_long()
    if not inflater.eof or inflater.unused_data:
        raise InputError(lzstring.DAMAGED)
    return data.decode("utf-8", "replace")


def read_json(text: str) -> Puzzle:
    document = parse(text, "SudokuMaker")
    with naming("SudokuMaker JSON"):
        document = as_object(document, "formatVersion puzzle sudoku")
        if len(document.keys() - {"formatVersion"}) != 1:
            raise InputError("it needs a formatVersion and one puzzle")
        version = _version(document.get("formatVersion"))
        fields = as_object(document.get("puzzle", document.get("sudoku")), _PUZZLE_FIELDS)
        draft = Draft(_geometry(fields))
    with naming("constraints"):
        listed = as_objects(fields.get("constraints"))
        active = [each for each in listed if not flag(each, "disabled")]
        types = [number(each.get("type")) for each in active]
    _refuse_unreadable(active, types)
    if version > _NEWEST:
        draft.unread.append(f"what format 1.{version[1]} has changed; it was read as 1.6")
    if len(active) < len(listed):
        draft.notes.append("constraints that the setter disabled were skipped")
    with naming("fog"):
        draft.fog = fog.from_sudokumaker(active, draft.geometry)
    others = _read_cells(fields.get("cells"), draft, zero_is_blank=version <= (1, 0))
    if version <= (1, 0):
        _blank_zero_clues(active)
    draft.title = text_or_none(fields.get("name"))
    draft.names += names_in_title(draft.title or "")
    draft.author = text_or_none(fields.get("author"))
    draft.rules_text = prose_or_none(fields.get("comment"))
    colours: dict[Rule, str] = {}
    houses = _read_rules(active, draft, fields.get("type") != "custom", colours)
    draft.pass_over(others)
    drawings = list(_drawings(active, draft))
    return with_rules_text(draft.puzzle(houses), Sheet("", drawings, colours))


def _version(text: object) -> tuple[int, int]:
    if not (match := re.fullmatch(r"1\.([0-9]{1,4})(?:\.[0-9]+)?", str(text))):
        raise InputError(f"this release reads formatVersion 1, not {brief(text)}")
    return 1, int(match[1])


def _geometry(fields: Fields) -> Geometry:
    def stated(key: str, usual: int) -> int:
        with naming(key):
            return usual if fields.get(key) is None else number(fields[key])

    size = stated("size", 9)
    if fields.get("type") == "custom":
        values = range(stated("minDigit", 1), stated("maxDigit", 9) + 1)
        geometry = Geometry(stated("height", 9), stated("width", 9), values)
        implied = {"size": max(geometry.rows, geometry.columns)}
    elif fields.get("type") in (None, "sudoku"):
        geometry = Geometry(size, size)
        implied = {"width": size, "height": size, "minDigit": 1, "maxDigit": size}
    else:
        raise InputError(f"unknown type of puzzle {brief(fields['type'])}")
    for key, value in implied.items():
        if stated(key, value) != value:
            raise InputError(f"{key}: {fields[key]} does not fit {geometry.describe()}")
    return geometry


def _refuse_unreadable(entries: Sequence[Fields], types: Sequence[int]) -> None:
    custom = (each for each, type in zip(entries, types, strict=True) if type == table.CUSTOM_CODE)
    if names := dict.fromkeys(map(_custom_name, custom)):
        raise InputError(
            f"custom constraints are JavaScript, which satdoku never runs: {', '.join(names)}"
        )
    if unknown := sorted(
        set(types) - {table.GIVENS, table.REGIONS, *TYPES, *table.DRAWINGS, *_FOG}
    ):
        raise InputError(f"unknown SudokuMaker constraint type {', '.join(map(str, unknown))}")


def _custom_name(entry: Fields) -> str:
    """The code's own name, and the one that the setter's list shows if that is another."""
    definition = entry.get("definition")
    own = text_or_none(definition.get("name")) if isinstance(definition, dict) else None
    names = dict.fromkeys(filter(None, [own, text_or_none(entry.get("name"))]))
    return " as ".join(f'"{printable(name[:200])}"' for name in names) or "one without a name"


def _read_cells(cells: object, draft: Draft, zero_is_blank: bool) -> dict[int, int]:
    """Returns the values that are not marked as given."""
    geometry = draft.geometry
    with naming("cells"):
        listed = as_list(cells)
        if len(listed) not in (0, len(geometry.cells)):
            raise InputError(f"a {geometry} grid has {len(geometry.cells)}, not {len(listed)}")
    others = {}
    for cell, each in enumerate(listed):
        with naming(f"cells, {geometry.name(cell)}"):
            fields = {} if each is None else as_object(each, _CELL_FIELDS)
            if isinstance(marks := fields.get("candidates"), int) and marks > 0:
                draft.marked[cell] = marks >> max(geometry.values[0], 0)
            if fields.get("value") is None or (zero_is_blank and fields["value"] == 0):
                continue
            value, is_given = number(fields["value"]), flag(fields, "given")
        if is_given:
            draft.give(cell, value)
        else:
            others[cell] = value
    return others


def _blank_zero_clues(entries: Sequence[Fields]) -> None:
    for entry in entries:
        for clue in as_list(entry.get("clues")) if entry["type"] in table.ZERO_WAS_BLANK else ():
            if as_object(clue).get("value") == 0:
                clue["value"] = None


def _read_rules(
    listed: Sequence[Fields], draft: Draft, is_sudoku: bool, colours: dict[Rule, str]
) -> tuple[Rule, ...]:
    """Adds the clues to the draft, notes their colours, and returns the rows, columns and boxes."""
    layouts: list[list[Group]] = []
    entries = []
    rules: list[Rule] = [Rows(), Columns()] if is_sudoku else []
    for fields in listed:
        if (type := number(fields["type"])) == table.REGIONS:
            with naming("regions"):
                layouts.append(_regions(fields, draft.geometry))
                rules += _region_rules(layouts[-1], draft.geometry)
        elif type in TYPES:
            entries.append(Element(type, fields, draft, layouts))
    draft.add(rules)
    # Sandwich clues ask whether rows and columns are in force.
    for entry in sorted(entries, key=lambda entry: entry.type != table.ROWS_AND_COLUMNS):
        with naming(str(entry)):
            as_object(entry.fields, f"{_ENTRY_FIELDS} {TYPES[entry.type].fields}")
            draft.add(own := list(rules_of(entry)))
        colours |= dict.fromkeys(own if (colour := colour_in(entry.fields)) else (), colour)
        # A setter may draw one kind of clue with the tool of another, and name it so.
        draft.names += names_in_title(text_or_none(entry.fields.get("name")) or "") if own else ()
    draft.add(bans(entries))
    boxes = [rule for rule in draft.rules if isinstance(rule, Boxes)]
    houses = [rule for rule in (Rows(), Columns(), *boxes[:1]) if rule in draft.rules]
    draft.rules = [rule for rule in draft.rules if rule not in houses]
    return tuple(houses)


def _regions(fields: Fields, geometry: Geometry) -> list[Group]:
    labels = as_list(as_object(fields, f"{_ENTRY_FIELDS} regions").get("regions"))
    if len(labels) not in (0, len(geometry.cells)):
        raise InputError(f"a {geometry} grid has {len(geometry.cells)} cells, not {len(labels)}")
    regions: dict[int, list[int]] = {}
    for cell, label in enumerate(map(number, labels)):
        if label >= 0:
            regions.setdefault(label, []).append(cell)
    return [tuple(region) for region in regions.values()]


def _region_rules(regions: Sequence[Group], geometry: Geometry) -> Iterator[Rule]:
    if not regions:
        return
    height, width = (at + 1 for at in geometry.position(regions[0][-1]))
    tiles = min(height, width) > 1 and geometry.rows % height == geometry.columns % width == 0
    full = not geometry.is_plain or height * width == geometry.digit_count
    if tiles and full and list(Boxes(height, width).groups(geometry)) == regions:
        yield Boxes(height, width)
    else:
        yield layout_of(regions, geometry)


def _drawings(entries: Sequence[Fields], draft: Draft) -> Iterator[Drawing]:
    """Also leaves unread each constraint that may be a mere drawing."""
    for entry in entries:
        type = number(entry["type"])
        if key := table.DRAWINGS.get(type):
            with naming(f"drawn {key}"):
                yield from drawings_in(entry, key, draft.geometry)
        elif flag(entry, "solverIgnored") and type not in _FOG:
            noun = TYPES[type].noun if type in TYPES else f"constraint of type {type}"
            hidden = f"the {noun} that is hidden from SudokuMaker's solver, which may be no rule"
            draft.unread.append(hidden)
