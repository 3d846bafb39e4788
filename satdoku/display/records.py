"""Results as JSON Lines and CSV."""

import csv
import io
import json
from collections.abc import Sequence
from json.encoder import encode_basestring_ascii
from typing import Any

import numpy as np

from satdoku.display.grids import grid_line
from satdoku.escaping import csv_text
from satdoku.model.result import LAST_KEYS, CountResult, Result

# The text of each value with its comma, padded with zero bytes. 255 ends a grid.
_TOKENS = np.array([f"{value},".encode() for value in range(255)] + [b"\n"], "S4").view(np.uint32)
_VARYING = ("source", "id", "solution", "other_solution")
_HOLE = "\0"


def _json_lists(grids: list[bytes]) -> list[str]:
    tokens = _TOKENS.take(np.frombuffer(b"\xff".join([*grids, b""]), np.uint8))
    return tokens.tobytes().translate(None, b"\0").decode().split(",\n")


def _template(result: Result) -> list[str]:
    """The result's record, cut at the values that differ from puzzle to puzzle."""
    fields = [
        f'"{key}": {_HOLE if key in _VARYING else json.dumps(value)}'
        for key, value in result.record().items()
    ]
    return f"{{{', '.join(fields)}}}\n".split(_HOLE)


def _json(value: object) -> str:
    if value is None:
        return "null"
    return encode_basestring_ascii(value) if type(value) is str else json.dumps(value)


def json_lines(results: Sequence[Result]) -> str:
    """Equal to dumping each `record()`, but results with the same verdict share the work."""
    if any(result.puzzle and not result.puzzle.geometry.is_plain for result in results):
        return "".join(f"{json.dumps(result.record())}\n" for result in results)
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


def _csv_record(result: Result) -> dict[str, Any]:
    """Its keys are the same for any puzzle, so further solutions end with their extra cells."""
    record, puzzle = result.record(), result.puzzle
    for key in "other_extra", "extras":
        record.pop(key, None)
    record["extra"] = record["extra"] or None
    for key in LAST_KEYS:
        record[key] = record.pop(key)
    # The links of long chains would pass what spreadsheets and CSV readers take in one field.
    for step in record.get("steps", ()):
        step.pop("chain", None)
    if puzzle is None:
        return record
    if result.solution is not None:
        record["solution"] = grid_line(puzzle, result.solution.cells, extras=False)
    if result.other_solution is not None:
        record["other_solution"] = grid_line(puzzle, result.other_solution.cells)
    if isinstance(result, CountResult) and result.solutions is not None:
        record["solutions"] = [grid_line(puzzle, grid.cells) for grid in result.solutions]
    return record


def _csv_field(value: Any) -> object:
    if value is None:
        return ""
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = "; ".join(value)
    elif isinstance(value, list | dict | bool):
        value = json.dumps(value)
    return csv_text(value) if isinstance(value, str) else value


def csv_fields(result: Result) -> dict[str, object]:
    return {key: _csv_field(value) for key, value in _csv_record(result).items()}


def csv_header(result: Result) -> str:
    return ",".join(_csv_record(result)) + "\n"


def csv_lines(results: Sequence[Result], header: bool = False) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if header:
        text.write(csv_header(results[0]))
    for result in results:
        writer.writerow(csv_fields(result).values())
    return text.getvalue()
