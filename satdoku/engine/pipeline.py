"""From a chunk of puzzles to checked findings. This runs wherever the chunk is sent."""

from collections.abc import Iterator
from functools import partial
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from satdoku.engine.background import Background
from satdoku.engine.checks import PROPAGATION, RULES, faults, reference_agrees, reference_search
from satdoku.engine.chunks import Chunk, Shape
from satdoku.engine.pairing import LARGEST_REUSED, choose_pair, first_try_for
from satdoku.engine.presolve.rounds import presolve
from satdoku.engine.question import Finding, Outcome, Question, status_of
from satdoku.errors import BackendError, Exit, LimitError, SatdokuError
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.plugins.registry import Pair
from satdoku.reference.search import Search
from satdoku.rules.houses import box_of, is_classic

if TYPE_CHECKING:
    from satdoku.engine.batch.serial import Attempt
    from satdoku.engine.tasks import Task

PRESOLVE = "presolve"

_PENDING = Outcome(Status.UNKNOWN, None, None), ()
_CONTRADICTED = Outcome(Status.NONE, None, PRESOLVE, exhausted=True), ()
_LATE = Outcome(
    Status.UNKNOWN, None, PRESOLVE, message="the time limit was reached", trouble=Exit.LIMIT
)
# A named encoding is worth loading once for a batch up to this size.
_LARGEST_SHARED = 16


def decide_all(chunk: Chunk, question: Question) -> list[Finding]:
    return [finding for findings in decide(chunk, question) for finding in findings]


def decide(chunk: Chunk, question: Question) -> Iterator[list[Finding]]:
    """Findings in the chunk's order, each as soon as those before it are known."""
    work = _Work(chunk, question)
    for shape, positions in chunk.by_shape(range(len(chunk.givens))):
        if question.uses_presolve and is_classic(shape.rules):
            work.presolve(shape, positions)
        else:
            work.open.update((position, chunk.puzzle(position)) for position in positions)
    unsolved = sorted(work.open)
    stops = [*unsolved, len(chunk.givens)]
    yield work.checked(0, stops[0])
    done = 0
    for attempts in work.attempts(unsolved):
        for position, attempt in zip(unsolved[done:], attempts, strict=False):
            work.findings[position] = _finding(attempt)
        yield work.checked(stops[done], stops[done + len(attempts)])
        done += len(attempts)


def _finding(attempt: "Attempt") -> Finding:
    names = attempt.pair.encoder.name, attempt.pair.backend.name
    solutions, ending = tuple(attempt.solutions), attempt.ending
    if isinstance(ending, SatdokuError) and not isinstance(ending, LimitError):
        return _failure(*names, ending)
    exhausted = ending is True
    checked = (RULES,) if solutions else ()
    status = status_of(len(solutions), exhausted)
    outcome = Outcome(status, *names, len(solutions), exhausted, checked)
    if isinstance(ending, LimitError):
        outcome = outcome._replace(message=str(ending), trouble=Exit.LIMIT)
    return outcome, solutions


def _failure(encoding: str | None, backend: str | None, error: SatdokuError) -> Finding:
    message = str(error)
    if error.exit_status is Exit.FAILURE:
        message += f" (encoding {encoding or 'none'}, backend {backend})"
    return Outcome(Status.ERROR, encoding, backend, message=message, trouble=error.exit_status), ()


def _start_worker(puzzle: Puzzle, question: Question) -> None:
    from satdoku.engine.tasks import load
    from satdoku.engine.workers.jobs import call

    pair = choose_pair(puzzle, None, None)
    call(load, pair, seconds=question.seconds, backends=[pair.backend])


