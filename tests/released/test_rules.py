"""The digests in stored comparisons and journals hold the reprs of a puzzle's rules."""

import pytest

from satdoku import Puzzle
from satdoku.variants import (
    AntiMove,
    Arrow,
    BandLine,
    BandSquares,
    Between,
    BoxPattern,
    Cage,
    Clone,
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
    SpecialCage,
    Sum,
    SumLine,
    Thermometer,
    ValueIndexer,
    Whisper,
    Zipper,
)

ROWS, COLUMNS, BOXES = Puzzle.blank(9).rules

# fmt: off
BUILT_IN = [
    (ROWS, 'Rows()'),
    (COLUMNS, 'Columns()'),
    (BOXES, 'Boxes(rows=3, columns=3)'),
    (AntiMove("knight"), "AntiMove(piece='knight')"),
    (AntiMove("taxicab"), "AntiMove(piece='taxicab')"),
    (Arrow("r1c1 r1c2", "r2c2 r3c3"), "Arrow(bulb=('r1c1', 'r1c2'), cells=('r2c2', 'r3c3'), double=False)"),
    (BandLine("r1c1 r1c2 r2c3"), "BandLine(cells=('r1c1', 'r1c2', 'r2c3'), modulus=None)"),
    (BandSquares(3), 'BandSquares(modulus=3)'),
    (Between("r1c1 r2c2 r3c3", 4), "Between(cells=('r1c1', 'r2c2', 'r3c3'), lockout=4)"),
    (BoxPattern("windoku", "3x3"), "BoxPattern(kind='windoku', box='3x3')"),
    (Cage("r1c1 R1C2", 3), "Cage(cells=('r1c1', 'r1c2'), total=3)"),
    (Clone(["r1c1 r1c2", "r4c4 r4c5"]), "Clone(parts=(('r1c1', 'r1c2'), ('r4c4', 'r4c5')), any_order=False)"),
    (Contains("r1c1 r1c2", [1], absent=[9]), "Contains(cells=('r1c1', 'r1c2'), digits=(1,), exact=False, absent=(9,))"),
    (CountDistinct("r1c2 r2c2 r2c3"), "CountDistinct(cells=('r1c2', 'r2c2', 'r2c3'))"),
    (CountingCircles("r1c1 r5c5"), "CountingCircles(cells=('r1c1', 'r5c5'))"),
    (Diagonal("rising"), "Diagonal(direction='rising')"),
    (Dot("r1c1 r1c2", "ratio"), "Dot(cells=('r1c1', 'r1c2'), kind='ratio', value=2)"),
    (EqualSums(["r1c1 r1c2", "r1c3"]), "EqualSums(parts=(('r1c1', 'r1c2'), ('r1c3',)))"),
    (Extreme("r2c2", "minimum", "r2c3"), "Extreme(cell='r2c2', kind='minimum', exempt=('r2c3',))"),
    (Flatmates(), 'Flatmates()'),
    (Indexer("r2c3", "row"), "Indexer(cell='r2c3', kind='row', region=())"),
    (Jigsaw("aaab acbb ccdb cddd"), 'Jigsaw(layout=(1, 1, 1, 2, 1, 3, 2, 2, 3, 3, 4, 2, 3, 4, 4, 4))'),
    (LittleKiller("r3c1", "up-right", 15), "LittleKiller(start='r3c1', direction='up-right', total=15)"),
    (NoDots("sum", [5], ["r1c2 r1c3"]), "NoDots(kind='sum', values=(5,), exempt=(('r1c2', 'r1c3'),))"),
    (Outside("x-sum", "bottom", 2, 20), "Outside(kind='x-sum', side='bottom', line=2, value=20)"),
    (PairTable("r1c1 r1c2", [(2, 1), (1, 2)]), "PairTable(cells=('r1c1', 'r1c2'), allowed=((1, 2), (2, 1)), all_pairs=False)"),
    (Palindrome("r1c1 r2c2 r3c3"), "Palindrome(cells=('r1c1', 'r2c2', 'r3c3'))"),
    (Parity("r1c1", "odd"), "Parity(cell='r1c1', kind='odd')"),
    (Region("r1c1 r5c5"), "Region(cells=('r1c1', 'r5c5'))"),
    (Renban("r1c1 r1c2"), "Renban(cells=('r1c1', 'r1c2'))"),
    (SpecialCage("r1c1 r1c2", "rellik", 5), "SpecialCage(cells=('r1c1', 'r1c2'), kind='rellik', value=5)"),
    (Sum("r1c1 r1c2", 5, [1, 2]), "Sum(cells=('r1c1', 'r1c2'), total=5, weights=(1, 2))"),
    (SumLine("r1c1 r1c2", 3), "SumLine(cells=('r1c1', 'r1c2'), total=3, loop=False)"),
    (Thermometer("r1c1 r1c2"), "Thermometer(cells=('r1c1', 'r1c2'), slow=False)"),
    (ValueIndexer("r1c1 r1c2 r2c3"), "ValueIndexer(cells=('r1c1', 'r1c2', 'r2c3'))"),
    (Whisper("r1c1 r1c2 r1c3"), "Whisper(cells=('r1c1', 'r1c2', 'r1c3'), gap=5, all_pairs=False)"),
    (Zipper("r1c1 r1c3 r1c2"), "Zipper(cells=('r1c1', 'r1c3', 'r1c2'))"),
]
# fmt: on


@pytest.mark.parametrize(("rule", "text"), BUILT_IN, ids=lambda each: type(each).__name__)
def test_a_built_in_rule_keeps_its_repr(rule, text):
    assert repr(rule) == text
