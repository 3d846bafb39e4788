"""`check --strict` grades the solutions that come with the puzzles."""

import pytest

import satdoku
from satdoku.reference.search import search
from support import AMBIGUOUS, EASY, MEDIUM, classic, cli, line_of, lines, records

RIGHT, OTHER = (line_of(search(classic(each)).solutions[0]) for each in (EASY, MEDIUM))
SWAPPED = RIGHT[2] + RIGHT[1] + RIGHT[0] + RIGHT[3:]
EITHER = [line_of(each) for each in search(classic(AMBIGUOUS)).solutions]


def table(*rows):
    return lines("puzzle,solution", *map(",".join, rows))


def test_only_strict_fails_on_a_wrong_answer():
    text = table((EASY, RIGHT), (EASY, SWAPPED), (EASY, ""), (EASY, RIGHT))
    usual = cli("check", "-", "--format", "jsonl", stdin=text)
    assert usual.returncode == 0
    assert not any("answer" in each for each in records(usual))
    strict = cli("check", "-", "--strict", "--format", "jsonl", stdin=text)
    assert strict.returncode == 1
    assert [each["answer"] for each in records(strict)] == ["right", "wrong", None, "right"]
    assert "2 of 4 answers right (50.0%)" in strict.stderr


@pytest.mark.parametrize(
    ("text", "status", "summary"),
    [(table((EASY, RIGHT)), 0, "1 of 1 answers right (100.0%)"), (EASY, 2, "--answer-column")],
)
def test_it_succeeds_if_there_are_answers_and_none_is_wrong(text, status, summary):
    outcome = cli("check", "-", "--strict", stdin=text)
    assert outcome.returncode == status
    assert summary in outcome.stderr


def test_a_long_table_is_graded_like_its_rows(tmp_path):
    rows = [(EASY, RIGHT), (EASY, SWAPPED), (EASY, OTHER)]
    rows += [(AMBIGUOUS[:-9].replace(".", "0") + "0" * 9, each) for each in EITHER]
    (path := tmp_path / "answers.csv").write_text(table(*rows * 500))
    outcome = cli("check", path, "--strict", "--format", "jsonl")
    found = records(outcome)
    assert [each["answer"] for each in found] == (["right"] + ["wrong"] * 2 + ["right"] * 2) * 500
    assert found == [each.record() for each in satdoku.check_many(path, strict=True)]
    assert [line for line in outcome.stderr.splitlines() if line.startswith("warning")] == [
        f"warning: {each['source']}: {warning}" for each in found for warning in each["warnings"]
    ]
    assert "1,500 of 2,500 answers right (60.0%)" in outcome.stderr


def test_a_run_is_resumed_only_as_strict_as_it_began(tmp_path):
    (path := tmp_path / "answers.csv").write_text(table((EASY, RIGHT), (EASY, OTHER)))
    arguments = ["check", path, "-o", tmp_path / "out.txt", "--resume"]
    assert cli(*arguments, "--strict").returncode == cli(*arguments, "--strict").returncode == 1
    assert "options have changed" in cli(*arguments).stderr


def test_from_python():
    assert satdoku.check(f"{EASY},{RIGHT}", strict=True).answer == "right"
    wrong = satdoku.check(f"{EASY},{SWAPPED}", strict=True)
    assert (wrong.status, wrong.answer, wrong.exit_status) == ("unique", "wrong", 1)
