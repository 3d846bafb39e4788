"""SudokuPad's shortened text: JSON with short bare keys, single quotes, and blanks left out."""

import re
from collections.abc import Iterator
from typing import Any

from satdoku.errors import InputError
from satdoku.formats.common.characters import quoted

DEEPEST = 20
CUT_SHORT = "the SudokuPad puzzle is damaged or cut short; copy the whole link again"

_KEYS = {
    "ce": "cells",
    "re": "regions",
    "ca": "cages",
    "l": "lines",
    "a": "arrows",
    "o": "overlays",
    "u": "underlays",
    "v": "value",
    "wp": "wayPoints",
    "ct": "center",
    "w": "width",
    "h": "height",
    "r": "rounded",
    "c": "color",
    "c1": "borderColor",
    "c2": "backgroundColor",
    "th": "thickness",
    "hl": "headLength",
    "te": "text",
    "fs": "fontSize",
    "cs": "cellSize",
    "t": "title",
    "vd": "videos",
    "d": "duration",
    "d2": "d",
}
_WORDS = {"t": True, "f": False, "true": True, "false": False, "null": None}
_COLOURS = {"#0": "#000000", "#F": "#ffffff"}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_TOKEN = r"""'(?:[^'\\]|\\.)*+'|[^\s\[\]{},:']++|\S"""


def expanded(text: str) -> Any:
    """What the JSON would hold."""
    tokens = iter(re.findall(_TOKEN, text, re.DOTALL))
    try:
        value = _value(next(tokens), tokens, "", 0)
    except StopIteration:
        raise InputError(CUT_SHORT) from None
    if (more := next(tokens, None)) is not None:
        raise InputError(f"the SudokuPad puzzle goes on after its end, at {quoted(more)}")
    return value


def _value(token: str, tokens: Iterator[str], key: str, depth: int) -> Any:
    if token not in ("[", "{"):
        return _scalar(token, key)
    if depth == DEEPEST:
        raise InputError(f"the SudokuPad puzzle is nested more than {DEEPEST} deep")
    closer = "]" if token == "[" else "}"
    items: list[Any] = []
    fields: dict[str, Any] = {}
    while (token := next(tokens)) != closer or items:
        if closer == "}":
            key = _KEYS.get(token) or token.strip("'")
            if next(tokens) != ":" or key in fields:
                raise InputError(CUT_SHORT)
            token = next(tokens)
        value = {}
        if token not in (",", closer):
            value, token = _value(token, tokens, key, depth + 1), next(tokens)
        if closer == "}":
            fields[key] = value
        else:
            items.append(value)
        if token == closer:
            break
        if token != ",":
            raise InputError(CUT_SHORT)
    return items if closer == "]" else fields


def _scalar(token: str, key: str) -> Any:
    if len(token) == 1 and token in "]},:'":
        raise InputError(CUT_SHORT)
    if token[0] == "'":
        return re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|.)", _unescaped, token[1:-1])
    if len(token) == 6 and key.endswith(("olor", "C", "stroke", "fill")):
        return f"#{token}"
    # A long run of digits is a solution or a text.
    if len(token) < 25 and re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?(?:e-[0-9]{1,3})?", token):
        return int(token) if token.lstrip("-").isdigit() else float(token)
    return _WORDS.get(token, _COLOURS.get(token, token))


def _unescaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)
