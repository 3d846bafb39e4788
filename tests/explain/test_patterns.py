"""The techniques beyond wings, and hints, each held against the position that it starts from."""

import pickle
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random
from statistics import median

import pytest

import satdoku
from satdoku.display.reasons import technique_line
from satdoku.explain.techniques import FAMILIES, TECHNIQUES
from satdoku.variants import Diagonal, Jigsaw
from support import EASY

CHAINS = [*FAMILIES["turbots"], *FAMILIES["alternating"]]
PATTERNS = [*CHAINS, "finned-fish", "als-xz"]


@cache
def solved(shape):
    nine = satdoku.Puzzle.blank(9)
    frame = {
        "classic": nine,
        "8x8": satdoku.Puzzle.blank(8),
        "diagonal": nine.with_rules(Diagonal("falling")),
        "jigsaw": satdoku.Puzzle.blank(9, rules=[*nine.rules[:2], Jigsaw(jigsaw_labels())]),
    }[shape]
    return frame, satdoku.solve(frame, any=True).solution.cells


def jigsaw_labels():
    """Boxes, of which some have traded a corner."""
    labels = [1 + cell // 27 * 3 + cell % 9 // 3 for cell in range(81)]
    for one, other in (2, 21), (32, 51), (56, 75):
        labels[one], labels[other] = labels[other], labels[one]
    return labels


def position(shape, seed):
    """A solution with false candidates added. It often has other solutions."""
    (frame, solution), random = solved(shape), Random(seed)
    givens = bytes(true if random.random() < 0.3 else 0 for true in solution)
    masks = [
        sum(1 << d - 1 for d in frame.geometry.digits if d == true or random.random() < 0.6)
        for true in solution
    ]
    return replace(frame, givens=givens, candidates=tuple(masks))


class Marks:
    """A puzzle's candidates, kept by plain sets."""

    def __init__(self, puzzle):
        self.puzzle, geometry = puzzle, puzzle.geometry
        groups = (group for rule in puzzle.rules for group in rule.groups(geometry))
        self.groups = [set(map(geometry.name, group)) for group in groups]
        domains = enumerate(puzzle.domains())
        self.left = {
            (geometry.name(at), d) for at, mask in domains for d in geometry.values_of(mask)
        }
        for given in [(geometry.name(at), d) for at, d in enumerate(puzzle.givens) if d]:
            self.left -= {each for each in self.left if self.clash(given, each)}

    def clash(self, one, other):
        if one[1] != other[1] or one == other:
            return one[0] == other[0] and one != other
        return any({one[0], other[0]} <= group for group in self.groups)

    def is_strong(self, marks):
        """Whether these are all the candidates of a cell, or all a digit's places in a house."""
        cell, digit = min(marks)
        houses = (each for each in self.groups if len(each) == self.puzzle.size and cell in each)
        options = [{each for each in self.left if each[0] == cell}]
        options += [{(name, digit) for name in house} & self.left for house in houses]
        return any(each <= marks for each in options)

    def as_puzzle(self):
        names = {name for name, _ in self.left}
        return self.puzzle.with_candidates({n: [d for c, d in self.left if c == n] for n in names})


@pytest.mark.parametrize("shape", ["classic", "8x8", "diagonal", "jigsaw"])
@pytest.mark.parametrize("technique", PATTERNS)
def test_each_pattern_is_found_and_keeps_the_true_digits(technique, shape):
    frame, solution = solved(shape)
    steps = [
        step
        for seed in range(1 if technique in ("aic", "als-xz") else 12)
        for step in satdoku.explain(position(shape, seed), techniques=technique).steps
    ]
    assert {step.technique for step in steps} == {technique}
    for step in steps:
        assert step.nodes or step.sets
        assert all(solution[frame.geometry.parse(cell)] != digit for cell, digit in step.remove)


@pytest.mark.parametrize("shape", ["classic", "jigsaw"])
@pytest.mark.parametrize("technique", CHAINS)
def test_the_links_of_a_chain_are_what_they_are_said_to_be(technique, shape):
    for seed in range(6):
        marks = Marks(puzzle := position(shape, seed))
        for step in satdoku.explain(puzzle, techniques=technique).steps[:8]:
            for at, (one, other) in enumerate(pairwise(step.nodes)):
                if at % 2:
                    assert all(marks.clash(a, b) for a in one for b in other), step
                else:
                    assert marks.is_strong({*one, *other}), step
            ends = *step.nodes[0], *step.nodes[-1]
            assert all(marks.clash(gone, end) for gone in step.remove for end in ends), step
            marks.left -= set(step.remove)


def with_digit_only(places):
    """On a blank grid, the 1 is confined to these columns in each of these rows."""
    barred = (f"r{r}c{c}" for r, own in places.items() for c in range(1, 10) if c not in own)
    return satdoku.Puzzle.blank(9).with_candidates(dict.fromkeys(barred, range(2, 10)))


@pytest.mark.parametrize(
    ("technique", "places", "removed", "word"),
    [
        ("skyscraper", {1: (1, 4), 5: (1, 5)}, "r2c5 r3c5 r4c4 r6c4", "roof"),
        ("finned-fish", {1: (1, 4), 5: (1, 4, 5)}, "r4c4 r6c4", "finned x-wing"),
        ("finned-fish", {1: (1, 4), 5: (1, 5, 6)}, "r4c4 r6c4", "sashimi x-wing"),
    ],
)
def test_a_pattern_by_itself(technique, places, removed, word):
    (step,) = satdoku.explain(with_digit_only(places), techniques=["singles", technique]).steps
    assert step.remove == tuple((name, 1) for name in removed.split())
    assert word in step.sentence


@pytest.mark.parametrize("technique", PATTERNS)
def test_a_pattern_is_drawn(technique):
    explanations = (
        satdoku.explain(position("classic", s), techniques=technique) for s in range(12)
    )
    explanation = next(each for each in explanations if each.steps)
    step, drawing = explanation.steps[0], satdoku.render(explanation, step=1)
    assert drawing.count("<circle") == len({mark for own in step.nodes + step.sets for mark in own})
    assert drawing.count("stroke-dasharray") == max(len(step.nodes) // 2 - 1, 0)
    with pytest.raises(satdoku.UsageError):
        satdoku.render(explanation, step=0)


def test_every_technique_can_be_described():
    assert all(map(technique_line, [*TECHNIQUES, "solver"]))


def test_an_explanation_is_the_same_after_pickling():
    explanation = satdoku.explain(EASY)
    assert (
        pickle.loads(pickle.dumps(explanation)) == explanation != satdoku.explain(EASY, hint=True)
    )


def assert_stands_alone(puzzle, steps):
    """Each step is found again by its technique, from the position and the steps before it."""
    marks = Marks(puzzle)
    for step in steps:
        assert step.look and step.area
        before = marks.as_puzzle()
        if step.chain:
            supposed = before.with_givens(dict(step.remove))
            simple = "singles,clue,combinations,must-contain,innies-outies"
            assert satdoku.explain(supposed, techniques=simple).status == "none", step
        elif step.place:
            assert marks.is_strong(set(step.place)), step
        else:
            found = satdoku.explain(before, techniques=step.technique).steps
            assert set(step.remove) <= {each for own in found for each in own.remove}, step
        marks.left -= set(step.remove)
    assert [bool(step.place) for step in steps] == [False] * (len(steps) - 1) + [True]


def test_hints_on_killers_are_short_and_stand_alone():
    killers = list(satdoku.generate(2, variant="killer", grade="medium", seed=3, jobs=1))
    hints = [satdoku.explain(each, hint=True).steps for each in killers]
    assert median(map(len, hints)) <= 4
    for killer, steps in zip(killers, hints, strict=True):
        assert_stands_alone(killer, steps)


@pytest.mark.parametrize("options", [{"grade": "extreme"}, {"variant": "killer", "size": 6}])
def test_every_hint_on_the_way_stands_alone(options):
    (puzzle,) = satdoku.generate(seed=4, **options)
    longest = 0
    while 0 in puzzle.givens:
        steps = satdoku.explain(puzzle, hint=True).steps
        if steps[1:]:
            assert_stands_alone(puzzle, steps)
        puzzle, longest = puzzle.with_givens(dict(steps[-1].place)), max(longest, len(steps))
    assert longest > 1


def test_a_hint_leaves_out_a_pair_that_its_digit_does_not_need():
    pairs = {"r1c1": [1, 2], "r1c2": [1, 2], "r9c1": [5, 6], "r9c5": [5, 6], "r9c9": [5, 7]}
    puzzle = satdoku.Puzzle.blank(9).with_candidates(pairs)
    pair, single = satdoku.explain(puzzle, hint=True, techniques="singles,subsets").steps
    assert (pair.cells, single.place) == (("r9c1", "r9c5"), (("r9c9", 7),))


def test_the_last_cell_of_a_house_is_the_easiest_digit():
    puzzle = satdoku.Puzzle.blank(9).with_givens({f"r9c{at}": at for at in range(1, 9)})
    (step,) = satdoku.explain(puzzle.with_candidates({"r1c1": [5]}), hint=True).steps
    assert step.place == (("r9c9", 9),)
    assert set(step.area) == {f"r9c{at}" for at in range(1, 10)}
