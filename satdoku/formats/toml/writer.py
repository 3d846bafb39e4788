"""Writing satdoku's own format."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from itertools import groupby, product
from string import ascii_letters

from satdoku.errors import UsageError
from satdoku.escaping import printable
from satdoku.formats.toml.reader import VERSION, VOUCHING
from satdoku.model.drawing import Drawing, Sentence, UnreadDrawing
from satdoku.model.geometry import Geometry, Position
from satdoku.model.puzzle import Fog, Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.fields import key_for
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layers import Layer, OnLayer
from satdoku.rules.layouts import Jigsaw
from satdoku.rules.logic import Composite
from satdoku.rules.names import name_entry, names_not_among
from satdoku.variants import RULES

_TO_FINISH = """\
# There is no verdict while `unread` has an entry. To finish the file, take each in turn:
#   1. If it is a rule, add that to `rules`. A drawing has a line ready there: remove its #, and
#      put a type in the place of the ?. `satdoku list rules` names the types and their keys.
#   2. Delete the entry."""


def write(puzzle: Puzzle, with_comments: bool = False) -> str:
    """The comments are for a person: where each rule is from, and how to finish the file."""
    return "\n".join(_lines(puzzle, with_comments)) + "\n"


def _lines(puzzle: Puzzle, with_comments: bool) -> Iterator[str]:
    geometry, reading = puzzle.geometry, puzzle.reading
    credits = {"author": reading.author, "rules_text": reading.rules_text}
    yield f"satdoku = {VERSION}"
    if puzzle.id is not None:
        yield f"title = {_value(puzzle.id)}"
    yield from (f"{key} = {_quoted(text)}" for key, text in credits.items() if text)
    yield from _shape(geometry)
    layers = [rule for rule in puzzle.rules if type(rule) is Layer]
    houses, rules = _split_houses(puzzle.rules[len(layers) :])
    sentences = reading.sentences if with_comments else ()
    listed = set(rules)
    yield from (_comment(each.text) for each in sentences if listed.isdisjoint(each.rules))
    yield houses
    if layers:
        yield f"layers = {{ {', '.join(f'{e.label} = {_quoted(e.values)}' for e in layers)} }}"
    unread = [entry.removesuffix(VOUCHING) for entry in reading.unread]
    unread += map(name_entry, names_not_among(reading.names, puzzle.rules))
    is_unfinished = with_comments and bool(unread)
    yield from [_TO_FINISH] if is_unfinished else []
    for key, texts in ("unread", unread), ("warnings", reading.warnings):
        if texts:
            yield from (f"{key} = [", *(f"  {_quoted(text)}," for text in texts), "]")
    if any(puzzle.givens[len(geometry.digit_cells) :]):
        givens = ((cell, digit) for cell, digit in enumerate(puzzle.givens) if digit)
        entries = (f"{_key(at, geometry)} = {geometry.value_for(d, at)}" for at, d in givens)
        yield f"givens = {{ {', '.join(entries)} }}"
    elif any(puzzle.givens):
        yield f"givens = {_grid(puzzle.givens, geometry)}"
    if puzzle.claim and puzzle.claim.solution and all(puzzle.claim.solution):
        yield f"solution = {_grid(puzzle.claim.solution, geometry)}"
    if rules or is_unfinished:
        yield "rules = ["
        yield from _rules(rules, sentences, geometry)
        yield from _stubs(reading.drawings if is_unfinished else ())
        yield "]"
    if reading.drawings:
        if with_comments:
            yield "# These are only drawn, each for as long as its entry is in `unread`."
        yield from ("drawings = [", *map(_drawing, reading.drawings), "]")
    if reading.fog is not None:
        yield from _fog(reading.fog)
    if puzzle.candidates is not None and not (layers and puzzle.candidates == geometry.masks):
        yield "\n[candidates]"
        for cell, mask in enumerate(puzzle.candidates):
            if mask != geometry.masks[cell]:
                yield f"{_key(cell, geometry)} = {list(geometry.values_of(mask, cell))}"


def _key(cell: int, geometry: Geometry) -> str:
    return geometry.name(cell) if cell in geometry.digit_cells else _quoted(geometry.name(cell))


def _comment(sentence: str) -> str:
    return f"# {_quoted(sentence)}"


def _rules(
    rules: Sequence[Rule], sentences: Sequence[Sentence], geometry: Geometry
) -> Iterator[str]:
    """Each run of rules under the sentences that state it."""
    stating: dict[Rule, list[str]] = {}
    for sentence in sentences:
        for rule in sentence.rules:
            stating.setdefault(rule, []).append(sentence.text)
    for at, (texts, run) in enumerate(groupby(rules, stating.get if stating else lambda _: None)):
        if texts or at:
            yield from (f"  {_comment(text)}" for text in texts) if texts else ["  # No sentence:"]
        yield from (f"  {_table(rule, geometry)}," for rule in run)


def _stubs(drawings: Sequence[UnreadDrawing]) -> Iterator[str]:
    for drawing in drawings:
        cells = f", cells = {_value(drawing.cells)}" if drawing.cells else ""
        yield f"  # Not read: {printable(drawing.entry)}"
        yield f'  # {{ type = "?"{cells} }},'


