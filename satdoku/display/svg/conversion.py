"""SVG as PNG and PDF. The converter brings its own font, so a bare machine draws the text too."""

from importlib.util import find_spec
from xml.etree import ElementTree

from satdoku.display.svg.caption import FONTS
from satdoku.errors import UsageError

SUFFIXES = (".png", ".pdf")

# A 9x9 grid then prints 11 cm wide at 300 dpi.
_PNG_SCALE = 3
# Bounds the memory that a huge grid or a long caption takes.
_LONGEST_SIDE = 6000
_IN_NO_FONT = "\U0010fffd"


def require_converter() -> None:
    if find_spec("vl_convert") is None:
        raise UsageError('PNG and PDF need the extra "images": pip install ".[images]"')


def converted(svg: str, suffix: str) -> bytes:
    import vl_convert

    if suffix == ".pdf":
        return vl_convert.svg_to_pdf(svg)
    size = ElementTree.fromstring(svg).attrib
    longest = max(float(size["width"]), float(size["height"]))
    return vl_convert.svg_to_png(svg, scale=min(_PNG_SCALE, _LONGEST_SIDE / longest))


def without_glyphs(svg: str) -> str:
    """The characters that no font on this machine has, which the converter draws as boxes."""
    import vl_convert

    def drawn(char: str) -> bytes:
        return vl_convert.svg_to_png(
            '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" '
            f'font-family="{FONTS}"><text y="12">{char}</text></svg>'
        )

    text = "".join(ElementTree.fromstring(svg).itertext())
    box = drawn(_IN_NO_FONT)
    return "".join(c for c in dict.fromkeys(text) if not c.isascii() and drawn(c) == box)
