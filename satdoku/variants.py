"""Variant rules, to add to a puzzle: `Puzzle.blank(9).with_rules(Cage("r1c1 r1c2", 12))`."""

from satdoku.model.geometry import Geometry, parse_cell
from satdoku.model.puzzle import Puzzle
from satdoku.model.samurai import samurai
from satdoku.rules.bands import BandLine, BandSquares, SetLine, SetSquares
from satdoku.rules.base import Condition, Rule
from satdoku.rules.cages import Cage, ProductCage, SpecialCage
from satdoku.rules.chaos import ChaosArrow, ChaosConstruction, ChaosCount, ConnectedValues
from satdoku.rules.clue import CellClue, Clue
from satdoku.rules.counts import (
    Clone,
    Contains,
    CountDistinct,
    CountingCircles,
    Indexer,
    ValueIndexer,
)
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.fields import Number
from satdoku.rules.formula import Formula
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layers import Layer, OnLayer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region, Subgrid
from satdoku.rules.lines import (
    Between,
    Line,
    PairTable,
    Palindrome,
    Renban,
    SequenceLine,
    Thermometer,
    Whisper,
)
from satdoku.rules.logic import And, Given, Or, Replicate
from satdoku.rules.machines import Nfa, Regex
from satdoku.rules.marks import Dot, Extreme, Flatmates, NoDots, Parity
from satdoku.rules.outside import FullRank, NoRankTies, Outside
from satdoku.rules.sums import Arrow, DiagonalXSum, EqualSums, LittleKiller, Sum, SumLine, Zipper

__all__ = [
    "RULES",
    "And",
    "AntiMove",
    "Arrow",
    "BandLine",
    "BandSquares",
    "Between",
    "BoxPattern",
    "Boxes",
    "Cage",
    "CellClue",
    "ChaosArrow",
    "ChaosConstruction",
    "ChaosCount",
    "Clone",
    "Clue",
    "Columns",
    "Condition",
    "ConnectedValues",
    "Contains",
    "CountDistinct",
    "CountingCircles",
    "Diagonal",
    "DiagonalXSum",
    "Doppelganger",
    "Dot",
    "EqualSums",
    "Extreme",
    "Flatmates",
    "Formula",
    "FullRank",
    "Geometry",
    "Given",
    "Indexer",
    "Jigsaw",
    "Layer",
    "Line",
    "LittleKiller",
    "Nfa",
    "NoDots",
    "NoRankTies",
    "Number",
    "OnLayer",
    "Or",
    "Outside",
    "PairTable",
    "Palindrome",
    "Parity",
    "ProductCage",
    "Regex",
    "Region",
    "Renban",
    "Replicate",
    "Rows",
    "Rule",
    "SequenceLine",
    "SetLine",
    "SetSquares",
    "SpecialCage",
    "Subgrid",
    "Sum",
    "SumLine",
    "Thermometer",
    "ValueIndexer",
    "Whisper",
    "Zipper",
    "latin_square",
    "parse_cell",
    "samurai",
]

# Every built-in rule: those exported here that have a name.
RULES: tuple[type[Rule], ...] = tuple(
    each
    for each in map(globals().get, __all__)
    if isinstance(each, type) and isinstance(getattr(each, "name", None), str)
)


def latin_square(size: int = 9) -> Puzzle:
    """An empty grid with rows and columns but no boxes, to build a jigsaw on."""
    return Puzzle.blank(size, box="none")
