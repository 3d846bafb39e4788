"""The speed and memory targets for classic puzzles. Run it on a quiet machine."""

import json
import os
import shutil
import sys
import time
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median

from harness import SATDOKU, expect, main, measure, report, side_by_side

HERE = Path(__file__).parent
CHECK = [*SATDOKU, "check", "--format", "jsonl"]
UNIQUE = '"status": "unique"'


def written(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def baseline(path):
    return measure([sys.executable, HERE / "baseline.py", path], one_core=True)


def qqwing(path):
    return measure(["qqwing", "--solve", "--count-solutions", "--one-line"], path, one_core=True)


def ours(path, *options):
    return measure([*CHECK, path, "--jobs", 1, *options], one_core=True)


def compile_search():
    """A long count waits for the bulk search's compiler, if the code is not in the cache yet."""
    measure([*SATDOKU, "count", "12345678".ljust(81, "."), "--limit", 10_000])


def seventeen(corpus, scratch):
    """The baseline runs on every 50th puzzle, and its start-up is not charged to it."""
    compile_search()
    path = corpus / "classic" / "17-clue.txt"
    puzzles = path.read_text().split()
    sample, empty = written(scratch / "sample", puzzles[::50]), written(scratch / "empty", [])
    contenders = {
        "baseline": partial(baseline, sample),
        "baseline_start": partial(baseline, empty),
        "default": partial(ours, path),
        "no_presolve": partial(ours, path, "--no-presolve"),
    }
    if shutil.which("qqwing"):
        contenders["qqwing"] = partial(qqwing, path)
    costs = side_by_side(5, **contenders)
    expect(costs["baseline"], "unique", len(puzzles[::50]))
    each = {name: 1e6 * cost.cpu / len(puzzles) for name, cost in costs.items()}
    textbook = 1e6 * (costs["baseline"].cpu - costs["baseline_start"].cpu) / len(puzzles[::50])
    report("baseline", textbook, " us a puzzle")
    for name, target in (("default", 100), ("no_presolve", None)):
        expect(costs[name], UNIQUE, len(puzzles))
        report(f"satdoku, {name}", each[name], " us a puzzle")
        report("  against the baseline", textbook / each[name], "x", at_least=target)
    if "qqwing" in costs:
        expect(costs["qqwing"], "is unique", len(puzzles))
        report("qqwing", each["qqwing"], " us a puzzle")
        report("  satdoku against it", each["qqwing"] / each["default"], "x", at_least=4)


def no_presolve(corpus, scratch):
    path = corpus / "classic" / "17-clue.txt"
    bare = partial(measure, [sys.executable, HERE / "bare_loop.py", path], one_core=True)
    costs = side_by_side(3, bare=bare, satdoku=partial(ours, path, "--no-presolve"))
    count = len(path.read_text().split())
    expect(costs["bare"], "unique", count)
    expect(costs["satdoku"], UNIQUE, count)
    for name, cost in costs.items():
        report(name, 1e6 * cost.cpu / count, " us a puzzle")
    report("  against the bare loop", costs["satdoku"].cpu / costs["bare"].cpu, "x", at_most=1.3)


def kept_columns(corpus, scratch):
    """Needs pandas and the extra `parquet`."""
    import pandas as pd

    compile_search()
    count = 300_000
    table = pd.DataFrame({"id": range(count)})
    table["puzzle"] = repeated(corpus, scratch, count).read_text().split()
    table["clues"], table["difficulty"] = 17, table["id"] % 90 / 10
    table["source"] = list(islice(cycle(["a book", "the web", "generated"]), count))
    table.to_csv(scratch / "in.csv", index=False)
    table.to_parquet(scratch / "in.parquet")
    for source, form in product(["csv", "parquet"], ["csv", "jsonl", "parquet"]):
        written = scratch / f"out.{form}"
        command = [*SATDOKU, "check", scratch / f"in.{source}", "--jobs", 1, "-o", written]
        costs = side_by_side(
            3,
            plain=partial(measure, command, one_core=True),
            kept=partial(measure, [*command, "--keep-columns"], one_core=True),
        )
        read = {"csv": pd.read_csv, "jsonl": partial(pd.read_json, lines=True)}
        rows = read.get(form, pd.read_parquet)(written)
        if set(rows["status"]) != {"unique"} or list(rows["input_source"]) != list(table["source"]):
            sys.exit(f"{written.name} lacks verdicts or kept fields")
        what = f"{source} to {form} ({costs['kept'].cpu:.2f} s of CPU)"
        report(what, costs["kept"].cpu / costs["plain"].cpu, "x the run without", at_most=2)


def first_run(corpus, scratch):
    """Each first run has an empty cache. The later one follows once the compiler has filled it."""
    command, walls = [*CHECK, repeated(corpus, scratch, 50_000)], {"first": [], "later": []}
    for number in range(3):
        cache = scratch / f"cache-{number}"
        environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "XDG_CACHE_HOME": str(cache)}
        for seconds in walls.values():
            cost = measure(command, env=environment)
            expect(cost, UNIQUE, 50_000)
            seconds.append(cost.wall)
            deadline = time.monotonic() + 600
            while not any(cache.glob("bulk-*.bin")):
                if time.monotonic() > deadline:
                    sys.exit("the compiler has not finished; is the extra `fast` installed?")
                time.sleep(0.5)
            # Its process is still ending.
            time.sleep(1)
        expect(cost, '"backend": "bulk"', 50_000)
    first, later = map(median, walls.values())
    report(f"the first run ({first:.2f} s)", first / later, "x a later one", at_most=4)


