"""The measurements behind the defaults. Each section sets the choices side by side."""

from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import islice, product
from math import inf
from time import perf_counter, process_time
from unittest.mock import patch

from harness import main

import satdoku
from satdoku.engine import defaults, pipeline, reuse
from satdoku.engine.attempts import attempt_each
from satdoku.engine.cubes import take_over
from satdoku.engine.defaults import named_pair
from satdoku.engine.tasks import Task
from satdoku.plugins import Batch
from satdoku_backends.presolve import rounds as presolve


def presolved(path, keep_candidates=False):
    """What the presolve leaves of a file's puzzles."""
    found = defaults.PRESOLVE.load().search(Batch.of(*satdoku.read(path)), 2, inf)
    left = [found.narrowed[at] for at in sorted(found.narrowed)]
    return left if keep_candidates else [replace(each, candidates=None) for each in left]


def cpu_seconds(puzzles, encoding, backend):
    pair = named_pair(encoding, backend)
    solutions = partial(pipeline.solutions, pair=pair)
    if len(puzzles) > 1:
        solutions = reuse.ReusedSolver(pair, puzzles[0]).solutions
    start = process_time()
    for puzzle in puzzles:
        assert list(islice(solutions(puzzle), 2))
    return process_time() - start


def solvers(corpus, scratch):
    """The 9x9 pair, how many puzzles a loaded solver serves, and when a new one is better."""
    sets = {name: presolved(corpus / "classic" / f"{name}.txt") for name in ("17-clue", "hard-375")}
    settings = {
        f"kept for {count}": {"RENEW_AFTER_PUZZLES": count, "CONSTRAINTS_A_CONFLICT": 0}
        for count in (25, 256, 1000)
    }
    settings["the default"] = {"RENEW_AFTER_PUZZLES": reuse.RENEW_AFTER_PUZZLES}
    pairs = ("native minicard", "native gluecard3", "counted minicard", "triad glucose4")
    pairs += "extended glucose4", "extended cadical153"
    best = defaultdict(lambda: inf)
    for _, names, name, setting in product(range(3), pairs, sets, settings):
        with patch.multiple(reuse, **settings[setting]):
            each = 1e6 * cpu_seconds(sets[name], *names.split()) / len(sets[name])
        best[names, name, setting] = min(best[names, name, setting], each)
    print(f"us a puzzle left of {list(sets)}, with a solver {list(settings)}")
    for names in pairs:
        print(f"{names:20}", *(f"{best[names, *rest]:7,.0f}" for rest in product(sets, settings)))


def probing(corpus, scratch):
    puzzles = list(satdoku.read(corpus / "classic" / "17-clue.txt"))
    print("rounds, probes a round: share left for the solver, us a puzzle in all")
    for rounds, probes in ((0, 1), (1, 3), (2, 3), (3, 3), (4, 3), (6, 3), (6, 2), (12, 1), (4, 9)):
        with patch.multiple(presolve, PROBE_ROUNDS=rounds, PROBES_A_ROUND=probes):
            times = []
            for _ in range(3):
                start = perf_counter()
                results = satdoku.check_many(puzzles, jobs=1, cross_check="none")
                left = sum(result.backend != "presolve" for result in results)
                times.append(perf_counter() - start)
        share, each = left / len(puzzles), 1e6 * min(times) / len(puzzles)
        print(f"{rounds:2} {probes}: {share:6.1%} {each:5.1f}", flush=True)


def schemes(corpus, scratch):
    """Sparse grids leave long at-most-one groups; well-filled ones leave short ones."""
    cases = {
        name: presolved(corpus / "large" / f"{name}.txt", True)[0]
        for name in ("grid-81", "grid-100", "sparse-16")
    }
    cases |= {
        f"{size}x{size} at 10%": satdoku.generate(size=size, fill=0.1, seed=1)[0]
        for size in (25, 36)
    }
    cases["gecode-25 no. 12"] = presolved(corpus / "large" / "gecode-25.txt", True)[11]
    names = ("pairwise", "sequential", "product", "auto")
    print(f"CPU seconds of optimized with {names}")
    for case, puzzle in cases.items():
        times = [cpu_seconds([puzzle], f"optimized:{name}", "cadical153") for name in names]
        print(f"{case:18}", *(f"{seconds:7.2f}" for seconds in times), flush=True)


def cubes(corpus, scratch):
    """A race of two solvers can do no better than the faster of them alone."""
    totals = {"alone": 0, "a race with cadical195": 0, "cubes on two cores": 0}
    for puzzle in presolved(corpus / "large" / "gecode-25.txt", True):
        task = Task(puzzle, named_pair(*defaults.for_solving(puzzle)))
        start = perf_counter()
        ((first,),) = attempt_each(pipeline.search, [task], 2, 600)
        alone = perf_counter() - start
        list(
            attempt_each(
                pipeline.search, [Task(puzzle, named_pair("optimized", "cadical195"))], 2, alone
            )
        )
        race = min(alone, perf_counter() - start - alone)
        start = perf_counter()
        on_two_cores = partial(take_over, pipeline.search, task, 2, 2)
        ((shared,),) = attempt_each(pipeline.search, [task], 2, 600, None, on_two_cores)
        assert shared.solutions == first.solutions
        for name, seconds in zip(totals, (alone, race, perf_counter() - start), strict=True):
            totals[name] += seconds
    print(*(f"{name}: {seconds:.1f} s" for name, seconds in totals.items()), sep="\n")


if __name__ == "__main__":
    main(__doc__, solvers, probing, schemes, cubes)
