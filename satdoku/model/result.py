"""Verdicts, and the records that scripts read."""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Self

from satdoku.errors import Exit, SatdokuError
from satdoku.model import notebook
from satdoku.model.grid import Grid
from satdoku.model.puzzle import Puzzle, Unreadable

# The checks that a result can list as passed.
RULES, PROPAGATION, PROOF = "rules", "propagation", "proof"
# How one entry of `unread` is told.
NOT_READ = "not read: {}"
_KEYS: tuple[str, ...] = ("source", "id", "status", "size", "solution", "other_solution")
_KEYS += ("encoding", "backend", "checked", "error", "warnings")
# CSV has them last, so that a resumed file keeps its other columns in their places.
LAST_KEYS = ("rows", "columns", "extra", "unread", "as_read", "read")


class Status(StrEnum):
    UNIQUE = "unique"
    MULTIPLE = "multiple"
    NONE = "none"
    # A solution, with uniqueness not established.
    SOLVED = "solved"
    # A limit was hit, or the input holds something that was not read.
    UNKNOWN = "unknown"
    ERROR = "error"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, slots=True)
class Result:
    """The verdict on one puzzle. Commands that say more subclass it and extend `record`."""

    status: Status
    puzzle: Puzzle | None = field(default=None, repr=False)
    source: str | None = None
    id: str | int | None = None
    solution: Grid | None = None
    other_solution: Grid | None = None
    encoding: str | None = None
    backend: str | None = None
    checked: tuple[str, ...] = ()
    error: str | None = None
    warnings: tuple[str, ...] = ()
    # BAD_INPUT, LIMIT or FAILURE if the question was not fully answered.
    trouble: Exit = field(default=Exit.DONE, repr=False)
    # The status under the rules that were read, if it may not be that of the input.
    withheld: Status | None = field(default=None, repr=False)

    @classmethod
    def unreadable(cls, entry: Unreadable) -> Self:
        return cls(
            Status.ERROR, None, entry.source, entry.id, error=entry.message, trouble=Exit.BAD_INPUT
        )

    @classmethod
    def failed(cls, entry: Puzzle | Unreadable, error: SatdokuError) -> Self:
        message = f"{entry.source or 'puzzle'}: {error}"
        return cls(
            Status.ERROR, None, entry.source, entry.id, error=message, trouble=error.exit_status
        )

    @classmethod
    def extending(cls, result: "Result", **changes: Any) -> Self:
        """A result of this class with the verdict of another."""
        return cls(**{each.name: getattr(result, each.name) for each in fields(Result)} | changes)

    @property
    def size(self) -> int | None:
        return None if self.puzzle is None else self.puzzle.size

    @property
    def rows(self) -> int | None:
        return None if self.puzzle is None else self.puzzle.geometry.rows

    @property
    def columns(self) -> int | None:
        return None if self.puzzle is None else self.puzzle.geometry.columns

    @property
    def extra(self) -> dict[str, int | None] | None:
        """The solution's values in the cells outside the grid."""
        return None if self.solution is None else self.solution.extra

    @property
    def layers(self) -> dict[str, list[int | None]] | None:
        """The solution's values in each layer, row after row."""
        return None if self.solution is None else self.solution.layers

    @property
    def unread(self) -> tuple[str, ...]:
        """What withholds the verdict, or would have without `as_read`."""
        puzzle = self.puzzle
        return puzzle.unread if puzzle and (self.withheld or puzzle.reading.as_read) else ()

    @property
    def as_read(self) -> Status | None:
        """The status under the rules that were read. None if nothing is `unread`."""
        return self.withheld or (self.status if self.unread else None)

    @property
    def read(self) -> str | None:
        return None if self.puzzle is None else self.puzzle.read

    @property
    def exit_status(self) -> Exit:
        return max(self.trouble, Exit.NEGATIVE if self.status is Status.NONE else Exit.DONE)

    def record(self) -> dict[str, Any]:
        """The result as `--format jsonl` prints it."""
        record = as_record(self, *_KEYS, *LAST_KEYS)
        if self.other_solution is not None and self.extra:
            record["other_extra"] = self.other_solution.extra
        if self.puzzle is not None and self.puzzle.geometry.layers:
            record["layers"] = self.layers
            if self.other_solution is not None:
                record["other_layers"] = self.other_solution.layers
        return record

    def _repr_svg_(self) -> str | None:
        return None if self.puzzle is None else notebook.draw(self)


@dataclass(frozen=True, slots=True)
class CountResult(Result):
    """`count` is a lower bound unless `exact`. `solutions` is filled only on request."""

    count: int | None = None
    exact: bool = False
    solutions: tuple[Grid, ...] | None = field(default=None, repr=False)
    # Only on request, and None if there is none. The interval is a 95% one.
    estimate: int | None = None
    interval: tuple[int, int] | None = None

    def record(self) -> dict[str, Any]:
        record = Result.record(self) | as_record(self, "count", "exact", "solutions")
        if self.solutions and self.solutions[0].extra:
            record["extras"] = [grid.extra for grid in self.solutions]
        if self.solutions and self.solutions[0].geometry.layers:
            record["all_layers"] = [grid.layers for grid in self.solutions]
        return record


@dataclass(frozen=True, slots=True)
class EstimateResult(CountResult):
    def record(self) -> dict[str, Any]:
        return CountResult.record(self) | as_record(self, "estimate", "interval")


def as_record(subject: object, *keys: str) -> dict[str, Any]:
    """These attributes, as JSON holds them."""
    return {key: _as_json(getattr(subject, key)) for key in keys}


def _as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_as_json, value))
    if isinstance(value, dict):
        return {key: _as_json(each) for key, each in value.items()}
    if type(value) is Status:
        return value.value
    if type(value) is Grid:
        return value.flat()
    return value.record() if hasattr(value, "record") else value
