"""The two ways in which a SudokuMaker link packs its JSON."""

import zlib
from base64 import b64decode
from urllib.parse import quote

from satdoku.errors import InputError
from satdoku.formats.sites import lzstring


def unpack(packed: str) -> str:
    if packed.startswith("N"):
        return lzstring.unpack(packed.replace("-", "/"))
    if not packed.startswith("D"):
        raise InputError(f"no known SudokuMaker packing starts with {packed[:1]!r}")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        body = packed[1:].rstrip("=")
        deflated = b64decode(body + "=" * (-len(body) % 4), b"-_", validate=True)
        data = inflater.decompress(deflated, lzstring.LONGEST_UNPACKED + 1)
    except (ValueError, zlib.error):
        raise InputError(lzstring.DAMAGED) from None
    if len(data) > lzstring.LONGEST_UNPACKED:
        raise lzstring.too_long()
    if not inflater.eof or inflater.unused_data:
        raise InputError(lzstring.DAMAGED)
    return data.decode("utf-8", "replace")


def link_to(document: str) -> str:
    """In the older packing, which every version of the app opens."""
    packed = lzstring.pack(document).replace("/", "-").rstrip("=")
    return f"https://sudokumaker.app/?puzzle={quote(packed)}"
