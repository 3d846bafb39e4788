"""`verify` beside a satdoku that writes DRUP (0.1), and beside drat-trim on that one's proofs.

Each satdoku verifies its own certificate. Times are the CPU time of whole processes.
"""

import argparse
import json
import tempfile
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from harness import SATDOKU, expect, measure, report, side_by_side

VARIANTS = ["10-lines", "hard-pencilmarks-01", "wecoc-2", "tarek-all-37"]


def puzzles(corpus):
    entries = map(json.loads, (corpus / "variants" / "iss.jsonl").read_text().splitlines())
    found = {entry["id"].removeprefix("iss-"): entry["puzzle"] for entry in entries}
    large = (corpus / "large" / "gecode-25.txt").read_text().splitlines()
    return found | {f"gecode-{number}": line for number, line in enumerate(large, 1)}


def compare(puzzle, folder, arguments):
    folder.mkdir(exist_ok=True)
    source, new, old = folder / "puzzle.txt", folder / "new", folder / "old"
    source.write_text(puzzle)
    measure([*SATDOKU, "prove", source, "-o", new])
    if not old.exists():
        measure([arguments.satdoku, "prove", source, "-o", old])
    expect(measure([arguments.lrat_check, new / "formula.cnf", new / "proof.lrat"]), "c VERIF", 1)
    commands = {
        "this": [*SATDOKU, "verify", new, "--format", "line"],
        "other": [arguments.satdoku, "verify", old, "--format", "line"],
        "drat-trim": [arguments.drat_trim, old / "formula.cnf", old / "proof.drup"],
    }
    runs = {name: partial(measure, command) for name, command in commands.items()}
    costs = side_by_side(arguments.rounds, **runs)
    for name, cost in costs.items():
        expect(cost, "s VERIFIED" if name == "drat-trim" else "verified: ", 1)
    return [cost.cpu for cost in costs.values()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpus", "satdoku", "drat_trim", "lrat_check"):
        parser.add_argument(name, type=Path)
    parser.add_argument("names", nargs="*", default=VARIANTS, help="or gecode-1, ...")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the other's certificates, to reuse")
    arguments = parser.parse_args()
    by_name, slow = puzzles(arguments.corpus), []
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.names:
            folder = (arguments.keep or Path(scratch)) / name
            this, other, peer = compare(by_name[name], folder, arguments)
            print(
                f"{name}: {this:.2f} s; {this / other:.2f}x the other's {other:.2f} s;"
                f" {this / peer:.2f}x drat-trim's {peer:.2f} s",
                flush=True,
            )
            if other > 1:
                slow.append((this, other, peer))
    for what, column, target in (("the other", 1, 0.2), ("drat-trim", 2, 2)) if slow else ():
        total = sum(row[0] for row in slow) / sum(row[column] for row in slow)
        mean = geometric_mean(row[0] / row[column] for row in slow)
        report(f"the {len(slow)} slow ones in all, against {what}", total, "x", at_most=target)
        report(f"as a geometric mean, against {what}", mean, "x", at_most=target)


if __name__ == "__main__":
    main()
