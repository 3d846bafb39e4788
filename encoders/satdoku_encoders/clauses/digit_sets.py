"""Different digits with a known total or run: a variable for each set that they may form."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from satdoku_encoders.clauses.automata import add_graph, unroll
from satdoku_encoders.clauses.cells import FALSE, TRUE, as_part
from satdoku_encoders.clauses.facts import ClauseBuilder

# Past this, a graph over "the digit is used" is smaller than a variable for each set.
MOST_SETS = 150


@lru_cache(maxsize=4096)
def sets_with_total(
    digits: tuple[int, ...] | range, length: int, total: int, most: int
) -> list[tuple[int, ...]] | None:
    """From rising digits. None if there are more than `most`."""

    def extend(start: int, left: int, rest: int) -> Iterator[tuple[int, ...]]:
        if not left:
            yield from [()] if rest == 0 else []
            return
        largest = sum(digits[len(digits) - left + 1 :])
        for place in range(start, len(digits) - left + 1):
            if sum(digits[place : place + left]) > rest:
                return
            if digits[place] + largest >= rest and (place, left, rest) not in barren:
                tails = extend(place + 1, left - 1, rest - digits[place])
                barren.add((place, left, rest))
                for tail in tails:
                    barren.discard((place, left, rest))
                    yield digits[place], *tail

    barren: set[tuple[int, int, int]] = set()
    found = list(islice(extend(0, length, total), most + 1))
    return found if len(found) <= most else None


def add_digit_sets(
    builder: ClauseBuilder, cells: Sequence[int], sets: Sequence[Collection[int]], guard: int = TRUE
) -> None:
    used = _used(builder, cells)
    sure = {digit for digit, literal in used.items() if literal == TRUE}
    possible = set(used)
    sets = [each for each in sets if possible.issuperset(each) and sure.issubset(each)]
    names = [guard] if len(sets) == 1 else [builder.new_variable() for _ in sets]
    unless = as_part(-guard)
    if len(sets) != 1:
        if builder.legend:
            place = ",".join(map(builder.geometry.name, cells))
            builder.legend.name_sets(f"digits({place})", sets, names)
        builder.add([-guard, *names])
    for digit, literal in used.items():
        having: list[int] = []
        lacking: list[int] = []
        for name, each in zip(names, sets, strict=True):
            (having if digit in each else lacking).append(name)
        clauses: list[Sequence[int]] = [(-name, literal) for name in having]
        clauses += [(-name, -literal) for name in lacking]
        if len(sets) > 1:
            clauses += (*unless, -literal, *having), (*unless, literal, *lacking)
        builder.add_all(clauses)


def add_distinct_total(
    builder: ClauseBuilder, cells: Sequence[int], total: int, guard: int
) -> None:
    digits = tuple(sorted({digit for cell in cells for digit in builder.choices(cell)}))
    sets = sets_with_total(digits, len(cells), total, MOST_SETS)
    if sets is not None:
        add_digit_sets(builder, cells, sets, guard)
        return

    def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
        left, rest = state[0] - (digit > 0), state[1] - digit
        return (left, rest) if left >= 0 and left * digit <= rest <= left * digits[-1] else None

    letters = [{0: -literal, digit: literal} for digit, literal in _used(builder, cells).items()]
    graph = unroll(letters, [(len(cells), total)], step, lambda state: state == (0, 0))
    add_graph(builder, graph, letters, guard)


def _used(builder: ClauseBuilder, cells: Sequence[int]) -> dict[int, int]:
    used = ((digit, builder.somewhere(cells, digit)) for digit in builder.geometry.digits)
    return {digit: literal for digit, literal in used if literal != FALSE}
