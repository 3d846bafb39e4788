"""What stands around a puzzle and belongs to it: its solution, its count, or more rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.document import Document, Entry, StreamError, refused
from satdoku.formats.common.thresholds import LONGEST_LABEL, SOLUTION_SLIPS
from satdoku.formats.common.unread_data import unread_in, unread_puzzle, unread_warning
from satdoku.formats.common.unread_rules import is_layout, unread_rules_warning, variant_label
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Claim, Puzzle, Unreadable
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows, classic_rules

_SOLUTION_NOTE = "a full grid that follows its puzzle is taken as the file's own solution"
_LAYOUT_NOTE = "a grid of patches beside a puzzle is taken as its jigsaw regions"
_LONE_LAYOUT = "this looks like a jigsaw layout; give each jigsaw as one line, or a file of its own"
_LAYOUT_LABEL = r"(?i)region|layout|jigsaw|shape|block|area|box|group|map"


class Remark(NamedTuple):
    """A title or comment between puzzles."""

    text: str
    source: str = ""
    # A warning about data in it that was not read.
    doubt: str | None = None
    # It may as well concern the puzzle before it as the next.
    looks_back: bool = False


class StrayRules(NamedTuple):
    """Rules that could not be joined to a grid. The puzzles beside them are not to be trusted."""

    fault: Unreadable
    advice: str = ""
    # They are no puzzle by themselves, so without a grid before them they are the next one's.
    need_grid: bool = False


class Pause:
    """The input has stopped for now, so nothing more should be waited for."""


Item = Entry | Remark | StrayRules | Pause


def remark_on(document: Document, line: int, text: str, comment: bool) -> Remark:
    unread = None if comment else unread_in(text)
    # A title heads the next puzzle. Clues, and statements such as `Rules: ...`, may follow theirs.
    is_statement = not comment and re.search(r": *\S|\.$", text)
    looks_back = bool(unread or is_statement or re.search(r"(?i)r\d+c\d+", text))
    return Remark(text, document.source(line), unread and unread_warning(unread), looks_back)


def remark_in_markup(document: Document, line: int, text: str) -> Remark:
    """Outside plain text, a line of cells is not read either."""
    remark = remark_on(document, line, text, comment=False)
    unread = None if remark.doubt else unread_puzzle(text)
    return remark._replace(doubt=unread_warning(unread)) if unread else remark


def names_solution(label: str) -> bool:
    words = "solution|solved|soln?|answer|ans|result|expected|l[oö]e?sung|soluci[oó]n"
    return bool(re.search(rf"(?i)(?<![a-z])(?:{words})s?(?![a-z])", label[:LONGEST_LABEL]))


def completes(puzzle: Puzzle, grid: Puzzle, slips: int = 0) -> bool:
    """Whether `grid` is full, and keeps the givens of `puzzle` but for a few slips."""
    if grid.size != puzzle.size or 0 in grid.givens or 0 not in puzzle.givens:
        return False
    pairs = zip(puzzle.givens, grid.givens, strict=True)
    return grid.is_classic and sum(given not in (0, value) for given, value in pairs) <= slips


def with_layout(puzzle: Puzzle, layout: Puzzle) -> Puzzle | None:
    """The jigsaw, if the givens of `layout` label regions of the right size."""
    from satdoku.rules.layouts import Jigsaw

    size = puzzle.size
    if layout.size != size or set(Counter(layout.givens).values()) != {size}:
        return None
    regions = Jigsaw([label + 1 for label in layout.givens])
    rules: tuple[Rule, ...] = (Rows(), Columns(), regions)
    for box in box_shapes(size):
        if set(Boxes(*box).groups_on(puzzle.geometry)) == set(regions.groups_on(puzzle.geometry)):
            rules = classic_rules(size, box)
    old = puzzle.reading
    notes = (*(note for note in old.notes if "--box" not in note), _LAYOUT_NOTE)
    named = r"(?i)the text says '(?:jigsaw|irregular|squiggly|nonomino)"
    warnings = tuple(each for each in old.warnings if not re.match(named, each))
    reading = old._replace(notes=notes, warnings=warnings, box_assumed=False)
    return replace(puzzle, rules=rules, reading=reading)


def with_trailers(items: Iterable[Item]) -> Iterator[Entry]:
    """Holds each puzzle back until the next item shows that it is complete."""
    joiner = _Joiner()
    try:
        for item in items:
            if joiner.is_settled and type(item) is Puzzle and item.givens.count(0) > item.size:
                assert joiner.held is not None
                yield joiner.held
                joiner.held = item
            else:
                yield from joiner.add(item)
    except StreamError:
        yield from joiner.finish()
        raise
    yield from joiner.finish()


class _Joiner:
    def __init__(self) -> None:
        self.held: Puzzle | None = None
        # A puzzle is held, and nothing before concerns the next.
        self.is_settled = False
        # The last puzzle, if it was given up at a pause.
        self._answered: Puzzle | None = None
        self._started = False
        # The last remark since the held puzzle.
        self._label: str | None = None
        # A variant named at the top of the file concerns every puzzle; elsewhere, only the next.
        self._lasting: list[str] = []
        self._named: list[str] = []
        self._unread: Remark | None = None
        self._stray: StrayRules | None = None
        # Solutions with no label, and layouts, are expected only if the first puzzle had one.
        self._has_solutions: bool | None = None
        self._has_layouts: bool | None = None

    def add(self, item: Item) -> list[Entry]:
        if isinstance(item, Pause):
            self._answered = self.held or self._answered
            found = self._release()
        elif isinstance(item, Remark):
            found = self._add_remark(item)
        else:
            found = self._add_stray(item) if isinstance(item, StrayRules) else self._add_entry(item)
            self._started, self._label, self._answered = True, None, None
        pending = self._label or self._lasting or self._named or self._unread or self._stray
        self.is_settled = bool(self.held) and self._has_solutions is not None and not pending
        return found

    def finish(self) -> list[Entry]:
        if self.held is not None:
            self.held = self._doubted(self.held, self._named)
        elif self._unread is not None:
            source = self._unread.source
            return [Unreadable(source, f"{source}: {self._unread.doubt}")]
        return self._release()

    def _release(self) -> list[Entry]:
        held, self.held = self.held, None
        if held is None:
            return []
        if self._has_solutions is None:
            self._has_solutions = held.claim is not None and held.claim.solution is not None
        self._has_layouts = bool(self._has_layouts)
        return [held]

    def _doubted(self, puzzle: Puzzle, named: Sequence[str]) -> Puzzle:
        doubts = [*(named if puzzle.is_classic else ()), self._unread and self._unread.doubt]
        new = [doubt for doubt in doubts if doubt and doubt not in puzzle.reading.warnings]
        return with_remarks(puzzle, warnings=list(dict.fromkeys(new)))

    def _add_remark(self, remark: Remark) -> list[Entry]:
        self._label = remark.text
        named = [unread_rules_warning(word)] if (word := variant_label(remark.text)) else []
        if named and self._started:
            self._named = named
        elif named:
            self._lasting = named
        if remark.doubt and self._unread is None:
            self._unread = remark
        if self._answered is not None and remark.looks_back and (named or remark.doubt):
            late = f"{remark.doubt or named[0]}; {self._answered.source} is already answered"
            self._answered = self._unread = None
            return [Unreadable(remark.source, f"{remark.source}: {late}")]
        if self.held is not None:
            held = self._doubted(self.held, named) if remark.looks_back else self.held
            self.held = _with_count(held, remark.text)
        return []

    def _add_stray(self, rules: StrayRules) -> list[Entry]:
        self._unread = None
        held, fault, advice = self.held, rules.fault, rules.advice and f"; {rules.advice}"
        if held is not None and held.is_classic:
            self.held, self._stray = None, rules._replace(need_grid=False)
            lost = f"so the grid at {held.source} is not read as a classic puzzle"
            return [Unreadable(str(held.source), f"{fault.message}; {lost}{advice}", held.id)]
        if self._answered is not None:
            advice = f"; {self._answered.source} is already answered{advice}"
        self._stray = rules
        return [*self._release(), fault._replace(message=fault.message + advice)]

    def _add_entry(self, entry: Entry) -> list[Entry]:
        if isinstance(entry, Unreadable):
            return [*self._release(), entry]
        if entry.givens.count(0) <= entry.size:
            if entry.is_classic and is_layout(entry.givens, entry.size):
                return self._add_layout(entry)
            if self.held is not None and (solved := self._solved_by(self.held, entry)):
                self.held = solved
                return []
        found = self._release()
        stray, self._stray = self._stray, None
        if stray is not None and entry.is_classic:
            cause = f"the rules at {stray.fault.source}, which cannot be read, may be this grid's"
            if stray.need_grid:
                return [*found, refused(entry, "; ".join(filter(None, [cause, stray.advice])))]
            entry = with_remarks(entry, warnings=[cause])
        self.held = self._doubted(entry, self._named or self._lasting)
        self._named, self._unread = [], None
        return found

    def _add_layout(self, layout: Puzzle) -> list[Entry]:
        held, label = self.held, self._label
        expected = self._has_layouts is not False and (not label or re.search(_LAYOUT_LABEL, label))
        jigsaw = with_layout(held, layout) if expected and held and held.is_classic else None
        if jigsaw is None:
            return self._add_stray(StrayRules(refused(layout, _LONE_LAYOUT), need_grid=True))
        self.held, self._has_layouts = jigsaw, True
        self._named, self._unread = [], None
        return []

    def _solved_by(self, held: Puzzle, grid: Puzzle) -> Puzzle | None:
        if held.claim and held.claim.solution:
            return None
        label = self._label if grid.id is None else str(grid.id)
        labelled = label is not None and names_solution(label)
        # Any grid completes a nearly blank one, so that shows nothing.
        has_givens = held.size**2 - held.givens.count(0) >= held.size
        expected = self._has_solutions is not False and label is None and has_givens
        if not (labelled or expected) or not completes(held, grid, SOLUTION_SLIPS * labelled):
            return None
        claim = (held.claim or Claim())._replace(solution=grid.givens)
        return with_remarks(replace(held, claim=claim), [_SOLUTION_NOTE])


def _with_count(puzzle: Puzzle, remark: str) -> Puzzle:
    """As qqwing words it."""
    if remark.startswith("The solution to the puzzle is unique"):
        count = 1
    elif told := re.match(r"There are (?:(\d{1,9})|no) solutions", remark):
        count = int(told[1] or 0)
    else:
        return puzzle
    return replace(puzzle, claim=(puzzle.claim or Claim())._replace(count=count))
