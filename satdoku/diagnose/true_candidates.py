"""The digits that each cell takes in some solution, from checked solutions."""

from collections.abc import Generator
from dataclasses import replace

from satdoku.contracts import Ending
from satdoku.diagnose.givens import covering_solutions
from satdoku.engine.checks import REFERENCE_BUDGET
from satdoku.engine.defaults import choose_pair, for_first_try
from satdoku.engine.pipeline import judge_one
from satdoku.engine.question import Question
from satdoku.engine.tasks import Origin
from satdoku.errors import BackendError, LimitError, SatdokuError
from satdoku.model.diagnosis import Candidates
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import PROPAGATION, Status
from satdoku.reference.search import search
from satdoku.workers.jobs import Job


class CandidateSearch:
    def __init__(self, puzzle: Puzzle, question: Question) -> None:
        self._puzzle, self._question = puzzle, question
        self._pair = choose_pair(puzzle, question.encoding, question.backend)
        self._first_try = None if question.names_a_solver else for_first_try(puzzle, self._pair)
        self._searching = self._first_try or self._pair
        self._found: dict[bytes, None] = {}
        self._masks = [0] * len(puzzle.givens)
        # Those that have passed the rule check.
        self.solutions: list[bytes] = []

    def results(self, as_they_arrive: bool = False) -> Generator[Candidates, None, None]:
        """The last is final."""
        pair, first_try, error = self._pair, self._first_try, None
        try:
            with Job(
                covering_solutions,
                *(self._puzzle, pair, first_try),
                seconds=self._question.seconds,
                backends=[self._searching.backend],
            ) as job:
                for at_first_try, grid in job:
                    self._searching = first_try if first_try and at_first_try else pair
                    if grid is not None:
                        self._found[grid] = None
                    if as_they_arrive and grid is not None and not job.items:
                        yield (result := self._judged(Ending.ENOUGH, None))
                        if result.status is Status.ERROR:
                            return
        except SatdokuError as failure:
            error = failure
        yield self._final(error)

    def _final(self, error: SatdokuError | None) -> Candidates:
        if error is not None:
            ending = Ending.LIMIT if isinstance(error, LimitError) else Ending.FAILED
            return self._judged(ending, error)
        # Two checked solutions need no second opinion.
        result = self._judged(Ending.EXHAUSTED if len(self._found) < 2 else Ending.ENOUGH, None)
        if result.status is Status.MULTIPLE and self._question.cross_check == "all":
            try:
                if self._reference_finds_no_other():
                    result = replace(result, checked=(*result.checked, PROPAGATION))
            except BackendError as disagreement:
                return self._judged(Ending.FAILED, disagreement)
        return replace(result, complete=result.status is not Status.ERROR)

    def _judged(self, ending: Ending, error: SatdokuError | None) -> Candidates:
        puzzle, geometry = self._puzzle, self._puzzle.geometry
        fresh = list(self._found)[len(self.solutions) :]
        grids, origin = [*self.solutions[:2], *fresh], Origin.of(self._searching)
        is_sampled = ending is Ending.EXHAUSTED and bool(self._question.cross_checks(0, 1))
        verdict = judge_one(puzzle, ending, grids, origin, error=error, cross_check=is_sampled)
        if verdict.status is Status.ERROR:
            return Candidates.extending(verdict)
        self.solutions += fresh
        for cell, digits in enumerate(zip(*fresh, strict=True)):
            self._masks[cell] |= sum(1 << digit - 1 for digit in set(digits))
        values = {geometry.name(at): geometry.values_of(m, at) for at, m in enumerate(self._masks)}
        return Candidates.extending(verdict, candidates=values)

    def _reference_finds_no_other(self) -> bool:
        """False if its budget runs out."""
        for cell, allowed in enumerate(self._puzzle.domains()):
            if others := allowed & ~self._masks[cell]:
                masks = self._puzzle.domains()
                masks[cell] = others
                own = search(replace(self._puzzle, candidates=tuple(masks)), 1, REFERENCE_BUDGET)
                if own.solutions:
                    name = self._puzzle.geometry.name(cell)
                    raise BackendError(
                        f"the checks disagree: the reference solver found another digit for {name}"
                    )
                if not own.finished:
                    return False
        return True
