"""The encoding and backend for a variant puzzle, when the user names neither."""

from satdoku.model.puzzle import Puzzle
from satdoku.plugins.registry import find_encoder

_MOST_CLAUSES = 2_000_000


def variant_pair(puzzle: Puzzle) -> tuple[str, str]:
    # In CNF a sum costs a variable for each partial total, which large weights make endless.
    weighted = any(getattr(rule, "weights", None) for rule in puzzle.rules)
    if weighted and find_encoder("optimized").load().estimate(puzzle).clauses > _MOST_CLAUSES:
        return "alldiff", "cpsat"
    return "optimized", "cadical153"
