"""A puzzle as the part of the page's address after `#`: a version, a dot, and packed TOML."""

import base64
import re
import zlib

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
