"""Which runs a comparison has, in which order, and carrying them out."""

import hashlib
from collections import Counter
from collections.abc import Collection, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice
from random import Random

from satdoku.engine.defaults import COMPARED_BACKENDS, COMPARED_ENCODINGS
from satdoku.engine.pairing import choose_pair, fits, named_pair
from satdoku.engine.workers.executors import outcome_of, submit
from satdoku.engine.workers.retry import Crashed, Retries
from satdoku.lab.runs import Conditions, Row, Run, measure, names_of
from satdoku.lab.shuffles import shuffled
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Status
from satdoku.plugins.registry import Pair, find_backend, find_encoder


def matrix(encodings: Sequence[str], backends: Sequence[str]) -> list[Pair]:
    """Every pair that fits. A name that is left without a partner is refused."""
    encoders = [
        find_encoder(name).load() for name in dict.fromkeys(encodings or COMPARED_ENCODINGS)
    ]
    if not backends:
        return [named_pair(each.name, COMPARED_BACKENDS[each.kind]) for each in encoders]
    solvers = [find_backend(name).load() for name in dict.fromkeys(backends)]
    pairs = [
        named_pair(encoder.name, solver.name)
        for encoder in encoders
        for solver in solvers
        if fits(encoder, solver)
    ]
    for name in encodings:
        if all(pair.encoder.name != name for pair in pairs):
            named_pair(name, backends[0])
    for name in backends:
        if all(pair.backend.name != name for pair in pairs):
            pairs.append(choose_pair(Puzzle.blank(), encodings[0] if encodings else None, name))
    return pairs


def experiment_digest(puzzles: Iterable[Puzzle], *settings: object) -> str:
    digest = hashlib.sha256(repr(settings).encode())
    for puzzle in puzzles:
        digest.update(repr((puzzle.givens, puzzle.rules, puzzle.candidates)).encode())
    return digest.hexdigest()[:12]


def runs(
    puzzles: Sequence[Puzzle],
    pairs: Sequence[Pair | None],
    repeats: int,
    conditions: Conditions,
    done: Collection[tuple[int, int, str, str]],
) -> Iterator[Run]:
    """Interleaved: every pair meets a puzzle, in a random order, before the next puzzle's turn."""
    sources = Counter(puzzle.source for puzzle in puzzles)
    for repeat in range(repeats):
        for number, original in enumerate(puzzles, 1):
            source = original.source
            label = source if source and sources[source] == 1 else f"{source or 'puzzle'}#{number}"
            random = Random(f"{conditions.seed}/{number}/{repeat}")
            puzzle = shuffled(original, random) if repeat else original
            for pair in random.sample(pairs, len(pairs)):
                if (number, repeat, *names_of(pair)) not in done:
                    yield Run(label, number, repeat, puzzle, pair, conditions)


def rows_from(pending: Iterator[Run], executor: Executor, jobs: int) -> Generator[Row, None, None]:
    """In the order in which they finish."""
    running: dict[Future[Row], Run] = {}
    retries = Retries()
    try:
        while True:
            for run in islice(pending, max(2 * jobs - len(running), 0)):
                running[submit(executor, measure, run)] = run
            if not running:
                return
            for future in wait(running, 0.25, FIRST_COMPLETED).done:
                run = running.pop(future)
                try:
                    yield outcome_of(future)
                except Crashed as crash:
                    if retries.allow((run.number, run.repeat, run.pair), crash):
                        running[submit(executor, measure, run)] = run
                    else:
                        yield run.row(status=Status.ERROR.value, note=str(crash))
    finally:
        for future in running:
            future.cancel()
