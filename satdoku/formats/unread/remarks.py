"""What stands around a puzzle and belongs to it: its solution, its count, or more rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import inf
from typing import NamedTuple

from satdoku.formats.common.cells import untiled, with_boxes_settled, with_claim, with_remarks
from satdoku.formats.common.characters import bounded, plain
from satdoku.formats.common.document import Document, Entry, StreamError, refused
from satdoku.formats.common.line_kinds import says_no_boxes
from satdoku.formats.common.shapes import is_layout
from satdoku.formats.common.thresholds import LONGEST_LABEL, SOLUTION_SLIPS
from satdoku.formats.unread.words import rule_in, unread_in, unread_puzzle, unread_text
from satdoku.model.geometry import box_shapes
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle, Unreadable
from satdoku.rules.base import Rule
from satdoku.rules.houses import Boxes, Columns, Rows, classic_rules
from satdoku.rules.names import names_in_title

_SOLUTION_NOTE = "a full grid that follows its puzzle is taken as the file's own solution"
_LAYOUT_NOTE = "a grid of patches beside a puzzle is taken as its jigsaw regions"
_LONE_LAYOUT = "this looks like a jigsaw layout; give each jigsaw as one line, or a file of its own"
_LAYOUT_LABEL = r"(?i)region|layout|jigsaw|shape|block|area|box|group|map"
# More remarks than this above each puzzle would only slow a long file.
_MOST_STANDING = 100
# The rules of a grid that no boxes tile, until its layout comes. Without one it is refused.
UNTILED: tuple[Rule, ...] = (Rows(), Columns())
# So many withhold a verdict as well as more would.
_MOST_REMARKS = 50


class Remark(NamedTuple):
    """A title or comment between puzzles."""

    text: str
    source: str = ""
    # What in it was not read, as an entry of `Reading.unread`.
    doubt: str | None = None
    # It may as well concern the puzzle before it as the next.
    looks_back: bool = False


class StrayRules(NamedTuple):
    """Rules that could not be joined to a grid. The puzzles beside them are not to be trusted."""

    fault: Unreadable
    advice: str = ""
    # They are no puzzle by themselves, so without a grid before them they are the next one's.
    need_grid: bool = False

    def added_to(self, puzzle: Puzzle) -> Puzzle:
        doubt = f"the rules at {self.fault.source}, which may be this puzzle's"
        return with_remarks(puzzle, unread=[doubt])


class SavedState(NamedTuple):
    """The grid of the puzzle before, as far as a player has filled it."""

    grid: Puzzle


class Pause:
    """The input has stopped for now, so nothing more should be waited for."""


Item = Entry | Remark | StrayRules | SavedState | Pause


def remark_on(document: Document, line: int, text: str, comment: bool) -> Remark:
    unread = rule_in(text) if comment else unread_in(text)
    if document.builder.options.is_latin and says_no_boxes(text):
        unread = None
    # A title heads the next puzzle. Clues, and statements such as `Rules: ...`, may follow theirs.
    is_statement = not comment and (unread or re.search(r": *\S|\.$", text))
    looks_back = bool(is_statement or re.search(r"(?i)r\d+c\d+", text))
    return Remark(text, document.source(line), unread and unread_text(unread), looks_back)


def remarks_beside(document: Document, line: int, comment: str) -> list[Remark]:
    """The comment beside a row, if it speaks of rules."""
    speaks = comment and (rule_in(comment) or names_in_title(comment))
    return [remark_on(document, line, comment, comment=True)] if speaks else []


def remark_in_markup(document: Document, line: int, text: str) -> Remark:
    """Outside plain text, a line of cells is not read either."""
    remark = remark_on(document, line, text, comment=False)
    unread = None if remark.doubt else unread_puzzle(text)
    return remark._replace(doubt=unread_text(unread)) if unread else remark


def names_solution(label: str) -> bool:
    words = "solution|solved|soln?|answer|ans|result|expected|l[oö]e?sung|soluci[oó]n"
    return bool(re.search(rf"(?i)(?<![a-z])(?:{words})s?(?![a-z])", label[:LONGEST_LABEL]))


def completes(puzzle: Puzzle, grid: Puzzle, slips: int = 0) -> bool:
    """Whether `grid` is full, and keeps the givens of `puzzle` but for a few slips."""
    if grid.size != puzzle.size or 0 in grid.givens or 0 not in puzzle.givens:
        return False
    pairs = zip(puzzle.givens, grid.givens, strict=True)
    return grid.is_bare and sum(given not in (0, value) for given, value in pairs) <= slips


def with_layout(puzzle: Puzzle, layout: Puzzle) -> Puzzle | None:
    """The jigsaw, if the givens of `layout` label regions of the right size."""
    from satdoku.rules.layouts import Jigsaw

    size = puzzle.size
    if layout.size != size or set(Counter(layout.givens).values()) != {size}:
        return None
    regions = Jigsaw([label + 1 for label in layout.givens])
    rules: tuple[Rule, ...] = (Rows(), Columns(), regions)
    for box in box_shapes(size):
        if set(Boxes(*box).groups(puzzle.geometry)) == set(regions.groups(puzzle.geometry)):
            rules = classic_rules(size, box)
    jigsaw = replace(puzzle, rules=rules, reading=with_boxes_settled(puzzle.reading))
    said = with_boxes_settled(layout.reading)
    return with_remarks(jigsaw, [_LAYOUT_NOTE], unread=said.unread, names=said.names)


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


class _Said(NamedTuple):
    """What a remark says of the rules."""

    source: str
    unread: str | None
    names: tuple[str, ...]
    # How many puzzles it concerns: those up to the first that has this many titles of its own.
    # So a section's heading outlasts the titles under it, and the top of a file has no end.
    rank: float


def _with_all(puzzle: Puzzle, said: list[_Said]) -> Puzzle:
    unread = bounded([each.unread for each in said if each.unread])
    return with_remarks(puzzle, unread=unread, names=[n for each in said for n in each.names])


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
        # Since the held puzzle: how many titles there were, and what was said after how many.
        self._titles = 0
        self._pending: list[tuple[int, _Said]] = []
        # What was said above the held puzzle, and may concern the next ones too.
        self._standing: list[_Said] = []
        self._stray: StrayRules | None = None
        # Solutions with no label, and layouts, are expected only if the first puzzle had one.
        self._has_solutions: bool | None = None
        self._has_layouts: bool | None = None

    def add(self, item: Item) -> list[Entry]:
        if isinstance(item, Pause):
            self._answered = self.held or self._answered
            found = self._release()
        elif isinstance(item, SavedState):
            if self.held is not None and self.held.geometry == item.grid.geometry:
                own = enumerate(zip(item.grid.givens, self.held.givens, strict=True))
                digits = {cell: digit for cell, (digit, given) in own if digit and not given}
                self.held = with_progress(self.held, digits)
            found = []
        elif isinstance(item, Remark):
            found = self._add_remark(item)
        else:
            found = self._add_stray(item) if isinstance(item, StrayRules) else self._add_entry(item)
            self._started, self._label, self._answered = True, None, None
        pending = self._label or self._standing or self._pending or self._stray
        self.is_settled = bool(self.held) and self._has_solutions is not None and not pending
        return found

    def finish(self) -> list[Entry]:
        said = [each for _, each in self._pending]
        if self.held is not None:
            self.held = _with_all(self.held, said)
        elif self._answered is not None and said:
            return [self._too_late(said[0])]
        elif not self._started and (first := next((each for each in said if each.unread), None)):
            cause = f"no puzzle found, and {first.unread} cannot be read"
            return [Unreadable(first.source, f"{first.source}: {cause}")]
        return self._release()

    def _release(self) -> list[Entry]:
        held, self.held = self.held, None
        if held is None:
            return []
        if self._has_solutions is None:
            self._has_solutions = held.claim is not None and held.claim.solution is not None
        self._has_layouts = bool(self._has_layouts)
        if held.rules is UNTILED:
            return [refused(held, untiled(held.size))._replace(id=held.id)]
        return [held]

    def _add_remark(self, remark: Remark) -> list[Entry]:
        self._label = remark.text
        names = names_in_title(remark.text)
        if names or remark.doubt:
            # Clues belong to one grid, and rules in words to all that they head.
            is_general = names or rule_in(remark.text)
            rank = 0 if not is_general else 1 if self._started else inf
            said = _Said(remark.source, remark.doubt, names, rank)
            if remark.looks_back and self._answered is not None:
                late, self._answered, self._pending = self._too_late(said), None, []
                return [late]
            self._pending.append((self._titles, said))
            if remark.looks_back and self.held is not None:
                self.held = _with_all(self.held, [said])
        if not remark.looks_back:
            self._titles += 1
        if self.held is not None:
            self.held = _with_count(self.held, remark.text)
        return []

    def _too_late(self, said: _Said) -> Unreadable:
        assert self._answered is not None
        what = said.unread or f"the name {said.names[0]!r}"
        cause = f"{what} may add rules, but {self._answered.source} is already answered"
        return Unreadable(said.source, f"{said.source}: {cause}")

    def _headed(self, puzzle: Puzzle) -> Puzzle:
        titles = self._titles
        if titles or self._pending:
            said = [each for each in self._standing if each.rank > titles]
            for before, each in self._pending:
                said.append(each._replace(rank=each.rank and max(each.rank, titles - before)))
            self._titles, self._pending = 0, []
            # Many remarks may say the same, and the first of them lasts longest.
            self._standing = list({each[1:3]: each for each in said[::-1]}.values())[::-1]
        puzzle = _with_all(puzzle, self._standing)
        self._standing = [each for each in self._standing[:_MOST_STANDING] if each.rank]
        return puzzle

    def _add_stray(self, rules: StrayRules) -> list[Entry]:
        held, fault, advice = self.held, rules.fault, rules.advice and f"; {rules.advice}"
        if held is not None and held.is_bare:
            self.held, self._stray = None, rules._replace(need_grid=False)
            lost = f"so the grid at {held.source} is not read as a classic puzzle"
            return [Unreadable(str(held.source), f"{fault.message}; {lost}{advice}", held.id)]
        if held is not None:
            self.held = rules.added_to(held)
        if self._answered is not None:
            advice = f"; {self._answered.source} is already answered{advice}"
        self._stray = rules
        return [*self._release(), fault._replace(message=fault.message + advice)]

    def _add_entry(self, entry: Entry) -> list[Entry]:
        if isinstance(entry, Unreadable):
            return [*self._release(), entry]
        if entry.givens.count(0) <= entry.size:
            if entry.is_bare and is_layout(entry.givens, entry.size):
                return self._add_layout(entry)
            if self.held is not None and (solved := self._solved_by(self.held, entry)):
                self.held = self._with_pending(solved)
                return []
        found = self._release()
        stray, self._stray = self._stray, None
        if stray is not None and stray.need_grid and entry.is_bare:
            cause = f"the rules at {stray.fault.source}, which cannot be read, may be this grid's"
            return [*found, refused(entry, "; ".join(filter(None, [cause, stray.advice])))]
        self.held = self._headed(entry if stray is None else stray.added_to(entry))
        return found

    def _with_pending(self, puzzle: Puzzle) -> Puzzle:
        """What stands between a puzzle and its solution or layout is the puzzle's."""
        said, self._pending, self._titles = self._pending, [], 0
        return _with_all(puzzle, [each for _, each in said])

    def _add_layout(self, layout: Puzzle) -> list[Entry]:
        held, label = self.held, self._label
        expected = self._has_layouts is not False and (not label or re.search(_LAYOUT_LABEL, label))
        jigsaw = with_layout(held, layout) if expected and held and held.is_bare else None
        if jigsaw is None:
            return self._add_stray(StrayRules(refused(layout, _LONE_LAYOUT), need_grid=True))
        self.held, self._has_layouts = self._with_pending(jigsaw), True
        return []

    def _solved_by(self, held: Puzzle, grid: Puzzle) -> Puzzle | None:
        if held.claim and held.claim.solution:
            return None
        label = self._label if grid.id is None else str(grid.id)
        labelled = label is not None and names_solution(label)
        # Any grid completes a nearly blank one, so that shows nothing.
        has_givens = held.size**2 - held.givens.count(0) >= held.size
        expected = self._has_solutions is not False and label is None and has_givens
        slips = SOLUTION_SLIPS if labelled else 0
        if not (labelled or expected) or not completes(held, grid, slips):
            return None
        return with_remarks(with_claim(held, solution=grid.givens), [_SOLUTION_NOTE])


