"""A puzzle is encoded, handed to a backend, decoded and checked. See docs/architecture.md."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain

from satdoku.engine.chunks import Chunk, InOrder
from satdoku.engine.cross_check import Reference, reference_agrees, reference_search
from satdoku.engine.formulas import encode
from satdoku.engine.live import LiveSolver
from satdoku.engine.open_puzzles import OpenPuzzles
from satdoku.engine.question import Finding, Origin, Outcome, Question
from satdoku.engine.rule_check import rule_errors
from satdoku.engine.tasks import Runner, Solutions
from satdoku.errors import BackendError, Exit, SatdokuError
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import PROPAGATION, RULES, Status
from satdoku.plugins import Batch, Ending, Found
from satdoku.plugins.registry import Pair


def solutions(puzzle: Puzzle, pair: Pair, conflicts: int | None = None) -> Solutions:
    """Encode the puzzle, load it into the backend, and decode each model that the backend finds."""
    encoding = encode(pair.encoder.load(), puzzle)
    with LiveSolver(pair.backend.load(), encoding) as solver:
        while (grid := solver.solve((), conflicts)) is not None:
            yield grid
            solver.forbid(grid, puzzle.givens)


def decide(
    chunk: Chunk, question: Question, runner: Runner, reference: Reference = reference_search
) -> Iterator[list[Finding]]:
    """Bulk solvers settle what they can, `runner` gets `solutions` of the rest, all are judged."""
    puzzles, findings = OpenPuzzles(chunk, question), InOrder[Finding]()
    sample = question.cross_checks(chunk.first, len(chunk.givens))
    for positions, batch, found, origin in chain(puzzles.in_bulk(), puzzles.one_by_one(runner)):
        sampled = [at for at, position in enumerate(positions) if position in sample]
        yield findings.add(positions, judge(batch, found, origin, sampled, reference))


def judge(
    batch: Batch,
    found: Found,
    origin: Origin,
    cross_checked: Iterable[int] = (),
    reference: Reference = reference_search,
) -> list[Finding]:
    """The only way from a solver's word to a verdict: the rule check, then the reference solver."""
    searches, agreed = list(found.searches()), set()
    for at, fault in rule_errors(batch, found).items():
        searches[at] = Ending.FAILED, (), fault
    for at in cross_checked:
        ending, grids, error = searches[at]
        try:
            exhausted = ending is Ending.EXHAUSTED
            if error is None and reference_agrees(batch.puzzle(at), grids, exhausted, reference):
                agreed.add(at)
        except BackendError as disagreement:
            searches[at] = Ending.FAILED, (), disagreement
    verdict = cache(partial(_verdict, origin))
    return [
        (verdict(ending, len(grids), error, at in agreed), grids)
        for at, (ending, grids, error) in enumerate(searches)
    ]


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
