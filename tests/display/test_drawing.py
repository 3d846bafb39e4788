"""Every rule shows in the picture or in its legend."""

from dataclasses import dataclass
from xml.etree import ElementTree

import pytest

import satdoku
from satdoku import Puzzle
from satdoku.display.svg.canvas import CELL, Canvas
from satdoku.display.svg.picture import decorations
from satdoku.variants import Cage, Jigsaw, LittleKiller, Outside, Rule
from variant_samples import ONLY_NINE, SMALL


def texts(puzzle):
    picture = ElementTree.fromstring(satdoku.render(puzzle))
    return [each for each in picture.iter() if each.tag.endswith("text")]


def test_different_clues_give_different_pictures():
    puzzles = [Puzzle.blank(4).with_rules(rule) for rule in SMALL]
    puzzles += [Puzzle.blank(4), Puzzle.blank(9), Puzzle.blank(9).with_rules(*ONLY_NINE)]
    assert len({satdoku.render(puzzle) for puzzle in puzzles}) == len(puzzles)


@pytest.mark.parametrize("rule", SMALL, ids=lambda rule: rule.describe())
def test_a_clue_is_explained(rule):
    puzzle = Puzzle.blank(4).with_rules(rule)
    caption = " ".join(each.text for each in texts(puzzle))
    assert "Not drawn" not in caption
    assert decorations(puzzle).legend or isinstance(rule, Jigsaw)


def test_a_cage_has_its_total_in_its_first_cell():
    (total,) = (
        e for e in texts(Puzzle.blank().with_rules(Cage("r3c2 r2c2", 12))) if e.text == "12"
    )
    assert (float(total.get("x")) // CELL, float(total.get("y")) // CELL) == (1, 1)


def test_an_outline_is_closed_round_a_bend():
    ends = [
        point for side in Canvas(Puzzle.blank(4).geometry).border([0, 4, 5], 4) for point in side
    ]
    assert all(ends.count(point) == 2 for point in ends)


def test_outside_clues_at_one_place_do_not_overlap():
    rules = Outside("sandwich", "top", 1, 11), Outside("x-sum", "top", 1, 12)
    puzzle = Puzzle.blank().with_rules(*rules, LittleKiller("r1c2", "down-right", 13))
    clues = [each for each in texts(puzzle) if each.text in ("11", "12", "13")]
    assert len({(each.get("x"), each.get("y")) for each in clues}) == 3
    assert all(-decorations(puzzle).margin < float(each.get("y")) < 0 for each in clues)


def test_a_rule_from_outside_is_named_as_text():
    @dataclass(frozen=True)
    class Strange(Rule):
        """Both <i> differ."""

        name = "<b>&"

        def at(self, geometry):
            return 0, 5

        def groups(self, geometry):
            return [self.at(geometry)]

    caption = " ".join(each.text for each in texts(Puzzle.blank(4).with_rules(Strange())))
    assert "Not drawn: the <b>&, on r1c1 r2c2. Both <i> differ." in caption


def test_a_bulb_is_no_line_of_zero_length_which_pdf_would_drop():
    puzzle = satdoku.Puzzle.blank(4).with_rules(satdoku.variants.Arrow("r1c1", "r1c2 r1c3"))
    assert 'd="M24.0 24.0L24.0 24.0h0.1"' in satdoku.render(puzzle)