def _drawing(drawing: UnreadDrawing) -> str:
    def table(part: Drawing) -> str:
        usual = Drawing._field_defaults
        stated = (each for each in part._asdict().items() if usual.get(each[0], ...) != each[1])
        return f"{{ {', '.join(f'{key} = {_value(value)}' for key, value in stated)} }}"

    keys = (f"{key} = {_value(getattr(drawing, key))}" for key in ("entry", "noun", "cells"))
    return f"  {{ {', '.join(keys)}, parts = [{', '.join(map(table, drawing.parts))}] }},"


def _fog(fog: Fog) -> Iterator[str]:
    yield f"\n[fog]\nclear = {_value(fog.clear)}"
    if fog.triggers:
        yield "triggers = ["
        yield from (f"  {{ cells = {_value(a)}, clears = {_value(b)} }}," for a, b in fog.triggers)
        yield "]"
    if fog.sudokumaker:
        yield f"sudokumaker = {_quoted(fog.sudokumaker)}"


def _shape(geometry: Geometry) -> Iterator[str]:
    rows, columns = geometry.rows, geometry.columns
    yield f"size = {rows}" if rows == columns else f"rows = {rows}\ncolumns = {columns}"
    if geometry.values != range(1, max(rows, columns) + 1):
        yield f'values = "{geometry.span}"'
    if geometry.holes:
        yield f'holes = "{" ".join(_rectangles(geometry.holes))}"'
    if geometry.extras:
        yield f'extras = "{" ".join(geometry.extras)}"'


def _rectangles(holes: frozenset[Position]) -> Iterator[str]:
    left = set(holes)
    while left:
        top, first = bottom, last = min(left)
        while (top, last + 1) in left:
            last += 1
        while all((bottom + 1, column) in left for column in range(first, last + 1)):
            bottom += 1
        left -= set(product(range(top, bottom + 1), range(first, last + 1)))
        corners = (f"r{row + 1}c{column + 1}" for row, column in ((top, first), (bottom, last)))
        yield "-".join(dict.fromkeys(corners))


def _split_houses(rules: tuple[Rule, ...]) -> tuple[str, tuple[Rule, ...]]:
    if rules[:2] != (Rows(), Columns()):
        return "houses = false", rules
    boxes = rules[2] if len(rules) > 2 else None
    if type(boxes) is Boxes and min(boxes.rows, boxes.columns) > 1:
        return f'box = "{boxes.rows}x{boxes.columns}"', rules[3:]
    return 'box = "none"', rules[2:]


def _table(rule: Rule, geometry: Geometry) -> str:
    return f"{{ {', '.join(_entries(rule, geometry))} }}"


def _entries(rule: Rule, geometry: Geometry) -> Iterator[str]:
    if type(rule) is OnLayer:
        yield from (*_entries(rule.rule, geometry), f"layer = {_quoted(rule.layer)}")
        return
    if type(rule) not in RULES or not is_dataclass(rule):
        raise UsageError(f"{rule.describe()} is not a built-in rule, so TOML cannot hold it")
    yield f'type = "{rule.name}"'
    if isinstance(rule, Jigsaw):
        symbols = f".{ascii_letters}"
        labels = [int(label) for label in rule.layout]
        short = max(labels) < len(symbols)
        words = [symbols[label] if short else str(label or ".") for label in labels]
        is_text = short or geometry.rows == geometry.columns
        yield f"layout = {_block(words, geometry.columns) if is_text else labels}"
        return
    for field in fields(rule):
        if isinstance(rule, Composite) and field.name == "rules":
            tables = (f"\n  {_table(part, geometry)},".replace("\n", "\n  ") for part in rule.rules)
            yield f"rules = [{''.join(tables)}\n  ]"
        elif (value := getattr(rule, field.name)) != field.default:
            yield f"{key_for(field)} = {_value(value)}"


def _grid(digits: bytes, geometry: Geometry) -> str:
    words = [str(digit + geometry.offset) if digit else "." for digit in digits]
    places = ["-" if cell is None else words[cell] for row in geometry.places for cell in row]
    extras = slice(len(geometry.grid_cells), len(geometry.digit_cells))
    return _block(places + (words[extras] if any(digits[extras]) else []), geometry.columns)


def _block(words: Sequence[str], columns: int) -> str:
    width = max(map(len, words))
    rows = (words[start : start + columns] for start in range(0, len(words), columns))
    return '"""\n' + "".join(" ".join(w.rjust(width) for w in row) + "\n" for row in rows) + '"""'


def _value(value: object) -> str:
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, tuple):
        is_cells = bool(value) and isinstance(value[0], str)
        return _quoted(" ".join(value)) if is_cells else f"[{', '.join(map(_value, value))}]"
    return str(value).lower()


def _quoted(text: str) -> str:
    return f'"{"".join(map(_escaped, text))}"'


def _escaped(char: str) -> str:
    if char == "\n":
        return "\\n"
    if char in '"\\':
        return f"\\{char}"
    if "\ud800" <= char <= "\udfff":
        # Half a surrogate pair has no spelling in TOML.
        return "\ufffd"
    return char if char.isprintable() else f"\\U{ord(char):08X}"
