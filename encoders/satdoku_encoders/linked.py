"""`linked`: `optimized`, with more of what follows from clues and houses together."""

from functools import partial
from itertools import chain

from satdoku.plugins import Encoding, Kind, Puzzle
from satdoku_encoders.clauses.cells import DirectEncoding, narrowed_domains
from satdoku_encoders.cnf.builder import DirectBuilder
from satdoku_encoders.cnf.distinct_sums import CellTotals
from satdoku_encoders.cnf.house_clues import add_on_house
from satdoku_encoders.cnf.native import add_natively
from satdoku_encoders.cnf.ranks import Ranks
from satdoku_encoders.cnf.translation import add_primitive, add_rule
from satdoku_encoders.direct import OptimizedEncoder
from satdoku_encoders.implied.narrowing import narrow_by_sums
from satdoku_encoders.implied.sums import implied_sums
from satdoku_encoders.lowering.dispatch import distinct_groups, lower
from satdoku_encoders.primitives import Linear


class LinkedEncoder(OptimizedEncoder):
    """No certificate names it, so its clauses may improve from release to release."""

    def encode(self, puzzle: Puzzle) -> Encoding:
        geometry, lowered = puzzle.geometry, lower(puzzle)
        groups, implied = distinct_groups(lowered), implied_sums(lowered, geometry)
        domains = narrowed_domains(puzzle, groups)
        narrow_by_sums(domains, [*lowered, [*implied]], geometry)
        builder = DirectBuilder(geometry, self.scheme, self.sums, full_houses=True)
        builder.amounts = CellTotals(builder, (group.cells for group in groups))
        add = partial(add_primitive, builder)
        if self.kind is Kind.NATIVE and self.sums == "sets":
            add = partial(add_natively, builder)
            for each in chain.from_iterable(lowered):
                if isinstance(each, Linear) and not (each.guard or each.distinct):
                    builder.amounts.narrow(domains, each)
        builder.allocate_open(puzzle.givens, domains)
        builder.fill_cells(one_digit_only=True)
        ranks = Ranks(builder)
        for rule, primitives in zip(puzzle.rules, lowered, strict=True):
            if not (add_on_house(builder, rule) or ranks.add(rule)):
                add_rule(builder, rule, primitives, add)
            elif builder.legend:
                builder.credit(builder.legend.source(rule))
        for linear in implied:
            add(linear)
        return DirectEncoding(builder.formula(), builder.table, geometry)
