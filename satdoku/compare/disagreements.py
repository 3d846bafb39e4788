"""Verdicts of a comparison that cannot all be right."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from satdoku.compare.runs import Row
from satdoku.model.result import Status


def disagreements(rows: Sequence[Row]) -> Iterator[str]:
    """A shuffle keeps a puzzle's verdict, so all of its repeats must agree too."""
    by_puzzle: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_puzzle[row.number].append(row)
    for own in by_puzzle.values():
        witnesses = {row.status: row for row in own if row.decided or row.status == Status.SOLVED}
        if Status.NONE not in witnesses:
            witnesses.pop(Status.SOLVED, None)
        if len(witnesses) > 1:
            claims = "; ".join(f"{_names(row)} says {row.status}" for row in witnesses.values())
            yield f"{own[0].puzzle}: the verdicts differ: {claims}"
            continue
        unique = {row.repeat: row for row in own if row.status == Status.UNIQUE}
        for row in own:
            other = unique.get(row.repeat)
            if other is not None and row.solution_crc32 not in (None, other.solution_crc32):
                claims = f"{_names(other)} says unique; {_names(row)} has another solution"
                yield f"{row.puzzle}: the verdicts differ: {claims}"
                break


def _names(row: Row) -> str:
    return f"encoding {row.encoding}, backend {row.backend}"
