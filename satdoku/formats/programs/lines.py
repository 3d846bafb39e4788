"""Finding another program's link or code in a line, and the lines of its saved games."""

import re
from dataclasses import dataclass

from satdoku.errors import InputError
from satdoku.formats.catalog import Takes, formats_taking, load
from satdoku.formats.common.cells import Builder, placed
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.unread.words import with_caption
from satdoku.model.puzzle import Puzzle

_CODES = {format.name: format for format in formats_taking(Takes.CODE)}
_SIGN = re.compile(
    r"(?<![\w.+/-])(?:" + "|".join(f"(?P<{name}>{row.code})" for name, row in _CODES.items()) + ")"
)


def has_sign(text: str) -> bool:
    return _SIGN.search(text) is not None


def decode(program: str, text: str, builder: Builder, source: str) -> Puzzle:
    return placed(load(_CODES[program].reader)(text, builder), builder.options, source)


def read_line(text: str, builder: Builder, source: str, program: str | None) -> Puzzle | None:
    """None if the line has no program's sign. `program` reads it even without its sign."""
    found = _SIGN.search(text)
    if program in _CODES and (found is None or found.lastgroup != program):
        return decode(program, text, builder, source)
    if found is None:
        return None
    before, after = text[: found.start()], text[found.end() :]
    if second := _SIGN.search(after):
        raise InputError(f"a second puzzle on the line, {shown(second[0])}; put each on its own")
    if re.match(r"""[^\s"'>)\],;|#]""", after):
        raise InputError(f"{after[0]!r} does not belong in {shown(found[0])}")
    puzzle = decode(str(found.lastgroup), found[0].rstrip(",; "), builder, source)
    return with_caption(puzzle, before, after)


@dataclass
class SavedGame:
    """The lines of one saved game, which may stand among other puzzles.

    The module of a format with saved games has `goes_on(lines, line)`.
    """

    program: str
    number: int
    lines: list[str]

    @classmethod
    def starting(cls, number: int, text: str) -> "SavedGame | None":
        programs = (x.name for x in _CODES.values() if x.sign and re.fullmatch(x.sign, text))
        return next((cls(program, number, [text]) for program in programs), None)

    def takes(self, line: str) -> bool:
        module = _CODES[self.program].reader.partition(":")[0]
        if self.starting(0, line.strip()) or not load(f"{module}:goes_on")(self.lines, line):
            return False
        self.lines.append(line)
        return True

    def entry(self, document: Document) -> Entry:
        text = "\n".join(self.lines) + "\n"
        return document.attempt(self.number, decode, self.program, text, document.builder)
