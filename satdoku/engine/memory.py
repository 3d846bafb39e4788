"""Refusing a formula that would not fit in memory, before it is built."""

from satdoku.contracts import Encoder, Kind, find_encoder
from satdoku.engine.defaults import SMALL_ENCODINGS
from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle
from satdoku.system.machine import usable_memory

# Python's lists and a solver's copy of them, together.
_BYTES_PER_VARIABLE = 300
_BYTES_PER_CLAUSE = 120
_BYTES_PER_LITERAL = 20


def memory_allowance() -> int:
    return usable_memory() // 2


def _bytes_needed(encoder: Encoder, puzzle: Puzzle) -> int:
    size = encoder.estimate(puzzle)
    return (
        size.variables * _BYTES_PER_VARIABLE
        + size.clauses * _BYTES_PER_CLAUSE
        + size.literals * _BYTES_PER_LITERAL
    )


def require_fit(encoder: Encoder, puzzle: Puzzle) -> None:
    needed, allowance = _bytes_needed(encoder, puzzle), memory_allowance()
    if needed <= allowance:
        return
    others = [find_encoder(name).load() for name in SMALL_ENCODINGS]
    fitting = [other for other in others if _bytes_needed(other, puzzle) <= allowance]
    names = [other.name for other in fitting if other.kind is not Kind.CP] or [
        other.name for other in fitting
    ]
    raise UsageError(
        f"the {encoder.name} formula of this {puzzle.geometry} grid is too large: about "
        f"{encoder.estimate(puzzle).clauses:,} clauses and {needed / 2**30:.1f} GiB, where "
        f"{allowance / 2**30:.1f} GiB may be used; "
        + (f"it would fit with -e {' or -e '.join(names)}" if names else "no encoding fits")
    )
