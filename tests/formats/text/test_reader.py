"""Lines and grids: what is said about them, and what is refused."""

import pytest

import satdoku
from formats.spellings import (
    FROM_ONE,
    REPEATABLE,
    framed,
    line,
    one,
    outcomes,
    packed,
    read,
    refusal,
    rows_of,
    sample,
    solved,
    table,
)
from satdoku.errors import UsageError
from satdoku.formats import ReadOptions
from satdoku.model.puzzle import Claim, Puzzle

CELLS, OTHER = sample(), sample(9, 1)
P, Q, SOLUTION = line(CELLS), line(OTHER), line(solved())
ROWS = packed(CELLS).splitlines(keepends=True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (P[:80], "column 81: 80 cells"),
        (P + "1", "column 82: 82 cells"),
        (P[:40] + "Z" + P[41:], "column 41: 'Z' at r5c5"),
        (P[:40] + " " + P[41:], "column 41: ' ' at r5c5"),
        (P[:64], "the line has 64 cells"),
        (P[:30], "30 cells"),
        ("3", "too short"),
        (P[:80] + " 1", "80 cells"),
        (f"{P} {Q}", "a second puzzle"),
        (f"{P[:80]},{SOLUTION}", "80 cells"),
        (f"Puzzle 3: {P[:20]}", "part of a puzzle"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_go_on(text, message):
    first, fault, last = outcomes(f"{P}\n{text}\n{Q}\n")
    assert (first, last) == (CELLS, OTHER)
    assert fault.startswith("<text>:2: ") and message in fault


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("# only a comment\nand prose", "no puzzle found"),
        (table(CELLS, "0").replace("3", "10", 1), ":5: column 17: '10' at r5c9 is outside 1-9"),
        (table(CELLS, "0").replace("3", "12", 1), "'12' at r5c9 is outside 1-9"),
        (table(CELLS, "0").replace("0", "05", 1), "'05' at r1c1"),
        (table(CELLS).replace(".", "5.", 1), "'5.' at r1c1"),
        (table(CELLS, "", ",").replace("9", "#VALUE!", 1), ":1: column 2: '#VALUE!'"),
        ("8 8\n" + table(CELLS), "the heading says"),
        ("".join(ROWS[1:] + ROWS), "17 rows of 9 cells"),
        ("".join([*ROWS[:8], "\n", ROWS[0]]), "8 rows"),
        ("\n".join(["".join(ROWS[:3])] * 5), "15 rows"),
        (REPEATABLE["markdown"](CELLS) + table(CELLS, " ", " | ", "| ", " |")[:38], "10 rows"),
        (table(CELLS, "", ",", end=",").replace("\n", "\n,,,,,,,,,\n", 1), "10 rows"),
        (REPEATABLE["number labels"](CELLS).replace("\n4 ", "\n3 "), ":"),
        ("1.3.5.7\n" * 7, "no boxes tile"),
        (line(CELLS, ".", "012345678"), "--alphabet 0-8"),
        (line([cell % 16 for cell in sample(16)], "0"), "--alphabet 0-9A-F"),
        ("12....3....4....\n" * 16, "--from line"),
    ],
)
def test_refusal(text, message):
    assert message in refusal(text)


def test_a_short_grid_does_not_borrow_from_the_next():
    fault, puzzle = outcomes("".join(ROWS[:8]) + "\n" + packed(OTHER))
    assert "8 rows" in fault and puzzle == OTHER


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (P[:5] + line(CELLS, "0")[5:], "mixed blanks"),
        (table(CELLS, "", ",").replace("9", "NaN", 1), "mixed blanks"),
        ("".join([*ROWS[:4], "\n", *ROWS[4:]]), "may part two grids"),
        (f"{P}\n1..2............", "cut off"),
        (framed(sample(12), " .", form="{:2}").replace("12", "1", 1), "out of line"),
    ],
)
def test_a_sign_of_damage_is_unread(text, doubt):
    assert doubt in " ".join(read(text)[-1].reading.unread)


def test_column_numbers_are_no_row():
    puzzle = one("1 2 3 4 5 6 7 8 9\n" + table(CELLS))
    assert list(puzzle.givens) == CELLS and not puzzle.unread


@pytest.mark.parametrize("first", ["12 |345|678", "123|456|78 ", " 12|345|678"])
def test_a_first_row_that_counts_up_between_spaces_is_no_column_numbers(first):
    rows = [first, *["9  |   |   "] * 8]
    cells = [int(symbol.replace(" ", "0")) for row in rows for symbol in row.replace("|", "")]
    assert outcomes("\n".join(f"|{row}|" for row in rows)) == [cells]


@pytest.mark.parametrize("title", ["1234", "20240315", "No. 12", "数独 第１２号", "Grid01", "s01a"])
def test_a_title_is_the_id(title):
    assert one(f"{title}\n{packed(CELLS)}").id == title


@pytest.mark.parametrize("comment", ["sample size: 100", "Skyscraper", "symmetry: diagonal"])
def test_a_harmless_comment_is_no_heading(comment):
    assert not one(f"# {comment}\n{P}").reading.unread


def test_a_count_on_the_first_line_is_held_to():
    assert "announces 3 puzzles" in outcomes(f"3\n{P}\n{Q}")[-1]
    assert outcomes("1000\n" + f"{P}\n" * 1000) == [CELLS] * 1000


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (f"{P}:1:{SOLUTION}", Claim(bytes(solved()), 1)),
        (f"{P}:847", Claim(None, 847)),
        (f"{SOLUTION},{P}", Claim(bytes(solved()))),
        (f"{P}\n{SOLUTION}\nThere are 2 solutions to the puzzle.", Claim(bytes(solved()), 2)),
        (f"{packed(CELLS)}Solution:\n{packed(solved())}", Claim(bytes(solved()))),
        (f"[Puzzle]\n{packed(CELLS)}[State]\n{packed(solved())}", None),
    ],
)
def test_a_solution_is_a_claim_and_no_second_puzzle(text, claim):
    assert (list(one(text).givens), one(text).claim) == (CELLS, claim)


