"""Fish: some lines, the base, have a digit only where as many others, the cover, cross them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from satdoku.explain.boards import Sightlines, cells_of
from satdoku.explain.candidates import Deduction, Node
from satdoku.explain.techniques.classic import confined
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.wording import listing

_NAMES = {2: "x-wing", 3: "swordfish", 4: "jellyfish"}


class _Weave(NamedTuple):
    """The rows of a grid against its columns, or the reverse. Each line is a unit's number."""

    lines: list[int]
    crossing: list[int]
    # For each cell, a bit for its crossing line.
    crossed: dict[int, int]
    # The boards of the units that may hold fins.
    boxes: list[int]
    # The most crossing lines that one of those meets.
    spread: int


@lru_cache(maxsize=4)
def _weaves(sight: Sightlines) -> list[_Weave]:
    units, found = {unit: at for at, unit in enumerate(sight.units)}, []
    boxes = [sight.boards[at] for unit, at in units.items() if unit.kind not in ("row", "column")]
    for corner in dict.fromkeys(unit.grid for unit in units):
        rows, columns = (
            [at for unit, at in units.items() if (unit.grid, unit.kind) == (corner, kind)]
            for kind in ("row", "column")
        )
        for lines, crossing in ((rows, columns), (columns, rows)) if rows and columns else ():
            crossed = {cell: 1 << at for at in crossing for cell in sight.units[at].cells}
            met = (sum(bool(box & sight.boards[at]) for at in crossing) for box in boxes)
            found.append(_Weave(lines, crossing, crossed, boxes, max(met, default=0)))
    return found


def _bases(grid: Worksheet, digit: int) -> list[tuple[_Weave, dict[int, int]]]:
    """For each line that lacks the digit, the crossing lines where it can go."""
    boards, places, found = grid.sight.boards, grid.places[digit], []
    for weave in _weaves(grid.sight):
        # A line that is too short need not hold the digit at all.
        options = {
            line: sum([weave.crossed[cell] for cell in cells_of(own)])
            for line in weave.lines
            if (own := boards[line] & places)
            and len(grid.units[line].cells) == grid.geometry.digit_count
        }
        found.append((weave, options))
    return found


def _is_needless(grid: Worksheet, options: dict[int, int], count: int) -> bool:
    """On a square, the other lines make a fish too, with the same effect."""
    return grid.geometry.is_plain and grid.has_seen(len(options) - count, count)


def fish(grid: Worksheet, count: int) -> Iterator[Deduction]:
    for digit in grid.changed_digits(("fish", count)):
        for weave, options in grid.of_digit(_bases, digit):
            if not _is_needless(grid, options, count):
                for base, cover in confined(options, count):
                    yield from _caught(grid, digit, weave, base, cells_of(cover), 0)


def finned_fish(grid: Worksheet) -> Iterator[Deduction]:
    """It would be a fish but for its fins, which lie in one box."""
    for count in _NAMES if grid.is_small else ():
        for digit in grid.changed_digits(("finned", count)):
            for weave, options in grid.of_digit(_bases, digit):
                if not _is_needless(grid, options, count):
                    yield from _finned(grid, digit, weave, options, count)


def _finned(
    grid: Worksheet, digit: int, weave: _Weave, options: dict[int, int], count: int
) -> Iterator[Deduction]:
    boards, places = grid.sight.boards, grid.places[digit]
    boxes = [own for box in weave.boxes if (own := box & places) & own - 1]
    # The box of the fins meets one line of the cover, at least.
    for base, _ in confined(options, count, spare=weave.spread - 1):
        grid.check_time()
        body = sum([boards[line] for line in base]) & places
        for box in boxes:
            if not (box & body and box & ~body):
                continue
            cover, rest = list[int](), body & ~box
            while rest and len(cover) < count:
                cover.append(weave.crossed[rest.bit_length() - 1].bit_length() - 1)
                rest &= ~boards[cover[-1]]
            if rest or len(cover) < count - 1:
                continue
            covers = [cover]
            if len(cover) < count:
                more = (at for at in weave.crossing if boards[at] & box and at not in cover)
                covers = [[*cover, at] for at in more]
            for cover in covers:
                net = sum([boards[line] for line in cover])
                if (fins := body & ~net) and net & ~body & places & grid.sight.seen_by_all(fins):
                    yield from _caught(grid, digit, weave, sorted(base), sorted(cover), fins)


def _caught(
    grid: Worksheet, digit: int, weave: _Weave, base: Sequence[int], cover: Sequence[int], fins: int
) -> Iterator[Deduction]:
    boards, places = grid.sight.boards, grid.places[digit]
    lines, net = (sum([boards[at] for at in each]) for each in (base, cover))
    if not (remove := grid.removable_on(net & ~lines & grid.sight.seen_by_all(fins), digit)):
        return
    body, bare = lines & net & places, lines & ~net & ~fins

    def numbered(some: Sequence[int], every: list[int]) -> str:
        return f"{grid.units[some[0]].kind}s {listing(str(every.index(at) + 1) for at in some)}"

    def reason() -> str:
        corner = grid.units[base[0]].grid
        fits = (
            f"In {numbered(base, weave.lines)}{f' of the grid at {corner}' if corner else ''}, "
            f"{grid.symbol(digit)} fits only in {numbered(cover, weave.crossing)}"
        )
        if not fins:
            return fits
        # Without its fins, a sashimi would be no fish: one of its lines would have a single.
        is_sashimi = any((boards[line] & body).bit_count() < 2 for line in base)
        kind = f"{'sashimi' if is_sashimi else 'finned'} {_NAMES[len(base)]}"
        noun = "fins" if fins & fins - 1 else "fin"
        return (
            f"{fits} and in the {noun} {grid.names(cells_of(fins))} (a {kind}). "
            f"Either the {_NAMES[len(base)]} holds or a fin is {grid.symbol(digit)}"
        )

    if not bare & places:
        yield grid.elimination(
            cells_of(body | fins),
            reason,
            remove,
            needs=[(bare, 1 << digit - 1)],
            again=partial(_caught, grid, digit, weave, base, cover, fins),
            sets=[[Node(digit, each)] for each in (body, fins) if each],
            length=len(base),
        )
