"""Printing detailed results, one puzzle at a time."""

import json
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from satdoku.arguments import require_jobs
from satdoku.cli.inputs import peek_arrivals
from satdoku.cli.options import Form, form_to_print
from satdoku.cli.output import Output
from satdoku.display.records import csv_lines
from satdoku.display.verdicts import grid_as_read, label
from satdoku.errors import Exit
from satdoku.escaping import printable
from satdoku.formats import ReadOptions
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result

R = TypeVar("R", bound=Result)


def print_each(
    source: str,
    reading: ReadOptions,
    kind: type[R],
    work: Callable[[Puzzle], R],
    in_full: Callable[[R], Iterable[str]],
    in_brief: Callable[[R], str],
    form: Form | None,
    path: Path | None,
    jobs: int | None = 1,
) -> int:
    from satdoku.engine import run_each

    require_jobs(jobs)
    form, status = form_to_print(form, path), Exit.DONE
    with output_in(form, path, [source]) as output:
        entries, single = peek_arrivals([source], reading)
        output.open()
        with closing(run_each(kind, work, entries, 1 if single else jobs)) as results:
            for result in results:
                lines: Iterable[str] = ()
                if form is Form.LINE:
                    lines = [f"{label(result)}: {in_brief(result)}"]
                elif form in (None, Form.GRID):
                    lines = [*grid_as_read(result), *in_full(result)]
                    lines = lines if single else [label(result), *lines, ""]
                print_one(output, result, form, "".join(f"{printable(x)}\n" for x in lines))
                status = max(status, result.exit_status)
    return status


def output_in(form: Form | None, path: Path | None = None, inputs: Iterable[str] = ()) -> Output:
    return Output(path, inputs, for_people=form is None or form.is_for_people)


def print_one(output: Output, result: Result, form: Form | None, for_people: str) -> None:
    if form is Form.JSONL:
        output.write(json.dumps(result.record()) + "\n")
    else:
        output.write(
            csv_lines([result], header=not output.done) if form is Form.CSV else for_people
        )
    output.report([result])
