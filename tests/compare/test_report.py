"""Reports from saved rows, sweeps, and a researcher's own plugins in a comparison."""

import hashlib

import pytest

import satdoku
from plugins.test_own_plugins import SOURCE, own
from support import EASY, HARD, MEDIUM, SMALL, STORED, cli, lines


def run(path, puzzles=(EASY, HARD), **options):
    options = {"encodings": "native", "probing": False} | options
    return satdoku.compare(list(puzzles), csv=path, **options)


def test_a_report_repeats_the_comparison_and_says_where_it_came_from(tmp_path):
    (tmp_path / "my in.txt").write_text(lines(EASY, HARD, EASY))
    options = ["-e", "native", "-b", "minicard,cpsat:seed=3", "--repeats", 2, "--csv", "r.csv"]
    first = cli("compare", "my in.txt", *options, cwd=tmp_path)
    again = cli("report", "r.csv", "--markdown", "r.md", cwd=tmp_path)
    assert (again.returncode, again.stdout, again.stderr) == (0, first.stdout, "")
    page = (tmp_path / "r.md").read_text()
    assert "satdoku compare 'my in.txt' -e native -b minicard,cpsat:seed=3 --repeats 2" in page
    assert hashlib.sha256((tmp_path / "my in.txt").read_bytes()).hexdigest() in page
    assert cli("report", "r.csv", "--markdown", "r.csv", cwd=tmp_path).returncode == 2


@pytest.mark.parametrize(
    ("second", "runs", "warnings"),
    [
        (
            {"encodings": "optimized", "puzzles": [HARD, EASY]},
            {"native": 2, "optimized": 2, "reference": 2},
            1,
        ),
        ({"puzzles": [MEDIUM]}, {"native": 3, "reference": 3}, 0),
        ({"seed": 1, "repeats": 2}, {"native": 6, "reference": 6}, 0),
    ],
)
def test_runs_that_fit_together(tmp_path, second, runs, warnings):
    run(tmp_path / "a.csv"), run(tmp_path / "b.csv", **second)
    both = satdoku.report([tmp_path / "a.csv", tmp_path / "b.csv"])
    assert {each.encoding: len(each.rows) for each in both.standings} == runs
    assert (len(both.warnings), both.exit_status) == (warnings, 0)
    (tmp_path / "c.csv").write_text(
        (tmp_path / "a.csv").read_text() + (tmp_path / "b.csv").read_text()
    )
    assert {
        each.encoding: len(each.rows) for each in satdoku.report(tmp_path / "c.csv").standings
    } == runs


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"timeout": 5}, "timeout is 5.0, but 10.0 in"),
        ({"presolve": True}, "presolve is 1"),
        ({"encodings": "optimized", "puzzles": [MEDIUM]}, "none of its rows"),
    ],
)
def test_runs_that_do_not(tmp_path, second, message):
    run(tmp_path / "a.csv"), run(tmp_path / "b.csv", **second)
    with pytest.raises(satdoku.InputError, match=message):
        satdoku.report([tmp_path / "a.csv", tmp_path / "b.csv"])


def test_times_of_two_machines_are_not_ranked_and_a_file_counts_once(tmp_path):
    stored = STORED / "comparison-1.csv"
    (other := tmp_path / "b.csv").write_text(stored.read_text().replace("EPYC", "K6"))
    with pytest.raises(satdoku.InputError, match="machine is AMD K6"):
        satdoku.report([stored, other])
    assert "different machines" in satdoku.report([stored, other], rank_by="clauses").warnings[0]
    assert satdoku.report([stored, stored]).rows == satdoku.report(stored).rows


def test_a_file_resumed_on_another_machine_opens_and_its_times_name_no_winner(tmp_path):
    run(path := tmp_path / "a.csv", encodings="extended", repeats=3)
    here = satdoku.report(path).rows[0].machine
    path.write_text(path.read_text().replace(here, "AMD K6, 1 core"))
    resumed = run(path, encodings="extended,log", repeats=3, resume=True)
    for comparison in resumed, satdoku.report(path):
        assert {"extended", "log"} <= {each.encoding for each in comparison.standings}
        assert "different machines" in comparison.warnings[0]
        assert "several machines" in comparison.finding
        assert {(each.rank, each.interval) for each in comparison.standings} == {(1, None)}
    assert "machines" not in satdoku.report(path, rank_by="clauses").finding


