"""The characters that stand for blanks, and the many spellings of the plain ones."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from satdoku.errors import InputError
from satdoku.model.geometry import cell_name

# 0, X and ? are values in some alphabets; there they are not blanks.
BLANKS = ".0_-*?X"
BLANK_WORDS = frozenset(["", "-1", "NAN", "NONE", "NULL", "NIL", "NA", "<NA>"])
_LONGEST_QUOTE, _MOST_UNREAD = 300, 50


def values_among(words: Iterable[str]) -> list[str]:
    """Those that are no blanks, in capitals."""
    words = map(str.upper, words)
    return [word for word in words if word not in BLANK_WORDS and word.strip(BLANKS)]


def plain(text: str) -> str:
    """Full-width forms, box drawing and typographic marks, as ASCII."""
    return text if text.isascii() else text.translate(_spellings())


@cache
def _spellings() -> dict[int, str]:
    table = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    table |= dict.fromkeys(range(0x2500, 0x2580), "+")
    for spellings, meaning in (
        ("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
        ("·•∙⋅・･。｡□☐◻○", "."),
        ("│┃║┆┇┊┋╎╏¦‖", "|"),
        # A rule is drawn with = so that it is never taken for a row of dashes.
        ("─━═┄┅┈┉╌╍", "="),
        ("‐‑‒–—―−ー", "-"),
        ("“”„", '"'),
        ("‘’", "'"),
        ("、", ","),
        ("〇", "0"),
        ("×", "x"),
        ("…", "..."),
        ("\ufeff\u200b\u200e\u200f\u2060", ""),
    ):
        table |= dict.fromkeys(map(ord, spellings), meaning)
    return table


def shown(text: str, length: int = 24) -> str:
    """A quotation short enough for a message."""
    return repr(text if len(text) <= length else text[: length - 3] + "...")


def quoted(text: str) -> str:
    """A quotation of something that was not read."""
    return shown(text, _LONGEST_QUOTE)


def bounded(unread: list[str]) -> list[str]:
    more = len(unread) - _MOST_UNREAD
    return [*unread[:_MOST_UNREAD], f"and {more} more"] if more > 1 else unread


def spelled(value: object) -> str:
    """A text as it is, and any other value as JSON. Empty for one that JSON cannot hold."""
    import json

    with suppress(RecursionError, TypeError, ValueError):
        return value if isinstance(value, str) else json.dumps(value, default=str)
    return ""


def as_exported(value: object) -> str:
    """The text of a typed field in CSV, where 5.0 is 5."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return str(value)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def mixed_blanks(blanks: set[str]) -> str:
    kinds = " and ".join(map(repr, sorted(blanks)))
    return f"the mixed blanks {kinds}, of which one may be a mark or a slip; use one kind"


class CellError(InputError):
    """A fault at one cell. The reader knows where in its text that cell stands."""

    def __init__(self, cause: str, cell: int) -> None:
        super().__init__(cause)
        self.cell = cell


def stranger(word: str, cell: int, size: int, values: str) -> CellError:
    is_number = re.fullmatch(r"0|-?[1-9][0-9]*", word)
    fault = "is outside" if is_number else "is neither a blank nor one of"
    advice = "; --alphabet names other symbols" if len(word) == 1 and word.isalpha() else ""
    return CellError(f"{shown(word)} at {cell_name(cell, size)} {fault} {values}{advice}", cell)
