"""Printing detailed results, one puzzle at a time."""

import json
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from satdoku.arguments import require_jobs
from satdoku.cli.inputs import peek_arrivals
from satdoku.cli.options import Form, form_to_print
from satdoku.cli.progress import Progress
from satdoku.cli.standard_streams import utf8_output
from satdoku.cli.streams import Messages, open_output, refuse_to_overwrite
from satdoku.display.records import csv_lines
from satdoku.display.verdicts import label
from satdoku.engine import run_each
from satdoku.errors import Exit
from satdoku.escaping import printable
from satdoku.formats import ReadOptions
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result, Status

R = TypeVar("R", bound=Result)


class _NothingRead(Exception):
    """Leaves an existing output file as it is."""


def print_each(
    source: str,
    reading: ReadOptions,
    kind: type[R],
    work: Callable[[Puzzle], R],
    in_full: Callable[[R], Iterable[str]],
    in_brief: Callable[[R], str],
    form: Form | None,
    output: Path | None,
    jobs: int | None = 1,
) -> int:
    require_jobs(jobs)
    form = form_to_print(form, output)
    refuse_to_overwrite([source], output)
    entries, single = peek_arrivals([source], reading)
    messages, status, answered = Messages(), Exit.DONE, False

    def text_of(result: R, first: bool) -> str:
        if record := _for_scripts(result, form, first):
            return record
        if form is Form.LINE:
            return printable(f"{label(result)}: {in_brief(result)}") + "\n"
        lines = in_full(result) if single else [label(result), *in_full(result), ""]
        return "".join(f"{printable(line)}\n" for line in lines)

    for_people = form is None or form.is_for_people
    results = run_each(kind, work, entries, 1 if single else jobs)
    try:
        with (
            open_output(output, for_people) as stream,
            Progress("puzzles") as progress,
            closing(results),
        ):
            for result in results:
                with progress.hidden():
                    print(text_of(result, not progress.done), end="", file=stream, flush=True)
                    messages.report([result])
                progress.done += 1
                answered |= result.status is not Status.ERROR
                status = max(status, result.exit_status)
            if not answered:
                raise _NothingRead
    except _NothingRead:
        pass
    return status


def print_one(result: Result, form: Form | None, for_people: str) -> None:
    """For the commands that have a single result."""
    if form is not None and not form.is_for_people:
        utf8_output()
    print(_for_scripts(result, form, first=True) or for_people, end="")
    Messages().report([result])


def _for_scripts(result: Result, form: Form | None, first: bool) -> str | None:
    if form is Form.JSONL:
        return json.dumps(result.record()) + "\n"
    return csv_lines([result], header=first) if form is Form.CSV else None
