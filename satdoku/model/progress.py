"""What a solver has written into a puzzle, and how right it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from satdoku.errors import Exit, InputError
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status
from satdoku.wording import listing


class Progress(NamedTuple):
    """By cell, as in `Puzzle`. A cell without pencil marks has the full mask."""

    digits: bytes
    marks: tuple[int, ...]
    # The puzzle's givens and candidates include it, as in a position of HoDoKu's.
    in_puzzle: bool = False
    # Why a saved game's play cannot be used. Its puzzle still can.
    damage: str | None = None

    def entries(self, geometry: Geometry) -> dict[str, int | tuple[int, ...]]:
        """As `progress=` takes it."""
        return {
            geometry.name(cell): geometry.value_for(digit, cell)
            if digit
            else geometry.values_of(mask, cell)
            for cell, (digit, mask) in enumerate(zip(self.digits, self.marks, strict=True))
            if digit or mask != geometry.full_mask
        }

    def position(self, clues: Puzzle) -> Puzzle:
        """The clues and the progress as one puzzle."""
        anything, cells = clues.geometry.full_mask, clues.geometry.cells
        givens = bytes(clues.givens[cell] or self.digits[cell] for cell in cells)
        own = bytes(0 if clues.givens[cell] else self.digits[cell] for cell in cells)
        marks = tuple(anything if givens[cell] else self.marks[cell] for cell in cells)
        masks = tuple(map(int.__and__, marks, clues.candidates or marks))
        return replace(
            clues,
            givens=givens,
            candidates=masks if set(masks) != {anything} else None,
            reading=clues.reading._replace(progress=Progress(own, marks, in_puzzle=True)),
        )

    def mistakes(self, solution: bytes) -> tuple[list[int], list[int]]:
        """The cells with another digit than this solution's, and those whose marks lack its."""
        cells = list(enumerate(zip(self.digits, self.marks, solution, strict=True)))
        return (
            [cell for cell, (digit, _, true) in cells if digit not in (0, true)],
            [cell for cell, (digit, marks, true) in cells if not (digit or marks >> true - 1 & 1)],
        )


def writable_cells(puzzle: Puzzle) -> set[int]:
    """A solver has nowhere to write a layer's values, or the labels of regions."""
    geometry = puzzle.geometry
    labels = {name for rule in puzzle.rules for name in rule.extra_cells(geometry)}
    return set(geometry.digit_cells).difference(geometry.parse_all(labels))


def with_progress(
    puzzle: Puzzle,
    digits: Mapping[int, int],
    marks: Mapping[int, int] | None = None,
    in_puzzle: bool = False,
    damage: str | None = None,
) -> Puzzle:
    """For the reader of a saved game: the puzzle with the digits and masks of its play."""
    geometry, marks = puzzle.geometry, marks or {}
    anything = geometry.full_mask
    strangers = [cell for cell, digit in digits.items() if digit not in geometry.digits]
    if strangers := strangers + [cell for cell, mask in marks.items() if mask & ~anything]:
        damage = f"{geometry.name(min(strangers))} holds something outside {geometry.span}"
        digits = marks = {}
    has_clues = not puzzle.is_classic or any(
        given and cell not in digits for cell, given in enumerate(puzzle.givens)
    )
    # With no clue beneath it, a position is itself the puzzle.
    if not (digits or marks or damage) or not has_clues:
        return puzzle
    progress = Progress(
        bytes(digits.get(cell, 0) for cell in geometry.cells),
        tuple(marks.get(cell, anything) for cell in geometry.cells),
        in_puzzle,
        damage,
    )
    return replace(puzzle, reading=puzzle.reading._replace(progress=progress))


def clues_of(puzzle: Puzzle) -> Puzzle:
    """The puzzle as it was before anyone played it."""
    if (progress := puzzle.reading.progress) is None:
        return puzzle
    clues = replace(puzzle, reading=puzzle.reading._replace(progress=None))
    if not progress.in_puzzle:
        return clues
    anything = puzzle.geometry.full_mask
    pairs = zip(puzzle.givens, progress.digits, strict=True)
    givens = bytes(0 if given == own else given for given, own in pairs)
    masks = tuple(
        anything
        if mask in (progress.marks[cell], 1 << (givens[cell] or progress.digits[cell]) >> 1)
        else mask
        for cell, mask in enumerate(puzzle.candidates or ())
    )
    return replace(clues, givens=givens, candidates=masks if set(masks) - {anything} else None)


def apart(puzzle: Puzzle) -> tuple[Puzzle, Progress | None]:
    """The clues of a saved game, and its play if it has any."""
    clues, progress = clues_of(puzzle), puzzle.reading.progress
    if progress is None:
        return clues, None
    if progress.damage:
        advice = "--progress none leaves it out"
        raise InputError(f"the saved game's play cannot be read: {progress.damage}; {advice}")
    position = progress.position(clues)
    # Setters leave their answer in the grid, and mean the puzzle.
    is_answer = puzzle.claim is not None and puzzle.claim.solution == position.givens
    if is_answer and all(rule.holds(position.givens, puzzle.geometry) for rule in puzzle.rules):
        return clues, None
    return clues, position.reading.progress


class Standing(StrEnum):
    SOLVED = "solved"
    RIGHT = "right"
    WRONG = "wrong"
    # The clues are at fault, or may be; or there was no time to solve them.
    UNJUDGED = "unjudged"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True, slots=True)
class Review:
    """The verdict on a solver's progress. It never tells a true digit."""

    verdict: Standing
    # Each tells more than the one before, and the last tells all.
    sentences: tuple[str, ...]
    # The cells with a wrong digit, and those whose pencil marks have lost the true one.
    wrong: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    # With several solutions: entries that none has together, none of them needless.
    conflict: tuple[str, ...] = ()

    @classmethod
    def of_mistakes(cls, wrong: tuple[str, ...], lost: tuple[str, ...]) -> "Review":
        counts = []
        if wrong:
            many = f"{len(wrong)} of your digits are" if wrong[1:] else "One of your digits is"
            counts.append((f"{many} wrong", wrong))
        if lost:
            where = f"{len(lost)} cells" if lost[1:] else "one cell"
            counts.append((f"Your pencil marks have lost the true digit in {where}", lost))
        how_many = " ".join(f"{count}." for count, _ in counts)
        which = " ".join(f"{count}: {listing(cells)}." for count, cells in counts)
        return cls(Standing.WRONG, ("Not all is right.", how_many, which), wrong, lost)

    def __str__(self) -> str:
        return self.sentences[-1]

    def record(self) -> dict[str, Any]:
        lists = {
            key: list(getattr(self, key)) for key in ("wrong", "lost", "conflict", "sentences")
        }
        return {"verdict": self.verdict.value} | lists


@dataclass(frozen=True, slots=True)
class ReviewedResult(Result):
    """Its puzzle and its status are those of the clues alone."""

    # None unless there was progress.
    progress: Review | None = field(default=None, kw_only=True)
    # The clues, with the solver's digits and pencil marks.
    position: Puzzle | None = field(default=None, kw_only=True, repr=False)

    @property
    def exit_status(self) -> Exit:
        is_wrong = self.progress is not None and self.progress.verdict is Standing.WRONG
        is_negative = is_wrong or self.status is Status.NONE
        return max(self.trouble, Exit.NEGATIVE if is_negative else Exit.DONE)
