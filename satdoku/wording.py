"""Putting words together into sentences."""

from collections.abc import Iterable


def listing(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
