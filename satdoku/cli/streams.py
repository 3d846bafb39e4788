"""Where results and messages go."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TextIO

from satdoku.cli.standard_streams import utf8_output
from satdoku.display.verdicts import first_unread
from satdoku.engine import Verdicts
from satdoku.errors import UsageError
from satdoku.escaping import printable
from satdoku.files import replacing, with_side_files
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import NOT_READ, Result

_NEXT_STEP = (
    "If what was not read is no rule, add --as-read. "
    "If it is one, `satdoku convert --to toml` gives a file in which to state it."
)


def open_output(path: Path | None, for_people: bool = False) -> AbstractContextManager[TextIO]:
    if path is not None and str(path) != "-":
        return replacing(path)
    if not for_people:
        utf8_output()
    return nullcontext(sys.stdout)


def _is_same_file(source: str | int, path: Path) -> bool:
    try:
        return path.is_file() and os.path.samestat(os.stat(source), path.stat())
    except (OSError, ValueError):
        return False


def refuse_to_overwrite(inputs: Iterable[str], output: Path | None) -> None:
    if output is None or str(output) == "-":
        return
    for source in inputs:
        for path in with_side_files(output):
            if _is_same_file(0 if source == "-" else source, path):
                also = "is also" if path is output else f"needs {path.name} beside it, which is"
                raise UsageError(f"{output} {also} an input; write to another file")
        if os.path.isdir(source) and output.resolve().is_relative_to(Path(source).resolve()):
            raise UsageError(f"{output} lies in the input folder {source}; write elsewhere")


def tell(message: str) -> None:
    """Print one line on standard error."""
    print(printable(message), file=sys.stderr)


class Messages:
    """Tells every error and warning, and each note once."""

    def __init__(self) -> None:
        self._told: set[str] = set()

    def once(self, message: str, gist: str | None = None) -> None:
        if (gist := gist or message) not in self._told:
            self._told.add(gist)
            tell(message)

    def notes(self, puzzle: Puzzle) -> None:
        for note in puzzle.reading.notes:
            self.once(f"note: {puzzle.source}: {note}", note)

    def reading(self, puzzle: Puzzle) -> None:
        """For commands that have no result to carry the reader's warnings."""
        self.notes(puzzle)
        for warning in puzzle.reading.warnings:
            tell(f"warning: {puzzle.source}: {warning}")

    def unread(self, puzzle: Puzzle) -> None:
        """For commands that go on although something was not read."""
        sys.stderr.writelines(_unread_lines(puzzle.source, puzzle.unread))

    def report(self, results: Sequence[Result]) -> None:
        if isinstance(results, Verdicts):
            from satdoku.display.arrays import text_of

            if any(_told_of([group.like]) for group in results.groups):
                sys.stderr.write(text_of(results, _told_of))
            return
        for result in results:
            if result.puzzle is not None and result.puzzle.reading.notes:
                self.notes(result.puzzle)
            if unread := result.unread:
                sys.stderr.writelines(_unread_lines(result.source, unread))
            if result.withheld:
                tell(f"note: {result.source}: by the rules that were read, it is {result.withheld}")
            if result.error is not None or result.warnings:
                sys.stderr.write(_told_of([result]))
            if result.withheld:
                self.once(_NEXT_STEP)


def _unread_lines(source: str | None, unread: Sequence[str]) -> Iterator[str]:
    for each in first_unread(unread):
        yield printable(f"warning: {source}: {NOT_READ.format(each)}") + "\n"


def _told_of(results: Sequence[Result]) -> str:
    lines = []
    for result in results:
        lines += [] if result.error is None else [f"error: {result.error}"]
        lines += [f"warning: {result.source}: {warning}" for warning in result.warnings]
    return "".join(f"{printable(line)}\n" for line in lines)
