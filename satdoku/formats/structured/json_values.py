"""Finding the puzzles in parsed JSON."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import Id, with_box_named, with_remarks
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry, with_id
from satdoku.formats.common.kept_columns import with_row
from satdoku.formats.common.limits import MAX_NESTING, TOO_DEEP
from satdoku.formats.common.line_kinds import is_run
from satdoku.formats.common.trailers import completes
from satdoku.formats.common.unread_fields import holds_unread
from satdoku.formats.common.unread_rules import AS_TOML, is_rule_key, lists_cages, states_rules
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.structured.field_names import ID_NAMES, role_of, simplified
from satdoku.formats.structured.values import is_told_by, read_value, solution_in
from satdoku.formats.variants.reader import form_of, read_with
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.puzzle import Claim, Puzzle, Row


class Repeated:
    """Stands for the values of a key that an object gives twice, differently."""

    def __init__(self, values: list[object]) -> None:
        self.values = values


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
    return _with_record(document, [document.fault(line, cause, id=_id_of(value))], value)[0]


def _with_record(document: Document, entries: list[Entry], record: dict[str, Any]) -> list[Entry]:
    """A puzzle's row is the outermost object that holds no other puzzle."""
    if not document.options.keep_columns or len(entries) != 1:
        return entries
    fields = {str(key): value for key, value in record.items()}
    wanted = (document.options.column or "puzzle").lower()
    keys = [key for key in fields if key.strip().lower() == wanted]
    keys = keys or [key for key in fields if role_of(key) == "puzzle" and _holds_grid(fields[key])]
    if len(keys) > 1:
        keys = [key for key in keys if list(read_value(document, fields[key], 0)) == entries]
    key = next((key for key in keys if not _holds_object(fields[key])), None)
    return [with_row(entries[0], Row(fields, key))]


def _holds_grid(value: object, depth: int = 0) -> bool:
    """Whether a value is meant as cells, be they damaged."""
    if isinstance(value, str):
        words = value.split()
        joined = "".join(words)[: thresholds.LONG_RUN - 1]
        return any(map(is_run, [*words[: thresholds.LEADING_WORDS], joined])) or has_sign(value)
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
        others = _others(record, [key])
        if cages := next((name for name in others if lists_cages(name, record[name])), None):
            entries = [_refused_for(cages, entry, document, line) for entry in entries]
        entries = _completed(_doubted(entries, others, repr(key)), record, None)
        yield from _with_record(document, entries, record)
    elif "grid" in record and (variant := _read_variant(document, record, line)):
        yield variant
    else:
        entries, solution, used = _guess_members(document, record, line, depth)
        others = _others(record, used)
        stated = (name for name, value in _others(record, []).items() if states_rules(name, value))
        if entries and (rules := next(stated, None)):
            entries = [_refusal(rules, document, line)]
        entries = _completed(_doubted(entries, others, "the grid"), record, solution)
        yield from _with_record(document, entries, record)


def _others(record: dict[str, Any], used: list[str]) -> dict[str, Any]:
    own = (*used, "id", "satdoku", "solution")
    return {key: value for key, value in record.items() if key not in own}


def _refusal(key: str, document: Document, line: int) -> Entry:
    cause = f"{shown(key)} seems to hold rules that cannot be read; if it does not, "
    return document.fault(line, f"{cause}name the grid's key with --column; else {AS_TOML}")


def _refused_for(cages: str, entry: Entry, document: Document, line: int) -> Entry:
    if document.options.column is None and isinstance(entry, Puzzle) and entry.is_classic:
        return _refusal(cages, document, line)
    return entry


def _doubted(entries: list[Entry], others: dict[str, Any], what: str) -> list[Entry]:
    """With a warning that names the first member that may have mattered."""
    unread = {key: value for key, value in others.items() if entries and holds_unread(key, value)}
    if not unread:
        return entries
    doubted = []
    for entry in entries:
        keys = [key for key, value in unread.items() if not is_told_by(entry, value)]
        doubts = [f"{shown(key)} may hold rules, but only {what} was read" for key in keys[:1]]
        doubted.append(with_remarks(entry, warnings=doubts))
    return doubted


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
    text = _spelled(record) or ""
    form = form_of(text)
    return document.attempt(line, read_with, form, text, document.options) if form else None


def _guess_members(
    document: Document, record: dict[str, Any], line: int, depth: int
) -> tuple[list[Entry], bytes | None, list[str]]:
    """The puzzles of an object without `puzzle`, any solution among its grids, and their keys."""
    named = {
        key: _read_member(document, record, key, line, depth)
        for key, value in record.items()
        if role_of(key) == "puzzle"
        and document.options.column is None
        and (_holds_grid(value) or isinstance(value, Repeated) or _is_variant(value))
    }
    if not named:
        entries: list[Entry] = []
        used = []
        for key, value in record.items():
            if role_of(key) != "solution":
                found = list(_search(document, value, line, depth + 1))
                used += [key] if found else []
                own_name = len(found) == 1 and found[0].id is None and not isinstance(value, dict)
                entries += [with_id(found[0], key)] if own_name and _holds_grid(value) else found
        return entries, None, used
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
        return entries[:1] or [document.fault(line, cause)], None, list(named)
    answers = (grid for grid in full.values() if _solves(grid, chosen[0], MAX_SIZE**2))
    solution = next((grid.givens for grid in answers if isinstance(grid, Puzzle)), None)
    return chosen, solution, list(named)


def _solves(grid: Entry, puzzle: Entry, slips: int = thresholds.SOLUTION_SLIPS) -> bool:
    return type(grid) is Puzzle and type(puzzle) is Puzzle and completes(puzzle, grid, slips)


def _is_full(entries: list[Entry]) -> bool:
    return len(entries) == 1 and isinstance(entries[0], Puzzle) and 0 not in entries[0].givens


def _is_variant(value: object) -> bool:
    return isinstance(value, str) and (form_of(value) is not None or has_sign(value))


def _id_of(record: dict[str, Any]) -> Id:
    members = record if "id" in record else {simplified(str(k)): v for k, v in record.items()}
    ids = (members.get(name) for name in ID_NAMES)
    id = next((each for each in ids if type(each) in (str, int, float, bool, list, dict)), None)
    # Any other id is kept as the text that spells it.
    return id if id is None or type(id) in (str, int) else _spelled(id)


def _spelled(value: object) -> str | None:
    try:
        return json.dumps(value, default=lambda _: None)
    except (RecursionError, TypeError, ValueError):
        return None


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
