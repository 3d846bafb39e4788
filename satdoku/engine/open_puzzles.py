"""Sending a chunk's puzzles to solvers, until each has an answer for the pipeline to judge."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, groupby
from time import monotonic
from typing import NamedTuple

import numpy as np

from satdoku.contracts import Batch, Ending, Found
from satdoku.contracts.registry import Pair
from satdoku.engine import bulk_calls, defaults
from satdoku.engine.chunks import Chunk, Positions
from satdoku.engine.pairing import choose_pair, named_pair
from satdoku.engine.question import Origin, Question
from satdoku.engine.tasks import Attempt, Runner, Task
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import Search

# For each puzzle on which a SAT solver repeats the bulk search.
_SAT_CHECK_SECONDS = 10


class Report(NamedTuple):
    """What one solver said about the puzzles at these positions, which ascend."""

    positions: Positions
    found: Found | Iterable[Found]
    origin: Origin
    by_sat: Mapping[int, Search] = {}


def among(positions: Positions, wanted: Collection[int]) -> list[int]:
    """Where the wanted ones stand in `positions`."""
    is_wanted = np.zeros(max(positions[-1], max(wanted, default=0)) + 1, bool)
    is_wanted[list(wanted)] = True
    return np.flatnonzero(is_wanted[positions]).tolist()


class OpenPuzzles:
    def __init__(self, chunk: Chunk, question: Question, runner: Runner) -> None:
        self._chunk, self._question, self._runner = chunk, question, runner
        self._is_open = np.ones(chunk.size, bool)
        self._narrowed: dict[int, Puzzle] = {}
        self._started = monotonic()

    def reports(self) -> Iterator[Report]:
        question = self._question
        if question.uses_presolve:
            for positions in self._chunk.by_shape(np.arange(self._chunk.size)):
                yield from self._in_bulk(positions)
        still_open = np.flatnonzero(self._is_open).tolist()
        for is_counted, run in groupby(still_open, self._may_count_in_bulk):
            positions = np.fromiter(run, np.intp)
            if is_counted:
                yield from self._counted(positions)
            for attempts in self._attempts(positions[self._is_open[positions]], question.limit):
                yield from self._reports_of(attempts)

    def _puzzle(self, position: int) -> Puzzle:
        return self._narrowed.get(position) or self._chunk.puzzle(position)

    def _seconds(self) -> float:
        """A large grid has a chunk to itself. Others' shares of a bulk search are negligible."""
        spent = monotonic() - self._started if self._chunk.size == 1 else 0
        return max(self._question.seconds - spent, 0.001)

    def _in_bulk(self, positions: Positions) -> Iterator[Report]:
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
                self._is_open[ended] = False
                by_sat = self._sat_checks(ended) if solver.name == defaults.BULK_SEARCH.name else {}
                yield Report(
                    ended, bulk_calls.without_open(found), Origin(None, solver.name), by_sat
                )
            if not len(positions):
                break

    def _sat_checks(self, positions: Positions) -> dict[int, Search]:
        question, chunk = self._question, self._chunk
        sampled = among(positions, question.sat_checks(chunk.first, chunk.size))
        limit = min(question.limit or defaults.LONG_COUNT, defaults.LONG_COUNT)
        bunches = self._attempts(positions[sampled], limit, _SAT_CHECK_SECONDS)
        attempts = chain.from_iterable(each.values() for each in bunches)
        return dict(zip(sampled, map(_as_search, attempts), strict=True))

    def _may_count_in_bulk(self, position: int) -> bool:
        question, chunk = self._question, self._chunk
        fewest = 2 if chunk.is_long else defaults.LONG_COUNT
        if not question.uses_bulk_search or (question.limit or np.inf) <= fewest:
            return False
        is_plain = chunk.candidates(position) is None
        return is_plain and defaults.BULK_SEARCH.load().accepts(chunk.whole_batch(position))

    def _counted(self, positions: Positions) -> Iterator[Report]:
        """In a short run, a SAT solver starts each count, and the bulk search redoes long ones."""
        begun: dict[int, Search] = {}
        for attempts in (
            () if self._chunk.is_long else self._attempts(positions, defaults.LONG_COUNT)
        ):
            begun |= {at: _as_search(a) for at, a in attempts.items() if a.ending is Ending.ENOUGH}
            yield from self._reports_of({at: a for at, a in attempts.items() if at not in begun})
        solver = defaults.BULK_SEARCH.load()
        for alone in positions[self._is_open[positions], None]:
            by_sat = {0: begun[alone[0]]} if begun else self._sat_checks(alone)
            deadline = monotonic() + self._seconds()
            pieces = bulk_calls.count(
                solver, self._chunk.batch(alone), self._question.limit, deadline
            )
            if (first := next(pieces, None)) is not None:
                self._is_open[alone] = False
                yield Report(alone, chain([first], pieces), Origin(None, solver.name), by_sat)

    def _attempts(
        self, positions: Positions, limit: int | None, most_seconds: float = np.inf
    ) -> Iterator[dict[int, Attempt]]:
        """By position, in bunches as they become known."""
        if len(positions):
            waiting, seconds = iter(positions.tolist()), min(self._seconds(), most_seconds)
            for attempts in self._runner(self._tasks(positions), limit, seconds):
                yield {position: each for each, position in zip(attempts, waiting, strict=False)}

    def _reports_of(self, attempts: Mapping[int, Attempt]) -> Iterator[Report]:
        alike: dict[tuple[int, Origin], dict[int, Attempt]] = defaultdict(dict)
        for position, attempt in attempts.items():
            alike[int(self._chunk.shape_numbers[position]), attempt.origin][position] = attempt
        for (number, origin), group in alike.items():
            positions = np.fromiter(group, np.intp)
            self._is_open[positions] = False
            searches = [(a.ending, tuple(a.solutions), a.error) for a in group.values()]
            yield Report(
                positions, Found.of(self._chunk.batches[number].geometry, *searches), origin
            )

    def _tasks(self, positions: Positions) -> list[Task]:
        question, tasks = self._question, {}
        for number, members in enumerate(self._chunk.by_shape(positions)):
            first = self._puzzle(members[0])
            shared = number if len(members) > 1 and defaults.is_worth_sharing(first) else None
            names = defaults.for_first_try(first) if question.is_open_verdict else None
            first_try = None if names is None else named_pair(*names)
            pairs: dict[bool, Pair] = {}
            for position in members.tolist():
                puzzle = self._puzzle(position)
                if defaults.is_small(puzzle) and position in self._narrowed:
                    # A reused solver is told only the digits, and finds the eliminations itself.
                    puzzle = replace(puzzle, candidates=self._chunk.candidates(position))
                if (plain := puzzle.candidates is None) not in pairs:
                    named = question.encoding, question.backend
                    pairs[plain] = choose_pair(puzzle, *named, question.presolve)
                tasks[position] = Task(puzzle, pairs[plain], shared, first_try)
        return [tasks[position] for position in positions.tolist()]


def _as_search(attempt: Attempt) -> Search:
    return Search(attempt.solutions, finished=attempt.ending is Ending.EXHAUSTED)
