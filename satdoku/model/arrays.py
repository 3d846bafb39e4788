"""Many classic 9x9 puzzles as an array, with no object for each.

NumPy is needed only for types: whoever makes one of these has imported it.
"""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from satdoku.model.puzzle import Claim, Puzzle
from satdoku.model.trusted import trusted_constructor

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BLANK_9X9 = Puzzle.blank()
_valid_puzzle = trusted_constructor(Puzzle)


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

    def __len__(self) -> int:
        return len(self.givens)

    def puzzle(self, at: int) -> Puzzle:
        source = None if self.name is None else f"{self.name}:{self.first_line + at}"
        text = None if self.ids is None else self.ids[at].tobytes().rstrip(b"\0").decode()
        id = int(text) if text and self.has_integer_ids else text
        solution = None if self.claims is None else self.claims[at].tobytes()
        claim = Claim(solution, None, self.obstacle) if solution or self.obstacle else None
        givens, rules, reading = self.givens[at].tobytes(), BLANK_9X9.rules, BLANK_9X9.reading
        return _valid_puzzle(BLANK_9X9.geometry, givens, rules, None, source, id, reading, claim)

    def part(self, start: int, stop: int) -> "PuzzleArray":
        ids = None if self.ids is None else self.ids[start:stop]
        claims = None if self.claims is None else self.claims[start:stop]
        givens, first_line = self.givens[start:stop], self.first_line + start
        return replace(self, givens=givens, first_line=first_line, ids=ids, claims=claims)


def puzzle_count(entry: object) -> int:
    """How many records an entry of an input will get."""
    return len(entry) if isinstance(entry, PuzzleArray) else 1
