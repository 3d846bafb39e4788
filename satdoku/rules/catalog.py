"""Every built-in rule."""

from satdoku.rules.bands import BandLine, BandSquares, SetLine, SetSquares
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage, ProductCage, SpecialCage
from satdoku.rules.chaos import ChaosArrow, ChaosConstruction, ChaosCount, ConnectedValues
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.indexing import Indexer, ValueIndexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region, Subgrid
from satdoku.rules.lines import (
    Between,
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

RULES: tuple[type[Rule], ...] = (
    *(Rows, Columns, Boxes),
    *(Region, Subgrid, Jigsaw, Diagonal, BoxPattern, AntiMove),
    *(Parity, Dot, NoDots, Extreme, Flatmates),
    *(Thermometer, Palindrome, Whisper, Renban, Between, PairTable, BandLine, BandSquares),
    *(SequenceLine, SetLine, SetSquares, ProductCage, DiagonalXSum),
    *(Cage, SpecialCage, Sum, LittleKiller, Arrow, EqualSums, Zipper, SumLine, Outside),
    *(Contains, CountingCircles, CountDistinct, Clone, Indexer, ValueIndexer),
    *(Given, And, Or, Replicate, Nfa, Regex),
    *(FullRank, NoRankTies, Doppelganger, ConnectedValues),
    *(ChaosConstruction, ChaosArrow, ChaosCount),
)
