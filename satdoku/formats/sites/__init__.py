"""The forms in which variant puzzles are exchanged. Readers and rules load on first use."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from satdoku.formats.sites import detect
from satdoku.model.puzzle import Puzzle


class Form(NamedTuple):
    """`claims` is cheap, and true also of text that `read` will refuse with a reason."""

    name: str
    claims: Callable[[str], bool]
    reader: str
    one_line: bool

    def read(self, text: str) -> Puzzle:
        module, _, function = self.reader.partition(":")
        puzzle: Puzzle = getattr(import_module(f"satdoku.formats.{module}"), function)(text)
        return puzzle


FORMS = (
    Form("toml", detect.toml, "toml.reader:read", False),
    Form("sudokumaker", detect.sudokumaker, "sites.links:read_sudokumaker", True),
    Form("fpuzzles-json", detect.fpuzzles_json, "sites.fpuzzles.reader:read_json", True),
    Form("fpuzzles", detect.payload, "sites.links:read_payload", True),
    Form("link", detect.link, "sites.links:read_link", True),
    # Not one a line: the lines of one such text are parts of one puzzle.
    Form("iss", detect.iss, "sites.iss:read", False),
    Form("killer", detect.killer, "sites.iss:read", True),
    Form("jigsaw", detect.jigsaw, "sites.iss:read", True),
)
