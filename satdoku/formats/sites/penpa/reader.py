"""A Penpa+ link: its packing, its grid, and the clues that are more than drawings."""

import base64
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from math import floor
from typing import Any
from urllib.parse import unquote

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import quoted
from satdoku.formats.drawn.colours import BLACK, GREY, WHITE
from satdoku.formats.drawn.reader import MOST_POINTS, Sheet, with_sheet
from satdoku.formats.sites.draft import Draft, naming, number, refuted
from satdoku.formats.sites.json_documents import Fields, as_list, as_object, parse, text_of
from satdoku.formats.sites.lzstring import DAMAGED, LONGEST_UNPACKED, too_long
from satdoku.formats.sites.penpa import drawings
from satdoku.formats.sites.penpa.board import PenpaBoard
from satdoku.formats.sites.penpa.drawings import Segment, own_colour, unknown
from satdoku.formats.sites.regions import houses_of
from satdoku.model.drawing import Drawing, Point
from satdoku.model.geometry import Position
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.layouts import Diagonal
from satdoku.rules.lines import Thermometer
from satdoku.rules.names import BACKGROUND, NO_RULES_TEXT, names_in_title
from satdoku.rules.sums import Arrow

# In the text, z and a word's first character stand for the rest of it, in quotation marks.
_KEYS = """
    9qa Qpu_q Apu_a Ggrid Medit_mode Ssurface Lline ElineE Wwall Ccage Nnumber Ysymbol Pspecial
    Bboard Rcommand_redo Ucommand_undo 8command_replay 1numberS Ffreeline 2freelineE Tthermo 3arrows
    Ddirection 0squareframe 5polygon 4deletelineE 6killercages 7nobulbthermo ___a
"""
_SHORTENED = {word[0]: f'"{word[1:]}"' for word in _KEYS.split()} | {"O": "null", "Z": "z"}
_ESCAPES = {"%2C": ",", "%2D": "\n", "%2E": "&", "%2F": "=", "<br>": "\n"}
_LINES = ("line", "lineE", "freeline", "freelineE")
_MARKS = {
    "surface": drawings.shading,
    "symbol": drawings.symbol,
    "number": drawings.text,
    "numberS": drawings.text,
}
_WALLS, _DASHED = (2, 21), 12


def read(parameters: str) -> Puzzle:
    """The value of `p`, and perhaps `&a=` and the answer."""
    packed, _, answer = parameters.partition("&a=")
    text = re.sub("z(.)", lambda match: _SHORTENED.get(match[1], match[0]), _unpacked(packed))
    lines, header = dict(enumerate(text.split("\n"))), text.partition("\n")[0].split(",")
    if header[0] not in ("square", "sudoku"):
        raise InputError(f"this Penpa board is of the kind {quoted(header[0])}, and no Sudoku")
    if len(lines) < 6 or len(header) < 7:
        raise InputError(DAMAGED)
    board = PenpaBoard(number(header[1]), number(header[2]), parse(lines[5], "Penpa"))
    colours = parse(lines.get(14, ""), "Penpa") if lines.get(13) in ("1", "true") else {}
    layers = _Layers(board, as_object(parse(lines[3], "Penpa")), as_object(colours))
    draft = layers.draft
    _read_header(header, draft)
    tags = re.findall(r'"([^"]*)"', lines.get(17, "")) if lines.get(17, "")[:1] == "[" else []
    draft.names += (name for tag in tags for name in names_in_title(tag))
    regions = layers.regions()
    if not regions and not draft.rules_text:
        draft.unread.append("the kind of puzzle, since it has neither regions nor a rules text")
    layers.give()
    found = [*layers.diagonals(header), *layers.cages(), *layers.bulbed_lines(), *layers.others()]
    draft.solution = _solution(_unpacked(answer), board, layers.digits) if answer else None
    sheet = Sheet(draft.rules_text or "", found, layers.shown_in, has_margin=board.has_margin)
    draft.played = _played(lines[4], board)
    puzzle = draft.puzzle(houses_of(regions, board.geometry))
    return with_remarks(with_sheet(puzzle, sheet), unread=list(refuted(puzzle, draft.solution)))


