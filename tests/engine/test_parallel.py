"""Several cores and several machines."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from types import SimpleNamespace

import pytest

import satdoku
from support import (
    AMBIGUOUS,
    CLASHING,
    EASY,
    HARD,
    MEDIUM,
    THIRD,
    cli,
    lines,
    python,
    records,
    running,
    statuses,
    wait_until,
)

MIXED = list(
    islice(cycle([EASY, AMBIGUOUS, "12x", CLASHING, MEDIUM, HARD, "1.3.....2......."]), 700)
)
ONE_FATAL = lines(*[EASY] * 5, THIRD, *[MEDIUM] * 8)


def test_the_records_do_not_depend_on_the_jobs():
    def run(**options):
        return [result.record() for result in satdoku.check_many(MIXED, **options)]

    alone = run(jobs=1)
    assert [record["status"] for record in alone[:4]] == ["unique", "multiple", "error", "none"]
    assert run(jobs=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert run(executor=threads) == alone


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("entry", [EASY, "not a puzzle"])
def test_only_so_much_is_read_ahead(jobs, entry):
    def endless():
        for number in range(10**9):
            assert number < 60_000
            yield (
                satdoku.Puzzle.blank(4).with_givens({"r1c1": 1, "r1c2": 1})
                if entry == EASY
                else entry
            )

    assert len(list(islice(satdoku.check_many(endless(), jobs=jobs), 5000))) == 5000


def test_a_killed_worker_loses_and_repeats_no_puzzle(planted, tmp_path):
    backend = f"faulty:kills_its_employer_once:{tmp_path / 'killed'}"
    outcome = cli(
        "check", "-", "-b", backend, "-j", 2, "--format", "jsonl", stdin=ONE_FATAL, env=planted
    )
    assert (tmp_path / "killed").exists()
    assert [record["source"].rpartition(":")[2] for record in records(outcome)] == [
        str(n) for n in range(1, 15)
    ]
    assert outcome.returncode == 0


def test_a_puzzle_that_always_kills_its_worker_is_one_error(planted):
    options = ["-b", "faulty:kills_its_employer", "-j", 2, "--format", "jsonl"]
    outcome = cli("check", "-", *options, stdin=ONE_FATAL, env=planted)
    assert statuses(outcome) == ["unique"] * 5 + ["error"] + ["unique"] * 8
    assert outcome.returncode == 4


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("count", [0, 3, 256, 1000])
def test_results_come_before_the_exception_of_their_iterable(jobs, count):
    results = satdoku.check_many((EASY if n < count else 1 / 0 for n in range(2000)), jobs=jobs)
    assert [each.status for each in islice(results, count)] == ["unique"] * count
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_an_abandoned_iterator_does_not_hold_up_the_exit(planted):
    script = f"""
import satdoku
results = satdoku.check_many([{EASY!r}] * 4 + [{THIRD!r}] * 9, backend="faulty:hangs", jobs=2)
print(next(results).status)
"""
    assert python(script, env=planted) == "unique\n"


def test_a_cluster_without_workers_says_so_and_a_lost_one_is_one_line(tmp_path):
    pytest.importorskip("distributed")
    contact = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--port", 0, "--no-dashboard"]
    local += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", contact]
    dask = [sys.executable, "-m", "dask", "scheduler"]
    with running(*local, program=dask, stderr=subprocess.DEVNULL) as head:
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"), "it started")
        address = json.loads(contact.read_text())["address"]
        with running("check", EASY, "--scheduler", address) as run:
            assert "waiting for workers" in run.stderr.readline()
            head.kill()
            assert run.stderr.read() == f"error: the scheduler at {address} was lost\n"
            assert run.wait() == 4


def test_a_client_without_workers_warns():
    with ThreadPoolExecutor(1) as threads, pytest.warns(UserWarning, match="no workers"):
        client = SimpleNamespace(nthreads=dict, get_executor=lambda pure: threads)
        assert next(satdoku.check_many([EASY], executor=client)).status == "unique"


def test_an_executor_that_fails_is_reported():
    threads = ThreadPoolExecutor(1)
    threads.shutdown()
    with pytest.raises(satdoku.BackendError, match="executor"):
        list(satdoku.check_many([EASY], executor=threads))


def test_a_worker_that_dies_as_its_result_is_fetched_does_not_end_the_run():
    dask = pytest.importorskip("distributed.cfexecutor")
    fates = iter(["lost"])

    class Task:
        def __init__(self, function, *arguments):
            self.value, self.status = function(*arguments), next(fates, "finished")

        async def _result(self, raiseit):
            return self.value

    async def call(function, *arguments):
        await function(*arguments)

    loop = SimpleNamespace(add_callback=lambda *work: asyncio.run(call(*work)))
    executor = dask.ClientExecutor(SimpleNamespace(submit=Task, loop=loop))
    results = satdoku.check_many([EASY, AMBIGUOUS], executor=executor)
    assert [each.status for each in results] == ["unique", "multiple"]


@pytest.fixture
def scheduler(planted, tmp_path):
    """A real scheduler and two workers on loopback, each in a folder of its own."""
    distributed = pytest.importorskip("distributed")
    contact = tmp_path / "scheduler.json"
    environment = {**planted, "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}

    def start(role, folder, *options):
        (tmp_path / folder).mkdir()
        common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen(
            [sys.executable, "-m", "dask", role, *common, "--scheduler-file", contact, *options],
            cwd=tmp_path / folder,
            env=environment,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    processes = [start("scheduler", "head", "--port", "0")]
    try:
        wait_until(contact.exists, "the scheduler started")
        processes += [start("worker", f"worker{n}", "--nthreads", "1") for n in range(2)]
        with distributed.Client(scheduler_file=str(contact), set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield client
    finally:
        for process in processes:
            os.killpg(process.pid, 9)
            process.wait()


def test_on_a_cluster(scheduler, planted, tmp_path):
    remote = ["--scheduler", scheduler.scheduler.address]
    for command in ("check", "solve"):
        local = cli(command, "-", "--format", "jsonl", stdin=lines(*MIXED))
        outcome = cli(command, "-", "--format", "jsonl", *remote, stdin=lines(*MIXED))
        assert (outcome.stdout, outcome.returncode) == (local.stdout, local.returncode)
    assert [each.status for each in satdoku.check_many([HARD], executor=scheduler)] == ["unique"]
    traces = [cli("explain", "-", *where, stdin=lines(*MIXED[:4])).stdout for where in ([], remote)]
    assert traces[0] == traces[1] != ""

    table = tmp_path / "runs.csv"
    assert cli("compare", EASY, HARD, "-e", "native", "--csv", table, *remote).returncode == 0
    assert table.read_text().count(",unique,") == 4

    options = ["-b", "faulty:kills_its_employer", "--format", "jsonl", *remote]
    outcome = cli("check", "-", *options, stdin=lines(EASY, THIRD), env=planted)
    assert statuses(outcome) == ["unique", "error"]
