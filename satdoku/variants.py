"""Variant rules, to add to a puzzle: `Puzzle.blank(9).with_rules(Cage("r1c1 r1c2", 12))`."""

from satdoku.model.geometry import Geometry, parse_cell, require_size
from satdoku.model.puzzle import Puzzle
from satdoku.model.samurai import samurai
from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Condition, Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.indexing import Indexer, ValueIndexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region, Subgrid
from satdoku.rules.lines import Between, PairTable, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.marks import Dot, Extreme, Flatmates, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine, Zipper

__all__ = [
    "AntiMove",
    "Arrow",
    "BandLine",
    "BandSquares",
    "Between",
    "BoxPattern",
    "Boxes",
    "Cage",
    "Clone",
    "Columns",
    "Condition",
    "Contains",
    "CountDistinct",
    "CountingCircles",
    "Diagonal",
    "Dot",
    "EqualSums",
    "Extreme",
    "Flatmates",
    "Geometry",
    "Indexer",
    "Jigsaw",
    "LittleKiller",
    "NoDots",
    "Outside",
    "PairTable",
    "Palindrome",
    "Parity",
    "Region",
    "Renban",
    "Rows",
    "Rule",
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
    size = require_size(size)
    return Puzzle(size, bytes(size * size), (Rows(), Columns()))
