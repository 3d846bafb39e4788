"""SVG as PNG and PDF. The converter brings its own font, so a bare machine draws the text too."""

import warnings
from collections.abc import Iterable
from importlib.util import find_spec
from typing import BinaryIO
from xml.etree import ElementTree

from satdoku.display.svg.caption import FONTS
from satdoku.errors import UsageError

SUFFIXES = (".png", ".pdf")

# A 9x9 grid then prints 11 cm wide at 300 dpi.
_PNG_SCALE = 3
# Bounds the memory that a huge grid or a long caption takes.
_LONGEST_SIDE = 6000
_IN_NO_FONT = "\U0010fffd"


def require_converter(package: str = "vl_convert") -> None:
    if find_spec(package) is None:
        raise UsageError('PNG and PDF need the extra "images": pip install ".[images]"')


def converted(svg: str, suffix: str) -> bytes:
    import vl_convert

    if suffix == ".pdf":
        return vl_convert.svg_to_pdf(svg)
    size = ElementTree.fromstring(svg).attrib
    longest = max(float(size["width"]), float(size["height"]))
    return vl_convert.svg_to_png(svg, scale=min(_PNG_SCALE, _LONGEST_SIDE / longest))


def write_pages(svgs: Iterable[str], stream: BinaryIO) -> str:
    """One PDF of them all. Returns the first."""
    from pypdfium2 import PdfDocument

    first, characters = "", dict[str, None]()
    with PdfDocument.new() as book:
        for svg in svgs:
            first, characters = first or svg, characters | dict.fromkeys(svg)
            with PdfDocument(converted(svg, ".pdf")) as page:
                book.import_pages(page)
        book.save(stream)
    warn_of_missing_glyphs(characters)
    return first


def warn_of_missing_glyphs(text: Iterable[str]) -> None:
    import vl_convert

    def drawn(char: str) -> bytes:
        return vl_convert.svg_to_png(
            '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" '
            f'font-family="{FONTS}"><text y="12">{char}</text></svg>'
        )

    box = drawn(_IN_NO_FONT)
    if missing := "".join(c for c in dict.fromkeys(text) if not c.isascii() and drawn(c) == box):
        advice = "they are drawn as boxes. Install a font that has them, or write SVG"
        warnings.warn(f"no font here has the characters {missing[:20]}; {advice}", stacklevel=4)
