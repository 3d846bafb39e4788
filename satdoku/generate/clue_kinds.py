"""The kinds of clue that a user asks for."""

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from satdoku.errors import UsageError
from satdoku.rules.base import Changes, Rule
from satdoku.rules.names import CLUES, kind_named


class ClueKind(NamedTuple):
    name: str
    type: type[Rule]
    fields: Changes


def clue_kinds(variant: object) -> tuple[ClueKind, ...]:
    """From names with commas between, a rule's class, a `partial` of one, or a list of these."""
    if isinstance(variant, str):
        variant = variant.split(",")
    kinds = list(map(_kind, variant if isinstance(variant, Iterable) else [variant]))
    if not kinds:
        raise UsageError("a variant needs a kind of clue")
    return tuple({repr(kind[1:]): kind for kind in kinds}.values())


def _kind(asked: object) -> ClueKind:
    rule, fields = (asked.func, asked.keywords) if isinstance(asked, partial) else (asked, {})
    if isinstance(rule, type) and issubclass(rule, Rule):
        return ClueKind(getattr(rule, "name", rule.__name__), rule, fields)
    from satdoku.variants import RULES

    types = {each.name: each for each in RULES}
    names, stem = {_stem(each): each for each in CLUES}, _stem(str(asked))
    spellings = stem, _stem(stem.removesuffix("lin")), _stem(f"{asked} line")
    if (name := next(filter(None, map(names.get, spellings)), None)) is None:
        known = asked in types or kind_named(str(asked)).types
        fault = f"{asked!r} is no clue that can be set; put it in the rules to start from, or"
        fault = fault if known else f"unknown variant {asked!r};"
        raise UsageError(f"{fault} choose from {', '.join(sorted(CLUES))}")
    of, fields = CLUES[name]
    if of not in types:
        kind = kind_named(of)
        of, fields = kind.types.split()[0], dict(kind.fields)
    return ClueKind(name, types[of], fields)


def _stem(name: str) -> str:
    """Without case, spaces, hyphens or a plural's ending."""
    return re.sub(r"[\W_]|e?s?$", "", name.strip().lower())
