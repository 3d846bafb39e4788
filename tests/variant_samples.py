"""One or more clues of every rule, small enough for a 4x4 grid, and ways to solve with them."""

from satdoku.engine.reuse import encode, enumerate_solutions, open_solver
from satdoku.plugins.registry import find_backend, find_encoder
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

BENT = "r1c2 r2c2 r2c3 r3c3"
SLANT = "r1c1 r2c3 r3c2 r4c4"

SMALL = [
    Region(SLANT),
    Jigsaw("aaab acbb ccdb cddd"),
    Jigsaw("aa.. .aa. .... ...."),
    Diagonal("rising"),
    Diagonal("falling"),
    BoxPattern("windoku", "2x2"),
    BoxPattern("disjoint", "2x2"),
    AntiMove("knight"),
    AntiMove("king"),
    AntiMove("taxicab"),
    Parity("r2c2", "odd"),
    Parity("r2c2", "even"),
    Dot("r2c2 r2c3", "difference"),
    Dot("r2c2 r3c3", "difference", 2),
    Dot("r2c2 r2c3", "ratio"),
    Dot("r2c2 r3c3", "sum", 4),
    Dot("r2c2 r3c3", "greater"),
    NoDots("difference", [3], ["r1c1 r1c2", "r3c3 r4c3"]),
    NoDots("ratio", [3]),
    NoDots("sum", [3, 7], ["r2c2 r2c3"]),
    Extreme("r2c2", "maximum", "r2c3"),
    Extreme("r1c4", "minimum"),
    Thermometer("r1c2 r2c3 r3c2"),
    Thermometer(SLANT, slow=True),
    Palindrome("r1c1 r1c2 r2c3 r3c3 r3c2"),
    Whisper(BENT, 2),
    Whisper("r1c1 r2c3 r3c2 r1c1", 1),
    Whisper("r2c2 r3c3", 2, all_pairs=True),
    Renban("r1c2 r2c3 r3c2"),
    Between(SLANT),
    Between("r1c1 r2c3 r3c2", lockout=2),
    PairTable(SLANT, [(1, 2), (2, 2), (2, 4), (4, 1), (3, 1)]),
    PairTable("r1c1 r2c3 r3c2", [(1, 2), (2, 2), (2, 4), (1, 4)], all_pairs=True),
    BandLine(SLANT),
    BandLine(BENT, 2),
    BandLine(SLANT, 3),
    BandSquares(),
    BandSquares(3),
    Cage("r1c2 r2c3 r3c2", 7),
    Cage("r2c2 r3c3"),
    Cage("r1c1 r1c2", 9),
    SpecialCage(BENT, "lunchbox", 2),
    SpecialCage("r1c2 r2c3 r3c2", "lunchbox", 0),
    SpecialCage("r1c2 r2c3 r3c2", "rellik", 6),
    SpecialCage("r2c2 r3c3", "equality"),
    SpecialCage("r1c2 r2c3 r3c2", "digital-root", 9),
    Sum(SLANT, 9),
    Sum("r1c1 r1c2 r1c3 r2c3 r3c3", 12),
    Sum("r1c1 r2c3 r1c1 r3c2", 3, [2, -3, 1, 1]),
    Sum("r1c1 r1c1", 0, [1, -1]),
    LittleKiller("r4c2", "up-right", 8),
    Arrow("r2c2", "r3c3 r4c2"),
    Arrow("r1c1 r1c2", "r2c2 r2c3 r3c2 r3c3 r4c4"),
    Arrow("r1c1 r4c4", "r2c3 r3c2", double=True),
    EqualSums(["r1c1 r1c2", "r2c3", "r3c2 r4c3"]),
    EqualSums(["r1c1 r1c2", "r2c3 r2c4", "r3c2 r4c3"]),
    Zipper("r1c1 r1c2 r2c3 r3c3 r3c2"),
    Zipper(BENT),
    SumLine("r1c1 r1c2 r2c3 r3c3 r3c2", 5),
    SumLine("r1c2 r2c3 r3c3 r3c2 r2c1", 6, loop=True),
    Outside("sandwich", "left", 2, 0),
    Outside("sandwich", "bottom", 2, 3),
    Outside("x-sum", "right", 1, 6),
    Outside("skyscraper", "top", 3, 2),
    Outside("hidden-skyscraper", "bottom", 1, 2),
    Outside("numbered-room", "left", 4, 3),
    Contains("r2c2 r2c3 r3c2 r3c3", [1, 1, 3]),
    Contains(SLANT, [2], exact=True, absent=[4]),
    CountingCircles(SLANT),
    CountDistinct(SLANT),
    Clone(["r1c1 r1c2", "r3c3 r3c4"]),
    Clone(["r1c1 r2c3", "r3c2 r4c4"], any_order=True),
    Indexer("r2c3", "column"),
    Indexer("r2c3", "row"),
    Indexer("r2c3", "region", "r1c3 r1c4 r2c3 r2c4"),
    ValueIndexer("r1c1 r2c2 r2c3 r3c2 r3c3"),
]
ONLY_NINE = [Flatmates()]


def fits(rule, size):
    return size == 4 or not isinstance(rule, Jigsaw | BoxPattern | Indexer | LittleKiller)


def solved_by(puzzle, encoding, backend="cadical153"):
    """Every solution, straight from the encoder and the backend."""
    encoded = encode(find_encoder(encoding).load(), puzzle)
    with open_solver(find_backend(backend).load(), encoded.formula) as solver:
        return sorted(enumerate_solutions(encoded, solver, puzzle.givens))


def meets(puzzle, grid):
    return all(rule.holds(grid, puzzle.size) for rule in puzzle.rules)
