"""Lines that compare their digits, bands, and other sets of digits."""

from collections.abc import Callable, Iterable, Iterator

from satdoku import variants
from satdoku.plugins import Geometry
from satdoku_encoders.lowering.registry import lower_rule
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Clause,
    Count,
    DigitSet,
    Holds,
    Linear,
    Primitive,
    Relation,
)


def related(
    pairs: Iterable[tuple[int, int]], allows: Callable[[int, int], bool]
) -> Iterator[Primitive]:
    return (Relation(first, second, allows) for first, second in pairs)


@lower_rule.register
def _thermometer(rule: variants.Thermometer, geometry: Geometry) -> Iterator[Primitive]:
    return related(rule.pairs(geometry), int.__le__ if rule.slow else int.__lt__)


@lower_rule.register
def _palindrome(rule: variants.Palindrome, geometry: Geometry) -> Iterator[Primitive]:
    return related(rule.mirror_pairs(geometry), int.__eq__)


@lower_rule.register
def _whisper(rule: variants.Whisper, geometry: Geometry) -> Iterator[Primitive]:
    gap = rule.gap
    return related(rule.pairs(geometry, rule.all_pairs), lambda a, b: not a - gap < b < a + gap)


@lower_rule.register
def _pair_table(rule: variants.PairTable, geometry: Geometry) -> Iterator[Primitive]:
    allowed = set(rule.allowed)
    return related(rule.pairs(geometry, rule.all_pairs), lambda a, b: (a, b) in allowed)


@lower_rule.register
def _renban(rule: variants.Renban, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    yield AllDifferent(cells)
    lows = range(geometry.values.start, geometry.values.stop + 1 - len(cells))
    yield DigitSet(cells, [range(low, low + len(cells)) for low in lows])


@lower_rule.register
def _between(rule: variants.Between, geometry: Geometry) -> Iterator[Primitive]:
    first, *inner, last = rule.at(geometry)
    gap = rule.lockout

    def step(ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            too_close = ends and gap is not None and abs(ends[0] - digit) < gap
            return None if too_close else tuple(sorted((*ends, digit)))
        if gap is None:
            return ends if digit in range(ends[0] + 1, ends[1]) else None
        return ends if digit < ends[0] or digit > ends[1] else None

    width = geometry.digit_count**2 // 2
    yield Automaton([first, last, *inner], [()], step, lambda ends: True, width)


def _bands(digits: range, modulus: int | None) -> list[range]:
    if modulus is not None:
        return [digits[start::modulus] for start in range(min(modulus, len(digits)))]
    third = round(len(digits) / 3)
    return [digits[:third], digits[third:-third], digits[-third:]]


@lower_rule.register
def _band_line(rule: variants.BandLine, geometry: Geometry) -> Iterator[Primitive]:
    cells, period = rule.at(geometry), rule.modulus or 3
    bands = _bands(geometry.values, rule.modulus)
    band = {digit: index for index, digits in enumerate(bands) for digit in digits}
    for apart in range(1, min(period, len(cells))):
        yield from related(zip(cells, cells[apart:], strict=False), lambda a, b: band[a] != band[b])
    # Implied: a full window uses up the bands, so they come round in turn.
    yield from related(zip(cells, cells[period:], strict=False), lambda a, b: band[a] == band[b])


@lower_rule.register
def _band_squares(rule: variants.BandSquares, geometry: Geometry) -> Iterator[Primitive]:
    for band in _bands(geometry.values, rule.modulus):
        for square in rule.squares(geometry):
            yield Clause([Holds(cell, band) for cell in square])


@lower_rule.register
def _sequence_line(rule: variants.SequenceLine, geometry: Geometry) -> Iterator[Primitive]:
    cells = rule.at(geometry)
    for start in range(len(cells) - 2):
        yield Linear(cells[start : start + 3], 0, [1, -2, 1])


@lower_rule.register
def _set_line(rule: variants.SetLine, geometry: Geometry) -> Iterator[Primitive]:
    cells, period = rule.at(geometry), len(rule.sets)
    index = {value: place for place, values in enumerate(rule.sets) for value in values}
    for cell in cells:
        yield Clause([Holds(cell, list(index))])
    for apart in range(1, min(period, len(cells))):
        pairs = zip(cells, cells[apart:], strict=False)
        yield from related(pairs, lambda a, b: index.get(a) != index.get(b))
    # Implied: a full window uses up the sets, so they come round in turn.
    pairs = zip(cells, cells[period:], strict=False)
    yield from related(pairs, lambda a, b: index.get(a) == index.get(b))


@lower_rule.register
def _set_squares(rule: variants.SetSquares, geometry: Geometry) -> Iterator[Primitive]:
    for square in rule.squares(geometry):
        for values in rule.sets:
            facts = [Holds(cell, values) for cell in square]
            yield Clause(facts) if len(rule.sets) <= len(square) else Count(facts, 0, 1)
