"""What was not read withholds the verdict, in every command and function."""

import inspect
import json
import pkgutil
import shutil
from dataclasses import replace
from functools import partial
from importlib import import_module

import pytest

import satdoku
from satdoku.cli import commands
from satdoku.model.puzzle import Claim
from satdoku.variants import AntiMove
from support import AMBIGUOUS, CLASHING, EASY, SMALL, STORED, classic, cli, records

SENTENCE = "the sentence 'Digits on a line lie.'"
# Unique with boxes of 3 rows by 2 columns, and impossible with the usual ones.
TALL_BOXES = "..1..663.4.....643....6....1.554...1"
WITH_A_STATUS = [
    satdoku.solve,
    satdoku.check,
    satdoku.count,
    satdoku.candidates,
    satdoku.explain,
    satdoku.diagnose,
    lambda puzzle, **options: satdoku.solve(puzzle, any=True, **options),
    lambda puzzle, **options: satdoku.count(puzzle, list=True, limit=5, **options),
    lambda puzzle, **options: satdoku.count(puzzle, estimate=True, **options),
    lambda puzzle, **options: satdoku.explain(puzzle, hint=True, **options),
    lambda puzzle, **options: [*satdoku.iter_candidates(puzzle, **options)][-1],
    lambda puzzle, **options: next(satdoku.check_many([puzzle], **options)),
    lambda puzzle, **options: next(satdoku.solve_many([puzzle], any=True, **options)),
]


def read_with(line, **reading):
    puzzle = classic(line)
    return replace(puzzle, reading=puzzle.reading._replace(**reading))


def doubted(line=SMALL):
    return read_with(line, unread=(SENTENCE,))


def shows_nothing(result):
    record = result.record()
    shown = "solution other_solution count solutions estimate steps candidates repairs redundant"
    return not any(map(record.get, shown.split()))


@pytest.mark.parametrize("function", WITH_A_STATUS)
@pytest.mark.parametrize(
    ("puzzle", "as_read"),
    [
        (doubted(), "unique"),
        (read_with(AMBIGUOUS, names=("Killer",)), "multiple"),
        (read_with(EASY, names=("Anti-knight",)), "unique"),
        (TALL_BOXES, "none"),
    ],
    ids=["sentence", "name", "broken rule", "boxes"],
)
def test_a_function_withholds_its_verdict(function, puzzle, as_read):
    result = function(puzzle)
    assert (result.status, result.exit_status, result.as_read) == ("unknown", 3, as_read)
    assert len(result.unread) == 1 and shows_nothing(result)
    assert json.loads(json.dumps(result.record()))["unread"] == list(result.unread)


@pytest.mark.parametrize("function", WITH_A_STATUS)
def test_as_read_gives_what_the_bare_puzzle_does(function):
    judged, bare = function(doubted(), as_read=True).record(), function(classic(SMALL)).record()
    assert (judged.pop("unread"), judged.pop("as_read")) == ([SENTENCE], bare["status"])
    assert (bare.pop("unread"), bare.pop("as_read")) == ([], None)
    assert judged == bare


@pytest.mark.parametrize("function", WITH_A_STATUS)
def test_one_solution_stands_beside_a_name(function):
    result = function(read_with(SMALL, names=("Killer",)))
    assert (result.exit_status, result.unread, result.as_read) == (0, (), None)
    assert not shows_nothing(result)


def test_a_name_withholds_none():
    assert satdoku.check(read_with(CLASHING, names=("Thermo",))).as_read == "none"


def test_a_name_whose_rule_is_there_withholds_nothing():
    named = read_with("." * 16, names=("anti-knight",))
    assert satdoku.check(named).status == "unknown"
    assert satdoku.check(named.with_rules(AntiMove("knight"))).status == "multiple"


@pytest.mark.parametrize("name", ["X", "Windoku", "disjoint groups", "non-consecutive", "antiking"])
def test_a_solution_that_breaks_a_named_rule_is_withheld(name):
    assert satdoku.check(read_with(EASY, names=(name,))).status == "unknown"


def test_a_solution_that_keeps_a_named_rule_stands():
    solution = satdoku.solve(classic("." * 16).with_rules(AntiMove("knight")), any=True).solution
    line = "." + "".join(map(str, solution.cells[1:]))
    assert satdoku.check(read_with(line, names=("Anti-knight",))).status == "unique"


def test_a_count_that_would_never_end_is_withheld_at_once():
    assert satdoku.count(doubted("." * 81)).as_read == "multiple"


def test_stated_boxes_settle_it():
    assert "--box 3x2" in satdoku.check(TALL_BOXES).unread[0]
    assert satdoku.check(TALL_BOXES, box="3x2").status == "unique"
    assert satdoku.check(TALL_BOXES, box="2x3").status == "none"
    assert satdoku.check("11" + "." * 34).status == "none"


@pytest.mark.parametrize("function", [satdoku.explain, satdoku.candidates])
def test_assumed_boxes_are_tried_however_slow_the_machine(function, monkeypatch):
    monkeypatch.setattr("satdoku.engine.screening._BOX_SECONDS", 1e-9)
    assert function(TALL_BOXES).status == "unknown"


def test_the_inputs_own_solution_is_compared_and_proves_nothing():
    right = satdoku.solve(SMALL).solution.cells
    same, other = (satdoku.check(replace(doubted(), claim=Claim(s))) for s in (right, right[::-1]))
    assert same.status == other.status == "unknown"
    assert [len(same.warnings), len(other.warnings)] == [1, 1]
    assert "same solution" in same.warnings[0] and "do not give" in other.warnings[0]


