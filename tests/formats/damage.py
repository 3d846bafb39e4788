"""Ways in which files get damaged, and what a reader may make of the result."""

import re

from satdoku.model.puzzle import Puzzle

# No digit or minus sign: in the right place, either makes a different file that is sound.
STRAYS = "Z.?x#,;:|!'\" \t()[]{}=%&\\/é\0"


def _cell(text, at):
    """A cell and the separator after it: erasing just a field's digit leaves a sound file."""
    spaced = r"""(?<![^\s,;|\[])"?(?:-?\d{1,2}|\d\.\d*e\+\d+|[A-Z._?*x-])"?"""
    spaced += r"(?: ?[,;|&]|[ \t](?!\\))"
    cells = list(re.finditer(spaced + r"|\{[\d ]\}", text))
    cells = cells if len(cells) > 3 else list(re.finditer(r"[\w.*·．-]", text))
    return cells[at % len(cells)].span()


def _row(text, at):
    rows = list(re.finditer(r".*\n|.+", text))
    return rows[at % len(rows)].span()


def _drop(span):
    return lambda text, at: text[: span(text, at)[0]] + text[span(text, at)[1] :]


def _double(span):
    return lambda text, at: text[: span(text, at)[1]] + text[span(text, at)[0] :]


def _stray(text, at):
    at, symbol = divmod(at, len(STRAYS))
    return text[: at % len(text)] + STRAYS[symbol] + text[at % len(text) :]


DAMAGE = {
    "cell dropped": _drop(_cell),
    "cell doubled": _double(_cell),
    "row dropped": _drop(_row),
    "row doubled": _double(_row),
    "stray symbol": _stray,
    "cut off": lambda text, at: text[: at % len(text)],
}


def silent_changes(before, after):
    """The puzzles that are new, and come with nothing unread and no new note."""
    notes = {note for puzzle in before for note in puzzle.reading.notes}
    return [
        entry
        for entry in after
        if isinstance(entry, Puzzle)
        and entry not in before
        and not entry.reading.unread
        and set(entry.reading.notes) <= notes
    ]
