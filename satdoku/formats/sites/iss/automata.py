"""Any condition as a state machine, for a program that has no rule of its own for it."""

from collections.abc import Sequence

from satdoku.rules.base import Condition
from satdoku.rules.machines import Nfa
from satdoku.rules.patterns import MOST_STATES
from satdoku.rules.unrolling import unrolled

_MOST_PREFIXES = 30_000


def machine_for(condition: Condition, cells: Sequence[str], values: range) -> Nfa | None:
    """The smallest deterministic one, or None if that is too large."""
    # By places, since a condition may list a cell twice.
    places = tuple(range(len(cells)))
    most_tests = _MOST_PREFIXES * len(values)
    layers = unrolled(places, [condition._replace(cells=places)], [values] * len(cells), most_tests)
    if layers is None:
        return None
    # From the end, states that have the same steps are merged. State 0 accepts.
    states: dict[tuple[tuple[int, int], ...], int] = {(): 0}
    numbers: list[int | None] = [0]
    for layer in reversed(layers):
        alive = (
            tuple((value, to) for value, at in steps if (to := numbers[at]) is not None)
            for steps in layer
        )
        numbers = [states.setdefault(steps, len(states)) if steps else None for steps in alive]
    transitions = [(state, value, to) for steps, state in states.items() for value, to in steps]
    start = len(states) if numbers[0] is None else numbers[0]
    return Nfa([cells], transitions, [0], [start]) if len(states) <= MOST_STATES else None
