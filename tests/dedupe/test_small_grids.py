from dataclasses import replace
from random import Random

import pytest

import satdoku
import satdoku.variants
from satdoku.compare.plan import shuffled
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box
from support import EASY, classic
from variant_samples import solved_by


def completions(puzzle):
    return [replace(puzzle, givens=each) for each in solved_by(puzzle, "extended")]


def forms(puzzles):
    return list(satdoku.read(satdoku.convert(puzzles, "jsonl", canonical=True)))


def transposed(puzzle):
    givens = b"".join(puzzle.givens[column::6] for column in range(6))
    return replace(satdoku.Puzzle.blank(6, puzzle.box[::-1]), givens=givens)


def test_there_are_2_different_full_4x4_grids():
    grids = completions(satdoku.Puzzle.blank(4))
    assert (len(grids), satdoku.dedupe(grids).kept) == (288, 2)
    least = set(satdoku.convert(grids, canonical=True).split())
    assert least == {"1234341221434321", "1234341223414123"}


def test_there_are_49_different_full_6x6_grids_whichever_way_the_boxes_lie():
    # Any grid can be relabelled to this first box, and have its other lines put in this order.
    box = {f"r{1 + at // 3}c{1 + at % 3}": at + 1 for at in range(6)}
    top = {"r1c4": 4, "r1c5": 5, "r1c6": 6}
    rising = ["r3c1 r4c1", "r5c1 r6c1", "r3c1 r5c1"]
    blank = satdoku.Puzzle.blank(6)
    reduced = blank.with_givens(box | top).with_rules(*map(satdoku.variants.Thermometer, rising))
    grids = [replace(blank, givens=each.givens) for each in completions(reduced)]
    assert len(grids) * 720 * 6 * 8 == 28_200_960
    wide = satdoku.dedupe(grids).puzzles
    assert len(wide) == 49
    tall = [shuffled(transposed(each), Random(seed)) for seed in (1, 2) for each in wide]
    assert len(set(forms(tall))) == 49
    assert satdoku.dedupe(tall, against=wide).in_other == 98


@pytest.mark.parametrize("box", [Box(2, 2), Box(2, 3), Box(3, 2)])
def test_twins_have_one_form_which_keeps_the_boxes_and_the_solutions(box):
    random, blank = Random(1), satdoku.Puzzle.blank(box.rows * box.columns, box)
    puzzles = [
        replace(blank, givens=bytes(x if random.random() < 0.5 else 0 for x in grid))
        for grid in [random_grid(box, random) for _ in range(8)]
    ]
    least = forms(puzzles)
    assert forms([shuffled(each, random) for each in puzzles]) == least
    for puzzle, form in zip(puzzles, least, strict=True):
        assert form.box == box and form.givens <= puzzle.givens
        assert len(completions(form)) == len(completions(puzzle))


def test_sizes_may_be_mixed():
    puzzles = [satdoku.Puzzle.blank(4), classic(EASY), satdoku.Puzzle.blank(6)]
    assert satdoku.dedupe(puzzles * 2).puzzles == puzzles