def test_rows_as_other_programs_save_them(tmp_path):
    frame = (comparison := run(tmp_path / "a.csv")).to_pandas()
    assert list(frame["givens"].unique()) == [37, 25]
    saved = [
        frame.to_csv().encode(),
        frame.to_csv(na_rep="NA").encode(),
        frame.to_csv(sep=";", decimal=",", lineterminator="\r\n", float_format="%.7f").encode(
            "utf-8-sig"
        ),
        frame[frame.columns[::-1]].to_csv(sep="\t").encode("utf-16"),
        frame.to_json(orient="records", lines=True).encode(),
    ]
    for data in saved:
        (tmp_path / "b").write_bytes(data)
        assert set(satdoku.report(tmp_path / "b").rows) == set(comparison.rows)


def test_a_damaged_row_is_named_and_the_rest_is_reported(tmp_path):
    run(path := tmp_path / "a.csv")
    path.write_text(path.read_text()[:-150])
    outcome = cli("report", path)
    assert (outcome.returncode, "a.csv:5: not a row" in outcome.stderr) == (2, True)
    assert "Rows left out" in outcome.stderr and "1/1" in outcome.stdout
    for text in ("", EASY, "{", "puzzle,status\nx,unique"):
        path.write_text(text)
        with pytest.raises(satdoku.InputError, match=r"a\.csv"):
            satdoku.report(path)


def test_objects_are_compared_and_their_names_must_differ():
    comparison = satdoku.compare([SMALL], encodings=[own(), "log"], backends="z3,glucose4")
    assert {each.name for each in comparison.standings} >= {"Own / z3", "log / glucose4"}
    assert "z3-solver" in comparison.setup()["Versions"]
    assert "encodings=['Own', 'log']" in comparison.setup()["Command"]
    with pytest.raises(satdoku.UsageError, match="Own is taken"):
        satdoku.compare([SMALL], encodings=[own(), own(houses=slice(8))])


def test_rows_of_code_that_has_changed_are_not_resumed(tmp_path):
    (file := tmp_path / "e.py").write_text(SOURCE)
    options = {"puzzles": [SMALL], "encodings": f"{file}:Mine", "resume": True}
    assert run(tmp_path / "a.csv", **options).rows == run(tmp_path / "a.csv", **options).rows
    file.write_text(SOURCE + "        yield [1, -1]\n")
    with pytest.raises(satdoku.UsageError, match=r"code of .* has changed"):
        run(tmp_path / "a.csv", **options)


def test_a_sweep_is_seeded_and_plotted(tmp_path):
    def sweep(seed, **options):
        return satdoku.compare(
            size=6, fill="0.25:0.75:0.25", instances=2, seed=seed, probing=False, **options
        )

    def grids(comparison):
        return [row.puzzle_digest for row in comparison.rows]

    first = sweep(1, csv=tmp_path / "s.csv")
    assert sorted({(row.givens, row.fill) for row in first.rows}) == [
        (9, 0.25),
        (18, 0.5),
        (27, 0.75),
    ]
    assert grids(first) == grids(sweep(1)) != grids(sweep(2))
    assert "was highest at a fill of" in first.finding
    satdoku.report(tmp_path / "s.csv", rank_by="decisions", figures=tmp_path)
    assert (tmp_path / "sweep.pdf").exists() and not (tmp_path / "growth.pdf").exists()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": 9},
        {"fill": "0.7:0.3:0.1"},
        {"fill": "0.3:0.7:0"},
        {"fill": "0:1:1e-9"},
        {"fill": "30:70:5"},
        {"fill": "nan"},
        {"fill": 0.5, "size": "nine"},
        {"fill": 0.5, "instances": 0},
        {"fill": 0.5, "puzzles": [EASY]},
        {"puzzles": [EASY], "instances": 3},
        {"puzzles": [EASY], "rank_by": "luck"},
        {"puzzles": [EASY], "baseline": "log"},
        {"sizes_only": True, "backends": "cpsat"},
    ],
)
def test_refusals(options):
    with pytest.raises(satdoku.UsageError):
        satdoku.compare(**options)
