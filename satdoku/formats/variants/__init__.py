"""The forms in which variant puzzles are exchanged. Readers and rules load on first use."""

from collections.abc import Callable
from importlib import import_module

from satdoku.formats.variants import detect
from satdoku.model.puzzle import Puzzle


class Form:
    """`claims` is cheap, and true also of text that `read` will refuse with a reason."""

    def __init__(
        self, name: str, summary: str, claims: Callable[[str], bool], reader: str, one_line: bool
    ) -> None:
        self.name = name
        self.summary = summary
        self.claims = claims
        self.one_line = one_line
        self._reader = reader

    def read(self, text: str) -> Puzzle:
        module, _, function = self._reader.partition(":")
        puzzle: Puzzle = getattr(import_module(f"{__name__}.{module}"), function)(text)
        return puzzle


FORMS = (
    Form("toml", "satdoku's own format, for every rule", detect.toml, "toml:read", False),
    Form("fpuzzles-json", "f-puzzles JSON", detect.fpuzzles_json, "fpuzzles:read_json", True),
    Form("fpuzzles", "A packed f-puzzles payload", detect.payload, "links:read_payload", True),
    Form("link", "An f-puzzles, SudokuPad or ISS link", detect.link, "links:read_link", True),
    # Not one a line: the lines of one such text are parts of one puzzle.
    Form("iss", "Interactive Sudoku Solver constraints", detect.iss, "iss:read", False),
    Form("killer", "A killer in the short or the 3x3::k: form", detect.killer, "iss:read", True),
    Form("jigsaw", "Givens, then a region symbol a cell", detect.jigsaw, "iss:read", True),
)


def write_toml(puzzle: Puzzle) -> str:
    """A text that reads back as an equal puzzle."""
    from satdoku.formats.variants.toml_writer import write

    return write(puzzle)
