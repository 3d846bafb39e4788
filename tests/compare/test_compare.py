import csv
import re
import shutil
import subprocess
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

import satdoku
from samples import by_brute_force, puzzles
from satdoku.compare.findings import disagreements
from satdoku.compare.plan import shuffled
from satdoku.compare.runs import Experiment, RunRow
from support import (
    AMBIGUOUS,
    CLASHING,
    EASY,
    HARD,
    MEDIUM,
    ROOT,
    SATDOKU,
    THIRD,
    classic,
    cli,
    lines,
    wait_until,
)

LOCKED = "020004680070000000035000070000000420400006000250070000000003010000091850006020003"


def table(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_default_matrix_and_its_columns(tmp_path):
    outcome = cli("compare", EASY, AMBIGUOUS, CLASHING, "--csv", tmp_path / "runs.csv")
    rows = table(tmp_path / "runs.csv")
    assert (outcome.returncode, len(rows), len({row["puzzle"] for row in rows})) == (0, 21, 3)
    assert [row["status"] for row in rows] == ["unique"] * 7 + ["multiple"] * 7 + ["none"] * 7
    assert [row["encoding"] for row in rows[:7]] != [row["encoding"] for row in rows[7:14]]
    by_encoding = {row["encoding"]: row for row in rows[:7]}
    extended = by_encoding["extended"]
    assert (extended["variables"], extended["clauses"]) == (
        "729",
        str(11988 + len(EASY.replace("0", ""))),
    )
    phases = [
        float(extended[f"{phase}_seconds"]) for phase in ("encode", "load", "solve", "unique")
    ]
    assert all(phases) and sum(phases) == pytest.approx(float(extended["seconds"]), abs=1e-6)
    assert extended["conflicts"] and extended["peak_memory_mb"]
    assert by_encoding["reference"]["conflicts"] == by_encoding["alldiff"]["unit_propagation"] == ""
    assert "no two can be told apart" in outcome.stdout


def test_what_propagation_sees():
    rows = satdoku.compare(
        [EASY, LOCKED], encodings="minimal,extended,native,triad,extended:ladder"
    ).rows
    seen = {(row.encoding, row.number): (row.unit_propagation, row.failed_literals) for row in rows}
    assert (seen["minimal", 1][0], seen["minimal", 2][0]) == (1, 0)
    for name in ("extended", "native", "extended:ladder"):
        assert (seen[name, 1], seen[name, 2]) == ((1, 1), (0, 1))
    assert seen["triad", 2] == (1, 1)


@given(puzzles())
def test_a_shuffle_keeps_the_number_of_solutions(puzzle):
    assert len(by_brute_force(shuffled(puzzle, Random(1)))) == len(by_brute_force(puzzle))


def test_repeats_are_seeded_shuffles():
    def digests(seed):
        rows = satdoku.compare([HARD], encodings="native", repeats=3, seed=seed, probing=False).rows
        return [row.solution_crc32 for row in rows if row.encoding == "native"]

    assert digests(1) == digests(1) != digests(2)
    assert len(set(digests(1))) == 3


def test_presolve_and_reuse_only_when_asked():
    def run(**options):
        rows = satdoku.compare(
            [HARD, CLASHING, EASY], encodings="native", probing=False, **options
        ).rows
        assert [row.status for row in rows] == ["unique"] * 2 + ["none"] * 2 + ["unique"] * 2
        return next(row for row in rows if row.encoding == "native")

    assert (run().presolve_seconds, bool(run().encode_seconds)) == (None, True)
    assert run(presolve=True).presolve_seconds
    assert run(reuse=True).encode_seconds is None


def test_a_crash_a_timeout_and_lack_of_memory_are_rows(planted, tmp_path):
    backends = (
        "faulty:crashes,faulty:hangs,faulty:hangs_later,faulty:exhausts_memory,faulty:invents"
    )
    options = ["-e", "extended", "-b", backends, "--timeout", 1, "--csv", tmp_path / "runs.csv"]
    assert cli("compare", THIRD, *options, plugins=planted).returncode == 4
    found = {row["backend"]: row["status"] for row in table(tmp_path / "runs.csv")}
    assert [found[name] for name in backends.split(",")] == [
        "error",
        "unknown",
        "solved",
        "unknown",
        "error",
    ]


def test_verdicts_that_differ_end_with_status_4(planted):
    outcome = cli("compare", EASY, "-e", "extended,strict:0:7", plugins=planted)
    assert (outcome.returncode, "verdicts differ" in outcome.stderr) == (4, True)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_killed_and_resumed_it_has_each_run_once(planted, tmp_path, jobs):
    (tmp_path / "in.txt").write_text(lines(EASY, MEDIUM, THIRD, HARD))
    arguments = [
        "compare",
        "in.txt",
        "-e",
        "extended,triad",
        "-b",
        "faulty:hangs:hanging",
        "--csv",
        "runs.csv",
    ]
    arguments += ["--timeout", "200", "--no-probing", "-j", jobs]
    run = subprocess.Popen([*SATDOKU, *arguments], cwd=tmp_path, env=planted)
    wait_until((tmp_path / "hanging").exists, "the third puzzle")
    run.kill()
    run.wait()
    before = (tmp_path / "runs.csv").read_text()
    (tmp_path / "runs.csv").write_text(before + "in.txt:3,3,9,0,ext")
    assert 3 <= before.count("\n") < 13
    assert cli(*arguments, "--resume", "--seed", 1, cwd=tmp_path, plugins=planted).returncode == 2
    assert cli(*arguments, "--resume", cwd=tmp_path, plugins=planted).returncode == 0
    rows = table(tmp_path / "runs.csv")
    assert len(rows) == len({(row["puzzle"], row["encoding"]) for row in rows}) == 12
    assert (tmp_path / "runs.csv").read_text().startswith(before)


def test_stored_rows_still_resume(tmp_path):
    path = shutil.copy(ROOT / "tests" / "stored" / "comparison-1.csv", tmp_path)
    before = (ROOT / "tests" / "stored" / "comparison-1.csv").read_text()
    assert len(satdoku.compare([EASY], encodings="extended", csv=path, resume=True).rows) == 2
    assert (tmp_path / "comparison-1.csv").read_text() == before
    satdoku.compare([EASY], encodings="extended,native", csv=path, resume=True)
    assert (tmp_path / "comparison-1.csv").read_text().startswith(before)
    assert [row.format_version for row in satdoku.report(path).rows] == [1, 1, 1]


def test_version_2_opens_and_resumes(tmp_path):
    path = shutil.copy(ROOT / "tests" / "stored" / "comparison-2.csv", tmp_path)
    stored = satdoku.report(path)
    assert {row.givens for row in stored.rows} == {37}
    assert stored.setup()["Command"].startswith("satdoku compare 0300")
    assert satdoku.compare([EASY], encodings="extended", csv=path, resume=True).rows == stored.rows


def made_up(name, times):
    return [
        RunRow("p", number, 9, 0, name, "b", "unique" if time else "unknown", time, timeout=10)
        for number, time in enumerate(times)
    ]


def compared(rows, **options):
    return satdoku.Comparison(tuple(rows), Experiment(10, 0, False, False, False, "x"), **options)


def test_par2_and_the_intervals():
    random = Random(1)
    base = [random.lognormvariate(-3, 1) for _ in range(40)]
    noisy = [time * random.choice([0.5, 1.6]) for time in base]
    rows = (
        made_up("a", base) + made_up("noisy", noisy) + made_up("slow", [3 * time for time in base])
    )
    ranked = {
        each.encoding: each
        for each in compared(rows + made_up("stuck", [1.0, None] * 20)).standings
    }
    assert ranked["stuck"].par2 == 10.5
    assert ranked["slow"].par2 == pytest.approx(3 * ranked["a"].par2)
    assert ranked["slow"].interval[0] > 1
    assert [len(ranked[name].tied_with) for name in ("a", "noisy", "slow", "stuck")] == [1, 1, 0, 0]


def test_two_different_unique_solutions_are_a_disagreement():
    one, other = (
        replace(made_up(name, [1.0])[0], solution_crc32=len(name)) for name in ("a", "bb")
    )
    assert len(list(disagreements([one, other]))) == 1
    assert not list(
        disagreements(
            [
                one,
                replace(one, status="solved"),
                replace(other, status="unknown", solution_crc32=None),
            ]
        )
    )


def test_the_reports(planted, tmp_path):
    name = "faulty:honest:<b>$x_1$&|"
    options = ["--html", "r.html", "--markdown", "r.md", "--latex", "r.tex", "--figures", "plots"]
    outcome = cli(
        "compare",
        EASY,
        "1" + "." * 15,
        "-e",
        "extended",
        "-b",
        name,
        "--repeats",
        3,
        *options,
        cwd=tmp_path,
        plugins=planted,
    )
    assert outcome.returncode == 0 and name in outcome.stdout
    page = (tmp_path / "r.html").read_text()
    assert [source[:19] for source in re.findall(r'(?:src|href)="([^"]*)', page)] == [
        "data:image/svg+xml;"
    ] * 5
    assert "<b>" not in page and "python-sat" in page and "Seed" in page
    assert r"\<b\>\$x\_1\$\&\|" in (tmp_path / "r.md").read_text()
    assert r"\$x\_1\$\&" in (tmp_path / "r.tex").read_text()
    assert len(list((tmp_path / "plots").iterdir())) == 10


@pytest.mark.parametrize(
    "options",
    [
        {"encodings": "alldiff", "backends": "glucose4"},
        {"repeats": 0},
        {"resume": True},
        {"html": "no/such/folder"},
    ],
)
def test_refusals(options):
    with pytest.raises(satdoku.UsageError):
        satdoku.compare([classic(EASY)], **options)


def test_rows_on_standard_output_and_a_puzzle_that_nobody_decides(planted):
    options = ["-e", "extended", "-b", "faulty:hangs", "--timeout", 0.5, "--cross-check", "none"]
    outcome = cli("compare", THIRD, *options, "--format", "csv", plugins=planted)
    assert [row["status"] for row in csv.DictReader(outcome.stdout.splitlines())] == ["unknown"]
    assert outcome.returncode == 3
