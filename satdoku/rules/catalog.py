"""Every built-in rule."""

from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Rule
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
