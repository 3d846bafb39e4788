"""A puzzle is encoded, handed to a backend, decoded and checked. See docs/architecture.md.

`decide` chooses the solvers, `solutions` runs one in a worker, and `judge` gives the verdict. An
answer is an Attempt from the worker, then Found, then Verdicts once checked, and then a Result.

Imports are late where a worker has no use for NumPy, or a presolved puzzle none for a worker.
"""

from collections import defaultdict
from collections.abc import Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any

from satdoku.contracts import Batch, Ending, Found
from satdoku.contracts.registry import Pair
from satdoku.engine import defaults
from satdoku.engine.live import LiveSolver, encode
from satdoku.engine.question import Question
from satdoku.engine.reuse import ReusedSolver, can_reuse
from satdoku.engine.tasks import Attempt, Origin, Task, Watch
from satdoku.errors import Exit, SatdokuError, TimedOut, as_own_error
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import PROPAGATION, RULES, CountResult, Result, Status
from satdoku.reference.search import SearchOutcome

if TYPE_CHECKING:
    from satdoku.engine.checks import Reference
    from satdoku.engine.chunks import Chunk, Positions
    from satdoku.engine.verdicts import Verdicts
    from satdoku.workers.jobs import Job

Solutions = Generator[bytes, None, None]

FIRST_TRY_CONFLICTS = 3000
# For each puzzle on which a SAT solver repeats the bulk search.
_SAT_CHECK_SECONDS = 10
_VERDICT = Question()


def solutions(puzzle: Puzzle, pair: Pair, conflicts: int | None = None) -> Solutions:
    """Encode the puzzle, load it into the backend, and decode each model that the backend finds."""
    encoding = encode(pair.encoder.load(), puzzle)
    with LiveSolver(pair.backend.load(), encoding) as solver:
        while (grid := solver.solve((), conflicts)) is not None:
            yield grid
            solver.forbid(grid, puzzle.givens)


def search(tasks: Sequence[Task], limit: int | None, eager: bool) -> Iterator[Attempt]:
    """A worker's job. `eager` sends each solution at once, so that a timeout cannot lose it."""
    reused: dict[tuple[Pair, int], ReusedSolver] = {}

    def from_any_solver(puzzle: Puzzle, pair: Pair, shared: int | None) -> Solutions:
        if shared is None or not can_reuse(pair, puzzle):
            yield from solutions(puzzle, pair)
            return
        if (pair, shared) not in reused:
            reused[pair, shared] = stack.enter_context(closing(ReusedSolver(pair, puzzle)))
        try:
            yield from reused[pair, shared].solutions(puzzle)
        except Exception:
            reused[pair, shared].close()
            raise

    with ExitStack() as stack:
        for puzzle, pair, shared, first_try in tasks:
            if first_try is not None:
                quick = solutions(puzzle, first_try, FIRST_TRY_CONFLICTS)
                (attempt,) = _in_parts(quick, Origin.of(first_try), limit, eager=False)
                if attempt.ending is not Ending.LIMIT:
                    yield attempt
                    continue
            grids = from_any_solver(puzzle, pair, shared)
            yield from _in_parts(grids, Origin.of(pair), limit, eager)


def _in_parts(
    grids: Solutions, origin: Origin, limit: int | None, eager: bool
) -> Iterator[Attempt]:
    """An attempt in parts, each with the solutions that were not sent before."""
    part = Attempt(origin)
    try:
        for count, grid in enumerate(grids, 1):
            part.solutions.append(grid)
            if count == limit:
                part.ending = Ending.ENOUGH
                break
            if eager:
                yield part
                part = Attempt(origin)
        else:
            part.ending = Ending.EXHAUSTED
    except Exception as error:
        part.fail(as_own_error(error))
    with closing(grids):
        yield part


def decide(
    chunk: "Chunk", question: Question, cores: int = 1, watch: Watch | None = None
) -> Iterator["Verdicts"]:
    """A chunk's verdicts, in order. Several `cores` are for a chunk of one puzzle."""
    from satdoku.engine.verdicts import InOrder

    in_order = InOrder(chunk.size)
    with closing(_Decision(chunk, question, cores, watch)) as decision:
        for verdicts in decision.verdicts():
            yield from in_order.add(verdicts)


