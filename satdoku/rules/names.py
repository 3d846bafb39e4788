"""The names by which titles and comments call kinds of rule."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from satdoku.rules.base import Rule


class Kind(NamedTuple):
    pattern: str
    # The `type`s of our rules that are of this kind, if they have these fields.
    types: str = ""
    fields: Mapping[str, object] = {}
    # For a rule of the whole grid: the other fields of each rule that it stands for.
    whole_grid: tuple[Mapping[str, object], ...] = ()

    def includes(self, rule: Rule) -> bool:
        fields = self.fields.items()
        return rule.name in self.types.split() and all(getattr(rule, k) == v for k, v in fields)


_DIAGONALS = ({"direction": "rising"}, {"direction": "falling"})
# Of two that match at one place, the first wins.
KINDS = (
    Kind(r"anti.?knight|\bknight['’]?s?.move", "anti-move", {"piece": "knight"}, ({},)),
    Kind(r"anti.?king|\bking['’]?s?.move|no.?touch\b", "anti-move", {"piece": "king"}, ({},)),
    Kind(r"taxicab", "anti-move", {"piece": "taxicab"}, ({},)),
    Kind(r"anti.?diagonal|anti.?queen"),
    Kind(r"x.?sums?\b", "outside", {"kind": "x-sum"}),
    Kind(r"diagonal|sudoku.?x\b|\bx.?sudoku|^x$", "diagonal", {}, _DIAGONALS),
    Kind(r"windoku|hyper.?sudoku|^hyper$", "box-pattern", {"kind": "windoku"}, ({},)),
    Kind(r"disjoint.?(?:groups?|sets?|sudoku)", "box-pattern", {"kind": "disjoint"}, ({},)),
    Kind(r"non.?consecutive", "no-dots", {"kind": "difference"}, ({"values": [1]},)),
    Kind(r"global.?entropy", "band-squares", {"modulus": None}, ({},)),
    Kind(r"dutch.?flat.?mates", "flatmates", {}, ({},)),
    Kind(r"little.?killer", "little-killer"),
    Kind(r"killer|\bcages?\b", "cage sum special-cage product-cage"),
    Kind(r"jigsaw|irregular|squiggly|nonomino|toroidal", "jigsaw"),
    Kind(r"samurai", "subgrid"),
    Kind(r"extra.?regions?|argyle|girandola|asterisk.?sudoku|cent(?:er|re).?dot", "region"),
    Kind(r"kropki|\bconsecutive.?(?:sudoku|pairs)", "dot no-dots"),
    Kind(r"\bxv\b", "dot", {"kind": "sum"}),
    Kind(r"greater.?than|inequalit\w+|futoshiki", "dot", {"kind": "greater"}),
    Kind(r"odd.?even|even.?odd", "parity"),
    Kind(r"fortress", "extreme"),
    Kind(r"thermo", "thermometer"),
    Kind(r"palindrom\w+", "palindrome"),
    Kind(r"whisper|nabner", "whisper"),
    Kind(r"renban", "renban"),
    Kind(r"between.?lines?|lockout", "between"),
    Kind(r"entropic|modular.?lines?", "band-line set-line"),
    Kind(r"zipper", "zipper"),
    Kind(r"region.?sums?", "equal-sums"),
    Kind(r"\barrows?\b", "arrow"),
    Kind(r"sandwich", "outside", {"kind": "sandwich"}),
    Kind(r"skyscrapers?\b", "outside", {"kind": "skyscraper"}),
    Kind(r"numbered.?rooms?", "outside", {"kind": "numbered-room"}),
    Kind(r"quadruples", "contains"),
    Kind(r"\bclones?\b", "clone"),
    Kind(r"chaos.?construction", "chaos-construction"),
    Kind(r"kenken|calcudoku|kakuro|str8ts|doublers?\b|yin.?yang|miracle.?sudoku|magic.?square"),
)
# These hold a rule's name, and mean something else: a symmetry of the givens, or a technique.
_OTHER_MEANINGS = (
    r"(?:anti.?)?diagonal\w*\W+(?:\w+\W+)?symm\w*|symm\w*\W+(?:\w+\W+){,3}(?:anti.?)?diagonal",
    r"x.?(?:wing|chain|cycle)",
    r"(?:naked|hidden).quadruples",
)
_SEARCHED_CHARACTERS = 2000


@cache
def _names() -> re.Pattern[str]:
    return re.compile("|".join(f"({kind.pattern})" for kind in KINDS), re.IGNORECASE)


def _found(text: str) -> Iterator[re.Match[str]]:
    text = re.sub("|".join(_OTHER_MEANINGS), " ", text[:_SEARCHED_CHARACTERS], flags=re.IGNORECASE)
    return _names().finditer(text)


def names_in_title(title: str) -> tuple[str, ...]:
    """The kinds of rule that it names, in its own words. X and Hyper do so only when alone."""
    return tuple(dict.fromkeys(found[0] for found in _found(title.strip(" \t#/()[]"))))


def rule_names(text: str) -> tuple[str, ...]:
    """As `names_in_title`, for a key, a link or running text."""
    return tuple(dict.fromkeys(found[0] for found in _found(f" {text} ")))


def kind_named(name: str) -> Kind:
    found = next(_found(name), None)
    return Kind(name) if found is None else KINDS[(found.lastindex or 0) - 1]


def name_entry(name: str) -> str:
    """How a name whose kind of rule was not read stands among the unread things."""
    return f"the name '{name}', of a kind of rule"


def name_in_entry(entry: str) -> str | None:
    """The name of a `name_entry`."""
    found = re.fullmatch(name_entry("(.+)"), entry, re.DOTALL)
    return found[1] if found and names_in_title(found[1]) else None


def names_not_among(names: Iterable[str], rules: Iterable[Rule]) -> list[str]:
    """The names of whose kind none of the rules is."""
    return [name for name in names if not any(map(kind_named(name).includes, rules))]