def _with_count(puzzle: Puzzle, remark: str) -> Puzzle:
    """As qqwing words it."""
    if remark.startswith("The solution to the puzzle is unique"):
        return with_claim(puzzle, count=1)
    told = re.match(r"There are (?:(\d{1,9})|no) solutions", remark)
    return with_claim(puzzle, count=int(told[1] or 0)) if told else puzzle


class Comments:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._unread: list[str] = []
        self._names: list[str] = []
        # The last line that said anything, until a record follows it.
        self._unheeded: int | None = None
        self.say_anything = False

    def add(self, number: int, line: str) -> None:
        text = plain(line).strip()
        if not text.strip('-:|=,;\t "') or text.startswith("```"):
            return
        remark = remark_on(self._document, number, text, text.startswith(("#", "%", "//")))
        names = names_in_title(text.strip(',;\t"'))
        if names or remark.doubt:
            self._unread = [*self._unread, *filter(None, [remark.doubt])][:_MOST_REMARKS]
            self._names = list(dict.fromkeys([*self._names, *names]))[:_MOST_REMARKS]
            self._unheeded, self.say_anything = number, True

    def added_to(self, entry: Entry) -> Entry:
        self._unheeded = None
        return with_remarks(entry, unread=self._unread, names=self._names)

    def left_over(self) -> Iterator[Entry]:
        if self._unheeded is not None:
            cause = "this comment may add rules, but the records above it are already answered"
            yield self._document.fault(self._unheeded, cause)