class _Work:
    def __init__(self, chunk: Chunk, question: Question) -> None:
        self._chunk = chunk
        self._question = question
        self._seconds = question.seconds
        self._sample = question.cross_checks(chunk.first, len(chunk.givens))
        self.findings: list[Finding] = [_PENDING] * len(chunk.givens)
        # What is left for a solver, by position, narrowed by the presolve.
        self.open: dict[int, Puzzle] = {}
        # With a core to spare, a lone large puzzle's worker starts during the presolve, and its
        # cross-check runs during the solver's work.
        self._warm_up: Background[object] | None = None
        self._reference: Background[Search] | None = None
        if question.cores > 1 and question.uses_presolve and chunk.shapes[0].size > _LARGEST_SHARED:
            self._warm_up = Background(partial(_start_worker, chunk.puzzle(0), question))

    def presolve(self, shape: Shape, positions: list[int]) -> None:
        chunk, box = self._chunk, box_of(shape.rules)
        assert box is not None
        # A large grid has a chunk to itself. For the others, the time taken is negligible.
        deadline = monotonic() + self._seconds if len(chunk.givens) == 1 else inf
        candidates = [chunk.candidates[position] for position in positions]
        try:
            left = presolve(box, [chunk.givens[at] for at in positions], candidates, deadline)
        except TimeoutError:
            self.findings[0] = _LATE, ()
            return
        self._seconds = max(min(self._seconds, deadline - monotonic()), 0.001)
        only = self._question.limit != 1
        deduced = Outcome(status_of(1, only), None, PRESOLVE, 1, only, (RULES,))
        data, cells = left.grids.tobytes(), shape.size**2
        for start, position in zip(range(0, len(data), cells), positions, strict=True):
            self.findings[position] = deduced, (data[start : start + cells],)
        for lane in left.impossible.nonzero()[0].tolist():
            self.findings[positions[lane]] = _CONTRADICTED
        for lane in left.open:
            # A loaded solver is told only the digits. It finds the eliminations again itself.
            masks = left.masks(lane) if shape.size > LARGEST_REUSED else candidates[lane]
            givens = data[lane * cells : (lane + 1) * cells]
            self.open[positions[lane]] = Puzzle(shape.size, givens, shape.rules, masks)

    def _tasks(self, positions: list[int]) -> list["Task"]:
        from satdoku.engine.tasks import Task

        question = self._question
        tasks: dict[int, Task] = {}
        for number, (shape, members) in enumerate(self._chunk.by_shape(positions)):
            shared = number if len(members) > 1 and shape.size <= _LARGEST_SHARED else None
            first_try = first_try_for(self.open[members[0]]) if question.is_open_verdict else None
            pairs: dict[bool, Pair] = {}
            for position in members:
                puzzle = self.open[position]
                if (plain := puzzle.candidates is None) not in pairs:
                    pairs[plain] = choose_pair(
                        puzzle, question.encoding, question.backend, question.presolve
                    )
                tasks[position] = Task(puzzle, pairs[plain], shared, first_try)
        return [tasks[position] for position in positions]

    def attempts(self, positions: list[int]) -> Iterator[list["Attempt"]]:
        if not positions:
            return
        if self._warm_up is not None:
            self._warm_up.result()
        # Imported late: a puzzle that the presolve settles needs no process.
        from satdoku.engine.batch.cube_search import attempt_together
        from satdoku.engine.batch.serial import attempt_each

        question, ordered = self._question, self._tasks(positions)
        if self._warm_up is not None and self._sample and question.limit == 2:
            self._reference = Background(partial(reference_search, self._chunk.puzzle(0), 2))
        if question.cores > 1 and question.is_open_verdict:
            (task,) = ordered
            yield [attempt_together(task, question.limit, self._seconds, question.cores)]
        else:
            yield from attempt_each(ordered, question.limit, self._seconds)

    def checked(self, start: int, stop: int) -> list[Finding]:
        """The findings of these positions, with an error in place of any that fails a check."""
        self._check_rules(range(start, stop))
        for position in self._sample.intersection(range(start, stop)):
            self._cross_check(position)
        findings = self.findings[start:stop]
        if self._question.keep_all or self._question.limit in (1, 2):
            return findings
        return [(outcome, solutions[:2]) for outcome, solutions in findings]

    def _check_rules(self, span: range) -> None:
        chunk, findings = self._chunk, self.findings
        for shape, positions in chunk.by_shape(span):
            owners = [position for position in positions for _ in findings[position][1]]
            grids = [grid for position in positions for grid in findings[position][1]]
            givens = [chunk.givens[position] for position in owners]
            candidates = [chunk.candidates[position] for position in owners]
            for at, fault in faults(*shape, givens, candidates, grids).items():
                self._fail(owners[at], BackendError(f"the rule check failed: the grid {fault}"))

    def _cross_check(self, position: int) -> None:
        outcome, solutions = self.findings[position]
        if outcome.trouble:
            return
        try:
            ready = None if self._reference is None else self._reference.result()
            if reference_agrees(self._chunk.puzzle(position), solutions, outcome.exhausted, ready):
                checked = (*outcome.checked, PROPAGATION)
                self.findings[position] = outcome._replace(checked=checked), solutions
        except BackendError as disagreement:
            self._fail(position, disagreement)

    def _fail(self, position: int, error: BackendError) -> None:
        outcome = self.findings[position][0]
        self.findings[position] = _failure(outcome.encoding, outcome.backend, error)