class _Decision:
    """The policy: which solver gets which of a chunk's puzzles. A puzzle is a position in it."""

    def __init__(self, chunk: "Chunk", question: Question, cores: int, watch: Watch | None) -> None:
        self._chunk, self._question, self._cores, self._watch = chunk, question, cores, watch
        self._sample = question.cross_checks(chunk.first, chunk.size)
        self._narrowed: dict[int, Puzzle] = {}
        self._started = monotonic()
        self._warming: Job[Any] | None = None
        self._reference: Reference | None = None

    def verdicts(self) -> Iterator["Verdicts"]:
        """Bulk solvers settle what they can, and the rest is encoded for a backend."""
        chunk, question = self._chunk, self._question
        still_open: Iterable[int] = range(chunk.size)
        if question.uses_presolve:
            if self._cores > 1 and not defaults.is_worth_sharing(large := chunk.puzzle(0)):
                from satdoku.engine.attempts import warm_up

                self._warming = warm_up(large)
            still_open = []
            for positions in chunk.by_shape():
                still_open += yield from self._presolve(positions)
            still_open.sort()
        for may_be_long, alike in groupby(still_open, self._may_count_in_bulk):
            unanswered = list(alike)
            if may_be_long:
                unanswered = yield from self._count_in_bulk(unanswered)
            for attempts in self._attempts(unanswered, question.limit):
                yield from self._judge_attempts(attempts)

    def close(self) -> None:
        if self._warming is not None:
            self._warming.close()

    def _presolve(self, positions: "Positions") -> Generator["Verdicts", None, list[int]]:
        """Each bulk solver in turn, on puzzles of one shape. Returns those that stay open."""
        from satdoku.engine import bulk_calls

        for solver in defaults.bulk_solvers(self._chunk.is_long):
            if self._narrowed and not self._narrowed.keys().isdisjoint(positions.tolist()):
                batch = Batch.of(*map(self._puzzle, positions.tolist()))
            else:
                batch = self._chunk.batch(positions)
            seconds = self._seconds()
            deadline = monotonic() + (seconds if len(batch) == 1 else max(seconds * len(batch), 1))
            found = bulk_calls.search(solver, batch, self._question.limit, deadline)
            self._narrowed |= {int(positions[at]): each for at, each in found.narrowed.items()}
            is_open = found.endings == Ending.OPEN
            ended, positions = positions[~is_open], positions[is_open]
            if len(ended):
                by_sat = self._sat_checks(ended) if solver.name == defaults.BULK_SEARCH.name else {}
                found = bulk_calls.without_open(found)
                yield self._judge(ended, found, Origin(None, solver.name), by_sat)
            if not len(positions):
                break
        return list(positions.tolist())

    def _may_count_in_bulk(self, position: int) -> bool:
        question, chunk = self._question, self._chunk
        fewest = 2 if chunk.is_long else defaults.LONG_COUNT
        if not question.uses_bulk_search or (question.limit or inf) <= fewest:
            return False
        is_plain = chunk.candidates(position) is None
        return is_plain and defaults.BULK_SEARCH.load().accepts(chunk.whole_batch(position))

    def _count_in_bulk(self, positions: list[int]) -> Generator["Verdicts", None, list[int]]:
        """In a short run, a SAT solver starts each count, and the bulk search redoes long ones."""
        from satdoku.engine import bulk_calls

        begun: dict[int, SearchOutcome] = {}
        if not self._chunk.is_long:
            for attempts in self._attempts(positions, defaults.LONG_COUNT):
                long = [at for at, each in attempts.items() if each.ending is Ending.ENOUGH]
                begun |= {at: _as_search(attempts.pop(at)) for at in long}
                yield from self._judge_attempts(attempts)
            positions = list(begun)
        solver, declined = defaults.BULK_SEARCH.load(), []
        for position in positions:
            by_sat = {0: begun[position]} if begun else self._sat_checks([position])
            batch, deadline = self._chunk.batch([position]), monotonic() + self._seconds()
            pieces = bulk_calls.count(solver, batch, self._question.limit, deadline)
            if (first := next(pieces, None)) is None:
                declined.append(position)
            else:
                origin = Origin(None, solver.name)
                yield self._judge([position], chain([first], pieces), origin, by_sat)
        return declined

    def _sat_checks(self, positions: "Positions | list[int]") -> dict[int, SearchOutcome]:
        """What a SAT solver finds for a sample of the puzzles that the bulk search settled."""
        question, chunk = self._question, self._chunk
        sampled = chunk.among(positions, question.sat_checks(chunk.first, chunk.size))
        limit = min(question.limit or defaults.LONG_COUNT, defaults.LONG_COUNT)
        bunches = self._attempts([int(positions[at]) for at in sampled], limit, _SAT_CHECK_SECONDS)
        attempts = chain.from_iterable(each.values() for each in bunches)
        return dict(zip(sampled, map(_as_search, attempts), strict=True))

    def _attempts(
        self, positions: list[int], limit: int | None, most_seconds: float = inf
    ) -> Iterator[dict[int, Attempt]]:
        """A worker's `search`, by position, in bunches as they become known."""
        if not positions:
            return
        from satdoku.engine import attempts, checks, cubes

        tasks, seconds, take_over = self._tasks(positions), min(self._seconds(), most_seconds), None
        if self._warming is not None:
            self._warming.let_finish(min(seconds, 1))
            if limit == 2 and self._sample:
                self._reference = checks.begun_reference(self._chunk.puzzle(0), limit)
        if self._cores > 1 and self._question.is_open_verdict:
            take_over = partial(cubes.take_over, search, tasks[0], limit, self._cores)
        waiting = iter(positions)
        for bunch in attempts.attempt_each(search, tasks, limit, seconds, self._watch, take_over):
            yield {position: each for each, position in zip(bunch, waiting, strict=False)}

    def _tasks(self, positions: list[int]) -> list[Task]:
        """The encoding and backend for each puzzle."""
        question, tasks = self._question, {}
        for number, members in enumerate(self._chunk.by_shape(positions)):
            first = self._puzzle(members[0])
            shared = number if len(members) > 1 and defaults.is_worth_sharing(first) else None
            pairs: dict[bool, tuple[Pair, Pair | None]] = {}
            for position in members.tolist():
                puzzle = self._puzzle(position)
                if defaults.is_small(puzzle) and position in self._narrowed:
                    # A reused solver is told only the digits, and finds the eliminations itself.
                    puzzle = replace(puzzle, candidates=self._chunk.candidates(position))
                if (plain := puzzle.candidates is None) not in pairs:
                    pair = defaults.choose_pair(puzzle, question.encoding, question.backend)
                    is_open = question.is_open_verdict
                    pairs[plain] = pair, defaults.for_first_try(puzzle, pair) if is_open else None
                pair, first_try = pairs[plain]
                tasks[position] = Task(puzzle, pair, shared, first_try)
        return [tasks[position] for position in positions]

    def _puzzle(self, position: int) -> Puzzle:
        return self._narrowed.get(position) or self._chunk.puzzle(position)

    def _seconds(self) -> float:
        """The time left. A large grid has a chunk to itself, and others' shares are negligible."""
        spent = monotonic() - self._started if self._chunk.size == 1 else 0
        return max(self._question.seconds - spent, 0.001)

    def _judge_attempts(self, attempts: Mapping[int, Attempt]) -> Iterator["Verdicts"]:
        alike: dict[tuple[int, Origin], dict[int, Attempt]] = defaultdict(dict)
        for position, attempt in attempts.items():
            alike[int(self._chunk.shape_numbers[position]), attempt.origin][position] = attempt
        for (number, origin), group in alike.items():
            searches = [(each.ending, (*each.solutions,), each.error) for each in group.values()]
            found = Found.of(self._chunk.batches[number].geometry, *searches)
            yield self._judge(list(group), found, origin)

    def _judge(
        self,
        positions: "Positions | list[int]",
        found: Found | Iterable[Found],
        origin: Origin,
        by_sat: Mapping[int, SearchOutcome] = {},
    ) -> "Verdicts":
        batch, sample = self._chunk.batch(positions), self._chunk.among(positions, self._sample)
        verdicts = judge(batch, found, origin, self._question, sample, by_sat, self._reference)
        return verdicts.placed(positions)


