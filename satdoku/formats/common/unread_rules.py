"""Signs that a text has rules beyond the classic ones, which must never be dropped unseen."""

import re
from functools import lru_cache
from math import isqrt

from satdoku.errors import InputError
from satdoku.formats.common import thresholds
from satdoku.formats.common.shapes import is_layout
from satdoku.rules.names import names_in_title, rule_names

_RULE_KEY = (
    r"(?i)(?:regions?|layout|shape|areas|constraints|rules|variants?|cages?|arrows?|palindromes?"
    r"|(?:odd|even)(?:.?cells)?|xv|difference|ratio|quadruples?|clones?|dots|lines|inequalities"
    r"|disjoint.?groups|extra.?regions?|between.?lines?|minimum|maximum|region.?map|hyper"
    r"|diag|knights?|kings?|sums|totals|restrictions?|forbidden|excluded|deleted|eliminat\w+)"
)
_NO_RULE = ("", "0", "no", "n", "off", "none", "null", "nan", "n/a", "false", "[]", "{}", "-")
_ORDINARY = r"(?:classic(?:al)?|standard|normal|regular|vanilla|plain|default|sudoku|[ _-])+"
# Under these a number is a switch, where under `ratio` or `region` it is a fact.
_SWITCH_KEY = (
    r"(?:is |has )?(?:diag|knight|king|hyper|(?<= )x|xv|disjoint|anti \w+|no [\w ]*consec\w*)s?"
)
AS_TOML = (
    "write the puzzle as TOML, in three lines such as `satdoku = 3`, `size = 9` and "
    '`rules = [{ type = "cage", cells = "r1c1 r1c2", total = 11 }]`'
)


class StrayRulesError(InputError):
    """Rules that may belong to the grid before them."""


def spaced(key: str) -> str:
    """`modelAnswer` and `model_answer` are `model answer`."""
    return " ".join(re.sub(r"_|-|(?<=[a-z])(?=[A-Z\d])", " ", key).lower().split())


def says_no_rule(value: object) -> bool:
    if not isinstance(value, str):
        return not value
    word = value[:100].strip().lower()
    return len(value) <= 100 and (word in _NO_RULE or re.fullmatch(_ORDINARY, word) is not None)


def states_rules(key: str, value: object) -> bool:
    """Whether a JSON member or a table's field seems to hold rules."""
    if says_no_rule(value):
        return False
    if key.lower() in ("type", "kind", "mode", "variant", "rules") and isinstance(value, str):
        return bool(names_in_title(value))
    if key.lower() == "shape":
        return len(str(value)) > thresholds.LONGEST_FACT
    # A `ratio` of 0.3, or the `region` EU, is a fact about the puzzle and no clue.
    short = type(value) in (str, int, float) and len(str(value)) <= thresholds.LONGEST_FACT
    is_on = str(value).lower() in ("true", "yes", "y", "on") if short else False
    is_fact = (
        short and not is_on and re.fullmatch(r"[-+\d.,]+|[^\W\d]*|[a-z]{2,}(?:-\w+)+", str(value))
    )
    if is_fact and not _names_rule(key) and not re.fullmatch(_SWITCH_KEY, spaced(key)):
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


@lru_cache(maxsize=1024)
def _names_rule(key: str) -> bool:
    return bool(rule_names(key.replace("_", " ")))


@lru_cache(maxsize=1024)
def is_rule_key(key: str) -> bool:
    is_listed = re.fullmatch(_RULE_KEY, key) or re.fullmatch(_SWITCH_KEY, spaced(key))
    return bool(is_listed) or _names_rule(key)


def is_rule_syntax(text: str) -> bool:
    """Constraints as Interactive Sudoku Solver writes them, or a packed killer."""
    marks = r"~[Rr]\w[Cc]\w|3x3:d?:k:|(?:^|[\s0-9.])\.(?:Anti|Strict|NoBoxes|Windoku|Disjoint)"
    return re.search(marks, text) is not None
