from dataclasses import replace

import pytest

import satdoku
from satdoku.diagnose.trials import Trials
from satdoku.variants import Arrow, Cage, Dot, NoDots, Outside, Parity, Thermometer
from support import AMBIGUOUS, EASY, classic, cli, records

FOUR = satdoku.Puzzle.blank(4)
# Its solution starts 1 2 3 4 / 3 4 1 2.
NEARLY = replace(FOUR, givens=bytes([0, 0, 0, 0, 0, 0, 0, 0, 2, 1, 4, 3, 4, 3, 2, 1]))


@pytest.fixture(scope="module")
def killer():
    (puzzle,) = satdoku.generate(size=6, variant="killer", seed=3)
    return puzzle


def swapped(puzzle, old, *new):
    at = puzzle.rules.index(old)
    return replace(puzzle, rules=(*puzzle.rules[:at], *new, *puzzle.rules[at + 1 :]))


def test_redundant_clues_are_those_whose_removal_leaves_it_unique(killer):
    needed, idle = Thermometer("r1c1 r1c2 r1c3 r1c4"), Parity("r3c1", "even")
    assert satdoku.diagnose(NEARLY.with_rules(needed, idle)).redundant_clues == (idle.describe(),)
    cages = killer.rules[3:]
    spare = [cage for cage in cages if satdoku.check(swapped(killer, cage)).status == "unique"]
    assert satdoku.diagnose(killer).redundant_clues == tuple(cage.describe() for cage in spare)


def test_a_dot_is_not_redundant_where_its_absence_is_a_clue():
    solved = replace(FOUR, givens=bytes([1, 2, 3, 4, 3, 4, 1, 2, *NEARLY.givens[8:]]))
    pairs = [(a, b) for a in range(16) for b in FOUR.geometry.neighbours(a) if a < b]
    sevens = [pair for pair in pairs if sum(solved.givens[cell] for cell in pair) == 7]
    named = [list(map(FOUR.geometry.name, pair)) for pair in sevens]
    puzzle = solved.with_rules(*(Dot(pair, "sum", 7) for pair in named), NoDots("sum", [7], named))
    assert satdoku.diagnose(puzzle).redundant_clues == (puzzle.rules[-1].describe(),)


def test_clues_of_one_name_are_told_apart():
    puzzle = classic(EASY).with_rules(Cage("r1c1 r1c2"), Cage("r1c1 r2c1"))
    assert len(set(satdoku.diagnose(puzzle).redundant_clues)) == 2


@pytest.mark.parametrize("at", [3, 6, -1])
def test_a_wrong_total_is_found(killer, at):
    cage = killer.rules[at]
    wrong = replace(cage, total=cage.total + 1)
    repairs = satdoku.diagnose(swapped(killer, cage, wrong)).clue_repairs
    assert f"{wrong.describe()}: {cage.total} makes it unique" in [r.sentence for r in repairs]
    assert all(satdoku.check(repair.puzzle).status == "unique" for repair in repairs)


@pytest.mark.parametrize(
    ("wrong", "change"),
    [
        (Thermometer("r1c4 r1c3 r1c2 r1c1"), "turning it round"),
        (Parity("r1c2", "odd"), "even"),
        (Dot("r1c2 r1c3", "ratio"), "a white dot"),
        (Outside("sandwich", "left", 1, 3), "5"),
        (Arrow("r1c3", "r1c2"), "going on from r1c2 to r1c1"),
        (Arrow("r1c3", "r1c2 r1c1 r2c1"), "leaving out r2c1"),
        (Cage("r3c1 r3c2", 4), "dropping it"),
    ],
)
def test_other_slips(wrong, change):
    puzzle = NEARLY.with_givens({"r1c1": 1, "r1c2": 2}).with_rules(wrong)
    assert change in [repair.change for repair in satdoku.diagnose(puzzle).clue_repairs]


def test_a_total_is_found_where_the_puzzle_is_wide_open_without_it():
    givens = NEARLY.with_rules(Cage("r1c1 r1c2", 9))
    repairs = satdoku.diagnose(givens).clue_repairs
    totals = [
        n for n in range(1, 9) if satdoku.count(NEARLY.with_rules(Cage("r1c1 r1c2", n))).count == 1
    ]
    assert [repair.value for repair in repairs] == totals != []


def test_suggestions_leave_what_they_say_and_none_could_leave_fewer():
    puzzle = FOUR.with_rules(Cage("r1c1 r1c2", 3), Dot("r3c3 r4c3", "ratio"))
    suggestions = satdoku.diagnose(puzzle).suggestions
    assert all(satdoku.count(each.puzzle).count == each.count for each in suggestions)
    assert {len(each.puzzle.rules) - len(puzzle.rules) for each in suggestions} == {0, 1}
    names = map(puzzle.geometry.name, range(16))
    left = [satdoku.count(puzzle.with_givens({n: d})).count for n in names for d in range(1, 5)]
    assert suggestions[0].count <= min(filter(None, left))


def test_the_freedom_is_shown_once():
    assert "4/6" not in cli("diagnose", AMBIGUOUS).stdout
    (record,) = records(cli("diagnose", AMBIGUOUS, "--format", "jsonl"))
    assert {"add", "cells", "count", "exact"} == set(record["suggestions"][0])


def test_a_part_that_is_cut_short_is_named(killer, monkeypatch):
    def late(*_):
        raise satdoku.LimitError("the time limit was reached")

    monkeypatch.setattr(Trials, "count", late)
    diagnosis = satdoku.diagnose(killer)
    assert (diagnosis.incomplete, diagnosis.exit_status) == (("redundant_clues",), 3)
