"""Many classic 9x9 puzzles as an array, with no object for each.

NumPy is needed only for types: whoever makes one of these has imported it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from satdoku.model.puzzle import Claim, InputRow, Puzzle
from satdoku.model.trusted import trusted_constructor

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BLANK_9X9 = Puzzle.blank()
_valid_puzzle = trusted_constructor(Puzzle)


class InputColumns(NamedTuple):
    """Consecutive InputRows, with a list for each field."""

    fields: Mapping[str, list[Any]]
    puzzle: str | None
    types: Mapping[str, object] | None = None
    # The same fields as Arrow arrays, where the file has them so.
    stored: Mapping[str, Any] = {}

    def row(self, at: int) -> InputRow:
        return InputRow({k: each[at] for k, each in self.fields.items()}, self.puzzle, self.types)

    def part(self, start: int, stop: int) -> "InputColumns":
        fields = {name: each[start:stop] for name, each in self.fields.items()}
        stored = {name: each[start:stop] for name, each in self.stored.items()}
        return self._replace(fields=fields, stored=stored)


@dataclass(frozen=True)
class PuzzleArray:
    """Consecutive puzzles that were read without a note or a warning."""

    # A row of 81 values from 0 to 9 for each.
    givens: "NDArray[np.uint8]"
    # A puzzle's source is `name:line`, or None without a name.
    name: str | None = None
    first_line: int = 1
    # Padded with zero bytes, and only of characters that no output format has to escape.
    ids: "NDArray[np.uint8] | None" = None
    # The file's own solutions.
    claims: "NDArray[np.uint8] | None" = None
    has_integer_ids: bool = False
    # Why their answers cannot be graded.
    obstacle: str | None = None
    kept: InputColumns | None = None

    def __len__(self) -> int:
        return len(self.givens)

    def puzzle(self, at: int) -> Puzzle:
        source = None if self.name is None else f"{self.name}:{self.first_line + at}"
        text = None if self.ids is None else self.ids[at].tobytes().rstrip(b"\0").decode()
        id = int(text) if text and self.has_integer_ids else text
        solution = None if self.claims is None else self.claims[at].tobytes()
        claim = Claim(solution, None, self.obstacle) if solution or self.obstacle else None
        givens, rules, reading = self.givens[at].tobytes(), BLANK_9X9.rules, BLANK_9X9.reading
        if self.kept is not None:
            reading = reading._replace(row=self.kept.row(at))
        return _valid_puzzle(BLANK_9X9.geometry, givens, rules, None, source, id, reading, claim)

    def part(self, start: int, stop: int) -> "PuzzleArray":
        ids = None if self.ids is None else self.ids[start:stop]
        claims = None if self.claims is None else self.claims[start:stop]
        givens, first_line = self.givens[start:stop], self.first_line + start
        kept = self.kept and self.kept.part(start, stop)
        return replace(
            self, givens=givens, first_line=first_line, ids=ids, claims=claims, kept=kept
        )


def puzzle_count(entry: object) -> int:
    """How many records an entry of an input will get."""
    return len(entry) if isinstance(entry, PuzzleArray) else 1
