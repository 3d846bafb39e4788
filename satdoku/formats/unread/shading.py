"""The colours of a grid's cells in a page or a workbook, which may mark regions or clues."""

import re
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from satdoku.formats.common.document import Entry
from satdoku.model.puzzle import Puzzle

SHADING = "the shading of the table's cells"
_BACKGROUND = r"(?i)background(?:-color|-image)?\s*:([^;!]*)"
_NO_COLOUR = {"", "none", "transparent", "inherit", "white", "#fff", "#ffffff"}
_COLOUR_CLASS = r"(?i)shad|gr[ae]y|colou?r|highlight|dark|\bbg|window|extra"
# A place among siblings, as the an+b of :nth-child.
_NTH = r":nth-(?:child|of-type)\((?:([-+]?\d{,3})n)?([-+]?\d{1,3})?\)"
_MOST_SELECTORS = 1000


def unread_shading(entry: Entry, colours: Sequence[Hashable]) -> list[str]:
    """Colours that only set off the givens, or whole boxes, rows or columns, are no clue."""
    if not isinstance(entry, Puzzle) or len(colours) != len(entry.givens):
        return []
    for rule in entry.rules:
        groups = rule.groups(entry.geometry)
        shades = [{(colours[at], not entry.givens[at]) for at in group} for group in groups]
        if shades and all(len(each) == len({blank for _, blank in each}) for each in shades):
            return []
    return [SHADING]


def backgrounds_in(style: str) -> list[str]:
    return [each.strip().lower() for each in re.findall(_BACKGROUND, style)]


class _Selector(NamedTuple):
    # Classes and ids, as `.name` and `#name`.
    marks: set[str]
    # For each :nth-child, whether it counts rows, its step and its start.
    places: list[tuple[bool, int, int]]
    colour: str


class StyleSheet:
    """The backgrounds that a page's CSS gives to a table's cells.

    All that may apply are kept, since it only matters which cells may differ.
    """

    def __init__(self, css: str, marks_in_table: Collection[str]) -> None:
        css = re.sub(r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?", "", css)
        self._styled = set(re.findall(r"\.[\w-]+", css))
        self._selectors: list[_Selector] = []
        for rule in css.split("}"):
            head, _, body = rule.rpartition("{")
            for colour in backgrounds_in(body)[-1:]:
                for text in head.rpartition("{")[2].split(","):
                    self._add(text, colour, marks_in_table)

    def _add(self, text: str, colour: str, marks_in_table: Collection[str]) -> None:
        text = re.sub(r"\([^()]*\)", lambda found: "".join(found[0].split()), text)
        text = text.replace("(odd)", "(2n+1)").replace("(even)", "(2n)")
        places = []
        for part in re.split(r"[\s>]+", text):
            for nth in re.finditer(_NTH, part):
                step = 0 if nth[1] is None else int(nth[1] if nth[1].strip("+-") else f"{nth[1]}1")
                places.append((part.startswith("tr"), step, int(nth[2] or 0)))
        # A mark that no cell has is that of an element around them all.
        marks = {mark for mark in re.findall(r"[.#][\w-]+", text) if mark in marks_in_table}
        is_lasting = not re.search(r":(?:hover|focus|active)", text)
        is_of_cells = marks or places or re.search(r"\b(?:td|table)\s*$", text)
        if is_lasting and is_of_cells and len(self._selectors) < _MOST_SELECTORS:
            self._selectors.append(_Selector(marks, places, colour))

    def colours(self, marks: set[str], own: list[str], row: int, column: int) -> frozenset[str]:
        """Of a cell with these marks and its `own` backgrounds. Rows and columns count from 1."""
        # The sheet may be in another file, and then only a class's name tells.
        found = [*own, *(x for x in marks - self._styled if re.search(_COLOUR_CLASS, x))]
        for selector in self._selectors:
            places = (_is_nth(row if is_row else column, *nth) for is_row, *nth in selector.places)
            if selector.marks <= marks and all(places):
                found.append(selector.colour)
        return frozenset(() if _NO_COLOUR.issuperset(found) else found)


def _is_nth(number: int, step: int, start: int) -> bool:
    return number == start or (step * (number - start) > 0 and (number - start) % step == 0)
