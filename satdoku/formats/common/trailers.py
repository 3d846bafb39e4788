"""What follows a puzzle and belongs to it: its solution, its count, or more rules."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.document import Entry, StreamError, refused
from satdoku.formats.common.thresholds import LONGEST_LABEL, SOLUTION_SLIPS
from satdoku.formats.common.unread_rules import is_layout, rule_word, unread_rules_warning
from satdoku.model.puzzle import Claim, Puzzle, Unreadable

_SOLUTION_NOTE = "a full grid that follows its puzzle is taken as the file's own solution"


class Remark(NamedTuple):
    """A title or comment between puzzles."""

    text: str


class StrayRules(NamedTuple):
    """Rules that could not be joined to a grid. The puzzle before them is not to be trusted."""

    fault: Unreadable


def names_solution(label: str) -> bool:
    words = "solution|solved|soln?|answer|ans|result|expected|l[oö]e?sung|soluci[oó]n"
    return bool(re.search(rf"(?i)(?<![a-z])(?:{words})s?(?![a-z])", label[:LONGEST_LABEL]))


def completes(puzzle: Puzzle, grid: Puzzle, slips: int = 0) -> bool:
    """Whether `grid` is full, and keeps the givens of `puzzle` but for a few slips."""
    if grid.size != puzzle.size or 0 in grid.givens or 0 not in puzzle.givens:
        return False
    pairs = zip(puzzle.givens, grid.givens, strict=True)
    return grid.is_classic and sum(given not in (0, value) for given, value in pairs) <= slips


def with_trailers(items: Iterable[Entry | Remark | StrayRules]) -> Iterator[Entry]:
    """Holds each puzzle back until the next item shows that it is complete."""
    held: Puzzle | None = None
    # The last remark since the held puzzle.
    label: str | None = None
    # A variant named at the top of the file concerns every puzzle; elsewhere, only the next.
    doubt: list[str] = []
    lasting = started = False
    # Solutions with no label are expected only in a file whose first puzzle had one.
    paired: bool | None = None
    try:
        for item in items:
            if isinstance(item, Remark):
                label = item.text
                if word := rule_word(label):
                    doubt, lasting = [unread_rules_warning(word)], lasting or not started
                if held is not None:
                    held = _after_remark(held, label, doubt if word else [])
                continue
            started = True
            if not isinstance(item, Puzzle) or item.givens.count(0) <= item.size:
                held, unused = _join(held, item, label, paired is not False)
                label = None
                if unused is None:
                    continue
                item = unused
            if held is not None:
                if paired is None:
                    paired = held.claim is not None and held.claim.solution is not None
                yield held
            held = label = None
            if isinstance(item, Unreadable):
                yield item
            elif doubt and item.is_classic:
                held = with_remarks(item, warnings=doubt)
                doubt = doubt if lasting else []
            else:
                held = item
    except StreamError:
        if held is not None:
            yield held
        raise
    if held is not None:
        yield with_remarks(held, warnings=[] if lasting or not held.is_classic else doubt)


def _after_remark(puzzle: Puzzle, remark: str, doubt: list[str]) -> Puzzle:
    if doubt and re.search(r"(?i)r\d+c\d+", remark):
        return puzzle if doubt[0] in puzzle.reading.warnings else with_remarks(puzzle, (), doubt)
    # As qqwing words it.
    told = re.match(
        r"There are (\d{1,9}|no) solutions|The solution to the puzzle is unique", remark
    )
    if told is None:
        return puzzle
    count = {None: 1, "no": 0}[told[1]] if told[1] in (None, "no") else int(told[1])
    return replace(puzzle, claim=(puzzle.claim or Claim())._replace(count=count))


def _join(
    held: Puzzle | None, item: Entry | StrayRules, label: str | None, paired: bool
) -> tuple[Puzzle | None, Entry | None]:
    """The held puzzle as the item leaves it, and the item unless it was used up."""
    if isinstance(item, Unreadable):
        return held, item
    if isinstance(item, StrayRules):
        return (None if held and held.is_classic else held), _with_held(held, item.fault)
    if item.is_classic and is_layout(item.givens, item.size):
        cause = "this looks like a jigsaw layout"
        cause += "; give each jigsaw as one line, or a file of its own"
        return _join(held, StrayRules(refused(item, cause)), None, paired)
    if held is None or (held.claim and held.claim.solution):
        return held, item
    label = label if item.id is None else str(item.id)
    labelled = label is not None and names_solution(label)
    # Any grid completes a nearly blank one, so that shows nothing.
    expected = paired and label is None and held.size**2 - held.givens.count(0) >= held.size
    if (labelled or expected) and completes(held, item, SOLUTION_SLIPS if labelled else 0):
        claim = (held.claim or Claim())._replace(solution=item.givens)
        return with_remarks(replace(held, claim=claim), [_SOLUTION_NOTE]), None
    return held, item


def _with_held(held: Puzzle | None, fault: Unreadable) -> Unreadable:
    if held is None or not held.is_classic:
        return fault
    message = f"{fault.message}; so the grid at {held.source} is not read as a classic puzzle"
    return Unreadable(str(held.source), message, held.id)
