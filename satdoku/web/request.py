"""What the page sends and gets: JSON objects."""

from collections.abc import Collection, Iterator
from functools import cached_property
from reprlib import repr as brief
from typing import Any, TypeVar

from satdoku.errors import InputError
from satdoku.model.puzzle import Puzzle
from satdoku.web.address import puzzle_at

T = TypeVar("T")
Json = dict[str, Any]
Events = Iterator[Json]


class Request:
    """A request's fields. Nothing in them is taken on trust, their types included."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise InputError(f"the request has {brief(fields)} where an object belongs")
        self._fields = fields

    def __contains__(self, key: str) -> bool:
        return self._fields.get(key) is not None

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self._fields[key] if key in self else default
        if type(value) is not kind:
            raise InputError(f"the request's {key} is no {kind.__name__}: {brief(value)}")
        return value

    def listed(self, key: str, kind: type[T]) -> list[T]:
        return [Request({key: each}).get(key, kind) for each in self.get(key, list, [])]

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        if (value := self.get(key, str, default)) not in choices:
            raise InputError(f"{brief(value)} is no {key}; choose from {', '.join(choices)}")
        return value

    @cached_property
    def puzzle(self) -> Puzzle:
        return puzzle_at(self.get("address", str))
