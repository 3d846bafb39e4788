"""Finding the puzzles in parsed JSON."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import Builder, Id, with_box_named, with_claim, with_remarks
from satdoku.formats.common.characters import shown, spelled
from satdoku.formats.common.document import Document, Entry, with_id
from satdoku.formats.common.kept_columns import with_row
from satdoku.formats.common.limits import MAX_NESTING, TOO_DEEP
from satdoku.formats.common.line_kinds import is_run
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.structured.answers import doubt_of_full_grid, names_answer, with_answer_among
from satdoku.formats.structured.chats import as_prompt
from satdoku.formats.structured.field_names import ENCODED, ID_NAMES, role_of, simplified
from satdoku.formats.structured.headers import is_prompt
from satdoku.formats.structured.values import read_value
from satdoku.formats.unread.fields import is_answer_key, is_fact_key, repeats_of, with_fields
from satdoku.formats.unread.remarks import completes
from satdoku.formats.unread.words import AS_TOML, is_rule_key, lists_cages, states_rules
from satdoku.formats.whole_texts import format_of_text, read_with
from satdoku.model.geometry import means_no_boxes
from satdoku.model.puzzle import InputRow, Puzzle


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
    if rules := next((key for key in value if _states_rules(str(key), value[key])), None):
        cause = f"{shown(str(rules))} seems to hold rules that cannot be read; {AS_TOML}"
    return _with_record(document, [document.fault(line, cause, id=_id_of(value))], value)[0]


def _with_record(document: Document, entries: list[Entry], record: dict[str, Any]) -> list[Entry]:
    """A puzzle's row is the outermost object that holds no other puzzle."""
    if not (document.options.keep_columns or document.options.rewriting) or len(entries) != 1:
        return entries
    fields = {str(key): value for key, value in record.items()}
    wanted = (document.options.column or "puzzle").lower()
    keys = [key for key in fields if key.strip().lower() == wanted]
    keys = keys or [key for key in fields if role_of(key) == "puzzle" and _holds_grid(fields[key])]
    if len(keys) > 1:
        keys = [key for key in keys if list(read_value(document, fields[key], 0)) == entries]
    key = next((key for key in keys if not _holds_object(fields[key])), None)
    return [with_row(entries[0], InputRow(fields, key))]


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
    if means_no_boxes(record.get("box")):
        document = copy(document)
        document.builder = Builder(document.options)
        document.builder.drop_boxes()
    wanted = document.options.column or (ENCODED if record.get(ENCODED) else "puzzle")
    alike = (each for each in record if each.strip().lower() == wanted.lower())
    key = wanted if wanted in record else next(alike, None)
    # In ipuz, `puzzle` is only the givens.
    is_ipuz = type(record.get("kind")) is list and not document.options.column
    is_whole = is_ipuz or (key is None and ("grid" in record or _holds_object(record.get("cells"))))
    if is_whole and (variant := _read_variant(document, record, line)):
        yield from _with_record(document, [variant], record) if is_ipuz else [variant]
    elif key is not None:
        entries = _read_member(document, record, key, line, depth)
        cages = next((x for x in _others(record, [key]) if lists_cages(x, record[x])), None)
        if cages and document.options.column is None:
            refusal = _refusal(cages, document, line)
            entries = [refusal if isinstance(x, Puzzle) and x.is_bare else x for x in entries]
        used = [key, *(repeats_of(entries[0], record.items()) if key == ENCODED else ())]
        yield from _with_record(document, _completed(document, entries, record, used), record)
    elif chat := as_prompt(record):
        # The words before the grid are no title.
        found = _read_object(document, chat, line, depth)
        entries = [replace(e, id=_id_of(record)) if type(e) is Puzzle else e for e in found]
        yield from _with_record(document, entries, record)
    else:
        entries, used = _guess_members(document, record, line, depth)
        stated = (name for name, value in _others(record, []).items() if _states_rules(name, value))
        if entries and (rules := next(stated, None)):
            entries = [_refusal(rules, document, line)]
        yield from _with_record(document, _completed(document, entries, record, used), record)


def _others(record: dict[str, Any], used: list[str]) -> dict[str, Any]:
    own = (*used, "id", "satdoku", "solution")
    return {key: value for key, value in record.items() if key not in own}


def _states_rules(key: str, value: object) -> bool:
    return not is_answer_key(key) and states_rules(key, value)


def _refusal(key: str, document: Document, line: int) -> Entry:
    cause = f"{shown(key)} seems to hold rules that cannot be read; if it does not, "
    return document.fault(line, f"{cause}name the grid's key with --column; else {AS_TOML}")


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
    text = spelled(record)
    form = format_of_text(text)
    return document.attempt(line, read_with, form, text, document.options) if form else None


