"""Rows whose columns come from the input: their names, and their values as JSON and CSV."""

import json
from collections.abc import Container, Iterable, Mapping
from datetime import date, time
from math import isfinite, isnan
from typing import Any

from satdoku.formats.structured.json_values import Repeated
from satdoku.model.puzzle import Row

Fields = Mapping[str, Any]


class Stored:
    """A kept value, and its place in the Arrow column that holds it exactly."""

    __slots__ = ("at", "column", "plain")

    def __init__(self, plain: object, column: Any, at: int) -> None:
        self.plain, self.column, self.at = plain, column, at


def renamed(theirs: Fields, ours: Container[str]) -> dict[str, Any]:
    """A name that is also one of ours gains `input_` in front."""

    def free(name: str) -> str:
        name = f"input_{name}"
        return free(name) if name in theirs or name in ours else name

    return {free(name) if name in ours else name: value for name, value in theirs.items()}


def types_after_renaming(rows: Iterable[Row | None], ours: Container[str]) -> dict[str, object]:
    """The types that all of these rows know, and agree on."""
    distinct = {id(row and row.types): row and row.types for row in rows}.values()
    first, *others = [renamed(types or {}, ours) for types in distinct] or [{}]
    return {name: kind for name, kind in first.items() if all(o.get(name) == kind for o in others)}


def as_json(value: object) -> Any:
    """What JSON has no type for becomes text, and NaN becomes null."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, float):
        return value if isfinite(value) else None if isnan(value) else str(value)
    if isinstance(value, Stored):
        return as_json(value.plain)
    if isinstance(value, Repeated):
        return as_json(value.values)
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, dict):
        return {str(key): as_json(each) for key, each in value.items()}
    if isinstance(value, date | time):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)


def as_text(value: object) -> str | None:
    value = as_json(value)
    return (
        value if value is None or isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    )
