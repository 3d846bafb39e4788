"""Variant rules, to add to a puzzle: `Puzzle.blank(9).with_rules(Cage("r1c1 r1c2", 12))`."""

from satdoku.model.geometry import Geometry, parse_cell
from satdoku.model.puzzle import Puzzle
from satdoku.model.samurai import samurai
from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Condition, Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.composite.logic import And, Given, Or
from satdoku.rules.composite.replicate import Replicate
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.indexing import Indexer, ValueIndexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region, Subgrid
from satdoku.rules.lines import Between, PairTable, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.machines.nfa import Nfa
from satdoku.rules.machines.regex import Regex
from satdoku.rules.marks import Dot, Extreme, Flatmates, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.patterns.arithmetic import DiagonalXSum, ProductCage, SequenceLine
from satdoku.rules.patterns.digit_sets import SetLine, SetSquares
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine, Zipper
from satdoku.rules.whole_grid.chaos import ChaosArrow, ChaosConstruction, ChaosCount
from satdoku.rules.whole_grid.connected import ConnectedValues
from satdoku.rules.whole_grid.doppelganger import Doppelganger
from satdoku.rules.whole_grid.ranks import FullRank, NoRankTies

__all__ = [
    "And",
    "AntiMove",
    "Arrow",
    "BandLine",
    "BandSquares",
    "Between",
    "BoxPattern",
    "Boxes",
    "Cage",
    "ChaosArrow",
    "ChaosConstruction",
    "ChaosCount",
    "Clone",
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
    "FullRank",
    "Geometry",
    "Given",
    "Indexer",
    "Jigsaw",
    "LittleKiller",
    "Nfa",
    "NoDots",
    "NoRankTies",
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


def latin_square(size: int = 9) -> Puzzle:
    """An empty grid with rows and columns but no boxes, to build a jigsaw on."""
    return Puzzle.blank(size, rules=(Rows(), Columns()))
