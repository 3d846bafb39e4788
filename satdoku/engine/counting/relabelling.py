"""Digits that no given or rule tells apart, and counting with their order fixed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from math import factorial, perm
from time import monotonic
from typing import Any, NamedTuple, cast

from satdoku.engine.question import Question
from satdoku.engine.runs import OnSolutions, run
from satdoku.errors import Exit
from satdoku.model.geometry import digits_of, mask_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult, Status
from satdoku.rules.base import Group, Rule

_MOST_CASES = 400


class Relabelling(NamedTuple):
    """Each solution is one in which the free digits rise along the house, relabelled."""

    puzzle: Puzzle
    free: tuple[int, ...]
    # The open cells of the house, and the other digits that they must hold.
    cells: Group
    others: tuple[int, ...]

    @property
    def factor(self) -> int:
        return factorial(len(self.free))

    @property
    def case_count(self) -> int:
        return perm(len(self.cells), len(self.others))

    def cases(self) -> Iterator[Puzzle]:
        """One for each way to place the other digits in the house."""
        for places in permutations(self.cells, len(self.others)):
            givens, rest = bytearray(self.puzzle.givens), [c for c in self.cells if c not in places]
            for cell, digit in zip([*places, *rest], self.others + self.free, strict=True):
                givens[cell] = digit
            yield replace(self.puzzle, givens=bytes(givens), claim=None)


def relabelling_of(puzzle: Puzzle) -> Relabelling | None:
    geometry, givens = puzzle.geometry, puzzle.givens
    absent = geometry.full_mask & ~mask_of(set(givens) - {0})
    if absent.bit_count() < 2 or not all(ignores_values(rule, puzzle) for rule in puzzle.rules):
        return None
    alike: dict[tuple[int, ...], list[int]] = {}
    for digit in digits_of(absent):
        allowed = tuple(mask >> digit - 1 & 1 for mask in puzzle.candidates or ())
        alike.setdefault(allowed, []).append(digit)
    free = max(map(tuple, alike.values()), key=lambda digits: len(digits))
    found = []
    for house in (group for rule in puzzle.rules for group in rule.groups(geometry)):
        if len(house) == geometry.digit_count:
            cells = tuple(cell for cell in house if not givens[cell])
            others = tuple(sorted({*geometry.digits} - {*free, *(givens[cell] for cell in house)}))
            if len(cells) == len(free) + len(others):
                found.append(Relabelling(puzzle, free, cells, others))
    best = min(found, key=lambda each: each.case_count, default=None)
    return best if best and len(free) > 1 and best.case_count <= _MOST_CASES else None


def ignores_values(rule: Rule, puzzle: Puzzle) -> bool:
    return rule.ignores_values or next(iter(rule.conditions(puzzle.geometry)), None) is None


def exact_count(
    puzzle: Puzzle,
    question: Question,
    jobs: int | None = 1,
    executor: Any = None,
    on_solutions: OnSolutions | None = None,
) -> CountResult:
    """As a run would count it, but with one solution standing for all its relabellings."""

    def counted(puzzle: Puzzle, question: Question) -> CountResult:
        ((result,),) = run(
            [puzzle], question, jobs=jobs, executor=executor, on_solutions=on_solutions
        )
        return cast(CountResult, result)

    relabelling = relabelling_of(puzzle) if question.uses_bulk_search else None
    if relabelling is None:
        return counted(puzzle, question)
    deadline, total = monotonic() + question.seconds, 0
    verdict = counted(puzzle, replace(question, limit=3))
    if verdict.exact or verdict.trouble:
        return verdict
    ending, cases = None, relabelling.cases()
    for case in cases:
        limit = question.limit and (question.limit - total) // relabelling.factor + 2
        seconds = max(deadline - monotonic(), 0.01)
        part = counted(case, replace(question, limit=limit, seconds=seconds))
        verdict = replace(verdict, encoding=part.encoding, backend=part.backend)
        if question.cross_check == "auto" and total:
            question = replace(question, cross_check="none")
        total += relabelling.factor * (part.count or 0)
        if not part.exact or (question.limit and total >= question.limit):
            ending = part
            break
        if monotonic() > deadline and next(cases, None):
            late = "the time limit was reached"
            ending = replace(part, trouble=Exit.LIMIT, warnings=(*part.warnings, late))
            break
    if ending is None:
        return replace(verdict, count=total, exact=True)
    if ending.status is Status.ERROR:
        return replace(ending, puzzle=puzzle)
    count = max(verdict.count or 0, min(total, question.limit - 1) if question.limit else total)
    return replace(verdict, count=count, trouble=ending.trouble, warnings=ending.warnings)
