"""Any condition as a state machine, for a program that has no rule of its own for it."""

from collections.abc import Hashable, Sequence

from satdoku.rules.base import Condition
from satdoku.rules.machines import Nfa
from satdoku.rules.patterns import MOST_STATES

_MOST_PREFIXES = 30_000
_Steps = list[tuple[int, int]]


def machine_for(condition: Condition, cells: Sequence[str], values: range) -> Nfa | None:
    """The smallest deterministic one, or None if that is too large."""
    if (layers := _layers(condition, values)) is None:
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


def _layers(condition: Condition, values: range) -> list[list[_Steps]] | None:
    """For each cell and kind of prefix before it, the kind that each value leads to."""
    prefixes: list[tuple[int, ...]] = [()]
    layers, seen = [], 0
    for left in reversed(range(len(condition.cells))):
        kinds: dict[Hashable, tuple[int, tuple[int, ...]]] = {}
        layer: list[_Steps] = []
        for prefix in prefixes:
            layer.append([])
            for longer in ((*prefix, value) for value in values):
                kind = (
                    (condition.gist or tuple)(longer) if left else condition.accepts(longer) or None
                )
                if kind is not None:
                    layer[-1].append((longer[-1], kinds.setdefault(kind, (len(kinds), longer))[0]))
            if seen + len(kinds) > _MOST_PREFIXES:
                return None
        prefixes, seen = [prefix for _, prefix in kinds.values()], seen + len(kinds)
        layers.append(layer)
    return layers
