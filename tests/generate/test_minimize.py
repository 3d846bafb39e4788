from dataclasses import replace
from random import Random

import pytest

import satdoku
from satdoku.errors import TimedOut
from satdoku.generate import minimizing
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box
from satdoku.reference.search import search
from satdoku.rules.clue import runs
from satdoku.variants import Cage, Dot, NoDots
from support import CLASHING, EASY, HARD, cli

FULL = replace(satdoku.Puzzle.blank(6), givens=random_grid(Box(2, 3), Random(1)), id="Mine")


def value(name):
    return FULL.givens[FULL.geometry.parse(name)]


def count_givens(puzzle):
    return sum(map(bool, puzzle.givens))


def assert_minimal(puzzle):
    assert search(puzzle, 2).solutions == [FULL.givens]
    assert not satdoku.diagnose(puzzle).redundant


def dominoes():
    pairs = [(f"r{row}c{at}", f"r{row}c{at + 1}") for row in range(1, 7) for at in (1, 3, 5)]
    return [Cage(pair, sum(map(value, pair))) for pair in pairs]


def test_a_full_grid_becomes_a_minimal_puzzle_with_its_title():
    puzzle = satdoku.minimize(FULL)
    assert_minimal(puzzle)
    assert puzzle.id == "Mine"
    assert satdoku.minimize(puzzle) == puzzle == satdoku.minimize(FULL)
    assert satdoku.minimize(FULL, seed=1) != puzzle


def test_clues_go_too_even_if_they_are_stated_twice():
    puzzle = satdoku.minimize(FULL.with_rules(*dominoes(), *dominoes()))
    assert_minimal(puzzle)
    assert not satdoku.diagnose(puzzle).redundant_clues
    assert 3 < len(puzzle.rules) == len(set(puzzle.rules)) < 21


def test_a_dot_stays_if_the_rule_against_unmarked_pairs_needs_it():
    pairs = list(runs(2, FULL.geometry))
    white = [Dot(p, "difference") for p in pairs if abs(value(p[0]) - value(p[1])) == 1]
    others = [Dot(p, "greater") for p in pairs if value(p[0]) > value(p[1])]
    negative = NoDots("difference", [1], [dot.cells for dot in white])
    puzzle = satdoku.minimize(FULL.with_rules(*white, *others, negative))
    assert search(puzzle, 2).solutions == [FULL.givens]
    assert {*white, negative} <= set(puzzle.rules)
    assert not set(others) <= set(puzzle.rules)


def test_a_symmetry_is_kept_by_givens_and_clues():
    puzzle = satdoku.minimize(FULL.with_rules(*dominoes()), symmetry="rotational")
    assert list(map(bool, puzzle.givens)) == list(map(bool, puzzle.givens[::-1]))
    caged = {cell for rule in puzzle.rules for cell in rule.at(puzzle.geometry)}
    assert {35 - cell for cell in caged} == caged != set(range(36))
    with pytest.raises(satdoku.InputError, match="no mirror symmetry"):
        satdoku.minimize(FULL.with_givens({"r1c1": 0}), symmetry="mirror")


def test_a_grade_is_reached_or_refused():
    puzzle = satdoku.minimize(EASY, grade="easy")
    assert satdoku.explain(puzzle).grade == "easy"
    with pytest.raises(satdoku.InputError, match="harder than easy"):
        satdoku.minimize(HARD, grade="easy")
    with pytest.raises(satdoku.LimitError, match="easier than extreme"):
        satdoku.minimize(satdoku.minimize(FULL), grade="extreme")


def cut_after(steps, monkeypatch):
    def stream(function, *arguments, seconds):
        yield from (each for _, each in zip(range(steps), function(*arguments), strict=False))
        raise TimedOut

    monkeypatch.setattr(minimizing, "stream", stream)


def test_more_time_gives_fewer_givens(monkeypatch):
    first = satdoku.minimize(FULL)
    cut_after(36 + 12, monkeypatch)
    puzzle = satdoku.minimize(FULL, timeout=60)
    assert_minimal(puzzle)
    assert count_givens(puzzle) < count_givens(first)


def test_a_search_that_was_cut_short_is_not_called_minimal(monkeypatch):
    cut_after(5, monkeypatch)
    done = cli("minimize", satdoku.convert(FULL, "line").strip(), "--timeout", 60)
    assert (done.returncode, done.stdout.count(".")) == (3, 5)
    assert "may not be minimal" in done.stderr


def test_the_rest_of_a_batch_goes_on(tmp_path):
    path = tmp_path / "batch.txt"
    path.write_text(f"{CLASHING}\n{EASY}\n{'.' * 81}\n")
    done = cli("minimize", path)
    assert done.returncode == 2
    assert [line.split(": ")[1] for line in done.stderr.splitlines()] == [f"{path}:1", f"{path}:3"]
    none, puzzle, multiple = satdoku.minimize_many(path)
    assert done.stdout == satdoku.convert(puzzle, "line")
    assert type(none) is type(multiple) is satdoku.Unreadable


def test_what_was_not_read_is_refused():
    unread = replace(FULL, reading=FULL.reading._replace(unread=("a red line",)))
    with pytest.raises(satdoku.UnreadError):
        satdoku.minimize(unread)
    (refusal,) = satdoku.minimize_many([unread])
    assert "a red line" in refusal.message
    assert_minimal(satdoku.minimize(unread, as_read=True).vouched())
