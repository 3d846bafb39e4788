"""A Samurai in each of its forms, and never a verdict on one as a 21x21."""

import json
from dataclasses import replace
from random import Random

import pytest

import satdoku
from satdoku.model.samurai import CORNERS
from satdoku.variants import samurai
from support import CORPUS, EASY, HARD, MEDIUM, THIRD

BLANK = samurai()
SOLVED = satdoku.solve(BLANK, any=True).solution.cells
PUZZLE = replace(
    BLANK, givens=bytes(d * (Random(at).random() < 0.5) for at, d in enumerate(SOLVED))
)


def rows(blank, gap, between=""):
    return [
        between.join(gap if cell is None else str(PUZZLE.givens[cell] or blank) for cell in row)
        for row in BLANK.geometry.places
    ]


FIVE = ["".join(str(PUZZLE.givens[c]) for c in BLANK.geometry.block(*at, 9, 9)) for at in CORNERS]
FORMS = {
    "dots for gaps": rows("0", "."),
    "zeros for both": rows("0", "0"),
    "dots for both": rows(".", "."),
    "header": ["21 21", *rows("-", "-", " ")],
    "spaces for gaps": [row.rstrip() for row in rows(".", " ")],
    "spaced, with spaces for gaps": [row.rstrip() for row in rows("0", " ", " ")],
    "one line": ["".join(rows("0", "."))],
    "csv": rows("", "", ","),
    "five lines": FIVE,
}


def read(lines, **options):
    return list(satdoku.read("\n".join(lines) + "\n", on_error="keep", **options))


@pytest.mark.parametrize("form", FORMS)
def test_each_form(form):
    (puzzle,) = read(FORMS[form])
    assert (puzzle, puzzle.reading.unread) == (PUZZLE, ())


@pytest.mark.parametrize("form", ["dots for gaps", "spaces for gaps", "one line"])
def test_two_in_a_file(form):
    assert read([*FORMS[form], "", *FORMS[form]]) == [PUZZLE] * 2


@pytest.mark.parametrize("form", [each for each in FORMS if each != "five lines"])
def test_damage_never_gives_a_21x21(form):
    random = Random(form)
    for _ in range(40):
        lines = list(FORMS[form])
        at = random.randrange(len(lines))
        place = random.randrange(len(lines[at]))
        head, tail = lines[at][:place], lines[at][place + 1 :]
        lines[at : at + 1] = random.choice(
            [[], [head + tail], [f"{head}A{tail}"], [f"{head}7{tail}"]]
        )
        for entry in read(lines):
            assert isinstance(entry, satdoku.Unreadable) or entry.geometry == BLANK.geometry


def test_a_digit_in_a_gap_is_named():
    lines = rows("0", "0")
    lines[1] = lines[1][:10] + "5" + lines[1][11:]
    assert "'5' at r2c11 stands in a gap" in read(lines)[0].message


def test_an_alphabet_does_not_make_it_a_21x21():
    assert (
        satdoku.check(read(["1" + "0" * 11 + "1" + "0" * 428], alphabet="1-9A-L")[0]).status
        == "multiple"
    )


def test_five_lines_that_disagree_on_one_cell_are_refused():
    cell = next(at for at in (0, 1, 2, 9, 10, 11) if FIVE[2][at] != "0")
    lines = [*FIVE[:2], FIVE[2][:cell] + "0" + FIVE[2][cell + 1 :], *FIVE[3:]]
    assert "--from line" in read(lines)[0].message
    assert read(lines, format="samurai") == [PUZZLE]
    assert len(read(FIVE, format="line")) == len(read([EASY, MEDIUM, THIRD, HARD, FIVE[0]])) == 5


@pytest.mark.parametrize("form", ["line", "sdk", "jsonl", "toml"])
def test_both_kinds_are_written_so_that_they_read_back(form):
    true_21x21 = satdoku.Puzzle.blank(21).with_givens({"r1c1": 1, "r1c13": 1})
    for puzzle in PUZZLE, true_21x21:
        assert list(satdoku.read(satdoku.convert(puzzle, form))) == [puzzle]


def test_its_record_has_null_for_a_gap():
    record = json.loads(json.dumps(satdoku.solve(PUZZLE).record()))
    assert (len(record["solution"]), record["solution"].count(None), record["rows"]) == (
        441,
        72,
        21,
    )


@pytest.mark.corpus
def test_published_samurais():
    results = satdoku.check_many(CORPUS / "samurai")
    assert [each.status for each in results] == ["unique", "unique", "none"]
