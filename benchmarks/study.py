"""The study of docs/performance.md. Its rows, reports and plots go to the folder `study`.

With the argument `latin`, it sweeps Latin squares of order 30 instead.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import monotonic

import satdoku
from satdoku.compare.standings import MEASURES, figure
from satdoku.display.tables import markdown_table

SIZES = (9, 16, 25)
PUZZLES = [f"instances/{size}x{size}-proper.txt" for size in SIZES]
SHARED = [*PUZZLES, "--timeout", "3", "--no-probing", "--cross-check", "none"]
SCHEMES = ("pairwise", "sequential", "ladder", "bitwise", "commander", "product", "bimander")
# Each part's commands. The rows of a part's commands make one report.
PARTS = {
    "encodings": ["-e minimal,efficient,extended,optimized,triad,order,log -b cadical195"],
    "at-most-one": [f"-e {','.join(f'extended:{each}' for each in SCHEMES)} -b cadical195"],
    "solvers": [
        "-e optimized -b cadical195",
        "-e boolean -b cpsat,scip,highs,cbc,z3",
        "-e alldiff,channel -b cpsat,cpsat:presolve=1",
        "-e alldiff -b z3",
    ],
}
SWEEPS = {"sweep": "--size 25 --fill 0.3:0.7:0.05 --instances 20 --no-probing"}
LATIN = "--box none --size 30 --fill 0.50:0.70:0.01 --any --no-probing --timeout 60"
LATIN_SWEEPS = {"latin-random": LATIN, "latin-balanced": f"{LATIN} --balanced"}
PUBLISHED_HOLES = 316


def run(*arguments):
    print("satdoku", shlex.join(arguments), file=sys.stderr)
    command = [sys.executable, "-m", "satdoku", *arguments]
    status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
    # 3 says that some puzzle was left undecided, which is a result too.
    if status not in (0, 3):
        sys.exit(status)


def reported(name, files):
    saved = {"html": f"study/{name}.html", "latex": f"study/{name}.tex", "figures": f"study/{name}"}
    comparison = satdoku.report(files, **saved)
    if comparison.disagreements:
        sys.exit(comparison.disagreements[0])
    return comparison


def summary(comparison):
    def line(pair):
        by_size = [[row for row in pair.rows if row.size == size] for size in SIZES]
        medians = [figure(median(MEASURES["cpu-seconds"].ordered(own)), 1000) for own in by_size]
        conflicts = MEASURES["conflicts"].ordered(by_size[1]) if pair.values("conflicts") else []
        is_bounded = pair.interval and pair is not comparison.standings[0]
        interval = f" ({'-'.join(map(figure, pair.interval))})" if is_bounded else ""
        return [
            pair.standing,
            pair.name,
            *medians,
            figure(median(conflicts)) if conflicts else "-",
            str(sum(row.decided for row in pair.rows)),
            figure(pair.ratio) + interval,
        ]

    sizes = [f"{size}x{size}" for size in SIZES]
    heads = ["Rank", "Pair", *sizes, "Conflicts", "Decided", "PAR-2 ratio"]
    ties = "".join(f"{note}\n" for note in comparison.tables()[0].notes)
    return f"{markdown_table(heads, list(map(line, comparison.standings)))}\n{ties}"


def by_fill(comparison):
    table = next(each for each in comparison.tables() if each.heads[0] == "fill")
    return markdown_table(table.heads, table.rows)


def against_the_published(comparison):
    holes = sorted({row.holes for row in comparison.rows})
    levels = {each: [row for row in comparison.rows if row.holes == each] for each in holes}
    efforts = {each: median(MEASURES["conflicts"].ordered(levels[each])) for each in holes}
    top = max(efforts.values())
    peak = " and ".join(str(each) for each in holes if efforts[each] == top)
    hard = [each for each in holes if 2 * efforts[each] >= top]
    return (
        f"The peak is at {peak} holes, and a published hard instance has {PUBLISHED_HOLES}. "
        f"Medians of half its height or more lie from {hard[0]} to {hard[-1]} holes.\n"
    )


def main():
    os.chdir(Path(__file__).parent.parent)
    Path("study").mkdir(exist_ok=True)
    if sys.argv[1:] not in ([], ["latin"]):
        sys.exit(__doc__)
    started, text, is_latin = monotonic(), [], bool(sys.argv[1:])
    for name, commands in () if is_latin else PARTS.items():
        files = [f"study/{name}-{number}.csv" for number in range(1, len(commands) + 1)]
        for file, options in zip(files, commands, strict=True):
            run("compare", *SHARED, *options.split(), "--csv", file)
        comparison = reported(name, files)
        text += f"## {name}\n", f"{comparison.finding}\n", summary(comparison)
    for name, options in (LATIN_SWEEPS if is_latin else SWEEPS).items():
        run("compare", *options.split(), "--csv", f"study/{name}.csv")
        comparison = reported(name, f"study/{name}.csv")
        text += f"## {name}\n", f"{comparison.finding}\n", by_fill(comparison)
        if is_latin:
            text.append(against_the_published(comparison))
    minutes, machine = (monotonic() - started) / 60, comparison.setup()["Machine"]
    text.append(f"It took {minutes:.1f} minutes on: {machine}.\n")
    Path("study/latin.md" if is_latin else "study/summary.md").write_text("\n".join(text), "utf-8")
    print(*text, "The reports are study/*.html, and their figures study/*/*.svg.", sep="\n")


if __name__ == "__main__":
    main()
