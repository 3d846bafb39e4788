"""Every built-in rule."""

from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage, SpecialCage
from satdoku.rules.counts import Clone, Contains, CountDistinct, CountingCircles
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.indexing import Indexer, ValueIndexer
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region, Subgrid
from satdoku.rules.lines import Between, PairTable, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.marks import Dot, Extreme, Flatmates, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine, Zipper

RULES: tuple[type[Rule], ...] = (
    *(Rows, Columns, Boxes),
    *(Region, Subgrid, Jigsaw, Diagonal, BoxPattern, AntiMove),
    *(Parity, Dot, NoDots, Extreme, Flatmates),
    *(Thermometer, Palindrome, Whisper, Renban, Between, PairTable, BandLine, BandSquares),
    *(Cage, SpecialCage, Sum, LittleKiller, Arrow, EqualSums, Zipper, SumLine, Outside),
    *(Contains, CountingCircles, CountDistinct, Clone, Indexer, ValueIndexer),
)
