"""The prose of a TOML file or a SudokuMaker puzzle, which may have come along from our link."""

from satdoku.errors import InputError
from satdoku.formats.drawn.reader import Sheet, with_sheet
from satdoku.model.puzzle import Puzzle


def with_rules_text(puzzle: Puzzle, sheet: Sheet = Sheet()) -> Puzzle:  # noqa: B008
    """The sentences in which we would state the puzzle's rules are understood too."""
    sheet = sheet._replace(text=puzzle.reading.rules_text or "")
    read = with_sheet(puzzle, sheet)
    if read.reading.unread == puzzle.reading.unread or not sheet.text:
        return read
    from satdoku.formats.sites.fpuzzles.table import stated_keys
    from satdoku.formats.sites.fpuzzles.writer import document_of
    from satdoku.formats.sites.writing import Unwritable

    try:
        ours = stated_keys(document_of(puzzle))
    except (Unwritable, InputError):
        return read
    return with_sheet(puzzle, sheet._replace(known=dict.fromkeys(ours, ())))
