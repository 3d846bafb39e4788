"""What the page sends and gets: JSON objects, in which a puzzle is its address.

That is the part of the page's own address after `#`: a version, a dot, and packed TOML.
"""

import base64
import re
import zlib
from collections.abc import Collection, Iterator
from functools import cached_property
from reprlib import repr as brief
from typing import Any, TypeVar

from satdoku.errors import InputError
from satdoku.formats.toml import reader as toml
from satdoku.formats.toml import writer as toml_writer
from satdoku.model.puzzle import Puzzle
from satdoku.web.limits import MAX_BODY_BYTES, require_size

VERSION = 1
_ADDRESS = re.compile(r"p([0-9]{1,4})\.([A-Za-z0-9_-]*)")
_PAGE = re.compile(r"\s*http://(?:127\.0\.0\.1|localhost)(?::[0-9]+)?/#(\S+)\s*")


def address_of(puzzle: Puzzle) -> str:
    require_size(puzzle.geometry)
    text = toml_writer.write(puzzle).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")
    # The address must fit in a request, beside what is asked about it.
    if len(text) > MAX_BODY_BYTES or len(packed) > MAX_BODY_BYTES // 2:
        raise InputError("the puzzle is too long for the page; the command line takes it")
    return f"p{VERSION}.{packed}"


def puzzle_at(address: str) -> Puzzle:
    parts = _ADDRESS.fullmatch(address)
    if parts and int(parts[1]) > VERSION:
        raise InputError(f"the address is of version {parts[1]}, which needs a newer satdoku")
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode(parts[2] + "==") if parts else b""
        text = unpacker.decompress(packed, MAX_BODY_BYTES + 1).decode()
    except (ValueError, zlib.error):
        text = ""
    if not text or not unpacker.eof:
        raise InputError("the address holds no whole puzzle; it may have been cut short")
    puzzle = toml.read(text)
    require_size(puzzle.geometry)
    return puzzle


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
    def puzzle(self) -> Puzzle:
        return puzzle_at(self.get("address", str))
