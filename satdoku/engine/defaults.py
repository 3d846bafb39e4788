"""The encoding and backend for a variant puzzle, when the user names neither."""

from satdoku.model.puzzle import Puzzle


def variant_pair(puzzle: Puzzle) -> tuple[str, str]:
    return "optimized", "cadical153"
