"""report."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from satdoku.compare.comparison import Comparison
from satdoku.compare.documents import ReportFiles
from satdoku.compare.plan import chosen
from satdoku.compare.runs import Experiment
from satdoku.compare.standings import find_baseline, measure_named
from satdoku.compare.store import merged, read_rows, with_digest
from satdoku.contracts import find_encoder
from satdoku.errors import InputError, UsageError
from satdoku.files import PathLike


def report(
    files: PathLike | Iterable[PathLike],
    *,
    rank_by: str | None = None,
    baseline: str | None = None,
    html: PathLike | None = None,
    markdown: PathLike | None = None,
    latex: PathLike | None = None,
    figures: PathLike | None = None,
) -> Comparison:
    """The comparison that `compare` saved as rows, in one file or several. Nothing is run."""
    measure, reports = measure_named(rank_by), ReportFiles(html, markdown, latex, figures)
    paths = [files] if isinstance(files, str | os.PathLike) else list(files)
    if not paths:
        raise UsageError("report needs a file of rows")
    reports.require_writable(*paths)
    saved, unreadable, inputs = [], [], []
    for path in paths:
        try:
            data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        rows, faults = read_rows(data, str(path))
        saved.append((str(path), rows))
        unreadable += faults
        inputs.append(f"rows from {with_digest(path, data)}")
    rows, notes = merged(saved, measure)
    measure_named(rank_by, rows)
    find_baseline(baseline, list(dict.fromkeys(row.pair for row in rows)))
    experiment = Experiment.of_rows(rows, "\n".join(inputs))
    # Saved rows must not get a file of code run, so only installed encoders are looked up.
    encoders = {}
    for name in {row.encoding for row in rows if not (row.code_digest or ".py" in row.encoding)}:
        with suppress(UsageError):
            encoders[name] = chosen([name], find_encoder)[0]
    comparison = Comparison(
        tuple(rows), experiment, tuple(unreadable), rank_by and measure.name, baseline, tuple(notes)
    )
    comparison = replace(comparison, _encoders=encoders)
    reports.write(comparison.report, comparison.plots)
    return comparison
