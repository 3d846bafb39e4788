"""Conditions as a state machine with a layer for each cell, built from their tests and gists."""

from collections.abc import Callable, Hashable, Sequence

from satdoku.rules.base import Condition

Digits = tuple[int, ...]
# For each cell, for each kind of prefix before it: the digits that can follow, and where they lead.
Layers = list[list[list[tuple[int, int]]]]


def unrolled(
    cells: Sequence[int],
    conditions: Sequence[Condition],
    choices: Sequence[Sequence[int]],
    most_tests: int,
) -> Layers | None:
    """The accepted ways to fill the cells from their choices, or None if that takes too many tests.

    Prefixes that no condition tells apart are followed only once. All end in the one last state.
    """
    placed = [(each, [cells.index(cell) for cell in each.cells]) for each in conditions]
    layers: Layers = []
    prefixes: list[Digits] = [()]
    tests = 0
    for place, digits in enumerate(choices):
        tests += len(prefixes) * len(digits)
        if tests > most_tests:
            return None
        kind_of = _classifier(placed, place)
        numbers: dict[Hashable, int] = {}
        longer: list[Digits] = []
        layers.append([])
        for prefix in prefixes:
            layers[-1].append(steps := [])
            for digit in digits:
                if (kind := kind_of(extended := (*prefix, digit))) is not None:
                    if kind not in numbers:
                        numbers[kind] = len(longer)
                        longer.append(extended)
                    steps.append((digit, numbers[kind]))
        prefixes = longer
    alive = [True] * len(prefixes)
    for layer in reversed(layers):
        layer[:] = [[step for step in steps if alive[step[1]]] for steps in layer]
        alive = list(map(bool, layer))
    return layers


def _classifier(
    placed: Sequence[tuple[Condition, list[int]]], last: int
) -> Callable[[Digits], Hashable]:
    """All that matters about the digits up to a place; None if they break a condition."""
    tests, gists, kept = [], [], set()
    for condition, places in placed:
        if max(places) == last:
            tests.append((condition.accepts, places))
        elif max(places) > last:
            known = next(count for count, place in enumerate(places) if place > last)
            if known and condition.gist:
                gists.append((condition.gist, places[:known]))
            kept.update(places[known if condition.gist else 0 :])
    waiting = sorted(place for place in kept if place <= last)

    def kind_of(digits: Digits) -> Hashable:
        for accepts, places in tests:
            if not accepts([digits[place] for place in places]):
                return None
        kind: list[Hashable] = [digits[place] for place in waiting]
        for gist, places in gists:
            if (summary := gist(tuple([digits[place] for place in places]))) is None:
                return None
            kind.append(summary)
        return tuple(kind)

    return kind_of
