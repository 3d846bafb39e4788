"""What the user may say about the input."""

from dataclasses import dataclass, field

from satdoku.errors import UsageError
from satdoku.formats.catalog import format_named
from satdoku.formats.common.alphabets import parse_alphabet
from satdoku.model.geometry import MAX_SIZE, NO_BOXES, BoxLike, means_no_boxes, parse_box


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the readers. `box` and `alphabet` are stored spelled out."""

    format: str | None = None
    box: BoxLike | None = None
    alphabet: str | None = None
    column: str | None = None
    keep_columns: bool = False
    # Whether the caller takes a PuzzleArray in the place of many puzzles. The puzzles are the same.
    arrays: bool = field(default=False, compare=False)
    # The column or key that holds the answers to grade.
    answer_column: str | None = None
    # Whether the puzzles are written again without --keep-columns. The first then come with
    # their rows, which tell what is left out, and an input need have no columns.
    rewriting: bool = False
    # Whether to judge the rules that were read, whatever else the input holds.
    as_read: bool = False
    # Whether the puzzle of a short link may be got from SudokuPad's site.
    fetch: bool = False

    def __post_init__(self) -> None:
        for name in ("format", "alphabet", "column", "answer_column"):
            if not isinstance(getattr(self, name), str | None):
                raise UsageError(f"{name} must be a string; got {getattr(self, name)!r}")
        if not isinstance(self.fetch, bool):
            raise UsageError(f"fetch must be True or False; got {self.fetch!r}")
        if self.format is not None:
            object.__setattr__(self, "format", format_named(self.format).name)
        if self.alphabet is not None:
            object.__setattr__(self, "alphabet", parse_alphabet(self.alphabet))
        for flag, column in ("--column", self.column), ("--answer-column", self.answer_column):
            if column is not None and not column.strip():
                raise UsageError(f"{flag} needs a name or a number")
        if means_no_boxes(self.box):
            object.__setattr__(self, "box", NO_BOXES)
        elif self.box is not None:
            self._settle_box(self.box)

    def _settle_box(self, wanted: BoxLike) -> None:
        if not isinstance(wanted, str | tuple | list):
            raise UsageError(f"a box is ROWSxCOLUMNS, such as 2x3, or none; got {wanted!r}")
        box = parse_box(wanted)
        size = box.rows * box.columns
        if size > MAX_SIZE:
            raise UsageError(f"{box} boxes make a grid larger than {MAX_SIZE}x{MAX_SIZE}")
        if self.alphabet is not None and len(self.alphabet) != size:
            raise UsageError(f"{box} boxes need {size} symbols, not {len(self.alphabet)}")
        object.__setattr__(self, "box", box)

    @property
    def is_latin(self) -> bool:
        return self.box == NO_BOXES

    @property
    def size(self) -> int | None:
        """The grid size that the options imply."""
        if isinstance(self.box, tuple):
            return self.box[0] * self.box[1]
        return len(self.alphabet) if self.alphabet else None


DEFAULTS = ReadOptions()
