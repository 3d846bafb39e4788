"""Results as JSON Lines and CSV."""

import json
from collections.abc import Sequence
from typing import Any

from satdoku.display.grids import grid_line
from satdoku.escaping import csv_row
from satdoku.model.result import LAST_KEYS, CountResult, Result

_compact = json.JSONEncoder(separators=(",", ":")).encode


def json_lines(results: Sequence[Result]) -> str:
    return "".join(_json_line(result.record()) for result in results)


def _json_line(record: dict[str, Any]) -> str:
    """Its grids have no spaces, which would swell a large file."""
    grids = {key: record[key] for key in ("solution", "other_solution") if record[key]}
    line = json.dumps(record | dict.fromkeys(grids))
    for key, cells in grids.items():
        line = line.replace(f'"{key}": null', f'"{key}": {_compact(cells)}', 1)
    return f"{line}\n"


def _csv_record(result: Result) -> dict[str, Any]:
    """Its keys are the same for any puzzle, so further solutions end with their extra cells."""
    record, puzzle = result.record(), result.puzzle
    for key in "other_extra", "extras", "other_layers", "all_layers":
        record.pop(key, None)
    record["extra"] = (record["extra"] or {}) | (record.pop("layers", None) or {}) or None
    for key in (*LAST_KEYS, "progress", "order", "satdoku"):
        if key in record:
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


def _csv_value(value: Any) -> object:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return "; ".join(value)
    return json.dumps(value) if isinstance(value, list | dict | bool) else value


def csv_fields(result: Result) -> dict[str, object]:
    return {key: _csv_value(value) for key, value in _csv_record(result).items()}


def csv_header(result: Result) -> str:
    return csv_row(_csv_record(result))


def csv_lines(results: Sequence[Result], header: bool = False) -> str:
    rows = "".join(csv_row(csv_fields(result).values()) for result in results)
    return csv_header(results[0]) + rows if header else rows
