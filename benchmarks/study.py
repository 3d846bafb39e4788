"""The study of docs/performance.md. Its rows, reports and plots go to the folder `study`."""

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
SWEEP = "--size 25 --fill 0.3:0.7:0.05 --instances 20 --no-probing"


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
        medians = [figure(median(MEASURES["seconds"].ordered(own)), 1000) for own in by_size]
        conflicts = MEASURES["conflicts"].ordered(by_size[1]) if pair.values("conflicts") else []
        interval = f" ({'-'.join(map(figure, pair.interval))})" * (pair.ratio != 1)
        return [
            pair.name,
            *medians,
            figure(median(conflicts)) if conflicts else "-",
            str(sum(row.decided for row in pair.rows)),
            figure(pair.ratio) + interval,
        ]

    heads = ["Pair", *(f"{size}x{size}" for size in SIZES), "Conflicts", "Decided", "PAR-2 ratio"]
    return markdown_table(heads, list(map(line, comparison.standings)))


def main():
    os.chdir(Path(__file__).parent.parent)
    Path("study").mkdir(exist_ok=True)
    started, text = monotonic(), []
    for name, commands in PARTS.items():
        files = [f"study/{name}-{number}.csv" for number in range(1, len(commands) + 1)]
        for file, options in zip(files, commands, strict=True):
            run("compare", *SHARED, *options.split(), "--csv", file)
        comparison = reported(name, files)
        text += f"## {name}\n", f"{comparison.finding}\n", summary(comparison)
    run("compare", *SWEEP.split(), "--csv", "study/sweep.csv")
    text += "## sweep\n", f"{reported('sweep', 'study/sweep.csv').finding}\n"
    Path("study/summary.md").write_text("\n".join(text), encoding="utf-8")
    print(*text, f"It took {monotonic() - started:.0f} s. The reports are study/*.html.", sep="\n")


if __name__ == "__main__":
    main()
