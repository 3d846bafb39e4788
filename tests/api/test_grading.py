"""Which answer is graded, how it is found, and what it scores."""

import json
from random import Random

import pytest

import satdoku
from formats.spellings import framed, packed, rows_of, table
from formats.structured.test_tables import as_csv, as_jsonl, forms
from satdoku.cli.tally import RunTotals
from satdoku.reference.search import search
from support import EASY, LOOSE, MEDIUM, classic, line_of

CELLS = list(search(classic(EASY)).solutions[0])
RIGHT, OTHER = line_of(CELLS), line_of(search(classic(MEDIUM)).solutions[0])
BLANKS = [at for at, given in enumerate(classic(EASY).givens) if not given]
ROWS = ["".join(map(str, row)) for row in rows_of(CELLS)]


def graded(text, **options):
    return list(satdoku.check_many(text, strict=True, **options))


def with_slips(count, symbol=None):
    wrong = {at: symbol or str(CELLS[at] % 9 + 1) for at in BLANKS[:count]}
    return "".join(wrong.get(at, each) for at, each in enumerate(RIGHT))


def summed(results):
    (tally := RunTotals()).add(results)
    return tally


@forms
@pytest.mark.parametrize(
    "answer",
    [
        f"The answer is {RIGHT}.",
        f"First {OTHER}, but no. <answer>{RIGHT}</answer>",
        f"Step 2:\n```\n{table(CELLS)}```\nAll 9 rows fit.",
        f"**Solved:**\n\n{framed(CELLS)}\nfor the puzzle {EASY}",
        f"{packed(classic(EASY).givens)}\n{packed(CELLS)}",
        f"```json\n{json.dumps({'grid': rows_of(CELLS)}, indent=1)}\n```",
        "\n".join(f"Row {at}: {' '.join(row)}" for at, row in enumerate(ROWS, 1)),
        "\n".join(f"{at}. {row}" for at, row in enumerate(ROWS, 1)),
        "| |1|2|3|4|5|6|7|8|9|\n|-|-|\n"
        + "\n".join(f"|{n}|{'|'.join(x)}|" for n, x in enumerate(ROWS, 1)),
        {"grid": rows_of(CELLS)},
        int(RIGHT),
    ],
    ids=lambda answer: ascii(answer)[:12],
)
def test_the_last_whole_grid_counts(write, answer):
    (result,) = graded(write({"puzzle": EASY, "answer": answer}))
    assert (result.status, result.answer, result.cells_right) == ("unique", "right", 1)


@forms
def test_an_answer_that_is_there_is_graded(write):
    answers = [
        RIGHT[:80],
        RIGHT + "1",
        42,
        "I cannot solve this",
        f"{RIGHT}, or rather {OTHER}",
        EASY,
    ]
    answers += ["\n".join([*ROWS, ROWS[0]]), "".join(sorted(RIGHT)), RIGHT, ""]
    results = graded(write(*({"puzzle": EASY, "answer": each} for each in answers)))
    assert [each.answer for each in results] == ["wrong"] * 8 + ["right", None]
    assert {each.status for each in results} == {"unique"}


@forms
def test_the_share_is_of_blank_cells(write):
    answers = [with_slips(3), f"So far: {with_slips(10, '.')}", EASY, "No idea"]
    results = graded(write(*({"puzzle": EASY, "answer": each} for each in answers)))
    count = len(BLANKS)
    assert [x.cells_right for x in results] == [(count - 3) / count, (count - 10) / count, 0, 0]


@forms
@pytest.mark.parametrize("name", ["answer", "model_answer", "prediction", "gpt4"])
def test_of_two_candidates_one_must_be_named(write, name, tmp_path):
    (path := tmp_path / "in").write_text(write({"puzzle": EASY, "solution": RIGHT, name: OTHER}))
    for results in (graded(path), graded(satdoku.read(path))):
        assert [(x.status, x.answer, x.exit_status) for x in results] == [("unique", None, 2)]
        assert name in summed(results).grades() and summed(results).exit_status([], True) == 2
    assert [graded(path, answer_column=x)[0].answer for x in (name, "solution")] == [
        "wrong",
        "right",
    ]
    assert graded(path, answer_column="missing")[0].answer is None


def test_a_record_without_the_second_answer_is_not_graded_by_the_first():
    first = {"puzzle": EASY, "solution": RIGHT}
    assert [x.answer for x in graded(as_jsonl(first | {"answer": None}, first))] == [None, None]


def test_a_short_answer_on_a_plain_line_is_wrong():
    assert [x.answer for x in graded(f"{EASY},{RIGHT}\n{EASY},{RIGHT[:80]}")] == ["right", "wrong"]


def test_a_named_column_needs_a_table():
    (result,) = graded(f"{EASY},{RIGHT}", answer_column="mine")
    assert result.answer is None and "--answer-column" in result.obstacle
    assert graded(f"{EASY},{RIGHT},{OTHER}", column="1", answer_column="3")[0].answer == "wrong"


def test_a_grid_without_its_extra_cells_is_not_called_wrong():
    puzzle = ".Shape~4x4.Var~A~a~1"
    record = satdoku.solve(puzzle).record()
    assert len(record["extra"]) == 1
    assert graded(as_jsonl({"puzzle": puzzle, "solution": record["solution"]}))[0].answer is None


def test_scores_are_over_all_rows():
    row = {"puzzle": EASY, "answer": RIGHT}
    rows = row, row | {"antiking": True}, row | {"puzzle": "junk"}, {"puzzle": EASY}
    results = graded(as_jsonl(*rows))
    assert [each.answer for each in results] == ["right", None, None, None]
    assert summed(results).grades() == (
        "1 of 4 answers right (25.0%); 25.0% of blank cells right; 1 without an answer; "
        "2 without a verdict"
    )
    assert "1 unknown (1 not wholly read)" in summed(results).summary(0)


@pytest.mark.parametrize("second", ["", "model_answer"])
def test_arrays_are_graded_like_single_rows(tmp_path, second):
    from satdoku.api.read import entries_of
    from satdoku.api.solve import answer
    from satdoku.display.arrays import text_of
    from satdoku.display.records import csv_lines, json_lines
    from satdoku.engine import Verdicts, make_question
    from satdoku.formats import ReadOptions

    random = Random(1)
    puzzles = [each.replace(".", "0") for each in (EASY, EASY, LOOSE)]
    rows = [
        {"puzzle": random.choice(puzzles), "answer": with_slips(random.randrange(9)), second: "1x"}
        for _ in range(150)
    ]
    (path := tmp_path / "in.csv").write_text(as_csv(*rows))
    question, seen = make_question(2, None, None, None, True, "none"), []
    for arrays in (True, False):
        entries, tally = entries_of(path, ReadOptions(arrays=arrays)), RunTotals()
        bunches = list(answer(entries, question, 1, compare_claims=True, graded=True))
        assert any(isinstance(each, Verdicts) for each in bunches) == arrays
        for each in bunches:
            tally.add(each)
        texts = ["".join(text_of(x, write) for x in bunches) for write in (json_lines, csv_lines)]
        seen.append((texts, tally.grades()))
    assert seen[0] == seen[1]
