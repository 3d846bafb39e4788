"""Puzzles set on pages, several to a page where they fit."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from satdoku.display.grids import symbols_of
from satdoku.display.svg.canvas import BLACK, CELL, GREY, label
from satdoku.display.svg.caption import FONTS, Paragraph, credits, lines_of, typeset
from satdoku.display.svg.picture import Bare, Picture, bare
from satdoku.display.svg.views import puzzle_view
from satdoku.model.puzzle import Puzzle
from satdoku.model.result import Result
from satdoku.wording import listing

# In points.
PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
# All other lengths are in the pictures' units, of which a point has this many.
_POINT = 1.75
_MARGIN, _GAP, _GRADE_ROOM = 36 * _POINT, 10 * _POINT, 70


class Card(NamedTuple):
    title: str
    picture: Bare
    grade: str = ""
    text: tuple[Paragraph, ...] = ()


class _Strip(NamedTuple):
    """What is never cut between two pages."""

    svg: str
    height: float


def puzzle_card(number: int, puzzle: Puzzle, grade: str) -> Card:
    view, symbols = puzzle_view(puzzle), symbols_of(puzzle)
    units = (unit for rule in puzzle.rules for unit in rule.units(puzzle.geometry))
    houses = dict.fromkeys(unit.kind for unit in units if unit.kind and not unit.grid)
    fill = f"Fill in {symbols[1]} to {symbols[-1]}, with no repeat in a"
    rules = [f"{fill} {listing(houses, 'or')}."] if houses else []
    rules += (picture := bare(view)).legend
    rules += ["A cell with small digits holds one of them."] if any(view.masks) else []
    prose = (each for each in credits(puzzle) if each.text and not each.is_title)
    title = str(number) if puzzle.id in (None, number, str(number)) else f"{number}. {puzzle.id}"
    return Card(title, picture, grade, (*prose, *map(Paragraph, rules)))


def solution_card(number: int, result: Result) -> Card:
    assert result.puzzle and result.solution
    return Card(f"Solution {number}", bare(Picture(result.puzzle, result.solution.cells)))


def _placed(svg: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f}) scale({scale:.4f})">{svg}</g>'


def _lines(paragraphs: Iterable[Paragraph], width: float) -> list[_Strip]:
    lines = (each._replace(text=line) for each in paragraphs for line in lines_of(each, width))
    return [_Strip("".join(svg), height) for svg, height in (typeset([x], width) for x in lines)]


def _stacked(strips: Iterable[_Strip], left: float = 0) -> _Strip:
    parts, top = [], 0.0
    for svg, height in strips:
        parts.append(_placed(svg, left, top))
        top += height
    return _Strip("".join(parts), top)


class Pages:
    def __init__(self, paper: str, per_page: int, least_cell: float) -> None:
        """`least_cell` is the side, in points, below which a picture does not fit its slot."""
        self._paper, self._least = PAPERS[paper], least_cell * _POINT / CELL
        self._width, self._height = (side * _POINT - 2 * _MARGIN for side in self._paper)
        shapes = [(n, per_page // n) for n in range(1, per_page + 1) if per_page % n == 0]
        self._across, down = max(shapes, key=lambda x: min(self._width / x[0], self._height / x[1]))
        # A hair less, so that rounding does not push the last row off the page.
        self._slot = self._width / self._across, self._height / down - 0.01

    def _strips(self, card: Card, is_wide: bool = False) -> list[_Strip]:
        """In a slot, the picture has the room that the text leaves. None if it cannot be there."""
        width = (self._width if is_wide else min(self._slot)) - _GAP
        head = _lines([Paragraph(card.title, is_title=True)], width - _GRADE_ROOM)
        head.insert(0, _Strip(label((width - _GRADE_ROOM / 2, 13), card.grade, 14, GREY), 0))
        picture, text = card.picture, [*_lines(card.text, width), _Strip("", _GAP)]
        most = min(self._least * (2 if is_wide else 4), width / picture.width)
        if is_wide:
            scale = min(most, 0.8 * self._height / picture.height)
        else:
            # Long rules make their row taller, up to half the page.
            heights, written = (
                (self._slot[1], self._height / 2 - 0.01),
                _stacked(head + text).height,
            )
            scales = (min(most, (height - written) / picture.height) for height in heights)
            if not (scale := next((each for each in scales if each >= self._least), 0)):
                return []
        drawn = _placed(picture.svg, (width - scale * picture.width) / 2, 0, scale)
        return [*head, _Strip(drawn, scale * picture.height), *text]

    def _blocks(self, cards: Iterable[Card]) -> Iterator[list[_Strip]]:
        """Rows of slots. A card that fits none has the whole width, and any height."""
        width, height = self._slot
        left = (width - min(width, height) + _GAP) / 2
        for fits, alike in groupby(((x, self._strips(x)) for x in cards), lambda x: bool(x[1])):
            while row := list(islice(alike, self._across if fits else 1)):
                if fits:
                    slots = [_stacked(x, left + at * width) for at, (_, x) in enumerate(row)]
                    tallest = max(height, *(each.height for each in slots))
                    yield [_Strip("".join(each.svg for each in slots), tallest)]
                else:
                    yield [_stacked([x], _GAP / 2) for x in self._strips(row[0][0], is_wide=True)]

    def _filled(self, cards: Iterable[Card]) -> Iterator[list[_Strip]]:
        page: list[_Strip] = []
        for block in self._blocks(cards):
            for strip in block:
                needed = block if strip is block[0] else [strip]
                if page and strip.svg and sum(x.height for x in page + needed) > self._height:
                    yield page
                    page = []
                page.append(strip)
        yield page

    def svgs(self, cards: Iterable[Card], numbers: Iterator[int]) -> Iterator[str]:
        (width, height), foot = self._paper, (self._width / 2, self._height + _GAP)
        for strips in self._filled(cards):
            page = _stacked(strips).svg + label(foot, str(next(numbers)), 14, GREY)
            yield (
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                f'viewBox="0 0 {width * _POINT} {height * _POINT}" fill="{BLACK}" '
                f'font-family="{FONTS}">{_placed(page, _MARGIN, _MARGIN)}</svg>'
            )
