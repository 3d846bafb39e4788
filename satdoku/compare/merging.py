"""Putting the saved rows of several runs into one comparison."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from satdoku.compare.measures import Measure
from satdoku.compare.runs import Row, pair_name
from satdoku.compare.standings import by_pair
from satdoku.errors import InputError

# A file's name, and its rows.
Saved = tuple[str, list[Row]]


def merged(files: Sequence[Saved], measure: Measure) -> tuple[list[Row], list[str]]:
    """The rows with one numbering of puzzles and repeats, and what a reader should be told."""
    _require_alike(files, measure)
    everything = [row for _, rows in files for row in rows]
    # Version 1 knows a puzzle only by its place in an experiment.
    digests = {(row.experiment, row.number): row.puzzle_digest for row in everything}
    digests |= {(r.experiment, r.number): r.puzzle_digest for r in everything if r.puzzle_digest}
    numbers: dict[Hashable, int] = {}
    repeats: dict[int, dict[Hashable, int]] = defaultdict(dict)
    met: Counter[Hashable] = Counter()
    copies: dict[Hashable, list[int]] = defaultdict(list)
    result: dict[Row, Row] = {}
    for _, rows in files:
        for row in sorted(rows, key=lambda row: row.trial):
            if row in result:
                continue
            digest = digests[row.experiment, row.number] or (row.experiment, row.number)
            # An input may hold the same puzzle twice.
            if row.number not in (places := copies[row.experiment, digest]):
                places.append(row.number)
            number = numbers.setdefault((digest, places.index(row.number)), len(numbers) + 1)
            shuffle = (row.seed, row.number, row.repeat) if row.repeat else None
            met[number, shuffle, row.pair] += 1
            trial = shuffle, met[number, shuffle, row.pair]
            repeat = repeats[number].setdefault(trial, len(repeats[number]))
            result[row] = replace(row, number=number, repeat=repeat)
    paired = {row for each in by_pair(result.values()) for row in each.rows}
    for name, rows in files:
        if paired.isdisjoint(result[row] for row in rows):
            raise InputError(
                f"{name}: the runs do not fit together: none of its rows is for a puzzle and a "
                "repeat that all the other pairs have met"
            )
    notes = []
    if twice := len(everything) - len(result):
        notes.append(f"Rows that were given twice count once: {twice:,}.")
    if len({row.machine for row in everything} - {""}) > 1:
        notes.append("The runs were made on different machines, so their times do not compare.")
    return list(result.values()), notes


def _require_alike(files: Sequence[Saved], measure: Measure) -> None:
    columns = ["timeout", "presolve", "reuse", *["machine"] * measure.is_time]
    first: dict[str, tuple[str, object]] = {}
    for name, rows in files:
        for row in rows:
            stated = {column: getattr(row, column) for column in columns}
            if row.format_version == 1:
                stated["presolve"] = int(row.presolve_seconds is not None) if row.decided else None
            stated[f"the code of {pair_name(*row.pair)}"] = row.code_digest
            for what, value in stated.items():
                if value in (None, ""):
                    continue
                where, earlier = first.setdefault(what, (name, value))
                if value != earlier:
                    raise InputError(
                        f"{name}: the runs do not fit together: {what} is {value}, "
                        f"but {earlier} in {where}"
                    )
