"""A worker never imports from the user's folder, but for what its parent has imported."""

import subprocess
import sys

import pytest

from support import SMALL, posix_only, python

SOLVE = f"print(solve({SMALL!r}, presolve=False, jobs=2).status)"
RULE = """
from dataclasses import dataclass
from satdoku.variants import Rule
from satdoku_encoders.primitives import AllDifferent

@dataclass(frozen=True)
class Corners(Rule):
    name = "corners"
    def groups(self, geometry):
        return [(0, geometry.cells[-1])]
    def lower(self, geometry):
        yield AllDifferent(self.groups(geometry)[0])
"""


def plant(folder, *names):
    for name in names:
        (folder / f"{name}.py").write_text("raise SystemExit('planted')")


def test_not_after_a_change_of_folder(tmp_path):
    (folder := tmp_path / "u").mkdir()
    plant(folder, "random", "pickle", "pysolvers", "pycryptosat", "sitecustomize", "satdoku")
    script = (
        f"from satdoku import *; import os; solve({SMALL!r}, backend='glucose4'); os.chdir('u')"
    )
    script += "; from satdoku.workers.process import close_idle; close_idle()"
    assert python(f"{script}; {SOLVE}", cwd=tmp_path) == "unique\n"


def test_not_from_beside_the_script(tmp_path):
    plant(tmp_path, "pysolvers", "pycryptosat")
    (script := tmp_path / "script.py").write_text(f"from satdoku import *\n{SOLVE}")
    assert subprocess.check_output([sys.executable, script], text=True) == "unique\n"


@pytest.mark.parametrize("file", ["my_rules.py", "my_rules/__init__.py"])
def test_a_rule_from_the_users_own_module_still_works(tmp_path, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).write_text(RULE)
    script = """
import satdoku, my_rules
puzzle = satdoku.Puzzle.blank(4).with_rules(my_rules.Corners())
print(satdoku.count(puzzle).exact, *{each.status for each in satdoku.check_many([puzzle] * 3, jobs=2)})
"""
    assert python(script, cwd=tmp_path) == "True multiple\n"


@posix_only
def test_a_deleted_folder_is_no_obstacle(tmp_path):
    script = "from satdoku import *; import os; os.mkdir('d'); os.chdir('d'); os.rmdir('../d')"
    assert python(f"{script}; {SOLVE}", cwd=tmp_path) == "unique\n"
