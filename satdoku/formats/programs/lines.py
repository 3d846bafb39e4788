"""Finding another program's link or code in a line, and the lines of its saved games."""

import re
from importlib import import_module

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, placed
from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.unread_data import with_caption
from satdoku.model.puzzle import Puzzle

_SCHEME = r"(?:https?://)?(?:www\.)?"
_REST = r"""[^\s"'<>()\[\]|]*"""
_SOLO_SHAPE = r"\d\d?(?:x\d\d?|j)[a-z0-9]{0,12}"
# Each has a module with `decode(text, builder)`.
_SIGNS = {
    "hodoku": (
        r"(?<!\S):\d{4}[-\w]{0,9}:\w{0,9}:[^#]*"
        r"|(?:\+?[0-9.]){81}:(?: ?[1-9]{3}(?: +[1-9]{3})+[^#]*|:[^#]*)"
        r"|(?=[0-9.]{0,80}\+[1-9])(?:\+[1-9]|[0-9.]){81}(?::[^#]*|(?!\S))"
    ),
    "puzzlink": (
        rf"{_SCHEME}(?:puzz\.link|pzv\.jp)/p(?:\.html)?\?[\w./:%=&+-]*"
        r"|(?:https?://\S{1,80}\?)?sudoku(?:_edit|_play)?/(?:v:\w*/)?\d\d?/\d\d?/[\w./+-]*"
        r"|pzprv3[\d.]*/.*"
    ),
    "solo": (
        rf"{_SCHEME}(?:[\w.~%-]{{1,60}}/){{0,9}}solo\.html#[\w,:%#]*"
        rf"|{_SOLO_SHAPE}(?:#|%23)\d{{6,}}"
        # Two letters in a row spell a word, unless the first is z. Without any, it is a plain line.
        rf"|{_SOLO_SHAPE}(?::|%3[aA])(?=[\w,%]*[a-wyz]|\d\d?(?:_\d\d?){{15}})"
        r"(?:z*+[a-y]?\d++_?)*+z*+[a-y]?(?:(?:,|%2[cC])[\w,%]*)?(?<=[\w,:%]{4})(?![\w.:])"
    ),
    "sudokuwiki": (
        rf"{_SCHEME}sudokuwiki\.org/[\w./]{{0,60}}\?(?:\w+=\w*&(?:amp;)?){{0,9}}bd={_REST}"
        rf"|(?<![?&;])(?:[\w.]{{0,30}}\?)?(?:shape=\d+&(?:amp;)?)?bd=[\w.]{{81}}{_REST}"
        rf"|[SXJLM]9B[0-9a-z]{{100}}{_REST}|[\w.]{{81,162}}&(?:shape|jigmap)={_REST}"
        r"|[1-9]{81},(?=\d*00)\d{162}(?!\w)|[0-9a-v]{162},[0-9a-v]{162}(?!\w)"
        # In the old packed form, an odd number is a given, which has one candidate.
        r"|(?=\d{0,161}[a-v])(?:[0-9a-v][02468acegikmoqsu]|0[359h]|[1248g]1){81}(?![\w,])"
    ),
    "coach": (
        rf"(?:{_SCHEME}sudoku\.coach/\S{{0,60}}?)?SCv\d\d?_\w*"
        rf"|{_SCHEME}sudoku\.coach/\w\w/s/\w+"
    ),
}
_SIGN = re.compile(
    r"(?<![\w.+/-])(?:" + "|".join(f"(?P<{name}>{sign})" for name, sign in _SIGNS.items()) + ")"
)
_SAVED_GAMES = {"puzzlink": r"pzprv3(?:\.\d)?", "solo": r"SAVEFILE *:\d+:.*"}


def has_sign(text: str) -> bool:
    return _SIGN.search(text) is not None


def decode(program: str, text: str, builder: Builder, source: str) -> Puzzle:
    folder = "sites" if program == "coach" else "programs"
    puzzle = import_module(f"satdoku.formats.{folder}.{program}").decode(text, builder)
    return placed(puzzle, builder.options, source)


def read_line(text: str, builder: Builder, source: str, program: str | None) -> Puzzle | None:
    """None if the line has no program's sign. `program` reads it even without its sign."""
    found = _SIGN.search(text)
    if program in _SIGNS and (found is None or found.lastgroup != program):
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


class SavedGame:
    """The lines of one saved game, which may stand among other puzzles."""

    def __init__(self, program: str, number: int, first: str) -> None:
        self.program = program
        self.number = number
        self.lines = [first]

    @classmethod
    def starting(cls, number: int, text: str) -> "SavedGame | None":
        programs = (name for name, sign in _SAVED_GAMES.items() if re.fullmatch(sign, text))
        return next((cls(program, number, text) for program in programs), None)

    def takes(self, line: str) -> bool:
        module = import_module(f"{__package__}.{self.program}")
        if self.starting(0, line.strip()) or not module.goes_on(self.lines, line):
            return False
        self.lines.append(line)
        return True

    def entry(self, document: Document) -> Entry:
        text = "\n".join(self.lines) + "\n"
        return document.attempt(self.number, decode, self.program, text, document.builder)
