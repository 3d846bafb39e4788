"""A formula on one group of cells, unrolled and split for checking, each just once."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, Protocol, TypeVar

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import MOST_STEPS, TOO_MANY_STEPS, Condition, Group
from satdoku.rules.language.conditions import condition_of, conjuncts, group_in
from satdoku.rules.language.syntax import parse
from satdoku.rules.language.unroller import Unrolled, Unroller
from satdoku.rules.language.vocabulary import names_for


class _HasSteps(Protocol):
    @property
    def steps(self) -> int: ...


P = ParamSpec("P")
T = TypeVar("T", bound=_HasSteps)


def remembered(work: Callable[P, T]) -> Callable[P, T]:
    """A cache that is limited by its results' sizes, which differ ten thousandfold."""
    kept: dict[Any, T] = {}
    steps = 0

    @wraps(work)
    def recall(*arguments: P.args, **named: P.kwargs) -> T:
        nonlocal steps
        if (result := kept.get(arguments)) is None:
            if steps > 2 * MOST_STEPS:
                kept.clear()
                steps = 0
            result = kept[arguments] = work(*arguments, **named)
            steps += result.steps + 5
        return result

    return recall


@remembered
def unrolled(text: str, group: Group, geometry: Geometry) -> Unrolled:
    parsed = parse(text)
    return Unroller(geometry).statement(parsed, parsed.tree, names_for(group))


@remembered
def unrolled_layer(name: str, cell: int, geometry: Geometry) -> Unrolled:
    return Unroller(geometry, clamps=True).layer(name, cell)


def steps_of(parts: Iterable[Unrolled]) -> int:
    """It stops at the limit, before the rest is unrolled."""
    steps = 0
    for part in parts:
        if (steps := steps + part.steps) > MOST_STEPS:
            raise InputError(TOO_MANY_STEPS)
    return steps


class FormulaChecks(NamedTuple):
    groups: list[Group]
    conditions: list[Condition]
    steps: int


@remembered
def checks(text: str, group: Group, geometry: Geometry) -> FormulaChecks:
    """Of the unrolling they use only its size and its cells. To read another cell is an error."""
    parsed, whole, unroller = parse(text), unrolled(text, group, geometry), Unroller(geometry)
    parts = list(conjuncts(parsed.tree, names := names_for(group), geometry))
    found = [group_in(*part, geometry) for part in parts]
    groups = [each for each in found if each]
    try:
        rest = [
            (part, whole if part[0] is parsed.tree else unroller.statement(parsed, *part))
            for part, own in zip(parts, found, strict=True)
            if not own
        ]
    except InputError:
        # Apart they are too long, since each works out its layers anew.
        rest = [((parsed.tree, names), whole)]
    conditions = (condition_of(part, own.cells, own.steps, geometry, groups) for part, own in rest)
    needed = [each for each in conditions if each.cells or not each.accepts(())]
    return FormulaChecks(groups, needed, whole.steps)
