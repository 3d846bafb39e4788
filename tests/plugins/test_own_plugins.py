"""Encoders and backends that no package installs."""

import re
import threading
from itertools import combinations

import numpy as np
import pytest

import satdoku
from satdoku.plugins import ClauseEncoder, check_encoder, find_backend, find_encoder
from satdoku.variants import Cage
from support import AMBIGUOUS, EASY, HARD, SMALL, cli, lines, python, records

SOURCE = """
from functools import cache
from itertools import combinations
from satdoku.plugins import ClauseEncoder

@cache
def pairs(house):
    return list(combinations(house, 2))

class Mine(ClauseEncoder):
    def clauses(self, v):
        yield from ([v.holds(cell, digit) for digit in v.digits] for cell in v.cells)
        for one, other in (pair for house in v.houses for pair in pairs(house)):
            yield from ([-v.holds(one, digit), -v.holds(other, digit)] for digit in v.digits)
"""


def own(extra=lambda v: (), houses=slice(None), **attributes):
    def clauses(self, v):
        for cell in v.cells:
            yield (literals := [v.holds(cell, digit) for digit in v.digits])
            yield from ([-one, -other] for one, other in combinations(literals, 2))
        for house in v.houses[houses]:
            yield from ([v.holds(cell, digit) for cell in house] for digit in v.digits)
        yield from extra(v)

    return type("Own", (ClauseEncoder,), {"clauses": clauses, **attributes})


def test_an_installed_plugin_as_an_object():
    result = satdoku.solve(
        SMALL, encoding=find_encoder("extended").load(), backend=find_backend("minicard").load()
    )
    assert (result.status, result.encoding, result.backend) == ("unique", "extended", "minicard")


@pytest.mark.parametrize("encoder", [own(), own()(), own(reusable=True)])
def test_a_class_or_an_instance_serves_everywhere(encoder):
    assert satdoku.count("1" + "0" * 15, encoding=encoder).count == 72
    assert "c encoding Own\n" in satdoku.encode(SMALL, encoding=encoder)
    results = satdoku.check_many([EASY, AMBIGUOUS], encoding=encoder)
    assert [(each.status, each.encoding) for each in results] == [
        ("unique", "Own"),
        ("multiple", "Own"),
    ]


def test_a_script_s_class_and_a_module_that_is_edited_and_reloaded(tmp_path):
    (tmp_path / "mine.py").write_text(SOURCE)
    script = f"""{SOURCE}
import importlib, pathlib, satdoku, mine
print(satdoku.solve({SMALL!r}, encoding=Mine).status, satdoku.solve({SMALL!r}, encoding=mine.Mine).status)
pathlib.Path("mine.py").write_text({SOURCE!r} + "        yield []")
print(satdoku.solve({SMALL!r}, encoding=importlib.reload(mine).Mine, cross_check="none").status)
"""
    assert python(script, cwd=tmp_path).split() == ["unique", "unique", "none"]


def test_a_file_on_the_command_line_on_two_cores(tmp_path):
    (folder := tmp_path / "my work").mkdir()
    (folder / "neighbour.py").write_text(SOURCE)
    (folder / "e.py").write_text("from neighbour import Mine\nprint('loading')\n")
    options = ["-e", "my work/e.py:Mine", "-j", 2, "--format", "jsonl"]
    outcome = cli("check", "-", *options, stdin=lines(EASY, HARD, EASY), cwd=tmp_path)
    assert [(each["status"], each["encoding"]) for each in records(outcome)] == [
        ("unique", "my work/e.py:Mine")
    ] * 3


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (SOURCE, "e.py:Other", "defines no Other; try e.py:Mine$"),
        (SOURCE, "e.py", "needs the name of the encoding; try e.py:Mine$"),
        (SOURCE, "gone.py:Mine", "gone.py: No such file"),
        ("x = 1\n1 / 0", "e.py:Mine", r"e.py:2: ZeroDivisionError"),
        ("def f(:", "e.py:Mine", "SyntaxError.*line 1"),
        ("raise SystemExit(1)", "e.py:Mine", "SystemExit"),
        ("Mine = 3", "e.py:Mine", "Mine is no encoding: it has no encode"),
    ],
)
def test_a_file_that_cannot_serve(tmp_path, monkeypatch, source, name, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "e.py").write_text(source)
    with pytest.raises(satdoku.UsageError, match=message):
        satdoku.solve(SMALL, encoding=name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": 7}, "int is no encoding"),
        ({"backend": own()}, "Own is no backend: it has no open"),
        ({"encoding": ClauseEncoder}, "cannot make the encoding ClauseEncoder.*clauses"),
        ({"encoding": own(lock=threading.Lock())}, "cannot be sent.*lock"),
    ],
)
def test_an_object_that_cannot_serve(options, message):
    with pytest.raises(satdoku.UsageError, match=message):
        satdoku.solve(SMALL, **options)


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (lambda v: [[0]], "the literal 0"),
        (lambda v: [[v.new() + 1]], "the literal 66"),
        (lambda v: [1 / 0], ", in <lambda>: ZeroDivisionError"),
        (lambda v: [3], "3 where a list of literals belongs"),
        (lambda v: [[v.holds(0, 0)]], "cell 0 and digit 0"),
    ],
)
def test_a_slip_in_the_clauses_is_named(extra, message):
    assert message in satdoku.solve(SMALL, encoding=own(extra)).error


def test_numpy_literals_are_taken_and_a_clue_is_refused_by_name():
    assert satdoku.solve(SMALL, encoding=own(lambda v: np.array([[1, -1]]))).status == "unique"
    killer = satdoku.Puzzle.blank(4).with_rules(Cage("r1c1 r1c2", 3))
    assert "cannot state the cage of 3 at r1c1" in satdoku.solve(killer, encoding=own()).error


def test_check_encoder_passes_a_right_one():
    assert re.fullmatch(r"Own has exactly .* puzzles; it refused 1 more", check_encoder(own()))
    assert check_encoder("log", [SMALL]) == "log has exactly the 1 solutions of 1 puzzle"


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        (own(houses=slice(8)), r"wrongly allows this grid, which .*boxes:\n\+-"),
        (own(lambda v: [[-v.holds(0, 3)]]), r"wrongly forbids 72 of 288 .*\n.*\n\| 3 "),
        (own(lambda v: [[]] * (len(v.digits) == 6)), r"(?s)forbids .*The givens are"),
        (own(lambda v: [[-1]] * (not any(v.puzzle.givens)), reusable=True), "wrongly forbids"),
    ],
)
def test_check_encoder_shows_a_wrong_grid(encoder, message):
    with pytest.raises(satdoku.BackendError, match=message):
        check_encoder(encoder)


def test_check_encoder_tests_the_claim_of_reuse():
    encoder = own(lambda v: [[-1]] * (not any(v.puzzle.givens)), reusable=True)
    with pytest.raises(satdoku.BackendError, match="if reused"):
        check_encoder(encoder, [SMALL])