def _as_search(attempt: Attempt) -> SearchOutcome:
    return SearchOutcome(attempt.solutions, finished=attempt.ending is Ending.EXHAUSTED)


def judge(
    batch: Batch,
    found: Found | Iterable[Found],
    origin: Origin,
    question: Question = _VERDICT,
    sample: Collection[int] = (),
    by_sat: Mapping[int, SearchOutcome] = {},
    reference: "Reference | None" = None,
) -> "Verdicts":
    """The only way from a solver's word to a verdict: the rule check, then other solvers' words.

    A long count comes in pieces. `by_sat` is what a SAT solver found where the bulk search ran,
    and the reference solver repeats the `sample`.
    """
    from satdoku.engine import checks
    from satdoku.engine.verdicts import Verdicts

    long_count, agreed = None, []
    if not isinstance(found, Found):
        found, long_count = checks.gathered(batch, found, by_sat.values())
    failures = checks.failures_in(batch, found)
    for at in {*by_sat, *sample} - failures.keys():
        grids, ending = checks.solutions_of(found, at), found.endings[at]
        count, exhausted = long_count or len(grids), bool(ending == Ending.EXHAUSTED)
        others = {"the SAT solver": by_sat[at]} if at in by_sat else {}
        if at in sample and ending < Ending.LIMIT and count == len(grids):
            own = (reference or checks.reference_search)(batch.puzzle(at), count + exhausted)
            others["the reference solver"] = own
            if own.finished:
                agreed.append(at)
        if error := checks.disagreement(others, grids, count, exhausted):
            failures[at] = error

    def verdict(at: int, ending: Ending, count: int) -> Result:
        if at in failures:
            return _failure(question, origin, failures[at])
        limit = found.errors.get(at, TimedOut()) if ending is Ending.LIMIT else None
        return _verdict(question, origin, ending, long_count or count, limit, at in agreed)

    return Verdicts.grouped(found, verdict, failures, agreed)


