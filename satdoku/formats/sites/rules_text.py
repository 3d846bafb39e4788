"""The prose of a TOML file or a SudokuMaker puzzle, which may have come along from our link."""

from satdoku.errors import InputError
from satdoku.formats.common.prose import sentences, with_prose
from satdoku.formats.sites.fpuzzles.table import in_words
from satdoku.model.puzzle import Puzzle


def with_rules_text(puzzle: Puzzle) -> Puzzle:
    """The sentences in which we would state the puzzle's rules are understood."""
    prose = puzzle.reading.rules_text or ""
    if with_prose(puzzle, prose) is puzzle:
        return puzzle
    from satdoku.formats.sites.fpuzzles.writer import document_of
    from satdoku.formats.sites.writing import Unwritable

    try:
        ours = in_words(document_of(puzzle))
    except (Unwritable, InputError):
        ours = ""
    return with_prose(puzzle, prose, sentences(ours))
