"""compare."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from inspect import signature
from math import isfinite
from typing import Any, Unpack

from satdoku.api.read import ReadKeywords, entries_of, read_options, takes_keywords
from satdoku.arguments import integer_argument, require_jobs, seconds_allowed
from satdoku.compare import plan
from satdoku.compare.comparison import Comparison
from satdoku.compare.documents import ReportFiles
from satdoku.compare.runs import Experiment, names_of
from satdoku.compare.sizes import FormulaSizes, count_sizes
from satdoku.compare.standings import find_baseline, measure_named
from satdoku.compare.store import with_digest
from satdoku.compare.sweep import made_puzzles
from satdoku.contracts.registry import BackendLike, EncoderLike, Pair, find_backend, find_encoder
from satdoku.engine import defaults, make_question, wholly_read
from satdoku.errors import InputError, UnreadError, UsageError
from satdoku.files import PathLike, replacing
from satdoku.formats import ReadOptions, input_files
from satdoku.model.puzzle import Puzzle, Unreadable, Withheld


class CommandLineInput(list[Puzzle | Unreadable]):
    """What the command line has read, with the command and its inputs for the report."""

    command: str
    sources: Sequence[str]


@takes_keywords
def compare(
    puzzles: Iterable[object] | PathLike | None = None,
    *,
    encodings: EncoderLike | Iterable[EncoderLike] | None = None,
    backends: BackendLike | Iterable[BackendLike] | None = None,
    timeout: float = 10.0,
    repeats: int = 1,
    seed: int = 0,
    any: bool = False,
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
    progress: Callable[[int, int], None] | None = None,
    rank_by: str | None = None,
    baseline: str | None = None,
    size: int | str | Iterable[int] | None = None,
    fill: float | str | Iterable[float] | None = None,
    instances: int | None = None,
    balanced: bool = False,
    sizes_only: bool = False,
    **reading: Unpack[ReadKeywords],
) -> Comparison:
    """Run encodings against backends on the puzzles, beside the reference solver.

    `puzzles` is as for `check_many`. In their place, `fill` makes `instances` random puzzles of
    each `size` at each fill. `sizes_only` counts the formulas, by default those of blank grids,
    and runs no solver. `any` times finding one solution. `progress` is told the runs done and
    their total.
    """
    jobs, repeats = require_jobs(jobs), integer_argument("repeats", repeats, least=1)
    seed, rank_by = integer_argument("the seed", seed), rank_by and measure_named(rank_by).name
    if not isfinite(seconds_allowed(timeout)):
        raise UsageError("compare needs a finite timeout")
    if resume and csv is None:
        raise UsageError("--resume needs --csv FILE, where the rows are kept")
    (reports := ReportFiles(html, markdown, latex, figures)).require_writable(csv)
    make_question(2, None, None, None, True, cross_check)
    encoders, solvers = plan.chosen(encodings, find_encoder), plan.chosen(backends, find_backend)
    is_ranked = baseline or not measure_named(rank_by).is_whole_run
    if sizes_only and (solvers or is_ranked or resume or presolve or reuse or any or repeats > 1):
        raise UsageError(
            "--sizes-only runs no solver, so it takes no backend, repeats, presolve, "
            "reuse, --any, resume or ranking"
        )

    options = read_options(reading)
    if (instances is not None or balanced) and fill is None:
        raise UsageError("--instances and --balanced need --fill, such as 0.3:0.7:0.05")
    if puzzles is not None and not (isinstance(puzzles, CommandLineInput) and not puzzles.sources):
        if size is not None or fill is not None:
            raise UsageError("--size and --fill make puzzles, so they take no INPUT")
        readable, unreadable = _read(puzzles, options, timeout)
        inputs = _inputs(puzzles) or f"{len(readable):,} puzzles from Python"
    elif fill is not None or sizes_only:
        readable, unreadable = made_puzzles(size, options.box, fill, instances, seed, balanced), []
        what = "blank grids" if fill is None else f"random puzzles of seed {seed}"
        inputs = f"{len(readable):,} {what}"
    else:
        raise UsageError("compare needs an INPUT, --fill for a sweep, or --sizes-only")
    usual = defaults.to_compare(readable, sizes_only, is_sweep=fill is not None)
    pairs: list[Pair | None] = [] if sizes_only else [*plan.matrix(encoders, solvers, usual)]
    command = _command(
        puzzles,
        encodings=[each.name for each in encoders] or None,
        backends=[each.name for each in solvers] or None,
        timeout=timeout,
        repeats=repeats,
        seed=seed,
        any=any,
        presolve=presolve,
        reuse=reuse,
        probing=probing,
        cross_check=cross_check,
        jobs=jobs,
        rank_by=rank_by,
        baseline=baseline,
        size=size,
        fill=fill,
        instances=instances,
        balanced=balanced,
        sizes_only=sizes_only,
        **reading,
    )
    settings = float(timeout), seed, presolve, reuse, probing
    experiment = Experiment(*settings, "", command, inputs, wanted=1 if any else 2)
    experiment, messages = experiment.on(readable), tuple(each.message for each in unreadable)

    comparison: Comparison
    if sizes_only:
        sized = encoders or list(map(find_encoder, usual))
        comparison = FormulaSizes(
            (), experiment, messages, sizes=count_sizes(readable, sized, timeout)
        )
        if csv is not None:
            with replacing(csv) as stream:
                stream.write(comparison.csv())
    else:
        # On a large sweep the reference solver would only add a timeout to each hard puzzle.
        is_hopeless = fill is not None and not all(map(defaults.is_small, readable))
        if cross_check == "all" or (cross_check == "auto" and not is_hopeless):
            pairs.append(None)
        find_baseline(baseline, list(map(names_of, pairs)))
        rows = plan.run_all(
            readable, pairs, repeats, experiment, csv, resume, jobs, executor, progress
        )
        measure_named(rank_by, rows)
        comparison = Comparison(rows, experiment, messages, rank_by, baseline)
        entered = {pair.encoder.name: pair.encoder for pair in pairs if pair}
        comparison = replace(comparison, _encoders=entered, _puzzles=tuple(readable))
    comparison = replace(comparison, withheld=sum(type(each) is Withheld for each in unreadable))
    reports.write(comparison.report, comparison.plots)
    return comparison


def _read(
    puzzles: Iterable[object] | PathLike, options: ReadOptions, seconds: float
) -> tuple[list[Puzzle], list[Unreadable]]:
    entries = list(wholly_read(entries_of(puzzles, options), seconds))
    unreadable = [entry for entry in entries if isinstance(entry, Unreadable)]
    if readable := [entry for entry in entries if isinstance(entry, Puzzle)]:
        return readable, unreadable
    error = UnreadError if Withheld in map(type, unreadable) else InputError
    raise error(unreadable[0].message if unreadable else "there are no puzzles to compare on")


def _sources(puzzles: object) -> Sequence[str]:
    if isinstance(puzzles, CommandLineInput):
        return puzzles.sources
    return [os.fspath(puzzles)] if isinstance(puzzles, str | os.PathLike) else []


def _inputs(puzzles: object) -> str:
    """The report's record of the files that were read."""
    inputs = []
    for files in map(input_files, _sources(puzzles)):
        if not files:
            inputs.append("a stream" if files is None else "a puzzle given as text")
        for path in files or ():
            with suppress(OSError):
                inputs.append(with_digest(path, path.read_bytes()))
    return "; ".join(dict.fromkeys(inputs))


def _command(puzzles: object, **options: object) -> str:
    """The report's record of the command, or of the call with the options that it changed."""
    if isinstance(puzzles, CommandLineInput):
        return puzzles.command
    usual = {name: each.default for name, each in signature(compare).parameters.items()}
    words = [] if puzzles is None else [*map(repr, _sources(puzzles))] or ["puzzles"]
    words += [f"{key}={each!r}" for key, each in options.items() if repr(each) != repr(usual[key])]
    return f"satdoku.compare({', '.join(words)})"
