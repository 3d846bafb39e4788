"""report, and the files that it and `compare` write."""

import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from satdoku.compare import documents
from satdoku.compare.comparison import Comparison
from satdoku.compare.runs import Conditions
from satdoku.compare.standings import find_baseline, measure_named
from satdoku.compare.store import merged, read_rows
from satdoku.errors import InputError, UsageError
from satdoku.files import PathLike, naming_write_errors, replacing, require_writable
from satdoku.formats.file_names import form_of_file


class Reports(NamedTuple):
    html: PathLike | None
    markdown: PathLike | None
    latex: PathLike | None
    figures: PathLike | None

    def require_writable(self, *taken: PathLike | None) -> None:
        if self.html is not None or self.figures is not None:
            documents.require_matplotlib()
        if self.figures is not None and os.path.isfile(self.figures):
            raise UsageError(f"cannot write {self.figures}: it is not a folder")
        for form, path in zip(self._fields[:3], self, strict=False):
            form_of_file(path, (), form)
        for path in taken:
            form_of_file(path, (), "csv")
        seen = {Path(each).resolve() for each in taken if each is not None}
        for path in filter(None, self[:3]):
            require_writable(path)
            if Path(path).resolve() in seen and not str(path).startswith("/dev/"):
                raise UsageError(f"{path} is named twice; write each to a file of its own")
            seen.add(Path(path).resolve())

    def write(self, comparison: Comparison) -> None:
        plots = [] if self.html is None and self.figures is None else comparison._plots()
        for path, text_of in (
            (self.markdown, comparison.markdown),
            (self.latex, comparison.latex),
            (self.html, lambda: documents.html_page(comparison._document(), plots)),
        ):
            if path is not None:
                with replacing(path) as stream:
                    stream.write(text_of())
        if self.figures is not None:
            with naming_write_errors(self.figures):
                Path(self.figures).mkdir(parents=True, exist_ok=True)
            for plot in plots:
                for form in ("svg", "pdf"):
                    with replacing(Path(self.figures, f"{plot.name}.{form}")) as stream:
                        stream.buffer.write(plot.picture(form))


def with_digest(name: PathLike, data: bytes) -> str:
    return f"{name} (SHA-256 {hashlib.sha256(data).hexdigest()})"


def report(
    files: PathLike | Iterable[PathLike],
    *,
    rank_by: str = "seconds",
    baseline: str | None = None,
    html: PathLike | None = None,
    markdown: PathLike | None = None,
    latex: PathLike | None = None,
    figures: PathLike | None = None,
) -> Comparison:
    """The comparison that `compare` saved as rows, in one file or several. Nothing is run."""
    measure, reports = measure_named(rank_by), Reports(html, markdown, latex, figures)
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
    find_baseline(baseline, list(dict.fromkeys(row.pair for row in rows)))
    conditions = Conditions(
        rows[0].timeout,
        rows[0].seed,
        # Version 1 has no columns for these, but its times show them.
        presolve=any(row.presolve_seconds is not None for row in rows),
        reuse=any(row.load_seconds is not None and row.encode_seconds is None for row in rows),
        probing=any(row.failed_literals is not None for row in rows),
        experiment=", ".join(dict.fromkeys(row.experiment for row in rows)),
        inputs="\n".join(inputs),
    )
    comparison = Comparison(
        tuple(rows), conditions, tuple(unreadable), measure.name, baseline, tuple(notes)
    )
    reports.write(comparison)
    return comparison
