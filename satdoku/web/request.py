"""What the page sends and gets: JSON objects, in which a puzzle is its address.

That is the part of the page's own address after `#`: a version, the mode, the solver's
entries as packed JSON, and the clues as packed TOML, with dots between. Version 1 is TOML alone.
"""

import base64
import json
import re
import zlib
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from reprlib import repr as brief
from typing import Any, NamedTuple, TypeVar

from satdoku.errors import InputError
from satdoku.formats.toml import reader as toml
from satdoku.formats.toml import writer as toml_writer
from satdoku.model.puzzle import Puzzle
from satdoku.web.limits import MAX_BODY_BYTES, require_size

VERSION = 2
SOLVE, SET = MODES = "solve", "set"
_ADDRESS = re.compile(r"p1\.([\w-]*)|p2\.(solve|set)\.([\w-]*)\.([\w-]*)", re.ASCII)
_PAGE = re.compile(r"\s*http://(?:127\.0\.0\.1|localhost)(?::[0-9]+)?/#(\S+)\s*")
_CUT = "the address holds no whole puzzle; it may have been cut short"

# By a cell's name, the solver's digit or pencil marks.
Entries = Mapping[str, int | list[int]]


class PageState(NamedTuple):
    """All that an address holds. The solver's entries are never among the puzzle's givens."""

    puzzle: Puzzle
    mode: str = SET
    entries: Entries = {}  # noqa: RUF012


def _packed(text: str) -> str:
    data = text.encode()
    packed = base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")
    # The address must fit in a request, beside what is asked about it.
    if len(data) > MAX_BODY_BYTES or len(packed) > MAX_BODY_BYTES // 2:
        raise InputError("the puzzle is too long for the page; the command line takes it")
    return packed


def _unpacked(packed: str) -> str:
    unpacker = zlib.decompressobj()
    try:
        data = base64.urlsafe_b64decode(packed + "==")
        text = unpacker.decompress(data, MAX_BODY_BYTES + 1).decode()
    except (ValueError, zlib.error):
        text = ""
    if not text or not unpacker.eof:
        raise InputError(_CUT)
    return text


def address_of(puzzle: Puzzle, mode: str = SET, entries: Entries | None = None) -> str:
    require_size(puzzle.geometry)
    own = _packed(json.dumps(entries, sort_keys=True)) if entries else ""
    return f"p{VERSION}.{mode}.{own}.{_packed(toml_writer.write(puzzle))}"


def _entries_in(packed: str, puzzle: Puzzle) -> Entries:
    try:
        entries = json.loads(_unpacked(packed)) if packed else {}
        for name, own in entries.items():
            cell = puzzle.geometry.parse(name)
            for value in own if isinstance(own, list) else [own]:
                puzzle.geometry.digit_for(Request({name: value}).get(name, int), cell)
    except (InputError, ValueError, AttributeError, RecursionError):
        raise InputError("the solver's digits in the address are damaged") from None
    return dict(entries)


def state_at(address: str) -> PageState:
    if (version := re.match(r"p([0-9]{1,4})\.", address)) and int(version[1]) > VERSION:
        raise InputError(f"the address is of version {version[1]}, which needs a newer satdoku")
    if not (parts := _ADDRESS.fullmatch(address)):
        raise InputError(_CUT)
    puzzle = toml.read(_unpacked(parts[1] or parts[4] or ""))
    require_size(puzzle.geometry)
    return PageState(puzzle, parts[2] or SET, _entries_in(parts[3], puzzle))


def puzzle_at(address: str) -> Puzzle:
    return state_at(address).puzzle


def address_in(text: str) -> str | None:
    """The address in a link to this page; None for any other text."""
    return link[1] if (link := _PAGE.fullmatch(text)) else None


T = TypeVar("T")
Json = dict[str, Any]
Events = Iterator[Json]


class Request:
    """A request's fields. Nothing in them is taken on trust, their types included."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise InputError(f"the request has {brief(fields)} where an object belongs")
        self._fields = fields

    def __contains__(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self._fields[key] if key in self else default
        if type(value) is not kind:
            raise InputError(f"the request's {key} is no {kind.__name__}: {brief(value)}")
        return value

    def listed(self, key: str, kind: type[T]) -> list[T]:
        return [Request({key: each}).get(key, kind) for each in self.get(key, list, [])]

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        if (value := self.get(key, str, default)) not in choices:
            raise InputError(f"{brief(value)} is no {key}; choose from {', '.join(choices)}")
        return value

    @cached_property
    def state(self) -> PageState:
        return state_at(self.get("address", str))

    @property
    def puzzle(self) -> Puzzle:
        return self.state.puzzle
