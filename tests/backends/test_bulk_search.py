"""The compiled search against a SAT solver, and the ways in which its code is found."""

import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import inf
from pathlib import Path
from random import Random
from types import SimpleNamespace

import psutil
import pytest

import satdoku
import satdoku_backends.bulk
from samples import mutated_9x9s
from satdoku.engine.checks import gathered
from satdoku.plugins import Batch, Ending, Puzzle
from satdoku.reference.search import search
from satdoku.variants import Diagonal
from satdoku_backends.bulk import BulkSearch, driver, machine_code
from support import EASY, HARD, LOOSE, SATDOKU, all_gone, classic, posix_only, running, wait_until

SOLVER = BulkSearch("bulk")
PUZZLES = mutated_9x9s(Random(1), 600)
BLANK = Batch.of(Puzzle.blank())


def answers(puzzles, limit):
    found = SOLVER.search(Batch.of(*puzzles), limit, inf)
    return [
        (ending, [grid.tobytes() for grid in found.grids[found.owners == at]])
        for at, ending in enumerate(found.endings)
    ]


def test_it_agrees_with_a_sat_solver():
    by_sat = list(satdoku.check_many(PUZZLES, backend="glucose4", cross_check="none", jobs=1))
    assert {each.status for each in by_sat} == {"none", "unique", "multiple"}
    for result, (ending, grids) in zip(by_sat, answers(PUZZLES, 2), strict=True):
        assert result.status == ("none", "unique", "multiple")[len(set(grids))]
        assert ending == (Ending.ENOUGH if len(grids) == 2 else Ending.EXHAUSTED)
        assert len(grids) != 1 or grids == [result.solution.cells]


@pytest.mark.parametrize("limit", [1, 2, 5])
def test_a_puzzles_solutions_do_not_depend_on_its_batch(limit):
    apart = [each for at in range(0, 600, 7) for each in answers(PUZZLES[at : at + 7], limit)]
    assert answers(PUZZLES, limit) == apart


def test_short_calls_and_a_small_output_lose_nothing(monkeypatch):
    usual = answers(PUZZLES, 5)
    monkeypatch.setattr(driver, "_ROUNDS_IN_CALL", 3)
    monkeypatch.setattr(driver, "_CAPACITY", 260)
    assert answers(PUZZLES, 5) == usual


def test_what_it_cannot_finish_stays_open(monkeypatch):
    narrowed = classic(EASY).with_candidates({"r1c1": [1]})
    puzzles = [classic(EASY), classic(HARD), narrowed, classic(LOOSE)]
    endings = [ending for ending, _ in answers(puzzles, None)]
    assert endings == [Ending.EXHAUSTED, Ending.EXHAUSTED, Ending.OPEN, Ending.OPEN]
    monkeypatch.setattr(satdoku_backends.bulk, "BUDGET", 5)
    assert [ending for ending, _ in answers(puzzles[:2], 2)] == [Ending.EXHAUSTED, Ending.OPEN]
    assert list(SOLVER.count(Batch.of(narrowed), None, inf)) == []


def test_a_search_that_its_deadline_cuts_short_claims_nothing(monkeypatch):
    monkeypatch.setattr(driver, "_ROUNDS_IN_CALL", 2)
    givens = Batch.of(*[classic(HARD)] * 300).givens
    finished, *_ = driver.search_all(givens, 2, driver.UNLIMITED, sweeps=3, deadline=0)
    assert not finished.any()


def test_it_takes_only_classic_9x9s():
    others = Puzzle.blank(4), Puzzle.blank(16), Puzzle.blank().with_rules(Diagonal("rising"))
    assert SOLVER.accepts(BLANK)
    assert not any(SOLVER.accepts(Batch.of(each)) for each in others)


def test_a_count_is_every_solution_once():
    puzzle = classic(LOOSE)
    pieces = list(SOLVER.count(Batch.of(puzzle), None, inf))
    assert [piece.endings[0] for piece in pieces][-1] == Ending.EXHAUSTED
    grids = [grid.tobytes() for piece in pieces for grid in piece.grids]
    assert sorted(grids) == sorted(search(puzzle).solutions)


@pytest.mark.parametrize("limit", [1, 8256, 20_000])
def test_a_count_stops_at_its_limit(limit):
    found, count = gathered(BLANK, SOLVER.count(BLANK, limit, inf), others=[])
    assert (found.endings[0], count) == (Ending.ENOUGH, limit)


def cached_files(folder):
    return list(folder.rglob("bulk-*.bin"))


