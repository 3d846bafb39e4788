"""Reading satdoku's own format. A rule's keys are the fields of its class."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from difflib import get_close_matches
from itertools import product
from reprlib import repr as brief
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import quoted
from satdoku.formats.sites import detect, fog
from satdoku.formats.sites.draft import Draft, naming
from satdoku.formats.sites.rules_text import with_rules_text
from satdoku.formats.toml.drawings import unread_drawings
from satdoku.model.geometry import Box, Geometry, Position, parse_box, require_size, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule, validated
from satdoku.rules.fields import as_box, as_flag, as_number, as_numbers, key_for
from satdoku.rules.houses import Boxes, house_rules
from satdoku.rules.layers import Layer, OnLayer, furnished
from satdoku.rules.layouts import BoxPattern, Jigsaw
from satdoku.rules.logic import DEEPEST, Composite
from satdoku.rules.names import name_in_entry, names_in_title, names_not_among
from satdoku.variants import RULES

VERSION = 3
# Ends the last unread entry of an older file.
VOUCHING = "; if the file's `rules` are complete, `satdoku = 3` vouches for them"

_KEYS = (
    *("satdoku", "title", "author", "rules_text", "size", "box", "houses"),
    *("rows", "columns", "values", "holes", "extras", "layers"),
    *("givens", "candidates", "rules", "solution", "fog", "unread", "warnings", "drawings"),
)
# What a web page or a word processor puts in.
_TYPESET = re.compile("[\xa0“”‘’]")
_RULES = {rule.name: rule for rule in RULES}
# What setters call the clues. These only lead to a hint, so each rule keeps one spelling.
_SETTERS_WORDS = {
    "anti-move": "anti-knight anti-king knight king taxicab",
    "arrow": "double-arrow pill pill-arrow",
    "band-line": "entropic entropic-line modular modular-line",
    "band-squares": "global-entropy global-mod",
    "between": "between-line lockout lockout-line",
    "box-pattern": "windoku hyper disjoint disjoint-groups",
    "cage": "killer killer-cage",
    "clone": "same-values",
    "contains": "quad quadruple look-and-say",
    "diagonal": "x sudoku-x",
    "dot": "kropki xv white-dot black-dot difference ratio consecutive greater-than inequality",
    "equal-sums": "region-sum region-sum-line",
    "extreme": "minimum maximum fortress",
    "jigsaw": "irregular",
    "no-dots": "non-consecutive anti-consecutive negative anti-kropki anti-xv",
    "outside": "sandwich x-sum skyscraper hidden-skyscraper numbered-room",
    "parity": "odd even",
    "region": "extra-region all-different",
    "special-cage": "lunchbox rellik equality digital-root",
    "thermometer": "thermo slow-thermometer",
    "whisper": "german-whisper dutch-whisper nabner",
}
_SYNONYMS = {word: name for name, words in _SETTERS_WORDS.items() for word in words.split()}


def read(text: str) -> Puzzle:
    return read_tables(_parse(text), detect.comments(text))


def read_tables(document: dict[str, Any], comments: Iterable[str] = ()) -> Puzzle:
    puzzle, warnings = _puzzle(document), _listed(document, "warnings", str)
    if document["satdoku"] < 3:
        puzzle, warnings = _with_old_doubts(puzzle, warnings, comments), []
    names = {entry: name_in_entry(entry) for entry in _listed(document, "unread", str)}
    unread = [entry for entry, name in names.items() if name is None]
    if "drawings" in document:
        tables = _listed(document, "drawings", dict)
        with naming("drawings"):
            drawings = unread_drawings(tables, unread)
        puzzle = replace(puzzle, reading=puzzle.reading._replace(drawings=drawings))
    return with_remarks(puzzle, (), warnings, unread, list(filter(None, names.values())))


def _with_old_doubts(puzzle: Puzzle, warnings: list[str], comments: Iterable[str]) -> Puzzle:
    """An older file may have been converted from a link, and then lacks what was not read there."""
    puzzle = with_rules_text(puzzle)
    unread, puzzle = [*puzzle.reading.unread], puzzle.vouched()
    unread += (f"the warning {quoted(warning)}" for warning in warnings)
    names = [name for text in (str(puzzle.id), *comments) for name in names_in_title(text)]
    notes = []
    if unread:
        unread[-1] += VOUCHING
    elif names_not_among(names, puzzle.rules):
        notes.append(f"a title or comment names a kind of rule that the file lacks{VOUCHING}")
    return with_remarks(puzzle, notes, (), unread, names)


def _puzzle(document: dict[str, Any]) -> Puzzle:
    geometry = _geometry(document)
    with naming("box"):
        box = _box(document, geometry)
    with naming("layers"):
        layers = _layers(document.get("layers", {}))
    rules = _rules(document, box, -1)
    houses = _houses(document, geometry, box, rules)
    if layers or any(rule.has_formula for rule in rules):
        geometry, _ = furnished(geometry, (*layers, *houses, *rules))
    checks = validated((*layers, *rules), geometry)
    for place in *("layers" for _ in layers), *(f"rule {at + 1}" for at in range(len(rules))):
        with naming(place):
            next(checks)
    draft = Draft(geometry)
    draft.rules = [*layers, *rules]
    with naming("givens"):
        _read_givens(document.get("givens", {}), draft)
    if "candidates" in document:
        with naming("candidates"):
            _read_candidates(document["candidates"], draft)
    if "solution" in document:
        with naming("solution"):
            draft.solution = bytes(_grid(document["solution"], geometry))
            if 0 in draft.solution:
                raise InputError("it has a blank")
    if "fog" in document:
        with naming("fog"):
            draft.fog = fog.from_toml(document["fog"], draft.geometry)
    draft.title = document.get("title")
    if type(draft.title) not in (str, int, type(None)):
        raise InputError("title: it must be text")
    draft.author, draft.rules_text = _text(document, "author"), _text(document, "rules_text")
    return draft.puzzle(houses)


def _houses(
    document: dict[str, Any], geometry: Geometry, box: Box | None, rules: Iterable[Rule]
) -> tuple[Rule, ...]:
    with naming("houses"):
        if not as_flag(document.get("houses", True)):
            if "box" in document:
                raise InputError("without houses there is no box; list a rule of type boxes")
            return ()
    if "box" not in document and any(isinstance(rule, Jigsaw) for rule in rules):
        box = None
    return house_rules(geometry, box)


def _layers(table: object) -> list[Layer]:
    if not isinstance(table, dict):
        raise InputError('it must be a table such as { shade = "0-1" }')
    return [Layer(name, values) for name, values in table.items()]


def _parse(text: str) -> dict[str, Any]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = "; look for a no-break space or a curly quote" if _TYPESET.search(text) else ""
        raise InputError(f"the TOML is damaged: {error}{hint}") from None
    if "satdoku" not in document:
        raise InputError("a puzzle in TOML starts with its format's version: satdoku = 3")
    if document["satdoku"] in map(str, range(1, VERSION + 1)):
        raise InputError(
            f"the version is a number, so drop the quotes: satdoku = {document['satdoku']}"
        )
    if type(document["satdoku"]) is not int or not 1 <= document["satdoku"] <= VERSION:
        raise InputError(
            f"this release reads satdoku = 1 to {VERSION}, not {brief(document['satdoku'])}"
        )
    for key in document:
        _require_known("key", key, _KEYS)
    return document


def _require_known(
    noun: str, word: object, known: tuple[str, ...], synonyms: Mapping[str, str] = {}
) -> None:
    if word not in known:
        meant = {each: each for each in known} | dict(synonyms)
        close = get_close_matches(re.sub("[ _]", "-", str(word)[:40].lower()), meant, 1)
        hint = f"did you mean {meant[close[0]]}?" if close else f"choose from {', '.join(known)}"
        raise InputError(f"unknown {noun} {brief(word)}; {hint}")


def _text(document: dict[str, Any], key: str) -> str | None:
    text = document.get(key)
    if text is not None and not isinstance(text, str):
        raise InputError(f"{key}: it must be text")
    return text


def _listed(document: dict[str, Any], key: str, kind: type) -> list[Any]:
    items = document.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise InputError(f"{key}: it must be a list of {'tables' if kind is dict else 'texts'}")
    return items


def _geometry(document: dict[str, Any]) -> Geometry:
    def number(key: str, usual: int) -> int:
        with naming(key):
            return as_number(document.get(key, usual))

    size = number("size", 9)
    if document.keys().isdisjoint(("rows", "columns", "values", "holes", "extras")):
        with naming("size"):
            return Geometry.square(require_size(size) if document["satdoku"] == 1 else size)
    if len(sides := document.keys() & {"rows", "columns"}) == 1 or (sides and "size" in document):
        raise InputError("give either size, or both rows and columns")
    values = document.get("values")
    if values is not None:
        if not (span := re.fullmatch(r" *(?:([0-9]{1,4}) *- *)?([0-9]{1,4}) *", str(values))):
            raise InputError(f'values: {brief(values)} is not a range such as "0-8"')
        values = range(int(span[1] or 1), int(span[2]) + 1)
    grid = Geometry(number("rows", size), number("columns", size), values)
    with naming("holes"):
        holes = [hole for word in _words(document, "holes") for hole in _rectangle(word, grid)]
    with naming("extras"):
        extras = _words(document, "extras")
    return Geometry(grid.rows, grid.columns, grid.values, holes, extras)


def _words(document: dict[str, Any], key: str) -> list[str]:
    value = document.get(key, "")
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{brief(value)} is not a list of cells")
    return " ".join(texts).replace(",", " ").split()


def _rectangle(word: str, grid: Geometry) -> Iterable[Position]:
    """One cell, or all from one corner to the other, as in r1c10-r6c12."""
    rows, columns = zip(*map(grid.position, grid.parse_all(word.split("-", 1))), strict=True)
    return product(range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1))


def _box(document: dict[str, Any], geometry: Geometry) -> Box | None:
    if "box" not in document:
        return usual_box(geometry)
    if document["box"] == "none":
        return None
    box = parse_box(as_box(document["box"]))
    Boxes(*box).validate(geometry)
    return box


def _rules(composite: dict[str, Any], box: Box | None, depth: int) -> list[Rule]:
    if depth >= DEEPEST:
        raise InputError(f"rules may nest at most {DEEPEST} deep")
    rules = []
    for position, table in enumerate(_listed(composite, "rules", dict), 1):
        with naming(f"rule {position}"):
            rules.append(_rule(table, box, depth + 1))
    return rules


def _rule(table: dict[str, Any], box: Box | None, depth: int = 0) -> Rule:
    if "type" not in table:
        raise InputError("it has no type")
    if table["type"] == "?":
        raise InputError(f"put a type in the place of the ?; choose from {', '.join(_RULES)}")
    _require_known("type", table["type"], tuple(_RULES), _SYNONYMS)
    kind: Any = _RULES[table["type"]]
    declared = fields(kind) if is_dataclass(kind) else ()
    for key in table:
        _require_known(f"{kind.name} key", key, ("type", *map(key_for, declared), "layer"))
    values = {key: value for key, value in table.items() if key not in ("type", "layer")}
    if kind is BoxPattern and box is not None:
        values.setdefault("box", str(box))
    if issubclass(kind, Composite) and "rules" in values:
        values["rules"] = _rules(table, box, depth)
    if kind is Boxes:
        values = {key: as_number(value) for key, value in values.items()}
    for field in declared:
        if field.default is MISSING and key_for(field) not in values:
            raise InputError(f"the {kind.name} has no {key_for(field)}")
    rule: Rule = kind(**values)
    return OnLayer(rule, table["layer"]) if "layer" in table else rule


def _grid(text: object, geometry: Geometry) -> list[int]:
    """The digit of each cell. Holes are written too, and the extra cells may follow the grid."""
    if not isinstance(text, str):
        raise InputError(f"{brief(text)} is not a grid written as text")
    places = [cell for row in geometry.places for cell in row]
    words, counts = text.split(), (len(places), len(places) + len(geometry.extras))
    symbols = list("".join(words)) if geometry.values[-1] <= 9 else words
    if len(words) in counts:
        symbols = words
    if len(symbols) not in counts:
        raise InputError(f"a {geometry} grid has {len(places)} cells, not {len(symbols)}")
    digits = [0] * len(geometry.digit_cells)
    places += geometry.digit_cells[len(geometry.grid_cells) :]
    for at, (cell, symbol) in enumerate(zip(places, symbols, strict=False)):
        value = int(symbol) if re.fullmatch("[0-9]{1,3}", symbol) else None
        if cell is None:
            if symbol not in ("-", "."):
                row, column = divmod(at, geometry.columns)
                raise InputError(f"{brief(symbol)} stands in the hole r{row + 1}c{column + 1}")
        elif value is not None and value in geometry.values:
            digits[cell] = value - geometry.offset
        elif symbol != "." and value != 0:
            raise InputError(f"{brief(symbol)} is neither a digit in {geometry.span} nor a dot")
    return digits


def _read_givens(givens: object, draft: Draft) -> None:
    if isinstance(givens, dict):
        for name, digit in givens.items():
            draft.give(draft.geometry.parse(name), as_number(digit))
        return
    for cell, digit in enumerate(_grid(givens, draft.geometry)):
        if digit:
            draft.give(cell, digit + draft.geometry.offset)


def _read_candidates(candidates: object, draft: Draft) -> None:
    if not isinstance(candidates, dict):
        raise InputError("it must be a table such as { r1c2 = [1, 9] }")
    # Even an empty table makes a puzzle with candidates, so that one is written and read alike.
    draft.allow(0, draft.geometry.values)
    for name, digits in candidates.items():
        draft.allow(draft.geometry.parse(name), as_numbers(digits))
