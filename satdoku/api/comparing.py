"""compare."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from math import isfinite
from pathlib import Path
from typing import Any

from satdoku.api.reading import entries_of
from satdoku.engine.question import Question, integer_argument, require_jobs, seconds_allowed
from satdoku.engine.workers.executors import LocalPool, standard_executor
from satdoku.errors import InputError, UsageError
from satdoku.files import PathLike, replacing, require_writable
from satdoku.formats import ReadOptions
from satdoku.lab import plan, report
from satdoku.lab.comparison import Comparison
from satdoku.lab.runs import Conditions, Row, Run, measure, names_of
from satdoku.lab.store import csv_table, open_rows
from satdoku.model.geometry import BoxLike
from satdoku.model.puzzle import Puzzle, Unreadable


def _names(names: str | Iterable[str] | None) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else names or ()
    return [name.strip() for name in listed if name.strip()]


def compare(
    puzzles: Iterable[object] | PathLike,
    *,
    encodings: str | Iterable[str] | None = None,
    backends: str | Iterable[str] | None = None,
    timeout: float = 10.0,
    repeats: int = 1,
    seed: int = 0,
    presolve: bool = False,
    reuse: bool = False,
    probing: bool = True,
    cross_check: str = "auto",
    csv: PathLike | None = None,
    resume: bool = False,
    html: PathLike | None = None,
    markdown: PathLike | None = None,
    latex: PathLike | None = None,
    figures: PathLike | None = None,
    jobs: int | None = None,
    executor: Any = None,
    box: BoxLike | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Comparison:
    """Run encodings against backends on the puzzles, beside the reference solver.

    `puzzles` is as for `check_many`. `progress` is told the runs done and their total.
    """
    jobs, repeats = require_jobs(jobs), integer_argument("repeats", repeats, least=1)
    seed = integer_argument("the seed", seed)
    if not isfinite(seconds_allowed(timeout)):
        raise UsageError("compare needs a finite timeout")
    if resume and csv is None:
        raise UsageError("--resume needs --csv FILE, where the rows are kept")
    if html is not None or figures is not None:
        report.require_matplotlib()
    reports = (markdown, Comparison.markdown), (latex, Comparison.latex), (html, report.html_report)
    for path, _ in reports:
        if path is not None:
            require_writable(path)
    Question(cross_check=cross_check).validate()
    baseline = [] if cross_check == "none" else [None]
    pairs = [*plan.matrix(_names(encodings), _names(backends)), *baseline]
    entries = list(entries_of(puzzles, ReadOptions(box=box)))
    readable = [entry for entry in entries if isinstance(entry, Puzzle)]
    unreadable = tuple(entry.message for entry in entries if isinstance(entry, Unreadable))
    if not readable:
        raise InputError(unreadable[0] if unreadable else "there are no puzzles to compare on")
    settings = float(timeout), seed, presolve, reuse, probing
    conditions = Conditions(*settings, plan.experiment_digest(readable, *settings))
    with ExitStack() as stack:
        draft, stored = None, list[Row]()
        if csv is not None:
            draft, stored = open_rows(Path(csv), conditions.experiment, resume, stack)
        wanted = set(map(names_of, pairs))
        rows = {
            row.key: row
            for row in stored
            if row.repeat < repeats and (row.encoding, row.backend) in wanted
        }
        pending = plan.runs(readable, pairs, repeats, conditions, rows)
        for row in _measured(pending, jobs, executor, stack):
            rows[row.key] = row
            if draft is not None:
                draft.write(csv_table([row], header=False).encode())
            if progress is not None:
                progress(len(rows), len(readable) * len(pairs) * repeats)
        if draft is not None:
            draft.finish()
    comparison = Comparison(tuple(rows.values()), conditions, unreadable)
    for path, text_of in reports:
        if path is not None:
            with replacing(path) as stream:
                stream.write(text_of(comparison))
    if figures is not None:
        report.save_plots(comparison, Path(figures))
    return comparison


def _measured(
    pending: Iterator[Run], jobs: int | None, executor: Any, stack: ExitStack
) -> Iterator[Row]:
    """One at a time unless asked otherwise, since runs side by side disturb each other's times."""
    if executor is not None:
        executor, width = standard_executor(executor)
    elif jobs is not None and jobs > 1:
        executor, width = stack.enter_context(LocalPool(jobs)), jobs
    else:
        return map(measure, pending)
    return stack.enter_context(closing(plan.rows_from(pending, executor, jobs or width)))
