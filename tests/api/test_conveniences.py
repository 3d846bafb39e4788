"""The functions and their values, as they are used at a prompt."""

import inspect
import json
from dataclasses import dataclass, replace

import numpy as np
import pytest

import satdoku
from satdoku.variants import Cage, Condition, Rule
from support import EASY, SMALL, classic, cli

TAKE_PUZZLES = (
    "solve check count check_many solve_many candidates iter_candidates explain diagnose "
    "prove encode render convert dedupe compare"
)


@pytest.mark.parametrize("name", TAKE_PUZZLES.split())
def test_every_reading_option_is_a_keyword(name):
    keywords = inspect.signature(getattr(satdoku, name)).parameters
    assert {"from_format", "box", "alphabet", "column", "as_read"} <= keywords.keys()


def test_the_reading_keywords_reach_the_readers():
    assert satdoku.solve("w.....x..y.....z", alphabet="wxyz").status == "unique"
    assert satdoku.count(f"a,b\n{EASY},{SMALL}", column="b").size == 4
    with pytest.raises(satdoku.InputError):
        satdoku.explain(SMALL, from_format="toml")


def test_a_puzzle_prints_as_a_grid_and_is_an_array():
    puzzle = classic(SMALL).with_rules(cage := Cage("r1c1 r1c2", 3))
    assert str(puzzle).splitlines()[::4] == ["1 . . .", cage.describe()]
    assert np.array(puzzle).tolist() == [[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]


def test_a_hint_prints_as_its_sentences():
    hint = satdoku.explain(EASY, hint=True)
    assert str(hint).splitlines() == [step.sentence for step in hint.steps]


@pytest.mark.parametrize("truth", [True, False, np.True_])
def test_a_bool_is_no_digit(truth):
    blank = satdoku.Puzzle.blank(4)
    with pytest.raises(satdoku.InputError):
        blank.with_givens({"r1c1": truth})
    with pytest.raises(satdoku.InputError):
        blank.with_candidates({"r1c1": [truth]})


def test_generated_puzzles_differ():
    made = satdoku.generate(100, size=4, givens=16, seed=1)
    assert len(set(made)) == 100
    assert satdoku.generate(60, size=4, givens=16, seed=1) == made[:60]


def test_too_few_different_puzzles_is_an_error():
    with pytest.raises(satdoku.LimitError, match="only 1 "):
        satdoku.generate(2, size=4, fill=0)


def test_a_record_keeps_the_credits_of_a_classic():
    puzzle = classic(SMALL)
    credited = replace(puzzle, reading=puzzle.reading._replace(author="Ann", rules_text="Enjoy!"))
    (again,) = satdoku.read(satdoku.convert(credited, "jsonl"))
    assert (again.reading.author, again.reading.rules_text) == ("Ann", "Enjoy!")


def test_a_refusal_offers_only_forms_that_work():
    @dataclass(frozen=True)
    class Own(Rule):
        name = "own rule"

        def conditions(self, size):
            return [Condition(tuple(range(16)), lambda digits: hash(tuple(digits)) % 2)]

    with pytest.raises(satdoku.UsageError) as refusal:
        satdoku.convert(classic(SMALL).with_rules(Own()), "sudokupad")
    assert "toml" not in str(refusal.value)


def test_dedupe_keeps_each_row_whole():
    table = f"puzzle,rating\n{EASY},1.5\n{EASY},2.5\n"
    kept = cli("dedupe", "-", "--to", "jsonl", stdin=table)
    assert json.loads(kept.stdout)["rating"] == "1.5" and "note" not in kept.stderr
    assert cli("dedupe", "-", stdin=table).stderr.count("'rating'") == 1
    assert "note" not in cli("dedupe", EASY, "--to", "csv").stderr
