"""Whatever is put into a readable file, the result says so; titles and comments pass quietly."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.exports import FILES, LAYOUT, LINES, puzzlink
from formats.spellings import (
    SPELLINGS,
    doubts,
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
    workbook,
)
from satdoku.variants import Jigsaw

CELLS, OTHER = sample(), sample(9, 1)
P, Q = line(CELLS), line(OTHER)
WRITERS = SPELLINGS | LINES | FILES
CODE = "eJx1kE0OwiAQhe8y6y5Kf6h6FeOC0rFO0gIZ"
LETTER_LAYOUT = "".join(
    map(
        "{}\n".format,
        map("".join, rows_of(LAYOUT.translate(str.maketrans("123456789", "abcdefghi")))),
    )
)
# None of these is in any format, and each might hold a rule or a puzzle.
UNKNOWN_FIELDS = [
    f"https://example.org/play?p={CODE}",
    "https://example.org/games/towers.html#5:2/3/1/2/4/2/1/3,a1c2e3b4a5d1b2c",
    CODE,
    "r1c1 < r1c2",
    "zigzag: (0,0) (0,1) (1,1)",
    "A1+A2=B3",
    "436 512 713",
    "Rules: anti-king",
    "Rules: neighbours never add up to 10",
    "No two neighbours may be equal in parity",
    "6:_a3_b_aa_,a7m12s2d3",
    puzzlink(OTHER),
    Q,
]
# In a field of its own, a link, a code or a whole grid is data.
RULES_IN_FIELDS = [each for each in UNKNOWN_FIELDS if " " in each or "+" in each]
UNKNOWN_BLOCKS = [
    *UNKNOWN_FIELDS,
    "https://example.org/puzzles/48213",
    "[Links]\nr1c1 r2c2\nr4c4 r5c5",
    "11 0,0 0,1\n4 0,2 1,2",
    "a=10 b=10 c=13 d=13",
    LETTER_LAYOUT,
    "lines = [[0, 1], [4, 5]]",
]


def is_told(text, original):
    """The entries are no longer just the one puzzle, in silence."""
    entries = read(text)
    return entries != [original] or entries[0].reading.warnings or doubts(entries[0])


@pytest.mark.parametrize("name", WRITERS)
def test_an_unknown_block_before_or_after_a_puzzle(name):
    text = WRITERS[name](CELLS).rstrip("\n")
    original = one(text)
    lost = [
        block[:20]
        for block in UNKNOWN_BLOCKS
        if not all(is_told(each, original) for each in (f"{block}\n{text}", f"{text}\n{block}"))
    ]
    assert not lost


@settings(max_examples=300)
@given(st.sampled_from(list(WRITERS)), st.sampled_from(UNKNOWN_BLOCKS), st.integers(0, 40))
def test_an_unknown_block_between_any_two_lines(name, block, place):
    lines = WRITERS[name](CELLS).splitlines()
    original, place = one("\n".join(lines)), place % (len(lines) + 1)
    # These have a comment or a record of play that spans lines.
    if name not in ("asp spaced", "pzpr history"):
        assert is_told("\n".join([*lines[:place], block, *lines[place:]]), original)


@pytest.mark.parametrize(
    "write",
    [
        lambda field: f"{P} {field}",
        lambda field: f"{field}\t{P}",
        lambda field: f"{P}\t{field}\t{line(solved())}",
        lambda field: f"https://example.org/?s={P} {field}",
        lambda field: f"{puzzlink(CELLS)} {field}",
        lambda field: f'puzzle,extra\n{P},"{field}"',
        lambda field: f'puzzle,rating\n{P},1,"{field}"',
        lambda field: json.dumps({"puzzle": P, "extra": field}),
        lambda field: json.dumps({"board": rows_of(CELLS), "extra": {"more": [field]}}),
        lambda field: json.dumps({"data": {"puzzle": P}, "extra": field}),
        lambda field: f"grid = {rows_of(CELLS)}\nextra = {[field]}",
        lambda field: (
            f'<opensudoku><game data="{P}" extra="{field.replace("<", "&lt;")}"/></opensudoku>'
        ),
        lambda field: (
            f'<opensudoku><game data="{P}"/><extra>{field.replace("<", "&lt;")}</extra></opensudoku>'
        ),
    ],
)
def test_an_unknown_field(write):
    assert list(one(write("easy")).givens) == CELLS and not is_told(write("easy"), one(P))
    is_structured = write("").startswith(("puzzle,", "{", "<"))
    fields = RULES_IN_FIELDS if is_structured else UNKNOWN_FIELDS
    assert [field for field in fields if not is_told(write(field), one(P))] == []


def test_an_unknown_field_is_seen_in_any_record():
    rows = [f"{P},easy", f"{P},7", f"{P},r1c1<r1c2", f"{P},easy"]
    for text in ("\n".join(["puzzle,extra", *rows]), "\n".join(rows)):
        assert [bool(doubts(each) or each.reading.warnings) for each in read(text)] == [0, 0, 1, 0]


@pytest.mark.parametrize("value", [[[0, 1], [4, 5]], [0, 9, 18], {"a": {"cells": [1, 2]}}])
def test_unknown_numbers_in_json(value):
    assert "'extra'" in one(json.dumps({"puzzle": P, "extra": value})).unread[0]


@pytest.mark.parametrize(
    "title",
    [
        "Daily Sudoku, 15 March 2024",
        "Puzzle 12 (hard), 24 clues, rated 7.2",
        "Source: https://example.org/sudoku/2024/03/15?level=3",
        "www.example.org",
        "inst25x25_45_10.txt",
        "Generated 2024-03-15T10:20:30Z in 0.03 s",
        "Techniques: X-Wing, Naked Pair",
        "Bookkeeper",
        "Rules: Normal sudoku rules apply.",
        "Each row, column and 3x3 box must contain the digits 1 to 9.",
        "ID: aB3dE5fG7hJ9kL1mN",
        "d41d8cd98f00b204e9800998ecf8427e",
        f"# r1c1=5 comes first; see https://example.org/?p={CODE}",
    ],
)
def test_titles_and_comments_pass_quietly(title):
    for text in (f"{title}\n{packed(CELLS)}", f"{title}\nid,puzzle\n1,{P}", f"{title}\n{P}"):
        assert not is_told(text, one(P))


def test_facts_about_a_puzzle_pass_quietly():
    facts = {
        "source": f"https://example.org/?p={CODE}",
        "size": [9, 9],
        "unique": True,
        "tags": ["a"],
    }
    facts |= {"grid": rows_of(CELLS), "filled": line(solved()), "stats": {"steps": [3, 4]}}
    assert not is_told(json.dumps({"puzzle": P, **facts}), one(P))


def test_rules_in_prose_are_unread():
    for rules, count in (("Neighbours never add up to 10.", 1), ("Standard rules apply.", 0)):
        assert len(one(json.dumps({"puzzle": P, "rules": rules})).unread) == count


def test_an_unknown_link_keeps_its_place_in_a_list():
    first, fault, last = outcomes(f"{P}\nhttps://example.org/puzzles/48213\n{Q}")
    assert (first, last) == (CELLS, OTHER) and "example.org/puzzles/48213" in fault


@pytest.mark.parametrize(
    ("between", "doubted"),
    [
        ("Anti-knight\n", [False, True]),
        ("Anti-knight\n\n", [True, True]),
        ("\nAnti-knight\n\n", [False, True]),
        ("Rules: anti-knight\n", [True, True]),
    ],
)
def test_a_named_rule_between_two_puzzles(between, doubted):
    assert [bool(doubts(each)) for each in read(f"{P}\n{between}{Q}")] == doubted


CAGE_MAP = [cell // 3 + 1 for cell in range(81)]


@pytest.mark.parametrize(
    "cages",
    [
        "11 0,0 0,1\n5 0,2\n4 0,3 1,3\n",
        "11: r1c1 r1c2\n4: r1c3, r2c3\n",
        "cage 11 A1 A2\ncage 4 A3 B3\n",
        "r1c1+r1c2=11\nr1c3+r2c3=4\n",
        "11 (0,0) (0,1)\n4 (0,2) (1,2)\n",
        "11,r1c1,r1c2\n4,r1c3,r2c3\n",
        table(CAGE_MAP),
        packed(CAGE_MAP, alphabet="abcdefghijklmnopqrstuvwxyzA") + "a=10 b=10 c=13 d=13\n",
    ],
    ids=lambda text: text[:12],
)
def test_a_list_of_cages_is_refused_with_its_grid(cages):
    for text in (cages, f"{packed(CELLS)}\n{cages}", f"{cages}\n{packed(CELLS)}", f"{P}\n{cages}"):
        assert all("TOML" in message for message in refusal(text).splitlines())


@pytest.mark.parametrize("key", ["puzzle", "board"])
def test_cages_in_a_structure_are_refused(key):
    cages = [[11, [[0, 0], [0, 1]]]]
    assert "TOML" in refusal(json.dumps({key: P, "cages": cages}))
    assert "TOML" in refusal(f'{key},cages\n{P},"{cages}"')
    assert "TOML" in refusal(f"cages = {cages}\n{key} = {rows_of(CELLS)}")


def test_the_example_in_the_refusal_is_a_puzzle():
    example = refusal("11 0,0 0,1").split("`")[1::2]
    assert len(example) == 3 and one("\n".join(example)).rules[-1].total == 11


@pytest.mark.parametrize(
    "layout",
    [
        table([int(label) for label in LAYOUT]),
        "Regions\n" + LETTER_LAYOUT,
        table([int(label) - 1 for label in LAYOUT], "0"),
    ],
)
def test_a_layout_after_its_grid_makes_a_jigsaw(layout):
    grid = table(CELLS, "0")
    assert [each.rules[-1] for each in read(f"9\n{grid}\n{layout}\n" * 2)] == [Jigsaw(LAYOUT)] * 2
    assert refusal(f"Today\n{layout}\n{grid}\n{layout}\n{grid}")


def test_a_sheet_that_names_a_variant():
    book = workbook(rows_of(CELLS), [["Anti-knight"]])
    assert "Anti-knight" in one(book).unread[0]


@pytest.mark.parametrize(
    "named", ["Name https://sudokupad.app/x", "Fog by Ann https://sudokupad.app/x"]
)
def test_a_named_short_link_among_grids_does_not_vanish(named):
    first, fault, last = read(f"{P}\n{named}\n{Q}\n")
    assert "--fetch" in fault.message and not doubts(first) and not doubts(last)
    fault, below, last = read(f"{named}\n{packed(CELLS)}\n{packed(OTHER)}")
    assert "--fetch" in fault.message and "sudokupad" in doubts(below) and not doubts(last)


@pytest.mark.parametrize(
    "record", ["{box},{puzzle}\n", '{{"box": "{box}", "puzzle": "{puzzle}"}}\n']
)
@pytest.mark.parametrize(("box", "is_unread"), [("", True), ("2x3", False)])
def test_a_field_that_may_be_a_cut_9x9(record, box, is_unread):
    cut = "030000010500060002602005000003000025"
    header = "" if 'puzzle":' in record else "box,puzzle\n"
    rows = record.format(box="3x3", puzzle=P) + record.format(box=box, puzzle=cut) * 2
    assert [bool(each.reading.unread) for each in read(header + rows)] == [False, *[is_unread] * 2]
