"""Our own format, which holds every rule."""

from satdoku.model.puzzle import Puzzle


def write_toml(puzzle: Puzzle, with_comments: bool = False) -> str:
    """A text that reads back as an equal puzzle."""
    from satdoku.formats.toml.writer import write

    return write(puzzle, with_comments)
