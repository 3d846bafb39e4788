"""A row, a column and a value on each line."""

import pytest

from formats.exports import triples
from formats.spellings import one, outcomes, packed, refusal, sample, solved, table

CELLS, OTHER = sample(), sample(9, 1)
TEXT = triples(CELLS, "{} {} {}\n")


@pytest.mark.parametrize("between", ["\n", "Second\n"])
def test_several_puzzles(between):
    assert outcomes(TEXT + between + triples(OTHER, "{} {} {}\n")) == [CELLS, OTHER]


def test_empty_lines_may_group_the_givens():
    assert not one(TEXT.replace("\n5 ", "\n\n5 ", 1)).reading.unread
    lines = TEXT.splitlines(keepends=True)
    assert "gaps" in one("".join([*lines[9:], "\n", *lines[:9]])).reading.unread[0]


def test_blanks_may_be_listed_and_numbers_aligned():
    every = "".join(f"{at // 9 + 1},{at % 9 + 1},{cell}\n" for at, cell in enumerate(CELLS))
    assert outcomes(every) == [CELLS]
    assert outcomes(triples(sample(16), "{:2} {:2} {:2}\n")) == [sample(16)]
    assert outcomes(f"{TEXT.count(chr(10))}\n{TEXT}") == [CELLS]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT + "1 1\n", "'1 1' is not a row, column and value"),
        (TEXT + "9 9 1\n9 9 2\n", "r9c9 is given two values"),
        (TEXT + "9 10 1\n", "--box"),
        ("50\n" + TEXT, "neither their count"),
    ],
)
def test_refusal(text, message):
    assert message in refusal(text)


def test_rows_of_three_numbers_may_be_a_grid():
    three = [cell if (at + at // 9 * 4) % 9 in (0, 2, 5) else 0 for at, cell in enumerate(solved())]
    assert outcomes(table(three, " ")) == [three]
    assert outcomes(
        "".join(f"{row[:2]} {row[2:4]} {row[4:]}\n" for row in packed(solved(6)).split())
    ) == [solved(6)]


def test_an_unknown_header_leaves_the_order_in_doubt():
    assert "--from triples" in one(f"a,b,c\n{TEXT}").reading.unread[0]


def test_a_header_picks_the_columns_of_a_spreadsheet():
    text = "Note;Value;Row;Column\n" + triples(CELLS, '"a; b";{2}.0;{0:.2E};{1}\n')
    assert outcomes(text) == [CELLS] and not one(text).reading.unread
    assert (
        "'cage'" in one("row,col,value,cage\n" + triples(CELLS, "{},{},{},4\n")).reading.unread[0]
    )
    assert "is not a row" in refusal(text + "c;five;1;1")
