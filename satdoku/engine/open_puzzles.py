"""Sending a chunk's puzzles to solvers, until each has an answer for the pipeline to judge."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from satdoku.engine import defaults
from satdoku.engine.chunks import Chunk
from satdoku.engine.pairing import choose_pair, named_pair
from satdoku.engine.question import Origin, Question
from satdoku.engine.tasks import Attempt, Runner, Task
from satdoku.errors import as_own_error
from satdoku.model.puzzle import Puzzle
from satdoku.plugins import Batch, BulkSolver, Ending, Found
from satdoku.plugins.registry import Pair


class Report(NamedTuple):
    """What one solver said about the puzzles at these positions. `batch` holds the originals."""

    positions: list[int]
    batch: Batch
    found: Found
    origin: Origin


class OpenPuzzles:
    def __init__(self, chunk: Chunk, question: Question) -> None:
        self._chunk, self._question = chunk, question
        self._open = list(range(len(chunk.givens)))
        self._narrowed: dict[int, Puzzle] = {}
        self._started = monotonic()

    def _puzzle(self, position: int) -> Puzzle:
        return self._narrowed.get(position) or self._chunk.puzzle(position)

    def _seconds(self) -> float:
        """A large grid has a chunk to itself. Others' shares of a bulk search are negligible."""
        spent = monotonic() - self._started if len(self._chunk.givens) == 1 else 0
        return max(self._question.seconds - spent, 0.001)

    def in_bulk(self) -> Iterator[Report]:
        if not self._question.uses_presolve:
            return
        groups, self._open = self._chunk.by_shape(self._open), []
        for positions in groups:
            for solver in defaults.bulk_solvers():
                if not self._narrowed.keys().isdisjoint(positions):
                    batch = Batch.of(*map(self._puzzle, positions))
                else:
                    batch = self._chunk.batch(positions)
                found = self._bulk_search(solver, batch)
                self._narrowed |= {positions[at]: each for at, each in found.narrowed.items()}
                ended = [positions[at] for at in found.endings.nonzero()[0].tolist()]
                positions = [positions[at] for at in (found.endings == 0).nonzero()[0].tolist()]
                if ended:
                    origin = Origin(None, solver.name)
                    yield Report(ended, self._chunk.batch(ended), _without_open(found), origin)
                if not positions:
                    break
            self._open += positions
        self._open.sort()

    def _bulk_search(self, solver: BulkSolver, batch: Batch) -> Found:
        import numpy as np

        limit, seconds = self._question.limit, self._seconds()
        deadline = monotonic() + (seconds if len(batch) == 1 else max(seconds * len(batch), 1))
        try:
            if not solver.accepts(batch):
                return Found.of(batch.geometry, *[(Ending.OPEN, (), None)] * len(batch))
            found = solver.search(batch, limit, deadline)
            endings = np.minimum(found.endings.astype(np.uint8), np.uint8(Ending.FAILED))
            grids = found.grids.astype(np.uint8, casting="safe", copy=False)
            counts = np.bincount(found.owners, minlength=len(batch))
            fitting = len(counts), len(found.owners), *batch.givens.shape[1:]
            if (len(found.endings), *found.grids.shape) != fitting or len(counts) != len(batch):
                raise ValueError("its arrays do not fit the batch")
        except Exception as error:
            failed = Ending.FAILED, (), as_own_error(error)
            return Found.of(batch.geometry, *[failed] * len(batch))
        # The answer must not depend on whether a solver happens to know more than was asked.
        endings[(endings == Ending.EXHAUSTED) & (counts >= (limit or np.inf))] = Ending.ENOUGH
        return replace(found, endings=endings, grids=grids)

    def one_by_one(self, runner: Runner) -> Iterator[Report]:
        if not self._open:
            return
        chunk, waiting = self._chunk, iter(self._open)
        for attempts in runner(self._tasks(), self._question.limit, self._seconds()):
            alike: dict[tuple[int, Origin], dict[int, Attempt]] = defaultdict(dict)
            for attempt, position in zip(attempts, waiting, strict=False):
                alike[chunk.shape_numbers[position], attempt.origin][position] = attempt
            for (_, origin), group in alike.items():
                batch = chunk.batch(list(group))
                searches = [(a.ending, tuple(a.solutions), a.error) for a in group.values()]
                yield Report(list(group), batch, Found.of(batch.geometry, *searches), origin)

    def _tasks(self) -> list[Task]:
        question, tasks = self._question, {}
        for number, members in enumerate(self._chunk.by_shape(self._open)):
            first = self._puzzle(members[0])
            shared = number if len(members) > 1 and defaults.is_worth_sharing(first) else None
            names = defaults.for_first_try(first) if question.is_open_verdict else None
            first_try = None if names is None else named_pair(*names)
            pairs: dict[bool, Pair] = {}
            for position in members:
                puzzle = self._puzzle(position)
                if defaults.is_small(puzzle) and position in self._narrowed:
                    # A reused solver is told only the digits, and finds the eliminations itself.
                    puzzle = replace(puzzle, candidates=self._chunk.candidates[position])
                if (plain := puzzle.candidates is None) not in pairs:
                    named = question.encoding, question.backend
                    pairs[plain] = choose_pair(puzzle, *named, question.presolve)
                tasks[position] = Task(puzzle, pairs[plain], shared, first_try)
        return [tasks[position] for position in self._open]


def _without_open(found: Found) -> Found:
    ended = found.endings != Ending.OPEN
    renumbered, kept = ended.cumsum() - 1, ended[found.owners]
    errors = {int(renumbered[at]): error for at, error in found.errors.items() if ended[at]}
    return Found(found.endings[ended], found.grids[kept], renumbered[found.owners[kept]], errors)
