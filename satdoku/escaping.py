"""Keeping users' text inert on a terminal, and the one writer of CSV."""

import re
from collections.abc import Iterable
from functools import cache

_SIGNED_NUMBER = r"\s*[-+](?:(?:\d[\d.,]*|\.\d+)(?:[eE][-+]?\d+)?%?|inf|-*)\s*"
_CONTROL = r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]|\r(?!\n)"
# The csv module would leave a CR bare, and what a reader takes for a comment.
_NEEDS_QUOTES = r'[",\r\n]|^[\s#`]'


def printable(text: str) -> str:
    """One line, with control characters spelled out."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def csv_text(text: str) -> str:
    """Unchanged, unless a spreadsheet would run it or a terminal obey it."""
    if not text.isprintable():
        text = re.sub(_CONTROL, lambda control: printable(control[0]), text)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula and not re.fullmatch(_SIGNED_NUMBER, text) else text


def csv_row(values: Iterable[object]) -> str:
    """A line of CSV, in which None is an empty field."""
    return ",".join(map(_csv_field, values)) + "\n"


def csv_column(texts: list[str]) -> list[str]:
    """The fields that `csv_row` would make of these. Most columns need no change at all."""
    whole, starts = "".join(texts), "".join([text[:1] for text in texts])
    is_bare = whole.isprintable() and '"' not in whole and "," not in whole
    if is_bare and not re.search("[-+=@ #`]", starts):
        return texts
    return list(map(cache(_csv_field), texts))


def _csv_field(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = csv_text(value)
    return '"' + text.replace('"', '""') + '"' if re.search(_NEEDS_QUOTES, text) else text
