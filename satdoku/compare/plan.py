"""Which runs a comparison has, on which shuffles and in which order, and carrying them out."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from satdoku.compare.runs import (
    REFERENCE,
    Experiment,
    Run,
    RunRow,
    measure,
    names_of,
    puzzle_digest,
)
from satdoku.compare.store import RowFile
from satdoku.contracts import Backend, Encoder
from satdoku.contracts.registry import Pair, Plugin, find_encoder
from satdoku.engine.defaults import COMPARED_BACKENDS, choose_pair, fits, named_pair
from satdoku.errors import Crashed, UsageError
from satdoku.files import PathLike
from satdoku.model.geometry import digits_of
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.workers.pool import WINDOW, pool_map


def _line_order(size: int, thickness: int, random: Random) -> list[int]:
    starts = random.sample(range(0, size, thickness), size // thickness)
    return [start + line for start in starts for line in random.sample(range(thickness), thickness)]


def shuffled(puzzle: Puzzle, random: Random) -> Puzzle:
    """The same puzzle, as a solver sees it differently.

    A classic one has its digits, rows, columns, bands and stacks permuted. A variant keeps its
    cells and has its rules reordered; its digits are permuted if every rule just forbids repeats.
    """
    size, box, rules = puzzle.geometry.digit_count, puzzle.box, puzzle.rules
    cells, digits = list(puzzle.geometry.cells), list(range(size + 1))
    layers = len(puzzle.geometry.layers)
    if puzzle.is_classic and box is not None:
        rows, columns = _line_order(size, box.rows, random), _line_order(size, box.columns, random)
        if box.rows == box.columns and random.random() < 0.5:
            cells = [row * size + column for column in columns for row in rows]
        else:
            cells = [row * size + column for row in rows for column in columns]
    else:
        # The layers come first, and one may use those before it.
        rules = (*rules[:layers], *random.sample(rules[layers:], len(rules) - layers))
    if not (layers or any(True for rule in rules for _ in rule.conditions(puzzle.geometry))):
        digits[1:] = random.sample(digits[1:], size)
    masks = puzzle.candidates
    if masks is not None:
        masks = tuple(sum(1 << digits[old] - 1 for old in digits_of(masks[cell])) for cell in cells)
    givens = bytes(digits[puzzle.givens[cell]] for cell in cells)
    return replace(puzzle, givens=givens, rules=rules, candidates=masks, claim=None)


T = TypeVar("T")


def chosen(things: object, find: Callable[[Any], Plugin[T]]) -> list[Plugin[T]]:
    """The plugins that are given as names with commas between, an object, or a list of either.

    `LABEL=NAME` enters a plugin under that whole name, so that it can meet itself.
    """
    if isinstance(things, str):
        things = things.split(",")
    elif isinstance(things, Plugin) or not isinstance(things, Iterable):
        things = [] if things is None else [things]
    assert isinstance(things, Iterable)
    plugins: dict[str, Plugin[T]] = {}
    for thing in things:
        if isinstance(thing, str) and not (thing := thing.strip()):
            continue
        if isinstance(thing, str) and (labelled := re.fullmatch(r"[\w-]+=(.+)", thing)):
            plugin = find(labelled[1])._replace(name=thing, original=labelled[1])
        else:
            plugin = find(thing)
        if plugins.setdefault(plugin.name, plugin) != plugin or plugin.name == REFERENCE:
            raise UsageError(f"the name {plugin.name} is taken; give each its own `name`")
    return list(plugins.values())


def matrix(
    encodings: Sequence[Plugin[Encoder]], backends: Sequence[Plugin[Backend]], usual: Sequence[str]
) -> list[Pair]:
    """Every pair that fits. A name that is left without a partner is refused."""
    encoders = encodings or list(map(find_encoder, usual))
    if not backends:
        return [named_pair(each, COMPARED_BACKENDS[each.load().kind]) for each in encoders]
    pairs = [
        named_pair(encoder, backend)
        for encoder in encoders
        for backend in backends
        if fits(encoder.load(), backend.load())
    ]
    for encoder in encodings:
        if all(pair.encoder != encoder for pair in pairs):
            named_pair(encoder, backends[0])
    for backend in backends:
        if all(pair.backend != backend for pair in pairs):
            pairs.append(choose_pair(Puzzle.blank(), encodings[0] if encodings else None, backend))
    return pairs


def labels(puzzles: Sequence[Puzzle]) -> list[str]:
    sources = Counter(puzzle.source for puzzle in puzzles)
    return [
        source if source and sources[source] == 1 else f"{source or 'puzzle'}#{number}"
        for number, source in enumerate((puzzle.source for puzzle in puzzles), 1)
    ]


def _runs(
    puzzles: Sequence[Puzzle],
    pairs: Sequence[Pair | None],
    repeats: int,
    experiment: Experiment,
    done: Collection[tuple[int, int, str, str]],
) -> Iterator[Run]:
    """The runs still to do. Every pair meets a puzzle, in a random order, before the next.

    The next puzzle and the next repeat reverse that order, so that going first favours nobody.
    """
    for repeat in range(repeats):
        for number, (label, original) in enumerate(zip(labels(puzzles), puzzles, strict=True), 1):
            random = Random(f"{experiment.seed}/{number}/{repeat}")
            puzzle = shuffled(original, random) if repeat else original
            digest = puzzle_digest(original)
            turns = Random(f"{experiment.seed}/order/{(number - 1) // 2}/{repeat // 2}")
            order = turns.sample(pairs, len(pairs))
            for pair in order if (number + repeat) % 2 else reversed(order):
                if (number, repeat, *names_of(pair)) not in done:
                    yield Run(label, number, repeat, puzzle, pair, experiment, digest)


def run_all(
    puzzles: Sequence[Puzzle],
    pairs: Sequence[Pair | None],
    repeats: int,
    experiment: Experiment,
    csv: PathLike | None,
    resume: bool,
    jobs: int | None,
    executor: Any,
    progress: Callable[[int, int], None] | None,
) -> tuple[RunRow, ...]:
    """A row for each run, from `csv` where it is resumed. New ones are added to it as they come."""
    with ExitStack() as stack:
        file = None if csv is None else RowFile(Path(csv), experiment.digest, resume, stack)
        rows = {row.key: row for row in file.rows_for(pairs, repeats)} if file else {}
        runs = _runs(puzzles, pairs, repeats, experiment, rows)
        for row in stack.enter_context(closing(_measured(runs, jobs, executor))):
            rows[row.key] = row
            if file is not None:
                file.add(row)
            if progress is not None:
                progress(len(rows), len(puzzles) * len(pairs) * repeats)
        if file is not None:
            file.finish()
    return tuple(rows.values())


def _measured(
    runs: Iterator[Run], jobs: int | None, executor: Any
) -> Generator[RunRow, None, None]:
    """Rows as their runs finish. Runs disturb each other, so by default they go one at a time."""
    jobs = jobs if executor is not None else jobs or 1
    outcomes = pool_map(measure, runs, jobs, executor, ordered=False, weight=lambda _: WINDOW // 2)
    with closing(outcomes):
        for run, outcome in outcomes:
            try:
                yield outcome()
            except Crashed as crash:
                yield run.row(status=Status.ERROR.value, note=str(crash), cpu_seconds=0.0)
