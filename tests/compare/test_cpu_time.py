"""CPU time: whose it counts, and that it is never mixed with wall time."""

import shutil
import subprocess
import sys
import time
from dataclasses import replace
from threading import Thread

import pytest

import satdoku
from compare.test_compare import compared, made_up
from satdoku.plugins import Abilities, Backend, find_backend
from support import EASY, SMALL, STORED

BURN = "import time\nwhile time.process_time() < {}: pass\nprint('s UNKNOWN', flush=True)\n"


def backend_that_first(act):
    class Acting(Backend):
        name, summary, abilities = "acting", "", Abilities(incremental=True)

        def open(self, formula, proof=False):
            # The warm-up's grid is blank.
            if any(len(clause) == 1 for clause in formula.clauses):
                self.kept = act()
            return find_backend("minisat22").load().open(formula)

    return Acting


def only_row(backend, timeout=20):
    options = {"encodings": "extended", "cross_check": "none", "probing": False}
    (row,) = satdoku.compare([SMALL], backends=[backend], timeout=timeout, **options).rows
    return row


def test_it_counts_threads_and_programs_and_no_waiting():
    def burn():
        while time.thread_time() < 0.1:
            pass

    def work():
        (thread := Thread(target=burn)).start()
        thread.join()
        subprocess.run([sys.executable, "-S", "-c", BURN.format(0.1)], check=True)
        staying = [sys.executable, "-S", "-c", BURN.format(0.1) + "input()"]
        program = subprocess.Popen(staying, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        program.stdout.readline()
        return program

    assert only_row(backend_that_first(work)).cpu_seconds > 0.27
    waiting = only_row(backend_that_first(lambda: time.sleep(0.3)))
    assert waiting.seconds - waiting.cpu_seconds > 0.25


def test_a_timeout_has_the_time_of_the_program_that_was_killed():
    # A process that is to be killed is read in ticks of 10 ms.
    script = BURN.format(0.25) + "time.sleep(600)"
    stuck = backend_that_first(lambda: subprocess.run([sys.executable, "-S", "-c", script]))
    row = only_row(stuck, timeout=1.5)
    assert row.status == "unknown" and 0.15 < row.cpu_seconds < 1


def test_it_is_the_default_and_wall_time_is_a_choice():
    rows = [replace(row, cpu_seconds=2.0) for row in made_up("waits-little", [2.0] * 8)]
    rows += [replace(row, cpu_seconds=1.0) for row in made_up("works-little", [3.0] * 8)]
    assert [each.par2 for each in compared(rows).standings] == [1, 2]
    assert [each.par2 for each in compared(rows, rank_by="seconds").standings] == [2, 3]


def test_a_timeout_on_many_cores_is_no_bargain():
    rows = [replace(row, cpu_seconds=30.0) for row in made_up("finishes", [5.0] * 8)]
    rows += [replace(row, cpu_seconds=60.0) for row in made_up("stuck", [None] * 8)]
    assert compared(rows).standings[0].encoding == "finishes"


@pytest.mark.parametrize("version", [1, 2])
def test_older_rows_are_ranked_by_wall_time_with_all_that_join_them(tmp_path, version):
    path = shutil.copy(STORED / f"comparison-{version}.csv", tmp_path)
    resumed = satdoku.compare([EASY], encodings="extended,native", csv=path, resume=True)
    for comparison in resumed, satdoku.report(path):
        assert {each.score for each in comparison.standings} == {r.seconds for r in resumed.rows}
        assert "wall time" in comparison.warnings[0]
    assert "wall time" not in str(satdoku.report(path, rank_by="seconds").warnings)
    with pytest.raises(satdoku.UsageError, match="only wall times"):
        satdoku.report(path, rank_by="cpu-seconds")


def test_version_3_opens_and_resumes(tmp_path):
    stored = satdoku.report(path := shutil.copy(STORED / "comparison-3.csv", tmp_path))
    assert {each.score for each in stored.standings} == {row.cpu_seconds for row in stored.rows}
    assert {row.candidates_left for row in stored.rows} == {None, 81}
    assert satdoku.compare([EASY], encodings="extended", csv=path, resume=True).rows == stored.rows
