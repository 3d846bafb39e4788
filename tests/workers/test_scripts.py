"""Rules that are defined in a script come back from a worker as the script's own."""

import re
import subprocess
import sys
from dataclasses import dataclass

from satdoku.workers.jobs import call
from support import ROOT

GENERATE = """
import functools, math

@functools.cache
def cached_product(digits):
    return math.prod(digits)

def prod(digits):
    return cached_product(tuple(digits))

for made in satdoku.generate(3, rules=puzzle, seed=1, jobs=2):
    assert made.rules == puzzle.rules
    print(satdoku.check(made).status)
"""


def test_puzzles_are_generated_under_the_manuals_rule(tmp_path):
    manual = (ROOT / "docs" / "extending-rules.md").read_text(encoding="utf-8")
    example = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    # Without its lowering, which the manual's own test runs.
    example = example.replace("def lower(", "def unused(")
    (script := tmp_path / "script.py").write_text(example + GENERATE)
    assert subprocess.check_output([sys.executable, script], text=True).split() == ["unique"] * 3


def test_local_definitions_come_back_unchanged():
    @dataclass
    class Local:
        test: object

        def method(self): ...

    sent, method = Local(lambda digit: digit > 1), Local.method
    assert call(lambda: [sent, Local(3)]) == [sent, Local(3)]
    assert Local.method is method
