"""Finding the puzzles in parsed JSON."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import Id, with_box_named, with_remarks
from satdoku.formats.common.document import Document, Entry, with_id
from satdoku.formats.common.limits import MAX_NESTING, TOO_DEEP
from satdoku.formats.common.line_kinds import is_run
from satdoku.formats.common.trailers import completes
from satdoku.formats.common.unread_rules import is_rule_key, states_rules
from satdoku.formats.structured.field_names import ID_NAMES, role_of, simplified
from satdoku.formats.structured.values import read_value, solution_in
from satdoku.formats.variants.reader import form_of, read_with
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.puzzle import Claim, Puzzle


class Repeated:
    """Stands for the values of a key that an object gives twice, differently."""


def read_json_value(document: Document, value: object, line: int) -> Iterator[Entry]:
    """At least one entry."""
    entries = _search(document, value, line, 0)
    yield next(entries, None) or _nothing_in(document, value, line)
    yield from entries


def _nothing_in(document: Document, value: object, line: int) -> Entry:
    wanted = document.options.column or "puzzle"
    if not isinstance(value, dict):
        return document.fault(line, f"expected an object with {wanted!r}")
    keys = ", ".join(repr(str(key)[:30]) for key in list(value)[:12]) or "none"
    cause = f"the object has no {wanted!r}; its keys are {keys}, and --column names another"
    return document.fault(line, cause, id=_id_of(value))


def _holds_grid(value: object, depth: int = 0) -> bool:
    """Whether a value is meant as cells, be they damaged."""
    if isinstance(value, str):
        words = value.split()
        joined = "".join(words)[: thresholds.LONG_RUN - 1]
        return any(map(is_run, [*words[: thresholds.LEADING_WORDS], joined]))
    if not isinstance(value, list) or not value or depth > thresholds.GRID_DEPTH:
        return False
    first = value[0]
    if isinstance(first, list):
        return len(value) >= 3 <= len(first) - 1 or _holds_grid(first, depth + 1)
    if isinstance(first, str) and len(first) >= 4:
        return _holds_grid(first) or _holds_grid("".join(map(str, value)))
    return len(value) >= 15 and not isinstance(first, dict)


def _search(document: Document, value: object, line: int, depth: int) -> Iterator[Entry]:
    if depth > MAX_NESTING:
        yield document.fault(line, f"the JSON is {TOO_DEEP}")
    elif isinstance(value, dict):
        yield from _read_object(document, value, line, depth)
    elif isinstance(value, list) and any(map(_holds_object, value)):
        # Among records that hold puzzles, one that holds none is a fault.
        found = [list(_search(document, item, line, depth + 1)) for item in value]
        for item, entries in zip(value, found, strict=True) if any(found) else ():
            yield from entries or [_nothing_in(document, item, line)]
    elif depth == 0 or (_holds_grid(value) and document.options.column is None):
        yield from read_value(document, value, line)


def _holds_object(item: object) -> bool:
    return isinstance(item, dict) or (isinstance(item, list) and dict in map(type, item))


def _read_object(
    document: Document, record: dict[str, Any], line: int, depth: int
) -> Iterator[Entry]:
    record = {str(key): value for key, value in record.items()}
    wanted = document.options.column or "puzzle"
    alike = (each for each in record if each.strip().lower() == wanted.lower())
    key = wanted if wanted in record else next(alike, None)
    if key is not None:
        entries = _read_member(document, record, key, line, depth)
        if rules := _rules_beside(record, key):
            doubt = f"{rules!r} may hold rules, but only {key!r} was read"
            entries = [_doubted(entry, doubt) for entry in entries]
        yield from _completed(entries, record, None)
    elif "grid" in record and (variant := _read_variant(document, record, line)):
        yield variant
    else:
        entries, solution = _guess_members(document, record, line, depth)
        if entries and (rules := _rules_beside(record, "")):
            cause = f"{rules!r} seems to hold rules that cannot be read; if it does not,"
            entries = [document.fault(line, f"{cause} name the grid's key with --column")]
        yield from _completed(entries, record, solution)


def _doubted(entry: Entry, doubt: str) -> Entry:
    classic = isinstance(entry, Puzzle) and entry.is_classic
    return with_remarks(entry, warnings=[doubt] if classic else [])


def _read_member(
    document: Document, record: dict[str, Any], key: str, line: int, depth: int
) -> list[Entry]:
    value = record[key]
    if isinstance(value, Repeated):
        return [document.fault(line, f"{key!r} is given twice")]
    if isinstance(value[0] if isinstance(value, list) and value else value, dict):
        inner = list(_search(document, value, line, depth + 1))
        return inner or [document.fault(line, f"{key!r} holds no puzzle")]
    return list(read_value(document, value, line))


def _read_variant(document: Document, record: dict[str, Any], line: int) -> Entry | None:
    try:
        text = json.dumps(record, default=lambda _: None)
    except (RecursionError, TypeError, ValueError):
        return None
    form = form_of(text)
    return document.attempt(line, read_with, form, text, document.options) if form else None


def _guess_members(
    document: Document, record: dict[str, Any], line: int, depth: int
) -> tuple[list[Entry], bytes | None]:
    """The puzzles of an object without `puzzle`, and the solution among its grids, if any."""
    named = {
        key: _read_member(document, record, key, line, depth)
        for key, value in record.items()
        if role_of(key) == "puzzle"
        and document.options.column is None
        and (_holds_grid(value) or isinstance(value, Repeated) or _is_variant(value))
    }
    if not named:
        entries: list[Entry] = []
        for key, value in record.items():
            if role_of(key) != "solution":
                found = list(_search(document, value, line, depth + 1))
                own_name = len(found) == 1 and found[0].id is None and not isinstance(value, dict)
                entries += [with_id(found[0], key)] if own_name and _holds_grid(value) else found
        return entries, None
    # Some services call the solution `grid`, so the one with blanks is the puzzle.
    if all(map(_is_full, named.values())):
        grids = [entries[0] for entries in named.values()]
        for key, value in record.items():
            if role_of(key) != "solution" and not is_rule_key(key) and _holds_grid(value):
                entries = _read_member(document, record, key, line, depth)
                if any(_solves(grid, entry) for grid in grids for entry in entries):
                    named[key] = entries
    full = {key: entries[0] for key, entries in named.items() if _is_full(entries)}
    rivals = [key for key in named if key not in full] or list(full)
    chosen = named[rivals[0]]
    if any(named[key] != chosen for key in rivals):
        entries = [each for key in rivals for each in named[key] if not isinstance(each, Puzzle)]
        cause = f"{' and '.join(map(repr, rivals))} each hold a grid; choose one with --column"
        return entries[:1] or [document.fault(line, cause)], None
    answers = (grid for grid in full.values() if _solves(grid, chosen[0], MAX_SIZE**2))
    return chosen, next((grid.givens for grid in answers if isinstance(grid, Puzzle)), None)


def _solves(grid: Entry, puzzle: Entry, slips: int = thresholds.SOLUTION_SLIPS) -> bool:
    return type(grid) is Puzzle and type(puzzle) is Puzzle and completes(puzzle, grid, slips)


def _is_full(entries: list[Entry]) -> bool:
    return len(entries) == 1 and isinstance(entries[0], Puzzle) and 0 not in entries[0].givens


def _is_variant(value: object) -> bool:
    return isinstance(value, str) and form_of(value) is not None


def _rules_beside(record: dict[str, Any], key: str) -> str | None:
    others = (other for other in record if other not in (key, "id", "satdoku", "solution"))
    return next((other for other in others if states_rules(other, record[other])), None)


def _id_of(record: dict[str, Any]) -> Id:
    members = record if "id" in record else {simplified(str(k)): v for k, v in record.items()}
    ids = (members.get(name) for name in ID_NAMES)
    return next((each for each in ids if type(each) in (str, int)), None)


def _completed(entries: list[Entry], record: dict[str, Any], solution: bytes | None) -> list[Entry]:
    """With the record's id, solution and count. None of these can spoil the puzzle."""
    id = _id_of(record)
    if len(entries) != 1:
        return [with_id(entry, id) if entry.id is None else entry for entry in entries]
    entry = with_id(entries[0], id)
    if isinstance(entry, Puzzle):
        entry = with_box_named(entry, record.get("box"), certain=True)
        for key, value in record.items():
            if solution is None and role_of(key) == "solution":
                solution = solution_in(value, entry)
        count = record.get("count")
        count = count if type(count) is int and count >= 0 else None
        if solution or count is not None:
            entry = replace(entry, claim=Claim(solution, count))
    return [entry]