def test_a_full_grid_of_another_puzzle_stands_alone():
    assert outcomes(f"{Q}\n{SOLUTION}") == [OTHER, solved()]


@pytest.mark.parametrize("form", ["{}", "{} ED=2.6/1.2", "f15910fd16c{n} {}  2.{n}", "{}:{n}:{s}"])
def test_the_short_cut_for_like_lines_agrees_with_the_long_way(form):
    lines = [form.format(line(sample(9, n)), n=n // 3, s=line(solved(9, n))) for n in range(8)]
    lines[5] = lines[5].replace(".", "0", 1)

    def seen(puzzle):
        return puzzle, puzzle.id, puzzle.claim, puzzle.reading

    assert [seen(each) for each in read("\n".join(lines))] == [seen(one(each)) for each in lines]


@pytest.mark.parametrize(
    ("size", "blank", "alphabet"),
    [
        (16, ".", "0123456789abcdef"),
        (16, "0", FROM_ONE[:16]),
        (25, ".", FROM_ONE[9:34].lower()),
        (36, ".", FROM_ONE + "0"),
        (36, ".", FROM_ONE + "?"),
    ],
)
def test_a_guessed_alphabet_is_told(size, blank, alphabet):
    for cells in (sample(size), solved(size)):
        puzzle = one(packed(cells, blank, alphabet))
        assert (list(puzzle.givens), puzzle.reading.alphabet) == (cells, alphabet)
        assert "--alphabet" in puzzle.reading.notes[-1]


@pytest.mark.parametrize("alphabet", ["WORDPLAYS", "012345678", "一二三四五六七八九"])
def test_a_named_alphabet(alphabet):
    for write in (line, packed):
        assert outcomes(write(CELLS, ".", alphabet), alphabet=alphabet) == [CELLS]


@pytest.mark.parametrize(
    ("heading", "options", "box", "assumed"),
    [
        ("", {}, (2, 3), True),
        ("", {"box": (3, 2)}, (3, 2), False),
        ("# size=6 box=2x3\n", {}, (3, 2), False),
        ("# size=6 box=2x3\n", {"box": "2x3"}, (2, 3), False),
        ("Clue 9, 3x2\n", {}, (3, 2), True),
        ("3\n2\n", {}, (3, 2), True),
    ],
)
def test_boxes(heading, options, box, assumed):
    puzzle = one(heading + packed(sample(6)), **options)
    assert (puzzle.box, puzzle.reading.box_assumed) == (box, assumed)
    assert bool(puzzle.reading.notes) == assumed


def test_flags_settle_rows_or_puzzles():
    text = "12....3....4....\n" * 16
    assert [puzzle.size for puzzle in read(text, format="line")] == [4] * 16
    assert one(text, format="grid").size == one(text, box="4x4").size == 16
    assert one("0 " * 15 + "0\n" + ("0 " * 16 + "\n") * 15) == Puzzle.blank(16)


def test_a_digit_that_the_player_entered_is_no_given():
    puzzle = one("u1 2 34 34\n" + "12 12 34 34\n" * 3)
    assert (puzzle.givens[:2], puzzle.candidates[:3]) == (b"\0\2", (15, 2, 12))


def test_a_sukaku_over_nine_lines_is_not_nine_puzzles():
    text = "12......." * 81
    assert one("\n".join(text[at : at + 81] for at in range(0, 729, 81))) == one(text)


@pytest.mark.parametrize(
    "options",
    [
        {"format": "docx"},
        {"box": "3"},
        {"box": 3},
        {"box": "20x20"},
        {"alphabet": "AAB1"},
        {"alphabet": "1-9", "box": "2x3"},
        {"column": " "},
    ],
)
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(UsageError):
        ReadOptions(**options)


@pytest.mark.parametrize("between", [",", ";", "\t", " "])
@pytest.mark.parametrize("size", [4, 6, 9])
def test_a_word_in_any_cell_is_named_and_its_row_is_no_title(between, size):
    for blank in ("0", "") if between != " " else ("0",):
        for cell in (0, size - 1, size + 1, size**2 - 1):
            words = [str(given or blank) for given in sample(size, 3, share=0.3)]
            words[cell] = "abc"
            text = "".join(between.join(row) + "\n" for row in rows_of(words))
            place = f"r{cell // size + 1}c{cell % size + 1}"
            assert f"'abc' at {place} is neither a blank nor one of 1-{size}" in refusal(text), text


@pytest.mark.parametrize("header", ["", "puzzle,solution\n"])
@pytest.mark.parametrize("alphabet", ["QRSTUVWYZ", "0123456789ABCDEF"])
def test_a_solution_in_a_named_alphabet_is_the_puzzle_s_own(header, alphabet):
    (puzzle,) = satdoku.generate(size=len(alphabet), seed=1, fill=0.9)
    grids = puzzle.givens, satdoku.solve(puzzle).solution.cells
    row = ",".join("".join(f".{alphabet}"[digit] for digit in grid) for grid in grids)
    (found,) = satdoku.read(f"{header}{row}\n", alphabet=alphabet)
    assert (found.givens, found.claim.solution) == grids
    assert not found.unread and found.id is None
