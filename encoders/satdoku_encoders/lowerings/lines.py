"""Lines that compare their digits, and bands."""

from collections.abc import Callable, Iterable, Iterator

from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.lines import Between, PairTable, Palindrome, Renban, Thermometer, Whisper
from satdoku_encoders.lowering import lower_rule
from satdoku_encoders.primitives import (
    AllDifferent,
    Automaton,
    Clause,
    DigitSet,
    Holds,
    Primitive,
    Relation,
)


def related(
    pairs: Iterable[tuple[int, int]], allows: Callable[[int, int], bool]
) -> Iterator[Primitive]:
    return (Relation(first, second, allows) for first, second in pairs)


@lower_rule.register
def _thermometer(rule: Thermometer, size: int) -> Iterator[Primitive]:
    return related(rule.pairs(size), int.__le__ if rule.slow else int.__lt__)


@lower_rule.register
def _palindrome(rule: Palindrome, size: int) -> Iterator[Primitive]:
    return related(rule.mirror_pairs(size), int.__eq__)


@lower_rule.register
def _whisper(rule: Whisper, size: int) -> Iterator[Primitive]:
    gap = rule.gap
    return related(rule.pairs(size, rule.all_pairs), lambda a, b: not a - gap < b < a + gap)


@lower_rule.register
def _pair_table(rule: PairTable, size: int) -> Iterator[Primitive]:
    allowed = set(rule.allowed)
    return related(rule.pairs(size, rule.all_pairs), lambda a, b: (a, b) in allowed)


@lower_rule.register
def _renban(rule: Renban, size: int) -> Iterator[Primitive]:
    cells = rule.at(size)
    yield AllDifferent(cells)
    yield DigitSet(cells, [range(low, low + len(cells)) for low in range(1, size + 2 - len(cells))])


@lower_rule.register
def _between(rule: Between, size: int) -> Iterator[Primitive]:
    first, *inner, last = rule.at(size)
    gap = rule.lockout

    def step(ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            too_close = ends and gap is not None and abs(ends[0] - digit) < gap
            return None if too_close else tuple(sorted((*ends, digit)))
        if gap is None:
            return ends if digit in range(ends[0] + 1, ends[1]) else None
        return ends if digit < ends[0] or digit > ends[1] else None

    yield Automaton([first, last, *inner], [()], step, lambda ends: True, size * size // 2)


def _bands(size: int, modulus: int | None) -> list[range]:
    if modulus is not None:
        return [range(start, size + 1, modulus) for start in range(1, min(modulus, size) + 1)]
    third = round(size / 3)
    return [
        range(1, third + 1),
        range(third + 1, size - third + 1),
        range(size - third + 1, size + 1),
    ]


@lower_rule.register
def _band_line(rule: BandLine, size: int) -> Iterator[Primitive]:
    cells, bands, period = rule.at(size), _bands(size, rule.modulus), rule.modulus or 3
    band = {digit: index for index, digits in enumerate(bands) for digit in digits}
    for apart in range(1, min(period, len(cells))):
        yield from related(zip(cells, cells[apart:], strict=False), lambda a, b: band[a] != band[b])
    # Implied: a full window uses up the bands, so they come round in turn.
    yield from related(zip(cells, cells[period:], strict=False), lambda a, b: band[a] == band[b])


@lower_rule.register
def _band_squares(rule: BandSquares, size: int) -> Iterator[Primitive]:
    for band in _bands(size, rule.modulus):
        for square in rule.squares(size):
            yield Clause([Holds(cell, band) for cell in square])