def test_a_batch_withholds_only_those_in_doubt():
    puzzles = [classic(SMALL), doubted(), classic(CLASHING), doubted(CLASHING)] * 3
    for results in satdoku.check_many(puzzles, jobs=2), satdoku.solve_many(puzzles):
        assert [each.status for each in results] == ["unique", "unknown", "none", "unknown"] * 3


@pytest.mark.parametrize("puzzle", [doubted(), TALL_BOXES], ids=["sentence", "boxes"])
def test_work_without_a_status_is_refused(puzzle, tmp_path):
    for work in (
        lambda: satdoku.encode(puzzle),
        lambda: satdoku.compare([puzzle]),
        lambda: satdoku.generate(rules=puzzle),
        lambda: satdoku.convert(puzzle, "toml", with_solution=True),
    ):
        with pytest.raises(satdoku.UnreadError, match="--as-read"):
            work()
    assert satdoku.prove(puzzle, tmp_path / "proof").certificate is None
    assert not list(tmp_path.iterdir())


def test_a_certificate_as_read_says_so(tmp_path):
    assert satdoku.prove(doubted(), tmp_path, as_read=True).certificate
    verified = satdoku.verify(tmp_path)
    assert verified and verified.unread == (SENTENCE,)


def test_a_warning_that_a_release_stored_withholds(tmp_path):
    shutil.copytree(STORED / "certificate-1", tmp_path, dirs_exist_ok=True)
    summary = json.loads((path := tmp_path / "certificate.json").read_text())
    path.write_text(json.dumps(summary | {"warnings": ["the drawings are ignored"]}))
    formula = (STORED / "formula-1.cnf").read_text()
    (path := tmp_path / "old.cnf").write_text(f"c warning the drawings are ignored\n{formula}")
    for work in (
        partial(satdoku.verify, tmp_path),
        partial(satdoku.decode, path, STORED / "formula-1.model"),
    ):
        assert not work().solution and "drawings" in work().unread[0]
        assert work(as_read=True).status == work().as_read != "unknown"


def test_a_comparison_leaves_out_those_in_doubt():
    options = {"encodings": "extended", "backends": "glucose4", "probing": False}
    comparison = satdoku.compare([doubted(), SMALL], **options)
    assert (comparison.exit_status, {row.number for row in comparison.rows}) == (3, {1})


def test_a_puzzle_in_doubt_is_no_repeat():
    found = satdoku.dedupe([EASY, read_with(EASY, names=("Anti-knight",)), doubted(EASY)])
    assert (found.kept, found.repeats, len(found.errors)) == (1, 0, 2)
    assert satdoku.dedupe([EASY, doubted(EASY)], as_read=True).repeats == 1


def test_a_picture_says_what_it_lacks_and_shows_no_solution():
    digits = satdoku.render(doubted()).count("</text>")
    for show in "puzzle", "solution", "candidates", "true-candidates", "diagnosis":
        picture = satdoku.render(doubted(), show=show)
        assert "Not read" in picture and picture.count("</text>") < digits + 6


@pytest.mark.parametrize("form", ["toml", "jsonl", "parquet"])
@pytest.mark.parametrize("puzzle", [doubted(), read_with(AMBIGUOUS, names=("Killer",)), TALL_BOXES])
def test_convert_carries_the_doubt(puzzle, form, tmp_path):
    satdoku.convert(puzzle, output=(path := tmp_path / f"puzzle.{form}"))
    assert satdoku.check(path).unread == satdoku.check(puzzle).unread != ()


@pytest.mark.parametrize(
    "form", ["line", "grid", "sdk", "csv", "matlab", "iss", "sudokupad", "fpuzzles", "sudokumaker"]
)
def test_convert_refuses_to_drop_the_doubt(form):
    for puzzle in doubted(), read_with(AMBIGUOUS, names=("Killer",)):
        with pytest.raises(satdoku.UsageError, match="--as-read"):
            satdoku.convert(puzzle, form)
        again = satdoku.check(satdoku.convert(puzzle, form, as_read=True))
        assert again.status == satdoku.check(puzzle).as_read


def puzzle_commands():
    for module in pkgutil.iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{module.name}").command
        # The page's verdicts have a test of their own.
        if "reading" in inspect.signature(command).parameters and module.name != "serve":
            yield module.name


@pytest.mark.parametrize("command", list(puzzle_commands()))
def test_no_command_that_takes_a_puzzle_forgets(command, tmp_path):
    satdoku.convert(doubted(EASY), output=(path := tmp_path / "puzzle.toml"))
    further = {
        "prove": ["-o", tmp_path / "proof"],
        "render": ["--show", "solution"],
        "compare": ["-e", "extended", "-b", "glucose4", "--no-probing"],
    }
    outcome = cli(command, path, *further.get(command, ()))
    assert outcome.returncode == (2 if command == "convert" else 3)
    assert SENTENCE in outcome.stderr and "--as-read" in outcome.stderr
    assert "7 3 9" not in outcome.stdout
    outcome = cli(command, path, "--as-read", *further.get(command, ()))
    assert outcome.returncode == 0 and SENTENCE in outcome.stderr
    assert "as_read" in inspect.signature(getattr(satdoku, command)).parameters


def test_listed_solutions_are_not_streamed(tmp_path):
    satdoku.convert(doubted("." * 16), output=(path := tmp_path / "puzzle.toml"))
    assert cli("count", path, "--list").stdout == "unknown\n"
    (record,) = records(cli("count", path, "--list", "--limit", 1, "--format", "jsonl"))
    assert (record["as_read"], record["solutions"]) == ("multiple", None)
