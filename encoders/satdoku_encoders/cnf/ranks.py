"""Full ranks, where every row and column holds each digit once."""

from collections.abc import Sequence
from itertools import count

from satdoku.plugins import Rule
from satdoku_encoders.clauses.cells import FALSE, TRUE
from satdoku_encoders.cnf.builder import CnfBuilder
from satdoku_encoders.cnf.totalizer import add_total, amount_of_literal
from satdoku_encoders.lowering.dispatch import Rank, rank_clue

# For each place after the first, a literal for each digit.
Reading = list[dict[int, int]]


class Ranks:
    """One line from each side starts with a digit. So a rank gives that digit, and three rivals."""

    def __init__(self, builder: CnfBuilder) -> None:
        self._builder = builder
        self._rivals: dict[tuple[str, int], Reading] = {}

    def add(self, rule: Rule) -> bool:
        """False, having added nothing, if it has no formula for the rule."""
        builder, clue = self._builder, rank_clue(rule, self._builder.geometry)
        if clue is None or not all(
            builder.is_house(cells) and builder.amounts.differ(cells)
            for cells in clue.readings.values()
        ):
            return False
        others = sorted({side for side, _ in clue.readings} - {clue.side})
        lower_digits, place = divmod(clue.rank - 1, len(others) + 1)
        first, (start, *rest) = lower_digits + 1, clue.readings[clue.side, clue.line]
        builder.add([builder.literal(start, first)])
        smaller = [self._is_smaller(side, first, rest, clue) for side in others]
        add_total(builder, [amount_of_literal(builder, each) for each in smaller], place, place)
        return True

    def _variable(self, name: str) -> int:
        variable = self._builder.new_variable()
        if self._builder.legend:
            self._builder.legend.name(variable, name)
        return variable

    def _rival(self, side: str, first: int, clue: Rank) -> Reading:
        """Whichever line starts with that digit."""
        if (side, first) not in self._rivals:
            builder, geometry = self._builder, self._builder.geometry
            lines = [cells for (at, _), cells in clue.readings.items() if at == side]
            starts = [-builder.literal(cells[0], first) for cells in lines]
            reading = self._rivals[side, first] = []
            for place, cells in enumerate([*zip(*lines, strict=True)][1:], 2):
                name = f"line({side},{first + geometry.offset})[{place}]"
                held = {d: self._variable(f"{name}={d + geometry.offset}") for d in geometry.digits}
                builder.exactly_one([*held.values()])
                for other_line, cell in zip(starts, cells, strict=True):
                    choices = builder.choices(cell).items()
                    builder.add_all([(other_line, -literal, held[d]) for d, literal in choices])
                reading.append(held)
        return self._rivals[side, first]

    def _is_smaller(self, side: str, first: int, own: Sequence[int], clue: Rank) -> int:
        builder, tied = self._builder, TRUE
        pair = f"line({side},{first + builder.geometry.offset}),{clue.side}{clue.line}"
        smaller = self._variable(f"less({pair})")
        for place, cell, held in zip(count(2), own, self._rival(side, first, clue)):
            still_tied, theirs = self._variable(f"tied({pair},{place})"), [*held.values()]
            for digit, literal in builder.choices(cell).items():
                builder.add([-tied, -literal, -smaller, *theirs[:digit]])
                builder.add([-tied, -literal, smaller, *theirs[digit - 1 :]])
                builder.add([-tied, -literal, -held[digit], still_tied])
            tied = still_tied
        builder.add([-tied, -smaller if clue.may_tie else FALSE])
        return smaller
