"""Where a command's results go, with the messages and the progress line beside them."""

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Timer
from time import monotonic
from typing import TYPE_CHECKING, Any, Self, TextIO

from satdoku.cli.standard_streams import tell, utf8_output
from satdoku.display.verdicts import first_unread
from satdoku.errors import UsageError
from satdoku.escaping import printable
from satdoku.files import is_special, replacing, with_side_files
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import NOT_READ, Result, Status

if TYPE_CHECKING:
    from satdoku.cli.journal import Journal

_QUIET_SECONDS = 0.5
_NEXT_STEP = (
    "If what was not read is no rule, add --as-read. "
    "If it is one, `satdoku convert --to toml` gives a file in which to state it."
)
_NEXT_STEP_FOR_PICTURE = (
    "Compare the line after `read as` with the picture, correct it, and give it in the "
    f"picture's place. {_NEXT_STEP}"
)


class _Discarded(Exception):
    pass


class Output:
    """A file or standard output. A run that has nothing but errors leaves an old file as it was."""

    def __init__(
        self,
        path: Path | None = None,
        inputs: Iterable[str] = (),
        for_people: bool = False,
        noun: str = "puzzles",
    ) -> None:
        self.path = None if str(path) == "-" else path
        refuse_to_overwrite(inputs, self.path)
        self.is_file = self.path is not None and not is_special(self.path)
        # What has been worked on, out of `total` if that is known, and how much of it failed.
        self.done = self.errors = 0
        self.total: int | None = None
        self.journal: Journal | None = None
        self.stack = ExitStack()
        self._for_people, self._noun, self._started = for_people, noun, monotonic()
        self._stream: TextIO | None = None
        self._told: set[str] = set()
        self._progress, self._timer = ExitStack(), Timer(_QUIET_SECONDS, self._show_progress)

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._timer.start()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._end_progress()
        is_lost = self.path is not None and self.is_file and 0 < self.errors >= self.done
        if self.journal is not None and exception[0] is None:
            with self.stack:
                self.journal.finish()
        elif is_lost and exception[0] is None:
            with suppress(_Discarded), self.stack:
                raise _Discarded
            tell(f"there were only errors, so {self.path} was left as it was")
        else:
            self.stack.__exit__(*exception)

    def open(self) -> TextIO:
        """Called early, it shows at once whether the file can be written."""
        if self._stream is None and self.path is not None and self.journal is None:
            self._stream = self.stack.enter_context(replacing(self.path))
        elif self._stream is None:
            if not self._for_people:
                utf8_output()
            self._stream = sys.stdout
        return self._stream

    @property
    def stream(self) -> TextIO:
        """For writing now. Results on a terminal take the progress line's place."""
        if (stream := self.open()).isatty():
            self._end_progress()
        return stream

    def write(self, text: str, whole: bool = True) -> None:
        """Text that is not `whole` belongs to an unfinished result."""
        if self.journal is not None:
            self.journal.write(text, whole)
        elif text:
            print(text, end="", file=self.stream, flush=True)

    @property
    def seconds(self) -> float:
        return monotonic() - self._started

    def _show_progress(self) -> None:
        from rich.console import Console
        from rich.live import Live

        console = Console(stderr=True, soft_wrap=True, highlight=False, markup=False)
        options = {"transient": True, "redirect_stdout": False}
        live = Live(console=console, get_renderable=self._progress_line, **options)  # type: ignore[arg-type]
        self._progress.enter_context(live)

    def _end_progress(self) -> None:
        self._timer.cancel()
        if self._timer.is_alive():
            self._timer.join()
        self._progress.close()

    def _progress_line(self) -> str:
        if not self.done:
            return f"working, {self.seconds:.1f} s"
        of, rate = "" if self.total is None else f" of {self.total:,}", self.done / self.seconds
        pace = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2f}"
        return f"{self.done:,}{of} {self._noun} in {self.seconds:.1f} s, {pace} a second"

    def once(self, message: str, gist: str | None = None) -> None:
        if (gist := gist or message) not in self._told:
            self._told.add(gist)
            tell(message)

    def tell_reading(self, puzzle: Puzzle, warnings: bool = True) -> None:
        """The reader's notes, each once in a run, and its warnings."""
        if puzzle.read:
            box = f" --box {puzzle.box}" if puzzle.size == 6 else ""
            tell(f"note: {puzzle.source}: read as {puzzle.read}{box}")
        for note in puzzle.reading.notes:
            self.once(f"note: {puzzle.source}: {note}", note)
        for warning in puzzle.reading.warnings if warnings else ():
            tell(f"warning: {puzzle.source}: {warning}")

    def tell_unread(self, subject: Puzzle | Result) -> None:
        for each in first_unread(subject.unread):
            tell(f"warning: {subject.source}: {NOT_READ.format(each)}")

    def report(self, results: Iterable[Result]) -> None:
        """Count the results, and tell their errors and warnings."""
        for result in results:
            self.done += 1
            self.errors += result.status is Status.ERROR
            if result.puzzle is not None and (result.puzzle.reading.notes or result.read):
                self.tell_reading(result.puzzle, warnings=False)
            if result.unread:
                self.tell_unread(result)
            if result.withheld:
                tell(f"note: {result.source}: by the rules that were read, it is {result.withheld}")
            if result.error is not None or result.warnings:
                sys.stderr.write(messages_of([result]))
            if result.withheld:
                self.once(_NEXT_STEP_FOR_PICTURE if result.read else _NEXT_STEP)


def messages_of(results: Sequence[Result]) -> str:
    lines = []
    for result in results:
        lines += [] if result.error is None else [f"error: {result.error}"]
        lines += [f"warning: {result.source}: {warning}" for warning in result.warnings]
    return "".join(f"{printable(line)}\n" for line in lines)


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
