"""compare."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from math import isfinite
from pathlib import Path
from typing import Any

from satdoku.api.compared_puzzles import entries_for, origin_of
from satdoku.api.report import Reports
from satdoku.arguments import integer_argument, require_jobs, seconds_allowed
from satdoku.compare import plan
from satdoku.compare.comparison import Comparison
from satdoku.compare.runs import Conditions, Row, code_digest, names_of, pair_name
from satdoku.compare.sizes import FormulaSizes, size_rows
from satdoku.compare.standings import find_baseline, measure_named
from satdoku.compare.store import RowFile, csv_table
from satdoku.contracts.registry import BackendLike, EncoderLike, Pair, find_backend, find_encoder
from satdoku.engine import defaults, make_question
from satdoku.errors import InputError, UnreadError, UsageError
from satdoku.files import PathLike, replacing
from satdoku.formats import ReadOptions
from satdoku.model.geometry import BoxLike
from satdoku.model.puzzle import Puzzle, Unreadable, Withheld


def compare(
    puzzles: Iterable[object] | PathLike | None = None,
    *,
    encodings: EncoderLike | Iterable[EncoderLike] | None = None,
    backends: BackendLike | Iterable[BackendLike] | None = None,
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
    rank_by: str = "seconds",
    baseline: str | None = None,
    size: int | str | Iterable[int] | None = None,
    fill: float | str | Iterable[float] | None = None,
    instances: int | None = None,
    sizes_only: bool = False,
    from_format: str | None = None,
    alphabet: str | None = None,
    column: str | None = None,
    as_read: bool = False,
) -> Comparison:
    """Run encodings against backends on the puzzles, beside the reference solver.

    `puzzles` is as for `check_many`. In their place, `fill` makes `instances` random puzzles of
    each `size` at each fill. `sizes_only` counts the formulas, by default those of blank grids,
    and runs no solver. `progress` is told the runs done and their total.
    """
    arguments = dict(locals())
    jobs, repeats = require_jobs(jobs), integer_argument("repeats", repeats, least=1)
    seed, rank_by = integer_argument("the seed", seed), measure_named(rank_by).name
    if not isfinite(seconds_allowed(timeout)):
        raise UsageError("compare needs a finite timeout")
    if resume and csv is None:
        raise UsageError("--resume needs --csv FILE, where the rows are kept")
    (reports := Reports(html, markdown, latex, figures)).require_writable(csv)
    make_question(2, None, None, None, True, cross_check)
    encoders, solvers = plan.chosen(encodings, find_encoder), plan.chosen(backends, find_backend)
    if sizes_only and (
        solvers or baseline or resume or presolve or reuse or repeats > 1 or rank_by != "seconds"
    ):
        raise UsageError(
            "--sizes-only runs no solver, so it takes no backend, repeats, presolve, "
            "reuse, resume or ranking"
        )
    usual = defaults.COMPARED_ENCODINGS if fill is None else defaults.SWEPT_ENCODINGS
    pairs: list[Pair | None] = [] if sizes_only else [*plan.matrix(encoders, solvers, usual)]
    options = ReadOptions(from_format, box, alphabet, column, as_read=as_read)
    entries = list(entries_for(puzzles, size, fill, instances, sizes_only, options, seed, timeout))
    readable = [entry for entry in entries if isinstance(entry, Puzzle)]
    unreadable = tuple(entry.message for entry in entries if isinstance(entry, Unreadable))
    withheld = sum(isinstance(entry, Withheld) for entry in entries)
    if not readable:
        raise (UnreadError if withheld else InputError)(
            unreadable[0] if unreadable else "there are no puzzles to compare on"
        )
    settings = float(timeout), seed, presolve, reuse, probing
    arguments |= {
        "encodings": [each.name for each in encoders] or None,
        "backends": [each.name for each in solvers] or None,
    }
    origin = origin_of(puzzles, len(readable), arguments, compare.__kwdefaults__ or {})
    conditions = Conditions(*settings, plan.experiment_digest(readable, *settings), *origin)
    comparison: Comparison
    if sizes_only:
        encoders = encoders or list(map(find_encoder, defaults.SIZED_ENCODINGS))
        counted = tuple(
            [row for each in encoders for row in size_rows(label, puzzle, each, timeout)]
            for label, puzzle in zip(plan.labels(readable), readable, strict=True)
        )
        comparison = FormulaSizes((), conditions, unreadable, sizes=counted)
        if csv is not None:
            with replacing(csv) as stream:
                columns, records = comparison._records()
                stream.write(csv_table(records, columns, header=True))
    else:
        # On a large sweep the reference solver would only add a timeout to each hard puzzle.
        is_hopeless = fill is not None and not all(map(defaults.is_small, readable))
        pairs += [None] * (cross_check == "all" or (cross_check == "auto" and not is_hopeless))
        find_baseline(baseline, list(map(names_of, pairs)))
        with ExitStack() as stack:
            file = None if csv is None else RowFile(Path(csv), conditions.experiment, resume, stack)
            rows = _kept(file.rows if file else [], pairs, repeats, csv)
            pending = plan.runs(readable, pairs, repeats, conditions, rows)
            for row in stack.enter_context(closing(plan.measured(pending, jobs, executor))):
                rows[row.key] = row
                if file is not None:
                    file.add(row)
                if progress is not None:
                    progress(len(rows), len(readable) * len(pairs) * repeats)
            if file is not None:
                file.finish()
        comparison = Comparison(tuple(rows.values()), conditions, unreadable, rank_by, baseline)
    comparison = replace(comparison, withheld=withheld)
    reports.write(comparison)
    return comparison


def _kept(
    stored: list[Row], pairs: list[Pair | None], repeats: int, path: PathLike | None
) -> dict[tuple[int, int, str, str], Row]:
    """The stored rows that this comparison asks for."""
    digests = {names_of(pair): code_digest(pair) for pair in pairs}
    rows = {row.key: row for row in stored if row.repeat < repeats and row.pair in digests}
    for row in rows.values():
        if row.code_digest not in (None, digests[row.pair]):
            raise UsageError(
                f"cannot resume {path}: the code of {pair_name(*row.pair)} has changed"
            )
    return rows