@pytest.fixture
def compilations(monkeypatch, tmp_path):
    """A copy of the package with an empty cache, and a compiler that is only counted."""
    machine_code.kernel()
    code, calls = next(filter(None, map(machine_code._cached, machine_code._cache_files()))), []
    package = tmp_path / "package"
    source = Path(satdoku_backends.bulk.__file__).parent
    shutil.copytree(source, package, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(machine_code, "_PACKAGE", package)

    def built():
        paths = machine_code._writable_files()
        return machine_code.build_once(lambda: calls.append(1) or code, paths)

    compiler = SimpleNamespace(code=built, release=None, process=SimpleNamespace(poll=lambda: None))
    monkeypatch.setattr(machine_code, "_compiler", cache(lambda parent: compiler))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    machine_code.kernel.cache_clear()
    return calls


def solves_in_a_new_process():
    machine_code.kernel.cache_clear()
    return answers([classic(HARD)], 2) == [(Ending.EXHAUSTED, search(classic(HARD)).solutions)]


def test_the_code_is_compiled_again_only_if_it_is_damaged_or_stale(compilations, tmp_path):
    assert solves_in_a_new_process() and solves_in_a_new_process()
    (cached,) = cached_files(tmp_path / "package")
    assert len(compilations) == 1
    cached.write_bytes(cached.read_bytes()[:-100])
    assert solves_in_a_new_process() and len(compilations) == 2
    (tmp_path / "package" / "kernel" / "lanes.py").write_text("# edited")
    assert solves_in_a_new_process() and len(compilations) == 3


def test_a_read_only_installation_uses_the_users_cache_or_none(compilations, tmp_path):
    # A file in the folder's place stops even the superuser.
    (tmp_path / "package" / "__pycache__").touch()
    assert solves_in_a_new_process() and solves_in_a_new_process()
    assert len(cached_files(tmp_path / "home")) == len(compilations) == 1
    shutil.rmtree(tmp_path / "home")
    (tmp_path / "home").touch()
    assert solves_in_a_new_process()


@posix_only
@pytest.mark.parametrize("fault", ["writable", "owner", "link", "pipe"])
def test_code_that_another_user_could_have_written_is_not_run(compilations, tmp_path, fault):
    assert solves_in_a_new_process()
    (cached,) = cached_files(tmp_path / "package")
    if fault == "writable":
        cached.chmod(0o666)
    elif fault == "owner":
        if os.geteuid():
            pytest.skip("only the superuser can give a file away")
        os.chown(cached, 12345, -1)
    elif fault == "link":
        cached.symlink_to(cached.rename(tmp_path / "elsewhere"))
    else:
        cached.unlink()
        os.mkfifo(cached)
    usual = os.umask(0)
    try:
        assert solves_in_a_new_process() and solves_in_a_new_process()
    finally:
        os.umask(usual)
    assert len(compilations) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="uses prctl")
def test_where_executable_memory_is_forbidden_other_solvers_count():
    machine_code.kernel()
    script = (
        "import ctypes, satdoku\n"
        "if ctypes.CDLL(None).prctl(65, 1, 0, 0, 0) == 0:  # PR_SET_MDWE\n"
        f"    result = satdoku.count('{LOOSE}', limit=1100); print(result.backend, result.count)"
    )
    if not (said := subprocess.check_output([sys.executable, "-c", script], text=True).split()):
        pytest.skip("this kernel cannot forbid it")
    assert said[0] != "bulk" and said[1] == "1100"


def test_a_short_timeout_is_not_spent_on_compiling(compilations):
    result = satdoku.count(LOOSE, timeout=25)
    assert (result.exact, result.encoding, compilations) == (True, "native", [])


def test_of_two_compilers_at_once_only_one_builds(tmp_path):
    calls = []

    def compiler(_):
        paths = [tmp_path / "bulk-0.bin"]
        return machine_code.build_once(lambda: calls.append(time.sleep(0.1)) or b"code", paths)

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(compiler, range(2))) == [b"code"] * 2
    assert len(calls) == 1


def backends_of(line, count=2000):
    return [each.backend for each in satdoku.check_many([classic(line)] * count, jobs=1)]


def test_hard_puzzles_wait_for_the_compiler(compilations):
    assert set(backends_of(HARD)) == {"bulk"}


def test_easy_puzzles_go_on_and_take_up_the_code_when_it_is_ready(compilations):
    results = satdoku.check_many([classic(EASY)] * 2100, jobs=2)
    assert next(results).backend == "presolve" and not compilations
    machine_code.kernel()
    assert [each.backend for each in results][-1] == "bulk"


