"""Which clues a puzzle can spare, which are wrong, and what it could be given.

Solutions and the rules' plain tests pick the changes that are worth trying. Each one that is
reported has been through the pipeline as a puzzle of its own.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from satdoku.diagnose.alterations import additions, alterations, without
from satdoku.diagnose.trials import Trials
from satdoku.model.clues import clue_names
from satdoku.model.diagnosis import ClueRepair, Culprit, Suggestion
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import CountResult
from satdoku.rules.base import Rule, digit_conditions

# Solutions are listed up to this many.
_SAMPLE = 200
_SUGGESTIONS_OF_A_SORT = 3


def redundant_clues(puzzle: Puzzle, trials: Trials) -> Iterator[Culprit]:
    for at, name in clue_names(puzzle).items():
        if (rest := without(puzzle, at)) is not None and trials.is_unique(rest):
            yield Culprit(name, rule=at)


def clue_repairs(puzzle: Puzzle, suspects: Iterable[int], trials: Trials) -> Iterator[ClueRepair]:
    names = clue_names(puzzle)
    for at in suspects:
        if (dropped := without(puzzle, at)) is None:
            continue
        relaxed = replace(dropped, rules=puzzle.rules[:at] + puzzle.rules[at + 1 :])
        if not (listed := trials.count(relaxed, _SAMPLE, keep_all=True)).count:
            continue
        sample = _Solutions(puzzle.geometry, _grids(listed))
        cells = puzzle.rules[at].at(puzzle.geometry)
        for change, altered in alterations(puzzle.rules[at], puzzle.geometry):
            support = sample.support(altered)
            if support == 1 or (support == 0 and not listed.exact):
                mended = without(puzzle, at, altered)
                if mended is not None and trials.is_unique(mended):
                    value = change if isinstance(change, int) else None
                    yield ClueRepair(names[at], str(change), value, mended, cells)
        if listed.count == 1 if dropped == relaxed else trials.is_unique(dropped):
            yield ClueRepair(names[at], "dropping it", None, dropped, cells)


def suggestions(puzzle: Puzzle, covering: Sequence[bytes], trials: Trials) -> Iterator[Suggestion]:
    """The best givens, then the best clues. `covering` shows every digit that a cell can take."""
    geometry = puzzle.geometry
    listed = trials.count(puzzle, _SAMPLE, keep_all=True)
    # A solver lists near neighbours of one solution, which say little about the rest.
    sample = _Solutions(geometry, _grids(listed) if listed.exact else covering)
    tallies = dict(enumerate(map(Counter, zip(*sample.grids, strict=True))))
    tallies = {cell: tally for cell, tally in tallies.items() if len(tally) > 1}

    def tried(text: str, cells: Sequence[int], changed: Puzzle) -> Suggestion:
        left = trials.count(changed, _SAMPLE)
        names = tuple(map(geometry.name, cells))
        return Suggestion(text, names, left.count or 0, left.exact, changed)

    rarest = ((*min(tally.items(), key=itemgetter(1, 0)), cell) for cell, tally in tallies.items())
    for digit, _, cell in sorted(rarest, key=itemgetter(1))[:_SUGGESTIONS_OF_A_SORT]:
        name, value = geometry.name(cell), geometry.value_for(digit, cell)
        yield tried(f"{name} = {value}", [cell], puzzle.with_givens({name: value}))
    best: dict[frozenset[int], tuple[int, Rule]] = {}
    for clue in additions(puzzle, set(tallies)):
        trials.require_time()
        place = frozenset(clue.at(geometry))
        if 0 < (support := sample.support(clue)) < best.get(place, (len(sample.grids),))[0]:
            best[place] = support, clue
    for _, clue in sorted(best.values(), key=itemgetter(0))[:_SUGGESTIONS_OF_A_SORT]:
        cells, text = clue.at(geometry), f"a new {clue.describe().removeprefix('the ')}"
        if rest := [name for name in map(geometry.name, cells) if name not in text]:
            text += f" with {' and '.join(rest)}" if hasattr(clue, "cells") else ""
        yield tried(text, cells, puzzle.with_rules(clue))


def _grids(result: CountResult) -> list[bytes]:
    return [grid.cells for grid in result.solutions or ()]


class _Solutions:
    def __init__(self, geometry: Geometry, grids: Sequence[bytes]) -> None:
        self._geometry, self.grids = geometry, grids
        # For some cells: the ways in which the grids fill them, and how many do so.
        self._fillings: dict[tuple[int, ...], Counter[tuple[int, ...]]] = {}

    def support(self, rule: Rule) -> int:
        """How many of the grids obey the rule."""
        groups = rule.groups(self._geometry)
        conditions = list(digit_conditions(rule, self._geometry))
        cells = tuple(set().union(*groups, *(each.cells for each in conditions)))
        if cells not in self._fillings:
            self._fillings[cells] = Counter(tuple(grid[at] for at in cells) for grid in self.grids)

        def obeys(digit_in: dict[int, int]) -> bool:
            return all(
                each.accepts([digit_in[cell] for cell in each.cells]) for each in conditions
            ) and all(len({digit_in[cell] for cell in group}) == len(group) for group in groups)

        fillings = self._fillings[cells].items()
        return sum(n for digits, n in fillings if obeys(dict(zip(cells, digits, strict=True))))
