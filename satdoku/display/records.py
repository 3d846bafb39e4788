"""Results as JSON Lines and CSV."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import replace
from json.encoder import encode_basestring_ascii
from typing import Any

import numpy as np

from satdoku.escaping import csv_text
from satdoku.formats import format_line
from satdoku.model.result import Result

# The text of each value with its comma, padded with zero bytes. 255 ends a grid.
_TOKENS = np.array([f"{value},".encode() for value in range(255)] + [b"\n"], "S4").view(np.uint32)
_VARYING = ("source", "id", "solution", "other_solution")
_HOLE = "\0"


def _json_lists(grids: list[bytes]) -> list[str]:
    tokens = _TOKENS.take(np.frombuffer(b"\xff".join([*grids, b""]), np.uint8))
    return tokens.tobytes().translate(None, b"\0").decode().split(",\n")


def _template(result: Result) -> list[str]:
    """The result's record, cut at the values that differ from puzzle to puzzle."""
    bare = replace(result, solution=None, other_solution=None)
    fields = [
        f'"{key}": {_HOLE if key in _VARYING else json.dumps(value)}'
        for key, value in bare.record().items()
    ]
    return f"{{{', '.join(fields)}}}\n".split(_HOLE)


def _json(value: object) -> str:
    if value is None:
        return "null"
    return encode_basestring_ascii(value) if type(value) is str else json.dumps(value)


def json_lines(results: Sequence[Result]) -> str:
    """Equal to dumping each `record()`, but results with the same verdict share the work."""
    grids = [
        grid.cells
        for result in results
        for grid in (result.solution, result.other_solution)
        if grid is not None
    ]
    next_list = iter(_json_lists(grids)).__next__
    templates: dict[object, list[str]] = {}
    lines = []
    for result in results:
        verdict = result.verdict_key()
        if verdict not in templates:
            templates[verdict] = _template(result)
        a, b, c, d, e = templates[verdict]
        one = "null" if result.solution is None else f"[{next_list()}]"
        other = "null" if result.other_solution is None else f"[{next_list()}]"
        lines.append(f"{a}{_json(result.source)}{b}{_json(result.id)}{c}{one}{d}{other}{e}")
    return "".join(lines)


def _csv_field(key: str, value: Any, alphabet: str | None) -> object:
    if value is None:
        return ""
    if key in ("solution", "other_solution"):
        value = format_line(bytes(value), alphabet)
    elif key == "solutions":
        value = "; ".join(format_line(bytes(grid), alphabet) for grid in value)
    elif isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = "; ".join(value)
    elif isinstance(value, list | dict | bool):
        value = json.dumps(value)
    return csv_text(value) if isinstance(value, str) else value


def csv_header(result: Result) -> str:
    return ",".join(result.record()) + "\n"


def csv_lines(results: Sequence[Result], header: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if header:
        text.write(csv_header(results[0]))
    for result in results:
        alphabet = None if result.puzzle is None else result.puzzle.reading.alphabet
        writer.writerow(
            [_csv_field(key, value, alphabet) for key, value in result.record().items()]
        )
    return text.getvalue()
