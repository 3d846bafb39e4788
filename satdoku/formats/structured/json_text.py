"""JSON Lines, which stream, and JSON documents, which are parsed whole."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from satdoku.formats.common.document import Document, Entry, limit_idle_lines
from satdoku.formats.common.limits import MAX_IDLE_LINES, MAX_NESTING
from satdoku.formats.common.thresholds import JSON_LINES_SEEN, LONG_JSON_CHARACTERS, LONG_JSON_LINES
from satdoku.formats.structured.answers import with_lasting_obstacle
from satdoku.formats.structured.json_values import Repeated, read_json_value
from satdoku.formats.unread.remarks import Comments

_NOT_JSON = ("#", "//", "```")
_SPACE = re.compile(r"\s*")
_TOO_DEEP = f"the JSON is nested too deeply; a puzzle may lie {MAX_NESTING} levels down"


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        repeated = {key: Repeated([]) for key, value in pairs if members[key] != value}
        for key, value in pairs:
            if key in repeated:
                repeated[key].values.append(value)
        members |= repeated
    return members


def _integer(digits: str) -> int | float:
    """Python refuses very long integers, but one under a key that is ignored is no fault."""
    return int(digits) if len(digits) < 1000 else float("inf")


_DECODER = json.JSONDecoder(object_pairs_hook=_members, parse_int=_integer, strict=False)


def claims(document: Document) -> bool:
    raw, lines, _, paused = document.preview
    start, first = "\n".join(lines), lines[:JSON_LINES_SEEN]
    is_long = len(raw) > LONG_JSON_LINES or sum(map(len, raw)) > LONG_JSON_CHARACTERS
    return bool(
        re.match(r'\{\s*["}]|[\[\s]*\[\s*\{\s*"|\[\s*"[^"\n]{16}', start)
        or any(map(_is_record, first[1:]))
        or (paused and all(map(_is_matrix, lines)))
        or (is_long and re.match(r"\[\s*\[[\[\s]*\d+,", start))
        or (len(lines) > 2 and start[:2] == "[[" and sum(map(_is_matrix, first)) > 1)
    )


def _is_record(line: str) -> bool:
    return bool(re.match(r'\{\s*"', line)) and line.endswith("}")


def _is_matrix(line: str) -> bool:
    """A whole grid on a line. A file of these streams, which source code cannot."""
    is_list = bool(re.fullmatch(r"\[\[\d+,[\d ,\[\]]*\]\]", line.replace("null", "0")))
    return is_list and line.count("[") > 4


def read(document: Document) -> Iterator[Entry]:
    lines = (line.rstrip() for line in islice(document.peek(), MAX_IDLE_LINES))
    lines = (line for line in lines if line and not line.startswith(_NOT_JSON))
    for at, line in enumerate(islice(lines, JSON_LINES_SEEN)):
        if _is_record(line.lstrip() if at == 0 else line) or _is_matrix(line):
            return with_lasting_obstacle(_read_lines(document))
        if line.endswith(("{", "[")) or (line.startswith("[") and line.count("[") < 5):
            break
    return with_lasting_obstacle(_read_whole(document))


def _read_lines(document: Document) -> Iterator[Entry]:
    idle, comments = 0, Comments(document)
    for number, line in document.lines():
        if not line.strip() or line.lstrip().startswith(_NOT_JSON):
            comments.add(number, line)
            limit_idle_lines(idle := idle + 1, "record", number)
            continue
        idle = 0
        try:
            value = _DECODER.decode(line)
        except json.JSONDecodeError as error:
            yield document.fault(number, f"not valid JSON: {error.msg}", error.colno)
        except RecursionError:
            yield document.fault(number, _TOO_DEEP)
        else:
            yield from map(comments.added_to, read_json_value(document, value, number))
    yield from comments.left_over()


def _read_whole(document: Document) -> Iterator[Entry]:
    comments, lines = Comments(document), document.text().split("\n")
    for at, each in enumerate(lines):
        if each.startswith(_NOT_JSON):
            comments.add(at + 1, each)
            lines[at] = ""
    text = "\n".join(lines)
    line, counted_to = 1, 0
    try:
        for value, start in _values(text):
            line += text.count("\n", counted_to, start)
            counted_to = start
            yield from map(comments.added_to, read_json_value(document, value, line))
    except json.JSONDecodeError as error:
        yield document.fault(error.lineno, f"not valid JSON: {error.msg}", error.colno)
    except RecursionError:
        yield document.fault(line, _TOO_DEEP)


def _values(text: str) -> Iterator[tuple[Any, int]]:
    """Each value and where it starts. A list of objects is opened, so that each has its line."""
    at = _after_space(text, 0)
    while at < len(text):
        in_list = text[at] == "[" and text.startswith("{", _after_space(text, at + 1))
        while True:
            start = _after_space(text, at + in_list)
            value, end = _DECODER.raw_decode(text, start)
            yield value, start
            at = _after_space(text, end)
            if not in_list or not text.startswith(",", at):
                break
        if in_list:
            if not text.startswith("]", at):
                raise json.JSONDecodeError("Expecting ',' or ']'", text, at)
            at = _after_space(text, at + 1)


def _after_space(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at