def _unpacked(packed: str) -> str:
    symbols = unquote(unquote(packed.strip())).replace(" ", "+").rstrip("=")
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        deflated = base64.b64decode(symbols + "=" * (-len(symbols) % 4), validate=True)
        data = stream.decompress(deflated, LONGEST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise InputError(DAMAGED) from None
    if len(data) > LONGEST_UNPACKED:
        raise too_long()
    if not stream.eof or stream.unused_data.strip(b"\0"):
        raise InputError(DAMAGED)
    return data.decode(errors="replace")


def _read_header(fields: list[str], draft: Draft) -> None:
    def text(field: str) -> str | None:
        return re.sub("|".join(_ESCAPES), lambda match: _ESCAPES[match[0]], field).strip() or None

    title, author, *rest = fields[15:] + [""] * 7
    # The source comes first, and its commas are not escaped.
    end = next((at for at, field in enumerate(rest) if at > 1 and field in ("ON", "OFF")), 2)
    draft.title = text(title.removeprefix("Title:"))
    draft.author, draft.rules_text = text(author.removeprefix("Author:")), text(rest[end - 1])
    draft.names += names_in_title(draft.title or "")
    draft.names += [] if draft.rules_text else [NO_RULES_TEXT]
    if (picture := rest[end + 2]) and re.search(r'"url":"[^"]', _unpacked(picture)):
        draft.names.append(BACKGROUND)
    if fields[4:7] != ["0", "1", "1"]:
        draft.unread.append("the turn or reflection in which the board is shown")


def _solution(text: str, board: PenpaBoard, givens: dict[int, str]) -> bytes | None:
    """It lists the digits that are not given. It is no clue, so any other form is left out."""
    try:
        pairs = (entry.split(",") for entry in json.loads(text)[4])
        digits = {board.cell_at(board.point(index)): digit for index, digit in pairs}
        solution = bytes(int(givens.get(cell) or digits[cell]) for cell in board.geometry.cells)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return solution if set(solution) <= set(board.geometry.values) else None


def _played(layers: str, board: PenpaBoard) -> dict[int, int]:
    """The player's large digits. They are no clues, so nothing else of theirs matters."""
    played = {}
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        for index, (value, _, kind, *_) in json.loads(layers)["number"].items():
            cell = board.cell_at(board.point(index.removesuffix("E")))
            if cell is not None and kind == "1" and str(value).isdecimal():
                played[cell] = int(value)
    return played


class _Layers:
    """What the setter drew. Each method takes out what it reads, and `others` draws the rest."""

    def __init__(self, board: PenpaBoard, layers: Fields, colours: Fields) -> None:
        self.board, self.draft = board, Draft(board.geometry)
        self.digits: dict[int, str] = {}
        self.shown_in: dict[Rule, str] = {}
        # For each layer, its things by their points: a value, and the setter's own colour.
        self.things: dict[str, dict[tuple[Point, ...], tuple[Any, str | None]]] = {}
        for layer in (layer for layer in layers if not layer.startswith("command_")):
            with naming(quoted(layer)):
                own = dict(_keyed(colours.get(layer)))
                self.things[layer] = {
                    points: (value, own_colour(own.get(key)))
                    for key, value in _keyed(layers[layer])
                    if value and (points := self._points(key, value))
                }
        if sum(len(points) for each in self.things.values() for points in each) > MOST_POINTS:
            raise InputError(f"its drawings have over {MOST_POINTS:,} points")

    def _points(self, key: str | int, value: object) -> tuple[Point, ...]:
        """A layer is a list of paths, or else its keys name a point or a segment."""
        if isinstance(key, int):
            return tuple(map(self.board.point, as_list(value)))
        return tuple(sorted(map(self.board.point, key.removesuffix("E").split(","))))

    def layer(self, name: str) -> dict[tuple[Point, ...], tuple[Any, str | None]]:
        return self.things.setdefault(name, {})

    def cells(self, points: tuple[Point, ...]) -> Group:
        """None at all, unless each is the middle of another cell."""
        cells = tuple(cell for cell in map(self.board.cell_at, points) if cell is not None)
        return cells if len(set(cells)) == len(points) else ()

    def names(self, cells: Group) -> list[str]:
        return list(map(self.board.geometry.name, cells))

    def regions(self) -> list[Group]:
        board, edges = self.board, self.layer("lineE")

        def is_wall(cell: int, step: Position) -> bool:
            style, colour = edges.get(board.side(cell, step, 0.5), (None, None))
            return style in _WALLS and colour in ("", BLACK)

        areas = board.areas(is_wall)
        for area in areas:
            if len(areas) > 1 and len(area) != board.geometry.size:
                start = board.geometry.name(area[0])
                self.draft.unread.append(f"the region of {len(area)} cells at {start}")
        for members in map(set, areas):
            for cell in members:
                for step, other in board.beside(cell):
                    if other not in members and is_wall(cell, step):
                        del edges[board.side(cell, step, 0.5)]
        return [area for area in areas if len(area) == board.geometry.size]

    def diagonals(self, header: list[str]) -> Iterator[Drawing]:
        """The dialog for a new Sudoku draws them dashed, and the header keeps its switches."""
        size, edges = self.board.geometry.size, self.layer("lineE")
        for direction, field in ("falling", 11), ("rising", 14):
            corners = [(y, y if direction == "falling" else size - y) for y in range(size + 1)]
            is_switched_on = header[field : field + 1] == ["1"]
            if not all(ends in edges and edges[ends][0] == _DASHED for ends in pairwise(corners)):
                self.draft.names += names_in_title("Diagonal") if is_switched_on else []
                continue
            for ends in pairwise(corners):
                del edges[ends]
            if is_switched_on:
                self.draft.add([Diagonal(direction)])
            else:
                yield Drawing("line", (corners[0], corners[-1]), BLACK, width=0.03)

    def cages(self) -> Iterator[Drawing]:
        """Those of the killer tool are rules. Those drawn dash by dash may be anything."""
        board, dashes, corners = self.board, self.layer("cage"), self.layer("numberS")

        def is_dashed(cell: int, step: Position) -> bool:
            return board.side(cell, step, 0.25) in dashes

        killers = self.layer("killercages")
        cages = {tuple(sorted(self.cells(points))): points for points in killers}
        outlined = [
            area
            for area in (board.areas(is_dashed) if dashes else ())
            if all(
                is_dashed(c, step) == (o not in area) for c in area for step, o in board.beside(c)
            )
        ]
        found = list(filter(None, dict.fromkeys([*cages, *outlined])))
        cage_at = {board.geometry.position(cell): cage for cage in found for cell in cage}
        for ends in list(dashes):
            first, *others = (cage_at.get((floor(y), floor(x))) for y, x in ends)
            if first and others == [first]:
                del dashes[ends]
        for cage in found:
            middles = tuple(map(board.middle, cage))
            tags = [tag for y, x in middles if (tag := ((y - 0.25, x - 0.25),)) in corners]
            text = text_of(next(iter(as_list(corners.pop(tags[0])[0])))) if tags else ""
            killers.pop(cages.get(cage, ()), None)
            if cage in cages and re.fullmatch("[0-9]{0,6}", text):
                self.draft.add([Cage(self.names(cage), int(text) if text else None)])
            else:
                yield Drawing("cage", middles, text=text)

    def bulbed_lines(self) -> Iterator[Drawing]:
        for layer in "thermo", "arrows":
            for points, (_, colour) in self.things.pop(layer, {}).items():
                names, colour = self.names(self.cells(points)), colour or GREY
                if len(names) > 1:
                    rule = Thermometer(names) if layer == "thermo" else Arrow(names[:1], names[1:])
                    self.draft.add([rule])
                    self.shown_in[rule] = colour
                else:
                    fill = colour if layer == "thermo" else WHITE
                    yield Drawing("circle", points[:1], colour, fill, 0.8, 0.8)
                    yield from [unknown(*points)] if points[1:] else []
        for layer, width in ("nobulbthermo", 0.4), ("direction", 0.08):
            for points, (_, colour) in self.things.pop(layer, {}).items():
                kind = "arrow" if layer == "direction" else "line"
                yield Drawing(kind, points, colour or GREY, width=width)  # type: ignore[arg-type]

    def give(self) -> None:
        """Only a large black digit is one. Another colour may say something."""
        numbers, values = self.layer("number"), set(map(str, self.board.geometry.values))
        for points, (fields, colour) in list(numbers.items()):
            value, *look = as_list(fields)
            is_plain = look in ([1, "1"], [1, "1", "R"], [1, "10"]) and colour in ("", BLACK)
            if is_plain and text_of(value) in values and len(cells := self.cells(points)) == 1:
                self.digits[cells[0]] = text_of(numbers.pop(points)[0][0])
                self.draft.give(cells[0], int(self.digits[cells[0]]))

    def others(self) -> Iterator[Drawing]:
        segments: dict[Segment, tuple[object, str | None]] = {}
        for layer, things in self.things.items():
            for points, (value, colour) in things.items():
                if layer in _LINES and len(set(points)) == len(points) == 2:
                    if points in segments:
                        yield unknown(*points)
                    segments[points[0], points[1]] = value, colour
                elif layer in _MARKS and len(points) == 1:
                    with naming(layer):
                        yield from _MARKS[layer](points[0], value, colour)
                else:
                    yield unknown(*points)
        yield from drawings.lines(segments)


def _keyed(layer: object) -> Iterator[tuple[str | int, Any]]:
    yield from enumerate(layer) if isinstance(layer, list) else as_object(layer or {}).items()
