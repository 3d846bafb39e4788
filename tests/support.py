"""Puzzles and helpers that many tests share."""

import json
import os
import subprocess
import sys
from math import isqrt
from pathlib import Path

from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import classic_rules

ROOT = Path(__file__).resolve().parent.parent
CORPUS = Path(os.environ.get("SATDOKU_CORPUS", ROOT.parent / "shared" / "data"))
SATDOKU = [sys.executable, "-m", "satdoku"]

EASY = "030000010500060092602905800093700025200409008480003160001604203370020004020000051"
MEDIUM = "005429300070000060098000240000231000000000000000765000067000930050000020009618700"
THIRD = "700583006006001405052006083300200958500078060648010300060802500003150072215600030"
AMBIGUOUS = "349618572782359...651742389273895...195476238864231957527164893918523764436987125"
CLASHING = "11" + "." * 79
# No solution, and no clash to show it.
IMPOSSIBLE = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."


def classic(line, box=None):
    """A puzzle from a line of digits, without going through the readers."""
    size = isqrt(len(line))
    return Puzzle(size, bytes(int(c) for c in line.replace(".", "0")), classic_rules(size, box))


def cli(*arguments, stdin="", **options):
    """Run the real program. The outcome has returncode, stdout and stderr."""
    outcome = subprocess.run(
        [*SATDOKU, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=300,
        **options,
    )
    assert "Traceback" not in outcome.stderr, outcome.stderr
    return outcome


def records(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]
