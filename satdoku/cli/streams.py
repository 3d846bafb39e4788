"""Where results and messages go."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from satdoku.cli.standard_streams import utf8_output
from satdoku.errors import UsageError
from satdoku.escaping import printable
from satdoku.files import replacing
from satdoku.model.arrays import ResultArray
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result


def open_output(path: Path | None, for_people: bool = False) -> AbstractContextManager[TextIO]:
    if path is not None and str(path) != "-":
        return replacing(path)
    if not for_people:
        utf8_output()
    return nullcontext(sys.stdout)


def refuse_to_overwrite(inputs: Iterable[str], output: Path | None) -> None:
    if output is None or str(output) == "-":
        return
    for source in inputs:
        if os.path.isfile(source) and output.exists() and output.samefile(source):
            raise UsageError(f"{output} is also an input; write to another file")
        if os.path.isdir(source) and output.resolve().is_relative_to(Path(source).resolve()):
            raise UsageError(f"{output} lies in the input folder {source}; write elsewhere")


def tell(message: str) -> None:
    """Print one line on standard error."""
    print(printable(message), file=sys.stderr)


class Messages:
    """Tells every error and warning, and each note once."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def notes(self, puzzle: Puzzle) -> None:
        for note in puzzle.reading.notes:
            if note not in self._told:
                self._told.add(note)
                tell(f"note: {puzzle.source}: {note}")

    def reading(self, puzzle: Puzzle) -> None:
        """For commands that have no result to carry the reader's warnings."""
        self.notes(puzzle)
        for warning in puzzle.reading.warnings:
            tell(f"warning: {puzzle.source}: {warning}")

    def report(self, results: Sequence[Result]) -> None:
        if isinstance(results, ResultArray):
            from satdoku.display.arrays import text_of

            if any(_told_of([group.like]) for group in results.groups):
                sys.stderr.write(text_of(results, _told_of))
            return
        for result in results:
            if result.puzzle is not None and result.puzzle.reading.notes:
                self.notes(result.puzzle)
            if result.error is not None or result.warnings:
                sys.stderr.write(_told_of([result]))


def _told_of(results: Sequence[Result]) -> str:
    lines = []
    for result in results:
        lines += [] if result.error is None else [f"error: {result.error}"]
        lines += [f"warning: {result.source}: {warning}" for warning in result.warnings]
    return "".join(f"{printable(line)}\n" for line in lines)
