"""Where a command's puzzles come from."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from time import monotonic

from satdoku.api.read import entries_of
from satdoku.formats import ReadOptions
from satdoku.formats.common.limits import MAX_TEXT
from satdoku.formats.file_names import names_a_file
from satdoku.formats.pipes import Lookahead
from satdoku.formats.sources import only_puzzle
from satdoku.model.arrays import PuzzleArray, puzzle_count
from satdoku.model.puzzle import Puzzle, Unreadable

# None says that the input has paused, so that what came before should be answered now.
Arrivals = Iterator[Puzzle | Unreadable | None]

_SILENCE_SECONDS = 0.02
# The longest that a puzzle waits for others, while they keep trickling in.
_LONGEST_WAIT_SECONDS = 0.5
_A_ROUND = 1024
_ROWS_AN_ENTRY = 16


def read_inputs(inputs: Sequence[str], reading: ReadOptions) -> Iterator[Puzzle | Unreadable]:
    return chain.from_iterable(entries_of(source, reading) for source in inputs)


def read_one(source: str, reading: ReadOptions) -> Puzzle:
    return only_puzzle(entries_of(source, reading))


def progress_of(argument: str | None) -> str | Path | None:
    """What `--progress` names: a file, or else a text. It is read against each puzzle."""
    if argument == "-":
        return sys.stdin.buffer.read(MAX_TEXT).decode("utf-8-sig", errors="replace")
    if argument is None or argument == "none":
        return argument
    return Path(argument) if os.path.lexists(argument) or names_a_file(argument) else argument


def arrivals(inputs: Sequence[str], reading: ReadOptions) -> Arrivals:
    entries = read_inputs(inputs, reading)
    return _with_pauses(entries) if any(map(_can_pause, inputs)) else entries


def peek_arrivals(inputs: Sequence[str], reading: ReadOptions) -> tuple[Arrivals, bool]:
    """Also whether there is just one puzzle. An input that stays open is taken to have more."""
    rest = arrivals(inputs, reading)
    head, due = [], monotonic()
    for entry in rest:
        if entry is not None:
            head.append(entry)
            due = monotonic() + _LONGEST_WAIT_SECONDS
        if len(head) > 1 or (head and monotonic() > due):
            return chain(head, rest), False
    return iter(head), len(head) == 1


def skipping(entries: Arrivals, count: int) -> Iterator[Puzzle | Unreadable | PuzzleArray | None]:
    """Without the entries that the first `count` records stand for."""
    entry: Puzzle | Unreadable | PuzzleArray | None
    for entry in entries if count else ():
        count -= puzzle_count(entry)
        if isinstance(entry, PuzzleArray) and count < 0:
            yield entry.part(len(entry) + count, len(entry))
        if count <= 0:
            break
    yield from entries


def _can_pause(source: str) -> bool:
    try:
        mode = os.stat(0 if source == "-" else source).st_mode
    except (OSError, ValueError):
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _with_pauses(entries: Iterator[Puzzle | Unreadable]) -> Arrivals:
    """A thread reads while this one waits for it, so the two seldom compete for the GIL."""
    ahead = Lookahead(entries, lambda entry: (1 + puzzle_count(entry) // _ROWS_AN_ENTRY) / _A_ROUND)
    seen, due = 0, monotonic() + _LONGEST_WAIT_SECONDS
    while not ahead.is_over:
        is_done = ahead.fetch(_SILENCE_SECONDS)
        if is_done or len(ahead.held) == seen or monotonic() > due:
            yield from [ahead.held.popleft() for _ in range(len(ahead.held))]
            if not is_done:
                yield None
            due = monotonic() + _LONGEST_WAIT_SECONDS
        seen = len(ahead.held)
    yield from ahead