def test_a_short_run_compiles_nothing_that_cannot_be_kept(compilations, tmp_path, monkeypatch):
    (tmp_path / "package" / "__pycache__").touch()
    (tmp_path / "home").touch()
    monkeypatch.setattr(machine_code, "_compiler", cache(lambda _: pytest.fail("it was started")))
    assert set(backends_of(EASY)) == {"presolve"}


def cold_cache(folder):
    return os.environ | {"NUMBA_CACHE_DIR": str(folder), "XDG_CACHE_HOME": str(folder)}


def test_it_compiles_for_a_cpu_without_vector_extensions_whatever_python_prints(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import atexit; print('before', end=' '); atexit.register(print, 'after')"
    )
    environment = cold_cache(tmp_path) | {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": str(tmp_path)}
    script = f"import satdoku; r = satdoku.count('{LOOSE}'); print(r.backend, r.count)"
    said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert said.split() == ["before", "bulk", str(satdoku.count(LOOSE).count), "after"]
    assert len(cached_files(tmp_path)) == 1


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_stops_the_compiler(tmp_path):
    command = [*SATDOKU, "count", "." * 81]
    run = psutil.Popen(command, env=cold_cache(tmp_path), stderr=subprocess.PIPE)

    def compilers():
        return [each for each in run.children() if "kernel" in "".join(each.cmdline())]

    wait_until(compilers, "the compiler starts")
    started = compilers()
    run.send_signal(signal.SIGINT)
    assert b"Traceback" not in run.communicate(timeout=60)[1]
    assert run.returncode in (130, -signal.SIGINT)
    wait_until(lambda: all_gone(started), "the compiler ends")
    assert not cached_files(tmp_path)


def test_the_compiler_ends_with_its_parent(tmp_path):
    # This compiler would never finish.
    (tmp_path / "sitecustomize.py").write_text(
        "import numba, time; numba.cfunc = lambda *_, **__: time.sleep(600)"
    )
    script = "from satdoku_backends.bulk.machine_code import kernel; kernel()"
    environment = cold_cache(tmp_path) | {"PYTHONPATH": str(tmp_path)}
    run = psutil.Popen([sys.executable, "-c", script], env=environment)

    def compilers():
        return [each for each in run.children() if "bulk.kernel" in "".join(each.cmdline())]

    wait_until(compilers, "the compiler starts")
    started = compilers()
    run.kill()
    run.wait()
    wait_until(lambda: all_gone(started), "the compiler ends")


def with_waiting_compiler(folder):
    """An environment whose compiler writes its id to `pid`, and is done once there is a `go`."""
    (folder / "sitecustomize.py").write_text(
        "import os, pathlib, sys, time\n"
        "if 'satdoku_backends.bulk.kernel' in sys.orig_argv:\n"
        "    from satdoku_backends.bulk import machine_code\n"
        "    here, build_once = pathlib.Path(__file__).parent, machine_code.build_once\n"
        "    def build():\n"
        "        (here / 'pid').write_text(str(os.getpid()))\n"
        "        while here.exists() and not (here / 'go').exists(): time.sleep(0.02)\n"
        "        return b'code'\n"
        "    machine_code.build_once = lambda _, paths: build_once(build, paths)\n"
    )
    return cold_cache(folder) | {"PYTHONPATH": str(folder)}


@posix_only
@pytest.mark.parametrize("ending", [None, "SIGINT", "SIGTERM", "SIGKILL"])
def test_only_a_run_that_ends_by_itself_leaves_the_compiler_to_finish(tmp_path, ending):
    environment, pid = with_waiting_compiler(tmp_path), tmp_path / "pid"
    with running(
        "check", "-", "--cross-check=none", "-o", tmp_path / "out", env=environment
    ) as run:
        print(f"{EASY}\n" * 2100, file=run.stdin, flush=True)
        wait_until(lambda: pid.exists() and pid.read_text(), "the compiler starts")
        compiler = psutil.Process(int(pid.read_text()))
        if ending:
            run.send_signal(getattr(signal, ending))
            run.wait()
        # This returns only once nobody holds the pipes.
        run.communicate()
    if not ending:
        assert run.returncode == 0
        wait_until(lambda: os.getsid(compiler.pid) == compiler.pid, "it leaves the terminal")
        (tmp_path / "go").touch()
    wait_until(lambda: all_gone([compiler]), "the compiler ends")
    assert len(cached_files(tmp_path)) == (0 if ending else 1)
