"""Which columns, keys and attributes beside a puzzle may hold rules."""

import re
from functools import lru_cache

from satdoku.formats.common.limits import MAX_ID, MAX_NESTING
from satdoku.formats.common.unread_data import is_own_rule, packed_data, unread_in, unread_puzzle
from satdoku.formats.common.unread_rules import rule_word, states_rules

# What these hold describes a puzzle or its solving, whatever it looks like.
_FACT_KEY = (
    r"(?i)(?:\w*[_-])?(?:satdoku|id|uu?id|hash|seed|source|url|link|file|path|author|date|time\w*"
    r"|created|updated|size|shape|box(?:e)?|dim\w*|rating|difficulty|technique|strateg(?:y|ie)"
    r"|solution|answer|expect\w*|count|stat|statistic|warning|error|clashe|version|token)s?(?:[_-]at)?"
)
_PROSE_KEY = r"(?i)title|name|description|comments?|notes?|tags?|category|label"


@lru_cache(maxsize=1024)
def is_fact_key(key: str) -> bool:
    return re.fullmatch(_FACT_KEY, key.strip().replace(" ", "_")[:MAX_ID]) is not None


def holds_unread(key: str, value: object, depth: int = 0) -> bool:
    """Whether a JSON member, a table's field or an attribute may hold rules or a puzzle."""
    if not value or depth > MAX_NESTING:
        return bool(value)
    # The records of a file repeat their short values.
    if type(value) in (int, float, bool) or (type(value) is str and len(value) <= MAX_ID):
        return _holds_unread_cached(key, value, 0)
    return _holds_unread(key, value, depth)


def _holds_unread(key: str, value: object, depth: int) -> bool:
    if states_rules(key, value) or is_own_rule(key, value):
        return True
    if is_fact_key(key):
        return False
    if isinstance(value, dict):
        return any(holds_unread(str(name), each, depth + 1) for name, each in value.items())
    if isinstance(value, list):
        is_data = sum(type(item) in (int, float) for item in value) > 1
        return is_data or any(holds_unread(key, item, depth + 1) for item in value)
    if not isinstance(value, str):
        return False
    if re.fullmatch(_PROSE_KEY, key):
        return bool(rule_word(value) or packed_data(value))
    return bool(rule_word(value) or unread_in(value) or unread_puzzle(value))


_holds_unread_cached = lru_cache(maxsize=4096, typed=True)(_holds_unread)