def _guess_members(
    document: Document, record: dict[str, Any], line: int, depth: int
) -> tuple[list[Entry], list[str]]:
    """The puzzles of an object without `puzzle`, and their keys."""
    wanted = document.options.answer_column
    keys = [key for key in record if role_of(key) != "solution" and not is_answer_key(key)]
    fields = {key: record[key] for key in keys if not _is_graded(key, wanted)}
    keys = [] if document.options.column else [key for key in fields if role_of(key) == "puzzle"]
    if not (keys := [key for key in keys if _may_be_puzzle(fields[key])]):
        return _search_members(document, fields, line, depth)
    # A prompt only repeats the puzzle that has a key of its own.
    named = {key: _read_member(document, record, key, line, depth) for key in keys}
    if any(not _is_full(named[key]) and not is_prompt(record[key]) for key in keys):
        named = {key: entries for key, entries in named.items() if not is_prompt(record[key])}
    # Some services call the solution `grid`, so the one with blanks is the puzzle.
    if all(map(_is_full, named.values())):
        grids = [entries[0] for entries in named.values()]
        for key, value in fields.items():
            if not is_rule_key(key) and _holds_grid(value):
                entries = _read_member(document, record, key, line, depth)
                if any(_solves(grid, entry) for grid in grids for entry in entries):
                    named[key] = entries
    full = {key: entries[0] for key, entries in named.items() if _is_full(entries)}
    rivals = [key for key in named if key not in full] or list(full)
    chosen = named[rivals[0]]
    if any(named[key] != chosen for key in rivals):
        entries = [each for key in rivals for each in named[key] if not isinstance(each, Puzzle)]
        cause = f"{' and '.join(map(repr, rivals))} each hold a grid; choose one with --column"
        return entries[:1] or [document.fault(line, cause)], list(named)
    return _unless_answer(chosen, rivals[0], record), rivals


def _search_members(
    document: Document, fields: dict[str, Any], line: int, depth: int
) -> tuple[list[Entry], list[str]]:
    """Where no key says that it holds the puzzle, each may be the name of one."""
    members = {}
    for key, value in fields.items():
        # A long number or a code under a key such as `created` is no damaged puzzle.
        is_short = isinstance(value, str) and len(value) <= thresholds.LONGEST_ROW
        found = list(_search(document, value, line, depth + 1))
        if found and (isinstance(found[0], Puzzle) or not (is_short and is_fact_key(key))):
            members[key] = found
    if not members and document.options.column is None:
        # Beside a puzzle, a link would only tell where it is from.
        links = [key for key, each in fields.items() if _is_variant(each)]
        members = {key: list(read_value(document, fields[key], line)) for key in links}
    unfinished = [each for found in members.values() if not _is_full(found) for each in found]
    if len(unfinished) == 1:
        members = {key: own for key, own in members.items() if not _solves(own[0], unfinished[0])}
    entries: list[Entry] = []
    for key, found in members.items():
        value = fields[key]
        if len(found) == 1:
            # Beside others, an object that has no id of its own is called by its key.
            is_nameless = isinstance(value, dict) and len(members) > 1 and _id_of(value) is None
            if is_nameless or (found[0].id is None and _holds_grid(value)):
                found = [with_id(found[0], key)]
        entries += _unless_answer(found, key, fields) if _holds_grid(value) else found
    return entries, list(members)


def _unless_answer(entries: list[Entry], key: str, record: dict[str, Any]) -> list[Entry]:
    if len(entries) != 1 or not isinstance(puzzle := entries[0], Puzzle):
        return entries
    beside = (each for each in record.items() if each[0] != key)
    return [with_remarks(puzzle, unread=doubt_of_full_grid(puzzle, key, beside))]


def _solves(grid: Entry, puzzle: Entry) -> bool:
    slips = thresholds.SOLUTION_SLIPS
    return type(grid) is Puzzle and type(puzzle) is Puzzle and completes(puzzle, grid, slips)


def _is_full(entries: list[Entry]) -> bool:
    return len(entries) == 1 and isinstance(entries[0], Puzzle) and 0 not in entries[0].givens


def _may_be_puzzle(value: object) -> bool:
    is_cells = _holds_grid(value) or isinstance(value, Repeated)
    return is_cells or _is_variant(value) or is_prompt(value)


def _is_variant(value: object) -> bool:
    return isinstance(value, str) and (format_of_text(value) is not None or has_sign(value))


def _id_of(record: dict[str, Any]) -> Id:
    members = record if "id" in record else {simplified(str(k)): v for k, v in record.items()}
    ids = (members.get(name) for name in ID_NAMES)
    id = next((each for each in ids if type(each) in (str, int, float, bool, list, dict)), None)
    # Any other id is kept as the text that spells it.
    return id if id is None or type(id) in (str, int) else spelled(id) or None


def _completed(
    document: Document, entries: list[Entry], record: dict[str, Any], used: list[str]
) -> list[Entry]:
    """With what the record's other keys say: its id, its rules, its answer and its count."""
    id, wanted = _id_of(record), document.options.answer_column
    fields = {key: value for key, value in record.items() if key not in (*used, "id", "satdoku")}
    others = [(key, value) for key, value in fields.items() if not _is_graded(key, wanted)]
    entries = [with_fields(entry, others, "key") for entry in entries] if others else entries
    if len(entries) != 1:
        return [with_id(entry, id) if entry.id is None else entry for entry in entries]
    entry = with_id(entries[0], id)
    if isinstance(entry, Puzzle):
        entry = with_box_named(entry, record.get("box"), certain=True)
        # An inner object may have had the answer.
        is_inside = any(_holds_object(record[key]) for key in used)
        if wanted is None or not is_inside or any(_is_graded(key, wanted) for key in fields):
            entry = with_answer_among(entry, fields, wanted, is_inside)
        if type(count := record.get("count")) is int and count >= 0:
            entry = with_claim(entry, count=count)
    return [entry]


def _is_graded(key: str, wanted: str | None) -> bool:
    return names_answer(key) if wanted is None else simplified(key) == simplified(wanted)
