"""No row of a table vanishes, and its other fields are data unless they state a rule."""

import csv
import io
import json
import warnings

import pytest

from formats.spellings import (
    line,
    one,
    outcomes,
    packed,
    read,
    refusal,
    rows_of,
    sample,
    solved,
    workbook,
)
from satdoku.formats import ReadOptions, read_text
from satdoku.formats.sources import read_stream
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import name_entry

CELLS, OTHER = sample(), sample(9, 1)
P, Q, SOLUTION = line(CELLS), line(OTHER), line(solved())


def as_csv(*records, delimiter=","):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(records[0])
    for record in records:
        writer.writerow(x if isinstance(x, str) else json.dumps(x) for x in record.values())
    return text.getvalue()


def as_jsonl(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


forms = pytest.mark.parametrize("write", [as_csv, as_jsonl])


@pytest.mark.parametrize("title", ["#2 Hard", "# 2", "```x", "12 puzzles solved in 3s", "#"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_row_is_no_comment(title, place):
    rows = [{"title": "Opener", "puzzle": P}]
    rows.insert(place, {"title": title, "puzzle": Q})
    sheet = workbook([["title", "puzzle"], *(list(row.values()) for row in rows)])
    for text in (as_csv(*rows), as_csv(*rows, delimiter="\t"), sheet):
        assert [each.id for each in read(text)] == [row["title"] for row in rows]


def test_a_numbered_row_without_a_puzzle_is_an_error():
    assert [x.id for x in read(f"title,puzzle\na,{P}\n#2 Hard,lost\n#3 Hard,")][1:] == [
        "#2 Hard",
        "#3 Hard",
    ]


def test_a_comment_is_no_row():
    assert outcomes(f"puzzle,n\n# easy, then hard\n{P},1\n# {Q},2\n,\n") == [CELLS]


@pytest.mark.parametrize("head", ["puzzle,n\n{P},1\n", '{{"puzzle": "{P}"}}\n'])
def test_a_comment_among_records_names_their_rules(head):
    text = head.format(P=P)
    last = text.splitlines()[-1]
    first, second = read(f"{text}# Anti-king\n{last}\n")
    assert (first.unread, second.reading.names) == ((), ("Anti-king",))
    assert "already answered" in outcomes(f"{text}{last}\n# Anti-king\n")[-1]


@pytest.mark.parametrize(
    "trace",
    [
        "thinking\n" * 2000 + Q + "\n" + "more\n" * 6000,
        f"{'a long line of thought, ' * 4}\n" * 5 + Q,
        'x\n{"puzzle": "' + Q + '"}\ny',
        "a," + "x" * 400_000,
    ],
    ids=["many lines", "long lines", "JSON", "wide"],
)
def test_a_long_field_is_one_field(trace):
    text = as_csv({"id": 1, "puzzle": P, "trace": trace}, {"id": 2, "puzzle": P, "trace": ""})
    first, second = read(text, keep_columns=True)
    assert first == second == one(P) and first.reading.row.fields["trace"] == trace


@pytest.mark.parametrize("trace", ["a," + "x" * 600_000, f"{'x' * 99}\n" * 6000 + Q], ids=len)
def test_a_field_past_the_limit_costs_its_row(trace):
    rows = ({"puzzle": P, "trace": each} for each in ("", trace, ""))
    first, fault, last = outcomes(as_csv(*rows))
    assert first == last == CELLS and "500,000" in fault


def test_a_stray_quotation_mark_in_a_long_file_costs_its_row():
    found = read(f'puzzle,n\n{P},1\n{P},"\n' + f"{P},1\n" * 7000)
    assert [isinstance(each, Puzzle) for each in found] == [True, False] + [True] * 7000


def test_a_table_of_one_column():
    text = f'puzzle\n{P}\n""\nunavailable\n#N/A\n{Q}\n'
    for name in ("a.csv", "<stdin>"):
        found = list(read_text(text, name=name))
        assert [isinstance(each, Puzzle) for each in found] == [True, False, False, False, True]
        assert found[-1].id is None
    assert len(list(read_text(f"Report\n\n{text}", name="a.csv"))) == 5
    assert [each.id for each in read(f"Sudoku\n{P}\nHard\n{Q}")] == ["Sudoku", "Hard"]


@pytest.mark.parametrize(
    "header",
    [
        "meta,data,data\nid,puzzle,solution",
        "id,Grids,\n,puzzle,solution",
        "id,Stuff,\n,puzzle,solution",
        ",data,data\n,puzzle,solution\nid,,",
    ],
)
def test_a_header_of_two_rows(header):
    found = read(f"{header}\na,{P},{SOLUTION}\nb,{Q},{SOLUTION}\n")
    assert [(each.id, each.unread) for each in found] == [("a", ()), ("b", ())]
    assert found[0].claim.solution == bytes(solved())


@pytest.mark.parametrize("wrap", [str, lambda x: {"puzzle": x}, lambda x: {"whatever": x}])
def test_puzzles_by_name(wrap):
    named = {"easy": wrap(P), "hard": wrap(Q)}
    for value in (named, {"name": "Set", "puzzles": named}):
        assert [each.id for each in read(json.dumps(value))] == ["easy", "hard"]


@forms
@pytest.mark.parametrize(
    "fields",
    [
        {
            "id": "killer-7",
            "source": "killersudoku.example/r1c1",
            "rating": 3.5,
            "day": "2024-03-15",
        },
        {"request": "chatcmpl-9aB3dE5fG7hJ9kL1mN2", "video": "https://example.org/watch?v=1Fm"},
        {"other": Q, "mask": [int(bool(each)) for each in CELLS], "state": rows_of(OTHER)},
        {"instruction": "Fill in the empty cells (0). You must not change the given digits."},
        {"task": "Each row must contain the digits 1-9. The output must be 81 digits."},
        {"region": "us-east-1", "x": 3},
        {"cut": SOLUTION[:80], "embedding": [0.25, 0.5], "passed": [1, 0, 1]},
        {"reasoning": "Cell r1c1 must be 5, so r1c2 = 3", "symmetry": "diagonal"},
        {"gpt": f"Cell r1c1 must be 5.\n{packed(solved())}"},
        {"prompt": f"Solve this. Each row must contain the digits 1-9.\n{P}"},
        {
            "variant": "classic",
            "antiking": False,
            "cages": [],
            "rules": "Normal sudoku rules apply.",
        },
    ],
    ids=lambda fields: next(iter(fields)),
)
def test_data_is_no_rule(write, fields):
    puzzle = one(write({"puzzle": P, **fields}))
    assert (puzzle, puzzle.unread, puzzle.reading.warnings) == (one(P), (), ())


@forms
@pytest.mark.parametrize(
    "fields",
    [
        {"antiking": True},
        {"knight": True},
        {"king": 1},
        {"is_diagonal": True},
        {"variant": "diagonal"},
        {"variant": "zigzag"},
        {"thermos": [[3, 2]]},
        {"kind": ["http://ipuz.org/sudoku/diagonalsudoku#1"]},
        {"extra_rule": True},
        {"is_x": True},
        {"instruction": "You must not use the digit 1 in any row."},
        {"shaded": [0, 10, 20]},
        {"extra": "r1c1 r2c2"},
        {"metadata": {"antiknight": True}},
        {"rules": "Corners are odd."},
        {"comment": "No two neighbours may be equal in parity"},
    ],
    ids=str,
)
def test_a_rule_in_a_field_is_unread(write, fields):
    plain, ruled = read(
        write({"puzzle": P} | dict.fromkeys(fields, ""), {"puzzle": P} | fields), column="puzzle"
    )
    (entry,) = ruled.reading.unread
    assert not plain.unread and repr(*fields) in entry


@forms
@pytest.mark.parametrize("key", ["title", "name", "comment"])
def test_a_title_is_a_name(write, key):
    found = read(write(*({key: each, "puzzle": P} for each in ("One", "Two", "Anti-king"))))
    assert [each.reading.names for each in found] == [(), (), ("Anti-king",)]
    assert not found[-1].reading.unread


@forms
@pytest.mark.parametrize("key", ["ideal", "gold", "whatever"])
def test_an_answer_does_not_pass_for_its_puzzle(write, key):
    words = "Complete the grid below and then write all of its cells on a single line, with nothing between"
    assert one(write({"prompt": f"{words}: {P} and no more.", key: SOLUTION})) == one(P)


@pytest.mark.parametrize("key", ["grid", "other_solution", "whatever"])
def test_a_full_grid_beside_a_puzzle_in_prose_gets_no_clean_verdict(key):
    found = read(as_jsonl({"text": f"{'Some words. ' * 20}{P}", key: SOLUTION}))
    assert all(each == one(P) or each.unread for each in found if isinstance(each, Puzzle))


@forms
def test_what_a_record_says_was_not_read_stays_so(write):
    unread = ["the sentence 'Odd; or even.'", "the drawing of 2 lines", name_entry("Killer")]
    value = unread if write is as_jsonl else "; ".join(unread)
    assert list(one(write({"puzzle": P, "unread": value, "as_read": "unique"})).unread) == unread


def test_cages_without_a_grid_point_to_toml():
    assert "TOML" in refusal(json.dumps({"size": 6, "cages": [{"sum": 3, "cells": [0, 1]}]}))


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_kept_values_are_unchanged(end):
    text = f'puzzle,a,b{end}{P},  x,"p\r\nq\nr"{end}{P},  x,n\0ul{end}'
    options = ReadOptions(keep_columns=True)
    for found in (read_text(text, options), read_stream(io.BytesIO(text.encode()), "a", options)):
        rows = [list(each.reading.row.fields.values())[1:] for each in found]
        assert rows == [["  x", "p\r\nq\nr"], ["  x", "n\0ul"]]


def test_a_library_s_warning_is_no_damage():
    with warnings.catch_warnings(action="error"):
        assert outcomes(workbook(rows_of(CELLS))) == [CELLS]


@pytest.mark.parametrize(
    ("is_shaded", "is_clue"),
    [
        (lambda at: at % 10 == 0, True),
        (lambda at: CELLS[at], False),
        (lambda at: at % 9 < 3, False),
    ],
)
def test_shading_in_html(is_shaded, is_clue):
    cells = (
        f"{'' if at % 9 else '<tr>'}<td{' bgcolor=gray' if is_shaded(at) else ''}>{cell or ''}"
        for at, cell in enumerate(CELLS)
    )
    assert bool(one(f"<table>{''.join(cells)}</table>").unread) == is_clue