def judge_one(
    puzzle: Puzzle,
    ending: Ending,
    grids: Iterable[bytes],
    origin: Origin,
    *,
    error: SatdokuError | None = None,
    question: Question = _VERDICT,
    cross_check: bool = False,
) -> Result:
    """`judge`, for what was found of one puzzle."""
    found, sample = (
        Found.of(puzzle.geometry, (ending, (*grids,), error)),
        [0] if cross_check else [],
    )
    (result,) = judge(Batch.of(puzzle), found, origin, question, sample).results([puzzle])
    return result


def _failure(question: Question, origin: Origin, error: SatdokuError) -> Result:
    (encoding, backend), message, trouble = origin, str(error), error.exit_status
    if trouble is Exit.FAILURE and (encoding or backend):
        by = "" if backend is None else f", backend {backend}"
        message += f" (encoding {encoding or 'none'}{by})"
    result = Result(Status.ERROR, None, None, None, None, None, *origin, (), message, (), trouble)
    if not question.counting:
        return result
    return CountResult.extending(result, solutions=() if question.keep_all else None)


def _verdict(
    question: Question,
    origin: Origin,
    ending: Ending,
    count: int,
    limit: SatdokuError | None,
    agreed: bool,
) -> Result:
    """The result of a checked search, as yet without its puzzle and its grids."""
    if exhausted := ending is Ending.EXHAUSTED:
        status = (Status.NONE, Status.UNIQUE, Status.MULTIPLE)[min(count, 2)]
    else:
        status = (Status.UNKNOWN, Status.SOLVED, Status.MULTIPLE)[min(count, 2)]
    checked = tuple(name for name, passed in ((RULES, count), (PROPAGATION, agreed)) if passed)
    result = Result(status, encoding=origin.encoding, backend=origin.backend, checked=checked)
    if limit is not None:
        result = replace(result, warnings=(str(limit),), trouble=Exit.LIMIT)
    if not question.counting:
        return result
    count = count if question.limit is None else min(count, question.limit - 1)
    listed = () if question.keep_all else None
    return CountResult.extending(result, count=count, exact=exhausted, solutions=listed)
