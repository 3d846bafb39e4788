"""The ISS constraint types that are rules."""

from typing import NamedTuple

from satdoku.formats.sites.iss import clues, machines
from satdoku.formats.sites.iss.arguments import Reader
from satdoku.formats.sites.tables import SiteTable, Template


class IssType(NamedTuple):
    read: Reader
    rule: Template


def _row(read: Reader, name: str, /, **fixed: object) -> IssType:
    return IssType(read, Template(name, **fixed))


QUAD = "Quad"
TYPES = SiteTable(
    {
        "AllDifferent": _row(clues.all_different, "region"),
        "AntiConsecutive": _row(clues.switch, "no-dots", kind="difference", values=(1,), exempt=()),
        "AntiKing": _row(clues.switch, "anti-move", piece="king"),
        "AntiKnight": _row(clues.switch, "anti-move", piece="knight"),
        "AntiTaxicab": _row(clues.switch, "anti-move", piece="taxicab"),
        "Arrow": _row(clues.arrow, "arrow", double=False),
        "Between": _row(clues.on_line, "between", lockout=None),
        "BlackDot": _row(clues.dots, "dot", kind="ratio", value=2),
        "Cage": _row(clues.cage, "cage"),
        "ChaosArrow": _row(clues.chaos_arrow, "chaos-arrow"),
        "ChaosConstruction": _row(clues.chaos, "chaos-construction"),
        "ChaosCount": _row(clues.chaos_count, "chaos-count"),
        "ConnectedValues": _row(clues.connected_values, "connected-values"),
        "ContainAtLeast": _row(clues.with_numbers, "contains", exact=False, absent=()),
        "ContainExact": _row(clues.with_numbers, "contains", exact=True, absent=()),
        "CountDistinct": _row(clues.on_cells, "count-distinct"),
        "CountingCircles": _row(clues.on_cells, "counting-circles"),
        "Diagonal": _row(clues.diagonal, "diagonal"),
        "DisjointSets": _row(clues.box_pattern, "box-pattern", kind="disjoint"),
        "Doppelganger": _row(clues.doppelganger, "doppelganger"),
        "DoubleArrow": _row(clues.arrow, "arrow", double=True),
        "DutchFlatmates": _row(clues.switch, "flatmates"),
        "Entropic": _row(clues.on_line, "band-line", modulus=None),
        "EqualityCage": _row(clues.on_cells, "special-cage", kind="equality", value=None),
        "EqualSum": _row(clues.equal_sums, "equal-sums"),
        "FullRank": _row(clues.outside, "full-rank"),
        "Given": _row(clues.givens, "given"),
        "GlobalEntropy": _row(clues.switch, "band-squares", modulus=None),
        "GlobalMod": _row(clues.switch, "band-squares", modulus=3),
        "GreaterThan": _row(clues.dots, "dot", kind="greater"),
        "HiddenSkyscraper": _row(clues.outside, "outside", kind="hidden-skyscraper"),
        "Indexing": _row(clues.indexing, "indexer"),
        "Jigsaw": _row(clues.jigsaw, "jigsaw"),
        "LittleKiller": _row(clues.little_killer, "little-killer"),
        "Lockout": _row(clues.lockout, "between"),
        "LookAndSay": _row(clues.look_and_say, "contains", exact=True),
        "Lunchbox": _row(clues.with_number, "special-cage", kind="lunchbox"),
        "Modular": _row(clues.modular, "band-line"),
        "NFA": _row(machines.nfa, "nfa"),
        "NumberedRoom": _row(clues.outside, "outside", kind="numbered-room"),
        "Pair": _row(clues.pair_tables, "pair-table", all_pairs=False),
        "PairX": _row(clues.pair_tables, "pair-table", all_pairs=True),
        "Palindrome": _row(clues.on_line, "palindrome"),
        "PillArrow": _row(clues.pill_arrow, "arrow"),
        QUAD: _row(clues.quad, "contains"),
        "Regex": _row(machines.regex, "regex"),
        "RegionSumLine": _row(clues.region_sum_line, "equal-sums"),
        "RellikCage": _row(clues.with_number, "special-cage", kind="rellik"),
        "Renban": _row(clues.on_line, "renban"),
        "SameValues": _row(clues.same_values, "clone"),
        "Sandwich": _row(clues.sandwich, "outside", kind="sandwich"),
        "Skyscraper": _row(clues.outside, "outside", kind="skyscraper"),
        "Sum": _row(clues.weighted_sum, "sum"),
        "SumLine": _row(clues.sum_line, "sum-line"),
        "Thermo": _row(clues.on_line, "thermometer", slow=False),
        "V": _row(clues.dots, "dot", kind="sum", value=5),
        "ValueIndexing": _row(clues.on_cells, "value-indexer"),
        "Whisper": _row(clues.whisper, "whisper", all_pairs=False),
        "WhiteDot": _row(clues.dots, "dot", kind="difference", value=1),
        "Windoku": _row(clues.box_pattern, "box-pattern", kind="windoku"),
        "X": _row(clues.dots, "dot", kind="sum", value=10),
        "XSum": _row(clues.outside, "outside", kind="x-sum"),
        "Zipper": _row(clues.on_line, "zipper"),
        # The older spellings of Pair and PairX.
        "Binary": _row(clues.old_pair_tables, "pair-table", all_pairs=False),
        "BinaryX": _row(clues.old_pair_tables, "pair-table", all_pairs=True),
    }
)
