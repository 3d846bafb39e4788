"""A small position in which one encoding deduces by propagation what another does not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product

from satdoku.compare.propagation import PATIENCE_SECONDS, masks_left
from satdoku.compare.sweep import made_puzzles
from satdoku.compare.tables import ReportTable
from satdoku.contracts import Cnf, Encoder
from satdoku.contracts.legend import Legend, with_legend
from satdoku.contracts.registry import Plugin
from satdoku.display.svg.picture import OPEN, Picture, svg
from satdoku.engine.live import encode
from satdoku.errors import SatdokuError
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.prove.drup import Propagator
from satdoku.wording import listing
from satdoku.workers.jobs import stream

# How many random positions of each size are tried at each fill.
_TRIES, _FILLS = {4: 10, 6: 10, 9: 3}, (0.2, 0.3, 0.4)
_APART = "What tells encodings apart"


class _Tracer(Propagator):
    def steps(self, goals: Sequence[int], cnf: Cnf, legend: Legend) -> list[list[str]]:
        """How the earliest of the goals became true: each step's origin, clause and literal."""
        needed, steps = {next(each for each in self._trail if each in goals)}, []
        earlier = set(self._trail)
        for literal in reversed(self._trail):
            earlier.remove(literal)
            if literal in needed:
                origin, text, causes = next(_reasons(literal, earlier, cnf, legend))
                steps.append([origin, text, legend.spell(literal)])
                needed |= causes
        return steps[::-1]


def _reasons(
    literal: int, true: set[int], cnf: Cnf, legend: Legend
) -> Iterator[tuple[str, str, set[int]]]:
    """The constraints that force a literal, each with the true literals that it takes."""
    for origin, clause in zip(legend.origins, cnf.clauses, strict=True):
        if literal in clause and (causes := {-each for each in clause} - {-literal}) <= true:
            yield origin, legend.clause(clause), causes
    for origin, (literals, bound) in zip(legend.at_most_origins, cnf.at_most, strict=True):
        if -literal in literals and sum(each in true for each in literals) >= bound:
            yield origin, legend.at_most(literals, bound), true.intersection(literals)


@lru_cache(maxsize=1024)
def _left(encoder: Plugin[Encoder], position: Puzzle) -> list[int]:
    """Empty if it is refuted or refused: somebody's own encoder may be for one size alone."""
    try:
        encoding = encode(encoder.load(), position)
    except Exception:
        return []
    assert isinstance(encoding.formula, Cnf)
    masks = masks_left(position, encoding, Propagator(encoding.formula))
    return masks if all(masks) else []


def _gap(
    strong: Plugin[Encoder], weak: Plugin[Encoder], position: Puzzle, in_givens: bool
) -> Iterator[tuple[int, int]]:
    """The candidates that only the first rules out."""
    for cell, masks in enumerate(zip(_left(strong, position), _left(weak, position), strict=False)):
        if in_givens or not position.givens[cell]:
            yield from ((cell, digit) for digit in digits_of(masks[1] & ~masks[0]))


def _shown(
    strong: Plugin[Encoder], weak: Plugin[Encoder], position: Puzzle, in_givens: bool
) -> ReportTable:
    for cell in (cell for cell, given in enumerate(position.givens) if given):
        fewer = position.givens[:cell] + b"\0" + position.givens[cell + 1 :]
        if any(_gap(strong, weak, smaller := replace(position, givens=fewer), in_givens)):
            position = smaller
    encoding, legend = with_legend(strong.load(), position)
    cnf = encoding.formula
    assert isinstance(cnf, Cnf)
    tracer = _Tracer(cnf)

    def proof(candidate: tuple[int, int]) -> list[list[str]]:
        literals = encoding.literals(*candidate)
        if literals is None:
            return [["the encoder", "none: it makes no such variable", "-"]]
        return tracer.steps([-each for each in literals], cnf, legend)

    cell, digit = min(_gap(strong, weak, position, in_givens), key=lambda each: len(proof(each)))
    givens = [legend.holding(at, given) for at, given in enumerate(position.givens) if given]
    shape = "Latin square" if position.is_latin else "grid"
    if not all(rule.is_house for rule in position.rules):
        shape += f" under the clues of {position.source or 'a puzzle that was run'}"
    note = (
        f"In a {position.geometry} {shape} with {listing(givens or ['no givens'])}, "
        f"{strong.name} rules out {legend.holding(cell, digit)} by these clauses. "
        f"{weak.name} leaves it open."
    )
    picture = Picture(position, (), _left(weak, position), {cell: OPEN}, struck=[(cell, digit)])
    picture.caption.append((f"The small digits are those that {weak.name} leaves.", None))
    picture.caption.append((f"{strong.name} rules out {legend.holding(cell, digit)}.", OPEN))
    title = f"What {strong.name} deduces, and {weak.name} does not"
    return ReportTable(title, ["from", "clause", "so"], proof((cell, digit)), [note], svg(picture))


def _searched(
    encoders: Sequence[Plugin[Encoder]], box: str | None, own: Sequence[Puzzle]
) -> Iterator[ReportTable]:
    drawn = (made_puzzles(size, box, _FILLS, count, 0) for size, count in _TRIES.items())
    positions = [*(position for each in drawn for position in each), *own]

    def weakness(encoder: Plugin[Encoder]) -> int:
        return sum(mask.bit_count() for each in positions for mask in _left(encoder, each))

    for one, other in pairwise(sorted(encoders, key=weakness, reverse=True)):
        # A given's other digits show the least, so they come last.
        tries = product((False, True), positions, [(other, one), (one, other)])
        for in_givens, position, (strong, weak) in tries:
            if any(_gap(strong, weak, position, in_givens)):
                yield _shown(strong, weak, position, in_givens)
                break
        else:
            count = sum(bool(_left(one, each) and _left(other, each)) for each in positions)
            row = [one.name, other.name, f"none found in {count} tries"]
            yield ReportTable(_APART, ["encoding", "and", "position"], [row])


def separations(
    encoders: Sequence[Plugin[Encoder]], box: str | None, own: Sequence[Puzzle]
) -> Iterator[ReportTable]:
    """For each encoder and the next stronger. The `own` puzzles are tried after random ones."""
    try:
        yield from stream(_searched, encoders, box, own, seconds=PATIENCE_SECONDS * len(encoders))
    except SatdokuError as error:
        yield ReportTable(_APART, ["position"], [[f"given up: {error}"]])