def hard(corpus, scratch):
    """Start-up is the cost of a file with the first two puzzles, and is taken off."""
    path = corpus / "classic" / "hard-375.txt"
    puzzles = path.read_text().split()
    start = written(scratch / "start", puzzles[:2])
    costs = side_by_side(
        7,
        baseline=partial(baseline, path),
        baseline_start=partial(baseline, start),
        satdoku=partial(ours, path, "--cross-check", "none"),
        satdoku_start=partial(ours, start, "--cross-check", "none"),
    )
    expect(costs["baseline"], "unique", len(puzzles))
    expect(costs["satdoku"], UNIQUE, len(puzzles))
    each = {
        name: 1e6 * (costs[name].cpu - costs[f"{name}_start"].cpu) / (len(puzzles) - 2)
        for name in ("baseline", "satdoku")
    }
    for name, microseconds in each.items():
        report(name, microseconds, " us a puzzle")
    report("  against the baseline", each["baseline"] / each["satdoku"], "x", at_least=2.8)
    if shutil.which("qqwing"):
        report("qqwing", 1e6 * qqwing(path).cpu / len(puzzles), " us a puzzle")


def single(corpus, scratch):
    ordinary = (HERE.parent / "instances" / "examples.txt").read_text().split()[0]
    hardest = (corpus / "classic" / "hard-375.txt").read_text().split()[0]
    for what, arguments, target in (
        ("solve, an ordinary puzzle", ["solve", ordinary], 0.4),
        ("solve, a very hard one", ["solve", hardest], None),
        ("diagnose, a typo in an ordinary one", ["diagnose", "08" + ordinary[2:]], 2),
        ("diagnose, a typo in a very hard one", ["diagnose", hardest[:8] + "7" + hardest[9:]], 2),
    ):
        seconds = median(measure([*SATDOKU, *arguments]).wall for _ in range(9))
        report(what, seconds, " s", at_most=target)


def repeated(corpus, scratch, count):
    puzzles = (corpus / "classic" / "17-clue.txt").read_text().split()
    return written(scratch / str(count), islice(cycle(puzzles), count))


def jobs(corpus, scratch):
    compile_search()
    path = repeated(corpus, scratch, 500_000)
    walls = {1: [], 2: []}
    for count in [1, 2] * 3:
        cost = measure([*CHECK, path, "--jobs", count])
        expect(cost, UNIQUE, 500_000)
        walls[count].append(cost.wall)
    for count, seconds in walls.items():
        report(f"500,000 puzzles, --jobs {count}", median(seconds), " s")
    report("  speed-up", median(walls[1]) / median(walls[2]), "x", at_least=1.7)


def million(corpus, scratch):
    compile_search()
    for options in (["--jobs", 1], []):
        print(" ".join(map(str, options)) or "default jobs")
        seconds, megabytes = {}, {}
        commands = {
            count: [*CHECK, repeated(corpus, scratch, count), *options]
            for count in (100_000, 1_000_000)
        }
        costs = side_by_side(
            3, **{str(count): partial(measure, command) for count, command in commands.items()}
        )
        for count, command in commands.items():
            cost = costs[str(count)]
            expect(cost, UNIQUE, count)
            seconds[count] = cost.wall
            megabytes[count] = measure(command, watch_memory=True).megabytes
            report(f"  {count:,} puzzles", cost.wall, " s")
            report("    memory of all processes", megabytes[count], " MB", at_most=300)
        report("  time ratio", seconds[1_000_000] / seconds[100_000], "x", at_most=11)
        report("  memory ratio", megabytes[1_000_000] / megabytes[100_000], "x", at_most=1.2)


def large(corpus, scratch):
    for name in ("grid-81", "grid-100", "grid-144", "grid-64-hard"):
        command = [*CHECK, corpus / "large" / f"{name}.txt", "--timeout", 120]
        targeted = name in ("grid-81", "grid-100")
        watched = measure(command, watch_memory=True)
        seconds = median(measure(command).wall for _ in range(5)) if targeted else watched.wall
        status = json.loads(watched.output)["status"]
        report(f"{name}, {status}", seconds, " s", at_most=1 if targeted else None)
        report(
            "  memory of all processes", watched.megabytes, " MB", at_most=500 if targeted else None
        )


def gecode(corpus, scratch):
    """Each of the 25x25 puzzles in a process of its own, on one core."""
    seconds = {"default": [], "-e extended -b cadical195": []}
    for puzzle in (corpus / "large" / "gecode-25.txt").read_text().split():
        for name, times in seconds.items():
            cost = ours(puzzle, *name.removeprefix("default").split())
            expect(cost, UNIQUE, 1)
            times.append(cost.wall)
    for name, times in seconds.items():
        report(f"{name}, total", sum(times), " s")
        report("  slowest", max(times), " s", at_most=60 if name == "default" else None)
    default, plain = map(sum, seconds.values())
    report("ratio of the totals", plain / default, "x", at_least=1)


if __name__ == "__main__":
    batches = seventeen, no_presolve, kept_columns, first_run, hard, jobs, million
    main(__doc__, *batches, single, large, gecode)
