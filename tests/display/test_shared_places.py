"""No clue is hidden by another in the same place."""

import re
from itertools import combinations, permutations

import pytest

from satdoku import Puzzle
from satdoku.display.svg.picture import Picture, bare
from satdoku.variants import Arrow, Between, Contains, Dot, Parity, Renban, Thermometer

vl_convert = pytest.importorskip("vl_convert")

EDGE, PATH, SQUARE = "r1c1 r1c2", "r1c1 r1c2 r1c3", "r1c1 r1c2 r2c1 r2c2"
SHARING = [
    [Dot(EDGE, "difference"), Dot(EDGE, "ratio"), Dot(EDGE, "sum", 5), Dot(EDGE, "greater")],
    [Parity("r1c1", "odd"), Thermometer(PATH), Arrow("r1c1", "r1c2 r1c3"), Renban(PATH)],
    [Parity("r1c1", "odd"), Between(PATH)],
    [Contains(SQUARE, [1]), Contains(SQUARE, [2])],
]


def sheet(*rules):
    return bare(Picture(Puzzle.blank(4).with_rules(*rules)))


def pixels(*rules):
    return vl_convert.svg_to_png(sheet(*rules).svg)


@pytest.mark.parametrize("rules", SHARING, ids=lambda rules: rules[-1].name)
def test_each_of_two_clues_changes_the_picture(rules):
    alone = {rule: pixels(rule) for rule in rules}
    for pair in combinations(rules, 2):
        for order in permutations(pair):
            assert pixels(*order) not in map(alone.get, pair)


def test_marks_on_one_edge_stand_apart():
    svg = sheet(Dot(EDGE, "difference"), Dot("r1c2 r1c1", "ratio"), Dot(EDGE, "ratio", 3)).svg
    assert len(set(re.findall(r'<circle cx="(.*?)" cy="(.*?)"', svg))) == 3


def test_a_second_parity_is_put_in_words():
    assert "r1c1" in " ".join(sheet(Parity("r1c1", "odd"), Parity("r1c1", "even")).legend)
