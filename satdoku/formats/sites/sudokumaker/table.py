"""The SudokuMaker constraint types, by their numbers."""

from typing import NamedTuple

from satdoku.formats.sites.json_documents import Fields
from satdoku.formats.sites.tables import SiteTable, Template


class Type(NamedTuple):
    # What setters call it.
    noun: str
    rule: Template
    # Those of an entry. The first holds its clues.
    fields: str = ""
    # Without one, it gets the app's own.
    style: Fields | None = None
    # Each clue gets its own entry. In one, the app would join some, and reject lines that cross.
    stands_apart: bool = False


def _line(colour: str, thickness: float = 0.15) -> Fields:
    return {"color": colour, "thickness": thickness}


_BLACK, _GREY, _SHADE = {"color": "#000000"}, "#a0a0a0", {"color": "#00000030"}
_RING = {"size": 0.8, "fill": "#ffffff", "stroke": {"thickness": 0.02, "color": _GREY}}

GIVENS, REGIONS, CUSTOM_CODE = 0, 1, 1000
NONCONSECUTIVE, DIFFERENCE, RATIO, XV, ROWS_AND_COLUMNS = 15, 200, 201, 202, 2003
DRAWINGS = {2000: "lines", 2001: "cages", 2002: "symbols"}
OVERRIDES = {DIFFERENCE: "overrideNegativeRatios", RATIO: "overrideNegativeDifferences"}
# In format 1.0.
ZERO_WAS_BLANK = (500, 502, 503, 504)

# fmt: off
TYPES = SiteTable({
    10: Type("falling diagonal", Template("diagonal", direction="falling"), "",
        _line("#5aa9e6", 0.02)),
    11: Type("rising diagonal", Template("diagonal", direction="rising"), "",
        _line("#5aa9e6", 0.02)),
    12: Type("anti-king rule", Template("anti-move", piece="king")),
    13: Type("anti-knight rule", Template("anti-move", piece="knight")),
    14: Type("disjoint groups rule", Template("box-pattern", kind="disjoint")),
    NONCONSECUTIVE: Type("non-consecutive rule",
        Template("no-dots", kind="difference", values=(1,))),
    16: Type("rule on 2x2 squares", Template("set-squares"), "groups", stands_apart=True),
    100: Type("even mark", Template("parity", kind="even"), "cells", _SHADE | {"size": 0.8}),
    101: Type("odd mark", Template("parity", kind="odd"), "cells", _SHADE | {"size": 0.8}),
    102: Type("maximum", Template("extreme", kind="maximum"), "cells", _SHADE),
    103: Type("minimum", Template("extreme", kind="minimum"), "cells", _SHADE),
    DIFFERENCE: Type("difference dot", Template("dot", kind="difference"),
        f"clues negative {OVERRIDES[DIFFERENCE]}"),
    RATIO: Type("ratio dot", Template("dot", kind="ratio"), f"clues negative {OVERRIDES[RATIO]}"),
    XV: Type("XV mark", Template("dot", kind="sum"), "clues negative"),
    300: Type("thermometer", Template("thermometer"), "thermometers slow",
        _line("#cccccc", 0.3) | {"bulbRadius": 0.4}),
    301: Type("killer cage", Template("cage"), "cages", {"text": _BLACK, "cage": _BLACK}),
    302: Type("clone", Template("clone"), "groups", _SHADE, stands_apart=True),
    303: Type("quadruple", Template("contains", exact=False), "clues"),
    304: Type("look-and-say cage", Template("contains", exact=True), "cages"),
    305: Type("extra region", Template("region"), "cells", _SHADE | {"offset": 0.1}, True),
    306: Type("counting circles", Template("counting-circles"), "cells", stands_apart=True),
    400: Type("renban line", Template("renban"), "lines", _line("#f067f0"), stands_apart=True),
    401: Type("whisper line", Template("whisper"), "lines minDifference", _line("#67f067")),
    402: Type("palindrome", Template("palindrome"), "lines", _line(_GREY)),
    403: Type("between line", Template("between", lockout=None), "lines",
        {"lines": {"thickness": 0.1, "color": _GREY}, "endPoints": _RING}),
    404: Type("region sum line", Template("equal-sums"), "lines singleRegionTotals",
        _line("#2ecbff"), stands_apart=True),
    405: Type("sequence line", Template("sequence-line"), "lines", stands_apart=True),
    406: Type("line of digit sets", Template("set-line"), "lines groups", _line("#ffccaa"), True),
    407: Type("lockout line", Template("between"), "lines"),
    408: Type("arrow", Template("arrow", double=False), "bulbsWithArrows",
        {"bulb": _RING, "arrow": {"thickness": 0.05, "color": _GREY, "headSize": 0.35}}),
    409: Type("double arrow", Template("arrow", double=True), "lines",
        {"lines": {"thickness": 0.05, "color": _GREY}, "endPoints": _RING}),
    500: Type("little killer", Template("little-killer"), "clues",
        {"text": _BLACK, "arrow": _BLACK}),
    501: Type("sandwich clue", Template("outside", kind="sandwich"), "clues", _BLACK),
    502: Type("X-sum", Template("outside", kind="x-sum"), "clues", _BLACK),
    503: Type("skyscraper clue", Template("outside", kind="skyscraper"), "clues"),
    504: Type("numbered room", Template("outside", kind="numbered-room"), "clues", _BLACK),
    600: Type("row indexer", Template("indexer", kind="row", region=()), "cells",
        {"color": "#0080f955"}),
    601: Type("column indexer", Template("indexer", kind="column", region=()), "cells",
        {"color": "#f9000055"}),
    ROWS_AND_COLUMNS: Type("rule on rows and columns", Template("rows"), "areas"),
})
# fmt: on
# The kind of dot that each type marks or bans.
EDGE_KINDS = {
    type: str(TYPES[type].rule.fixed["kind"]) for type in (NONCONSECUTIVE, DIFFERENCE, RATIO, XV)
}
