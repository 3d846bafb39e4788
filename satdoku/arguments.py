"""Checks on the numbers that the public functions take."""

from math import inf
from numbers import Real
from typing import Any

from satdoku.errors import UsageError


def seconds_allowed(timeout: float | None) -> float:
    if timeout is None:
        return inf
    if not isinstance(timeout, Real) or not timeout > 0:
        raise UsageError(f"the timeout must be more than 0 seconds; got {timeout!r}")
    return float(timeout)


def integer_argument(name: str, value: Any, least: int | None = None) -> int:
    """Any kind of number that is whole, such as NumPy's or 1e6, as an int."""
    if not isinstance(value, Real) or value % 1 != 0:
        raise UsageError(f"{name} must be a whole number; got {value!r}")
    if least is not None and value < least:
        raise UsageError(f"{name} must be at least {least}; got {value}")
    return int(value)  # type: ignore[no-any-return, call-overload]


def require_jobs(jobs: int | None) -> int | None:
    return None if jobs is None else integer_argument("jobs", jobs, least=1)
