"""Colours as sites write them, and the words that setters use for them."""

import re
from colorsys import rgb_to_hls
from functools import lru_cache
from math import dist

WHITE, BLACK, GREY = "#ffffff", "#000000", "#cccccc"
_NAMED = {"white": WHITE, "black": BLACK, "grey": "#808080", "gray": "#808080"}
# Up to each hue in degrees: the best word, and then the others that are heard.
_HUES = (
    (12, "red"),
    (40, "orange peach"),
    (50, "yellow gold orange"),
    (66, "yellow gold"),
    (150, "green"),
    (185, "teal mint turquoise cyan green blue"),
    (200, "blue cyan turquoise"),
    (250, "blue"),
    (285, "purple violet lavender"),
    (315, "purple pink magenta violet"),
    (345, "pink magenta"),
    (360, "red"),
)
_PALE = {"orange": "peach orange", "red": "red pink", "purple": "lavender purple violet pink"}
# In levels of red, green and blue.
_ALIKE = 48


def colour_of(value: object) -> str | None:
    """As `#rrggbb` on white paper; "" for no colour at all, and None for what is not known."""
    text = str(value or "").strip().lower()
    if text in ("", "none", "transparent"):
        return ""
    if not re.fullmatch(r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", text):
        return _NAMED.get(text)
    digits = text[1:] if len(text) > 5 else "".join(2 * digit for digit in text[1:])
    *levels, alpha = bytes.fromhex(f"{digits}ff"[:8])
    seen = bytes(255 - (255 - level) * alpha // 255 for level in levels)
    return f"#{seen.hex()}" if alpha else ""


@lru_cache(maxsize=256)
def words_for(colour: str) -> tuple[str, ...]:
    """The best word comes first."""
    if not colour:
        return ()
    levels = bytes.fromhex(colour[1:])
    hue, lightness, _ = rgb_to_hls(*(level / 255 for level in levels))
    if max(levels) - min(levels) < 20:
        return ("white",) if lightness > 0.97 else ("grey",) if lightness > 0.2 else ("black",)
    words = next(words for limit, words in _HUES if 360 * hue <= limit)
    return tuple((_PALE.get(words.split()[0], words) if lightness > 0.75 else words).split())


def are_alike(one: str, other: str) -> bool:
    if not (one and other):
        return one == other
    return dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) <= _ALIKE
