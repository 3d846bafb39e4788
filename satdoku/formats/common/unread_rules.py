"""Signs that a text has rules beyond the classic ones, which must never be dropped unseen."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from satdoku.errors import InputError
from satdoku.formats.common import thresholds
from satdoku.rules.names import names_in_title, rule_names

_RULE_KEY = (
    r"(?i)(?:regions?|layout|shape|areas|constraints|rules|variants?|cages?|arrows?|palindromes?"
    r"|(?:odd|even)(?:.?cells)?|xv|difference|ratio|quadruples?|clones?|dots|lines|inequalities"
    r"|disjoint.?groups|extra.?regions?|between.?lines?|minimum|maximum|region.?map|hyper"
    r"|diag|knights?|kings?|sums|totals|restrictions?|forbidden|excluded|deleted|eliminat\w+)"
)
_NO_RULE = ("", "0", "no", "none", "null", "false", "[]", "{}", "classic", "standard", "normal")
AS_TOML = (
    "write the puzzle as TOML, in three lines such as `satdoku = 1`, `size = 9` and "
    '`rules = [{ type = "cage", cells = "r1c1 r1c2", total = 11 }]`'
)


class StrayRulesError(InputError):
    """Rules that may belong to the grid before them."""


def rule_word(text: str) -> str | None:
    """The word by which a title or link names a variant."""
    return next(iter(rule_names(text)), None)


def variant_label(text: str) -> str | None:
    """As `rule_word`, but also a word such as X, which names a variant only if it stands alone."""
    return next(iter(names_in_title(text)), None)


def unread_rules_warning(word: str) -> str:
    return f"the text says {word!r}, but only the classic rules were read"


def states_rules(key: str, value: object) -> bool:
    """Whether a JSON member or a table's field seems to hold rules."""
    if not value or (isinstance(value, str) and value.strip().lower() in _NO_RULE):
        return False
    if key.lower() in ("type", "kind", "mode", "variant", "rules") and isinstance(value, str):
        return variant_label(value) is not None
    if key.lower() == "shape":
        return len(str(value)) > thresholds.LONGEST_FACT
    # A `ratio` of 0.3, or the `region` EU, is a fact about the puzzle and no clue.
    short = type(value) in (str, int, float) and len(str(value)) <= thresholds.LONGEST_FACT
    if short and re.fullmatch(r"[-+\d.,]+|[^\W\d]*", str(value)) and rule_word(key) is None:
        return False
    return is_rule_key(key) or holds_layout(value)


def lists_cages(key: str, value: object) -> bool:
    """At the least a total and a cell or two, under a name that says what they are."""
    named = re.search(r"(?i)cage|killer", key) is not None
    return named and len(re.findall(r"\d+", str(value)[: thresholds.SEARCHED_CHARACTERS])) > 2


def holds_layout(value: object) -> bool:
    """Whether a string, a list or a list of lists is a map of jigsaw regions."""
    if isinstance(value, list) and all(isinstance(row, list | str) for row in value):
        value = [cell for row in value for cell in row]
    if not isinstance(value, str | list) or len(value) < 16:
        return False
    size = isqrt(len(value))
    simple = all(isinstance(cell, str | int) for cell in value)
    return size * size == len(value) and simple and is_layout(value, size)


def is_rule_key(key: str) -> bool:
    return re.fullmatch(_RULE_KEY, key) is not None or rule_word(key) is not None


def is_rule_syntax(text: str) -> bool:
    """Constraints as Interactive Sudoku Solver writes them, or a packed killer."""
    marks = r"~[Rr]\w[Cc]\w|3x3:d?:k:|(?:^|[\s0-9.])\.(?:Anti|Strict|NoBoxes|Windoku|Disjoint)"
    return re.search(marks, text) is not None


def is_layout(cells: Sequence[object], size: int) -> bool:
    """Whether a grid is a map of jigsaw regions: equal shares, lying in patches."""
    labels = set(cells)
    if len(labels) > size + thresholds.STRAY_SYMBOLS or max(map(cells.count, labels)) > size + 1:
        return False
    return sum(left == right for left, right in pairwise(cells)) >= thresholds.LAYOUT_PAIRS * size
