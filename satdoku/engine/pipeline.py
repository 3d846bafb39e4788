"""A puzzle is encoded, handed to a backend, decoded and checked. See docs/architecture.md.

What needs NumPy is imported late, because a backend's worker has no use for it.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from satdoku.contracts import Batch, Ending, Found
from satdoku.contracts.registry import Pair
from satdoku.engine.cross_check import Reference, reference_search
from satdoku.engine.formulas import encode
from satdoku.engine.live import LiveSolver
from satdoku.engine.question import Origin, Outcome, Question
from satdoku.engine.tasks import Runner, Solutions
from satdoku.errors import Exit, SatdokuError
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import PROPAGATION, RULES, Status
from satdoku.reference.search import Search

if TYPE_CHECKING:
    from satdoku.engine.chunks import Chunk
    from satdoku.engine.verdicts import Findings


def solutions(puzzle: Puzzle, pair: Pair, conflicts: int | None = None) -> Solutions:
    """Encode the puzzle, load it into the backend, and decode each model that the backend finds."""
    encoding = encode(pair.encoder.load(), puzzle)
    with LiveSolver(pair.backend.load(), encoding) as solver:
        while (grid := solver.solve((), conflicts)) is not None:
            yield grid
            solver.forbid(grid, puzzle.givens)


def decide(
    chunk: "Chunk", question: Question, runner: Runner, reference: Reference = reference_search
) -> Iterator["Findings"]:
    """Bulk solvers settle what they can, `runner` gets `solutions` of the rest, all are judged."""
    from satdoku.engine.open_puzzles import OpenPuzzles, among
    from satdoku.engine.verdicts import InOrder

    findings, sample = InOrder(chunk.size), question.cross_checks(chunk.first, chunk.size)
    for positions, found, origin, by_sat in OpenPuzzles(chunk, question, runner).reports():
        batch, sampled = chunk.batch(positions), among(positions, sample)
        yield findings.add(positions, judge(batch, found, origin, sampled, reference, by_sat))


def judge(
    batch: Batch,
    found: Found | Iterable[Found],
    origin: Origin,
    cross_checked: Iterable[int] = (),
    reference: Reference = reference_search,
    by_sat: Mapping[int, Search] = {},
) -> "Findings":
    """The only way from a solver's word to a verdict: the rule check, then other solvers' words.

    A long count comes in pieces. `by_sat` is what a SAT solver found where the bulk search ran.
    """
    from satdoku.engine.searches import Searches
    from satdoku.engine.verdicts import Findings, Group

    searches = Searches.rule_checked(batch, found, by_sat.values())
    for at, own in by_sat.items():
        searches.compare(at, "the SAT solver", own)
    for at in cross_checked:
        searches.cross_check(at, batch.puzzle(at), reference)
    return Findings([Group(_verdict(origin, *how), *who) for how, who in searches.alike()])


def _verdict(
    origin: Origin, ending: Ending, count: int, error: SatdokuError | None, agreed: bool
) -> Outcome:
    if error is not None and ending is Ending.FAILED:
        return Outcome(Status.ERROR, *origin, message=str(error), trouble=error.exit_status)
    if exhausted := ending is Ending.EXHAUSTED:
        status = (Status.NONE, Status.UNIQUE, Status.MULTIPLE)[min(count, 2)]
    else:
        status = (Status.UNKNOWN, Status.SOLVED, Status.MULTIPLE)[min(count, 2)]
    checked = (RULES,) * bool(count) + (PROPAGATION,) * agreed
    message, trouble = (None, Exit.DONE) if error is None else (str(error), Exit.LIMIT)
    return Outcome(status, *origin, count, exhausted, checked, message, trouble)
