"""The names by which titles and comments call kinds of rule."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from satdoku.rules.base import Changes, Rule


class RuleKind(NamedTuple):
    pattern: str
    # The `type`s of our rules that are of this kind, if they have these fields.
    types: str = ""
    fields: Mapping[str, object] = {}
    # For a rule of the whole grid: the other fields of each rule that it stands for.
    whole_grid: tuple[Mapping[str, object], ...] = ()
    # Other types, in which the formats that lack this kind write it.
    also: str = ""

    def includes(self, rule: Rule) -> bool:
        if any(map(self.includes, getattr(rule, "rules", ()))):
            return True
        fields = self.fields.items()
        is_own = rule.name in self.types.split() and all(getattr(rule, k) == v for k, v in fields)
        return is_own or rule.name in self.also.split()


def _sudoku(words: str) -> str:
    """Everyday words name a rule only in "Frame Sudoku" and the like."""
    return rf"\b(?:{words})~(?:sudoku|doku)"


_DIAGONALS = ({"direction": "rising"}, {"direction": "falling"})
# Of two that match at one place, the first wins. A ~ is what may stand between two words.
KINDS = (
    RuleKind(
        rf"anti~knight|\bknight['’]?s?~move|{_sudoku('knights?')}",
        "anti-move",
        {"piece": "knight"},
        ({},),
    ),
    RuleKind(
        rf"anti~king|\bking['’]?s?~move|\bno~touch\b|{_sudoku('king|touchless|untouch')}",
        "anti-move",
        {"piece": "king"},
        ({},),
    ),
    RuleKind(r"taxicab", "anti-move", {"piece": "taxicab"}, ({},)),
    RuleKind(_sudoku("miracle|chess"), "anti-move"),
    RuleKind(r"anti~diagonal|anti~queen"),
    RuleKind(r"(?<![a-z])x~sums?\b", "outside", {"kind": "x-sum"}, also="diagonal-x-sum"),
    RuleKind(r"diagonal|sudoku~x\b|\bx~sudoku|^x$", "diagonal", {}, _DIAGONALS),
    RuleKind(
        rf"windoku|hyper~sudoku|^hyper$|{_sudoku('nrc')}",
        "box-pattern",
        {"kind": "windoku"},
        ({},),
        "region",
    ),
    RuleKind(
        rf"disjoint~(?:groups?|sets?|sudoku)|^disjoint$|{_sudoku('offset')}",
        "box-pattern",
        {"kind": "disjoint"},
        ({},),
        "region",
    ),
    RuleKind(r"(?:non|anti)~consecutive", "no-dots", {"kind": "difference"}, ({"values": [1]},)),
    RuleKind(r"global~entropy", "band-squares", {"modulus": None}, ({},)),
    RuleKind(r"dutch~flat~mates?", "flatmates", {}, ({},)),
    RuleKind(r"little~killer", "little-killer", also="sum"),
    RuleKind(r"killer|\bcages?\b|sumdoku", "cage sum special-cage product-cage"),
    RuleKind(rf"kenken|calcudoku|{_sudoku('product')}", "product-cage"),
    RuleKind(r"jigsaw|irregular|squiggly|nonomino|toroidal", "jigsaw region chaos-construction"),
    RuleKind(rf"samurai|gattai|twodoku|{_sudoku('butterfly|flower|windmill|sohei')}", "subgrid"),
    RuleKind(
        r"extra~regions?|argyle|girandola|asterisk~sudoku|cent(?:er|re)~dot", "region box-pattern"
    ),
    RuleKind(
        rf"kropki|\bconsecutive~pairs|^consecutive$|{_sudoku('consecutive|difference|ratio')}",
        "dot no-dots",
    ),
    RuleKind(r"\bxv\b", "dot no-dots", {"kind": "sum"}),
    RuleKind(
        r"greater~than|inequalit\w+|futoshiki", "dot", {"kind": "greater"}, also="thermometer"
    ),
    RuleKind(rf"odd~even|even~odd|{_sudoku('odd|even|parity')}", "parity"),
    RuleKind(r"fortress", "extreme"),
    RuleKind(r"thermo", "thermometer"),
    RuleKind(r"palindrom\w+", "palindrome"),
    RuleKind(r"whisper|nabner", "whisper"),
    RuleKind(r"renban", "renban"),
    RuleKind(r"between~lines?|lockout", "between"),
    RuleKind(
        r"entrop(?:ic|y)|(?:modular|parity)~lines?", "band-line set-line band-squares set-squares"
    ),
    RuleKind(r"zipper", "zipper"),
    RuleKind(r"region~sums?|equal~sums?\b", "equal-sums"),
    RuleKind(r"\b(?:sum|ten)~lines?\b", "sum-line equal-sums"),
    RuleKind(rf"sequence~lines?|{_sudoku('sequence')}", "sequence-line"),
    RuleKind(r"\barrows?\b", "arrow"),
    RuleKind(r"sandwich", "outside", {"kind": "sandwich"}, also="special-cage"),
    RuleKind(r"lunchbox|rellik", "special-cage"),
    RuleKind(r"hidden~skyscrapers?\b", "outside", {"kind": "hidden-skyscraper"}),
    RuleKind(r"skyscrapers?\b", "outside", {"kind": "skyscraper"}),
    RuleKind(r"numbered~rooms?", "outside", {"kind": "numbered-room"}),
    RuleKind(rf"quadruples|look~and~say|{_sudoku('quad|quadruple')}", "contains"),
    RuleKind(r"counting~circles?", "counting-circles"),
    RuleKind(rf"\bindexers?\b|{_sudoku('159|indexing')}", "indexer value-indexer"),
    RuleKind(r"full~rank", "full-rank"),
    RuleKind(r"\bclones?\b", "clone"),
    RuleKind(r"doppelg[aä]nger", "doppelganger"),
    RuleKind(r"chaos~construction", "chaos-construction"),
    RuleKind(r"magic~square", "sum equal-sums"),
    RuleKind(
        r"kakuro|str8ts|doublers?\b|yin~yang|schr(?:ö|oe?)dinger|wrogn|fillomino|nurikabe|shikaku"
        r"|nurimisaki|heyawake|star~battle|deconstruction|battenb[eu]rg|rossini|"
        + _sudoku("frame|outside|snake|loop|minesweeper|battleships?|pentomino|liar|clock~faces?")
    ),
)
# The clues that `generate` sets: by the name of a kind above, or of a type.
_PLAIN_CLUES = (
    "thermo thermometer arrow whisper renban palindrome between zipper entropic region-sum "
    "sequence-line dot kropki xv greater-than inequality odd-even parity fortress extreme "
    "quadruples cage killer product-cage sum sandwich x-sum skyscraper hidden-skyscraper "
    "numbered-room little-killer diagonal-x-sum full-rank indexer value-indexer clone "
    "counting-circles count-distinct region band-line equal-sums contains outside special-cage"
)
# And those that their name leaves open, with a type and its fields.
CLUES: dict[str, tuple[str, Changes]] = {name: (name, {}) for name in _PLAIN_CLUES.split()} | {
    "slow-thermo": ("thermometer", {"slow": True}),
    "double-arrow": ("arrow", {"double": True}),
    "german-whisper": ("whisper", {}),
    "dutch-whisper": ("whisper", {"gap": 4}),
    "nabner": ("whisper", {"gap": 2, "all_pairs": True}),
    "lockout": ("between", {"lockout": 4}),
    "modular-line": ("band-line", {"modulus": 3}),
    "parity-line": ("band-line", {"modulus": 2}),
    "sum-line": ("sum-line", {"total": 10}),
    "white-dot": ("dot", {"kind": "difference"}),
    "black-dot": ("dot", {"kind": "ratio"}),
    "lunchbox": ("special-cage", {"kind": "lunchbox"}),
    "rellik": ("special-cage", {"kind": "rellik"}),
    "equality-cage": ("special-cage", {"kind": "equality", "value": None}),
    "digital-root": ("special-cage", {"kind": "digital-root"}),
}
# These hold a rule's name, and mean something else: a symmetry, a technique or a rating.
_OTHER_MEANINGS = (
    r"(?:anti.?)?diagonal\w*\W+(?:\w+\W+)?symm\w*|symm\w*\W+(?:\w+\W+){,3}(?:anti.?)?diagonal",
    r"(?:x.?wing|techniques?)\W+(?:(?:and|an?)\W+)*skyscraper",
    r"x.?(?:wing|chain|cycle)",
    r"(?:difficulty|level|rating) ?[:=] ?killer\W*$",
    r"(?:naked|hidden).quadruples",
)
_SEARCHED_CHARACTERS = 2000
# Each counts as the name of a rule that was not read: it hints at more rules, and states none.
NO_RULES_TEXT = "the rules, of which the link has no text"
BACKGROUND = "the background picture, which may show clues"
_HINTS = (NO_RULES_TEXT, BACKGROUND)


@cache
def _names() -> re.Pattern[str]:
    either = "|".join(f"({kind.pattern})" for kind in KINDS)
    return re.compile(either.replace("~", r"[-–‑_+/.\s]{,3}"), re.IGNORECASE)


def _found(text: str) -> Iterator[re.Match[str]]:
    text = re.sub("|".join(_OTHER_MEANINGS), " ", text[:_SEARCHED_CHARACTERS], flags=re.IGNORECASE)
    return _names().finditer(text)


def names_in_title(title: str) -> tuple[str, ...]:
    """The kinds of rule that it names, in its own words. X and Hyper do so only when alone."""
    return tuple(dict.fromkeys(found[0] for found in _found(title.strip(" \t#/()[]"))))


def rule_names(text: str) -> tuple[str, ...]:
    """As `names_in_title`, for a key, a link or running text."""
    return tuple(dict.fromkeys(found[0] for found in _found(f" {text} ")))


def names_in_parameters(parameters: Iterable[str]) -> tuple[str, ...]:
    """As `names_in_title`, for the unescaped `key=value` parts of a link that give a title."""
    pairs = (parameter.partition("=") for parameter in parameters)
    titles = (value for key, _, value in pairs if key.lower() in ("title", "name"))
    return tuple(name for title in titles for name in names_in_title(title))


def kind_named(name: str) -> RuleKind:
    found = next(_found(name), None)
    return RuleKind(name) if found is None else KINDS[(found.lastindex or 0) - 1]


def name_entry(name: str) -> str:
    """How a name whose kind of rule was not read stands among the unread things."""
    return name if name in _HINTS else f"the name '{name}', of a kind of rule"


def name_in_entry(entry: str) -> str | None:
    """The name of a `name_entry`."""
    if entry in _HINTS:
        return entry
    found = re.fullmatch(name_entry("(.+)"), entry, re.DOTALL)
    return found[1] if found and names_in_title(found[1]) else None


def names_not_among(names: Iterable[str], rules: Iterable[Rule]) -> list[str]:
    """The names of whose kind none of the rules is."""
    listed = tuple(rules)
    return [name for name in names if not any(map(kind_named(name).includes, listed))]
