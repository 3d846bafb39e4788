"""Rules in words: which sentences are understood."""

import re

_USUAL_RULES = (
    "normal|standard|classic|usual|regular|none|sudoku|rule|apply|fill|place|the|grid|with|digit"
    "|number|to|so|that|in|each|every|row|column|box|boxe|and|contain|exactly|once|must|appear|all"
    "|from|through|of|or|an?|any|only|not|no|may|cannot|repeat|block|cell|empty|square|region"
)


def states_ordinary_rules(prose: str) -> bool:
    """Whether it says no more than that rows, columns and boxes hold each digit once."""
    return re.fullmatch(rf"(?i)(?:\W|\dx?|\b(?:{_USUAL_RULES})s?\b)*+", prose) is not None
