"""Rules as release 0.1.0 knew them: their reprs, and every method that takes a size."""

from dataclasses import dataclass
from functools import cache
from zlib import crc32

import pytest

import satdoku
from satdoku import InputError, Puzzle, UsageError
from satdoku.variants import (
    AntiMove,
    Arrow,
    BandLine,
    BandSquares,
    Between,
    BoxPattern,
    Cage,
    Clone,
    Condition,
    Contains,
    CountDistinct,
    CountingCircles,
    Diagonal,
    Dot,
    EqualSums,
    Extreme,
    Flatmates,
    Indexer,
    Jigsaw,
    LittleKiller,
    NoDots,
    Outside,
    PairTable,
    Palindrome,
    Parity,
    Region,
    Renban,
    Rule,
    SpecialCage,
    Sum,
    SumLine,
    Thermometer,
    ValueIndexer,
    Whisper,
    Zipper,
    parse_cell,
)
from satdoku_encoders.primitives import AllDifferent, Clause, Holds, Linear, Relation

GRID = [(3 * (cell // 9) + cell // 27 + cell) % 9 + 1 for cell in range(81)]
ROWS, COLUMNS, BOXES = Puzzle.blank(9).rules
JIGSAW = Jigsaw("aaab acbb ccdb cddd")

# fmt: off
# A rule, the repr that resuming depends on, and a checksum of what it says of GRID.
BUILT_IN = [
    (ROWS, 'Rows()', 0x3331D729),
    (COLUMNS, 'Columns()', 0x3DF736D5),
    (BOXES, 'Boxes(rows=3, columns=3)', 0x2BE3F359),
    (AntiMove("knight"), "AntiMove(piece='knight')", 0x2164B51E),
    (AntiMove("taxicab"), "AntiMove(piece='taxicab')", 0x312EB9A7),
    (Arrow("r1c1 r1c2", "r2c2 r3c3"), "Arrow(bulb=('r1c1', 'r1c2'), cells=('r2c2', 'r3c3'), double=False)", 0xD5E3D46D),
    (BandLine("r1c1 r1c2 r2c3"), "BandLine(cells=('r1c1', 'r1c2', 'r2c3'), modulus=None)", 0xA778FB68),
    (BandSquares(3), 'BandSquares(modulus=3)', 0x61F3D82F),
    (Between("r1c1 r2c2 r3c3", 4), "Between(cells=('r1c1', 'r2c2', 'r3c3'), lockout=4)", 0x7486B5A5),
    (BoxPattern("windoku", "3x3"), "BoxPattern(kind='windoku', box='3x3')", 0x0690741A),
    (Cage("r1c1 R1C2", 3), "Cage(cells=('r1c1', 'r1c2'), total=3)", 0xC203F462),
    (Clone(["r1c1 r1c2", "r4c4 r4c5"]), "Clone(parts=(('r1c1', 'r1c2'), ('r4c4', 'r4c5')), any_order=False)", 0xBEE63249),
    (Contains("r1c1 r1c2", [1], absent=[9]), "Contains(cells=('r1c1', 'r1c2'), digits=(1,), exact=False, absent=(9,))", 0xD681BFDF),
    (CountDistinct("r1c2 r2c2 r2c3"), "CountDistinct(cells=('r1c2', 'r2c2', 'r2c3'))", 0x63BDD4AE),
    (CountingCircles("r1c1 r5c5"), "CountingCircles(cells=('r1c1', 'r5c5'))", 0x3C4974D8),
    (Diagonal("rising"), "Diagonal(direction='rising')", 0x7E950472),
    (Dot("r1c1 r1c2", "ratio"), "Dot(cells=('r1c1', 'r1c2'), kind='ratio', value=2)", 0x89E8C7C6),
    (EqualSums(["r1c1 r1c2", "r1c3"]), "EqualSums(parts=(('r1c1', 'r1c2'), ('r1c3',)))", 0x323399EC),
    (Extreme("r2c2", "minimum", "r2c3"), "Extreme(cell='r2c2', kind='minimum', exempt=('r2c3',))", 0xAD339A94),
    (Flatmates(), 'Flatmates()', 0xBC619C4C),
    (Indexer("r2c3", "row"), "Indexer(cell='r2c3', kind='row', region=())", 0xD9D09EEC),
    (LittleKiller("r3c1", "up-right", 15), "LittleKiller(start='r3c1', direction='up-right', total=15)", 0xCA335505),
    (NoDots("sum", [5], ["r1c2 r1c3"]), "NoDots(kind='sum', values=(5,), exempt=(('r1c2', 'r1c3'),))", 0xD3B7DC44),
    (Outside("x-sum", "bottom", 2, 20), "Outside(kind='x-sum', side='bottom', line=2, value=20)", 0x990642D8),
    (PairTable("r1c1 r1c2", [(2, 1), (1, 2)]), "PairTable(cells=('r1c1', 'r1c2'), allowed=((1, 2), (2, 1)), all_pairs=False)", 0x89E8C7C6),
    (Palindrome("r1c1 r2c2 r3c3"), "Palindrome(cells=('r1c1', 'r2c2', 'r3c3'))", 0xBB2FB977),
    (Parity("r1c1", "odd"), "Parity(cell='r1c1', kind='odd')", 0xF13B6CF5),
    (Region("r1c1 r5c5"), "Region(cells=('r1c1', 'r5c5'))", 0xDF52162E),
    (Renban("r1c1 r1c2"), "Renban(cells=('r1c1', 'r1c2'))", 0xC203F462),
    (SpecialCage("r1c1 r1c2", "rellik", 5), "SpecialCage(cells=('r1c1', 'r1c2'), kind='rellik', value=5)", 0xC203F462),
    (Sum("r1c1 r1c2", 5, [1, 2]), "Sum(cells=('r1c1', 'r1c2'), total=5, weights=(1, 2))", 0x89E8C7C6),
    (SumLine("r1c1 r1c2", 3), "SumLine(cells=('r1c1', 'r1c2'), total=3, loop=False)", 0x89E8C7C6),
    (Thermometer("r1c1 r1c2"), "Thermometer(cells=('r1c1', 'r1c2'), slow=False)", 0x89E8C7C6),
    (ValueIndexer("r1c1 r1c2 r2c3"), "ValueIndexer(cells=('r1c1', 'r1c2', 'r2c3'))", 0x8D2B446E),
    (Whisper("r1c1 r1c2 r1c3"), "Whisper(cells=('r1c1', 'r1c2', 'r1c3'), gap=5, all_pairs=False)", 0x4E6C2123),
    (Zipper("r1c1 r1c3 r1c2"), "Zipper(cells=('r1c1', 'r1c3', 'r1c2'))", 0x323399EC),
]
# fmt: on


@pytest.mark.parametrize(
    ("rule", "text", "checksum"), BUILT_IN, ids=lambda each: type(each).__name__
)
def test_a_built_in_rule_keeps_its_repr_and_takes_a_size(rule, text, checksum):
    assert repr(rule) == text
    assert rule.validate(9) is rule.validate(size=9) is None
    tests = [
        (each.cells, each.accepts([GRID[cell] for cell in each.cells]))
        for each in rule.conditions(size=9)
    ]
    said = list(rule.groups(size=9)), tests, rule.holds(GRID, 9), rule.conditions_hold(GRID, size=9)
    assert crc32(repr(said).encode()) == checksum


def test_a_jigsaw_keeps_its_repr_and_takes_a_size():
    assert repr(JIGSAW) == "Jigsaw(layout=(1, 1, 1, 2, 1, 3, 2, 2, 3, 3, 4, 2, 3, 4, 4, 4))"
    assert list(JIGSAW.groups(4)) == [(0, 1, 2, 4), (3, 6, 7, 11), (5, 8, 9, 12), (10, 13, 14, 15)]
    with pytest.raises(InputError, match="the layout has 16 cells, not 81"):
        JIGSAW.validate(9)


def test_the_other_methods_take_a_size():
    line = Thermometer("r1c1 r2c2 r3c3")
    assert (line.at(4), line.at(size=9)) == ((0, 5, 10), (0, 10, 20))
    assert line.pairs(4) == [(0, 5), (5, 10)]
    assert line.pairs(4, True) == line.pairs(size=4, all_pairs=True) == [(0, 5), (0, 10), (5, 10)]
    assert line.mirror_pairs(4) == [(0, 10)]
    assert Outside("x-sum", "bottom", 2, 5).at(4) == (13, 9, 5, 1)
    assert LittleKiller("r3c1", "up-right", 6).at(4) == (8, 5, 2)
    assert Indexer("r2c3", "row").house(4) == (2, 6, 10, 14)
    assert Extreme("r2c2", "minimum", "r2c3").neighbours(4) == [1, 4, 9]
    assert NoDots("sum", [5], ["r1c1 r1c2"]).pairs(2) == [(0, 2), (1, 3), (2, 3)]
    assert BandSquares().squares(3) == [(0, 1, 3, 4), (1, 2, 4, 5), (3, 4, 6, 7), (4, 5, 7, 8)]
    assert list(Flatmates().faults(4)) == ["it is defined only for a 9x9 grid"]
    assert Cage.groups(Cage("r1c1 r2c1"), 4) == ((0, 4),)
    assert parse_cell("R2C3", 4) == 6


@dataclass(frozen=True)
class Corners(Rule):
    """The first and the last cell differ, and the other two corners add up to the size."""

    name = "corners"

    def validate(self, size):
        if type(size) is not int or size % 2:
            raise InputError("corners need an even size")

    def groups(self, size):
        return [(0, size * size - 1)]

    def conditions(self, size):
        yield Condition((size - 1, size**2 - size), lambda digits: sum(digits) == size)

    def lower(self, size):
        yield AllDifferent((0, size * size - 1))
        yield Linear((size - 1, size**2 - size), size)


@dataclass(frozen=True)
class LooseCage(Cage):
    """Replaces its parent's methods."""

    def groups(self, size):
        return ()

    def conditions(self, size):
        yield Condition(self.at(size), lambda digits: sum(digits) <= self.total)

    def lower(self, size):
        yield Relation(*self.at(size), lambda a, b: a + b <= self.total)


@dataclass(frozen=True)
class TopCage(Cage):
    """Extends its parent's methods."""

    def validate(self, size):
        super().validate(size)
        if self.total <= size:
            raise InputError("no room for the top digit")

    def groups(self, size):
        return [*super().groups(size), (size, size * size - 1)]

    def conditions(self, size):
        yield from super().conditions(size)
        yield Condition(self.at(size), lambda digits: size in digits)

    def lower(self, size):
        yield from map(AllDifferent, self.groups(size))
        yield Linear(self.at(size), self.total)
        yield Clause([Holds(cell, [size]) for cell in self.at(size)])


@dataclass(frozen=True)
class NamedTopCage(TopCage):
    def describe(self):
        return "my cage"


@dataclass(frozen=True)
class TurnedCage(Cage):
    """Moves its cells, and keeps its parent's test and lowering."""

    def at(self, size):
        return tuple(size * size - 1 - cell for cell in super().at(size))

    def faults(self, size):
        yield from super().faults(size)
        if size > 4:
            yield "it is too far to turn"


@dataclass(frozen=True)
class RingWhisper(Whisper):
    def pairs(self, size, all_pairs=False):
        return [*super().pairs(size, all_pairs), (self.at(size)[-1], size * size - 1)]


class FirstIsTop:
    """A mixin that is no rule."""

    def conditions(self, size):
        yield Condition(self.at(size)[:1], lambda digits: digits[0] == size)

    def lower(self, size):
        yield AllDifferent(self.at(size))
        yield Clause([Holds(self.at(size)[0], [size])])


@dataclass(frozen=True)
class MixedRegion(FirstIsTop, Region):
    pass


@dataclass(frozen=True, slots=True)
class Delegating(Rule):
    name = "delegating"
    inner: Rule

    def validate(self, size):
        self.inner.validate(size)

    def groups(self, size):
        return self.inner.groups(size)

    def conditions(self, size):
        return self.inner.conditions(size)

    def lower(self, size):
        yield AllDifferent(self.inner.at(size))
        yield Linear(self.inner.at(size), self.inner.total)


# Each with its meaning on a 4x4 grid, stated without it.
OUTSIDE = [
    (Corners(), lambda g: g[0] != g[15] and g[3] + g[12] == 4),
    (LooseCage("r1c1 r2c3", 4), lambda g: g[0] + g[6] <= 4),
    (TopCage("r1c1 r2c3", 5), lambda g: {g[0], g[6]} == {1, 4} and g[4] != g[15]),
    (NamedTopCage("r1c1 r2c3", 5), lambda g: {g[0], g[6]} == {1, 4} and g[4] != g[15]),
    (TurnedCage("r1c1 r2c3", 4), lambda g: {g[15], g[9]} == {1, 3}),
    (RingWhisper("r1c1 r2c3", 2), lambda g: min(abs(g[0] - g[6]), abs(g[6] - g[15])) >= 2),
    (MixedRegion("r1c1 r2c3"), lambda g: g[0] == 4 != g[6]),
    (Delegating(Cage("r1c1 r2c3", 4)), lambda g: {g[0], g[6]} == {1, 3}),
]


@cache
def every_grid():
    return satdoku.count(Puzzle.blank(4), list=True).solutions


@pytest.mark.parametrize(("rule", "meaning"), OUTSIDE, ids=lambda each: type(each).__name__)
def test_an_outside_rule_keeps_its_meaning(rule, meaning):
    expected = {grid for grid in every_grid() if meaning(grid.cells)}
    assert 0 < len(expected) < 288
    assert {grid for grid in every_grid() if rule.holds(grid.cells, 4)} == expected
    puzzle = Puzzle.blank(4).with_rules(rule)
    for encoding in "optimized", "order":
        counted = satdoku.count(puzzle, list=True, encoding=encoding)
        assert set(counted.solutions) == expected
        assert counted.checked == ("rules", "propagation")
    for grid in every_grid()[::12]:
        filled = Puzzle(4, grid.cells, puzzle.rules)
        assert satdoku.explain(filled).status == ("unique" if grid in expected else "none")
    assert f"Not drawn: {rule.describe()}" in satdoku.render(puzzle)


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        (Corners(), "corners need an even size"),
        (TopCage("r1c1 r1c2", 9), "no room for the top digit"),
        (NamedTopCage("r1c1 r1c1", 12), "my cage: r1c1 is listed twice"),
        (TurnedCage("r1c1 r1c2", 9), "it is too far to turn"),
        (Delegating(Cage("r1c10")), "outside the 9x9 grid"),
    ],
)
def test_an_outside_rule_validates_itself(rule, fault):
    with pytest.raises(InputError, match=fault):
        Puzzle.blank(9).with_rules(rule)


def test_a_subclass_that_changes_the_test_borrows_no_lowering():
    class Unlowered(Cage):
        def groups(self, size):
            return ()

    with pytest.raises(UsageError, match="Unlowered has no lowering"):
        satdoku.encode(Puzzle.blank(4).with_rules(Unlowered("r1c1 r2c3", 4)))


def test_methods_that_are_added_after_the_class_statement():
    @dataclass(frozen=True)
    class Corners(Rule):
        name = "corners"

    Corners.groups = lambda self, size: [(0, size * size - 1)]
    Corners.lower = lambda self, size: [AllDifferent(self.groups(size)[0])]
    grids = satdoku.count(satdoku.Puzzle.blank(4), list=True).solutions
    counted = satdoku.count(satdoku.Puzzle.blank(4).with_rules(Corners()))
    assert counted.count == sum(grid[0][0] != grid[3][3] for grid in grids) < len(grids)
