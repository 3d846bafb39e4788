"""The puzzles of a picture or a PDF, each with whatever in it was not read."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_box, with_remarks
from satdoku.formats.common.document import Document, Entry, with_id
from satdoku.formats.common.prose import quoted, sentences, states_ordinary_rules
from satdoku.formats.pictures import markings
from satdoku.formats.pictures.boards import CELL, Array, Board, find_boards
from satdoku.formats.pictures.givens import choices_for, settle
from satdoku.formats.pictures.glyphs import Writing, writing_on
from satdoku.formats.pictures.pages import Page, pages_of
from satdoku.formats.pictures.typeface import oddness, split_by_ink
from satdoku.model.geometry import cell_name
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import rule_names

_SIZES = (4, 6, 9)
# A photograph's grid with less than this share of the largest one's area is an old solution.
_LEAST_AREA = 0.5
# More digits than this that are unlike the print are handwriting, whatever they say.
_MOST_UNLIKE = 2
# A digit of this oddness is not blamed for a misprint.
_SUSPECT = 0.65
_MOST_PRIZE_CELLS = 6
_CELLS_NAMED = 12
_RULE_WORDS = r"(?i)\b(?:digits|cells)\b.*\b(?:repeat|differ|hold|sum|add)|^Not drawn"


class Sighting(NamedTuple):
    """A grid as it was seen."""

    entry: Entry
    # The straightened picture.
    colours: Array | None = None
    # The cells that a person should compare with it.
    doubtful: Collection[int] = ()


def sightings(data: bytes, document: Document) -> Iterator[Sighting]:
    """Never raises for what the data holds."""
    cv2.setNumThreads(1)
    count = 0
    try:
        for page in pages_of(data):
            for sighting in _on_page(page, document):
                count += 1
                yield sighting
        if not count:
            raise InputError("no Sudoku grid was found in it; all of the grid must be in view")
    except InputError as error:
        yield Sighting(document.fault(None, str(error)))


def _on_page(page: Page, document: Document) -> Iterator[Sighting]:
    boards = find_boards(page.colours)
    areas = [cv2.contourArea(board.corners) for board in boards]
    is_clean = None
    seen = []
    for at in sorted(range(len(boards)), key=lambda each: -areas[each]):
        if is_clean is False and areas[at] < _LEAST_AREA * max(areas):
            break
        writing = writing_on(boards[at])
        try:
            sighting = _sighting(writing, page, boards, document)
        except InputError as error:
            sighting = Sighting(document.fault(page.number, str(error)))
        if sighting is not None:
            is_clean = is_clean or writing.is_clean or bool(page.text)
            seen.append((at, sighting))
    for number, (_, sighting) in enumerate(sorted(seen, key=lambda each: each[0]), 1):
        id = f"grid {number}" if len(seen) > 1 else None
        yield sighting._replace(entry=with_id(sighting.entry, id))


def _sighting(
    writing: Writing, page: Page, boards: list[Board], document: Document
) -> Sighting | None:
    """None for a grid that is no Sudoku, such as a crossword or a table."""
    board, size = writing.board, writing.board.size
    glyphs, entries = split_by_ink(writing)
    choices = choices_for(glyphs, board, page)
    legible = sum(map(bool, choices.values()))
    box, is_irregular = markings.boxes_of(writing) if size in _SIZES else (None, False)
    is_sparse = legible < size and (box is None or not writing.is_clean)
    if is_sparse or legible < 0.4 * len(choices):
        return None
    if size not in _SIZES:
        raise InputError(f"the grid is {size}x{size}; pictures are read of 4x4, 6x6 and 9x9")
    blank = document.builder.from_symbols("." * size**2, document.source(page.number))
    if box is not None and not is_irregular:
        blank = with_box(blank, box, certain=True)
    oddities = oddness(writing, glyphs, [[*choices[each.cell], 0][0] for each in glyphs])
    odd = {cell: choices.pop(cell) for cell, own in oddities.items() if own > 1}
    puzzle, solutions, open_cells = settle(blank, choices)
    drawn, smudged = markings.drawings(writing, entries)
    hidden = [at for at, x in enumerate(board.cells(board.seen)) if not x[12:-12, 14:-14].all()]
    unread = [_open_cell(cell, own, size) for cell, own in sorted(open_cells.items())]

    def doubt(what: str, cells: Collection[int]) -> None:
        if cells:
            names = [cell_name(cell, size) for cell in sorted(cells)]
            more = f" and {len(names) - _CELLS_NAMED} more" if names[_CELLS_NAMED:] else ""
            unread.append(f"{what} in {' '.join(names[:_CELLS_NAMED])}{more}")

    is_unique = len(solutions) == 1
    agree = is_unique and all(own in ([], [solutions[0][cell]]) for cell, own in odd.items())
    if not agree or len(odd) > _MOST_UNLIKE:
        doubt("what may be print or handwriting", odd)
    suspects = {cell for cell in choices if oddities[cell] > _SUSPECT}
    if suspects and not solutions and not odd:
        if settle(blank, {x: own for x, own in choices.items() if x not in suspects}).solutions:
            doubt("what may be a misprint or handwriting", suspects)
    doubt("cages, lines or other marks", drawn)
    doubt("what lies beyond the picture's edge", hidden)
    if is_irregular:
        unread.append("heavy lines that are not those of ordinary boxes")
    if markings.goes_on(board):
        unread.append("lines that go on beyond the grid, as those of a larger one do")
    tinted, is_harmless = _tinted(writing, puzzle)
    if not (is_unique and is_harmless):
        doubt("the tint", tinted)
    if not is_unique:
        doubt("what was taken for a player's digits", [each.cell for each in entries])
        if writing.is_clean and box is None and not puzzle.reading.box_assumed:
            unread.append("a grid with no heavy lines, which may have no boxes")
    if len(solutions) > 1:
        # A digit or a clue that was missed can only take solutions away.
        marks = {*smudged, *(cell for cell, _ in writing.pencil_marks)}
        doubt("faint or small marks", marks - set(drawn))
    text, clues = page.text, list[str]()
    if len(solutions) > 1 or (writing.is_clean and not (is_unique and text)):
        words, clues = markings.words_around(writing, page.colours, boards)
        text = text or words
    if not is_unique:
        unread += [f"the numbers beside the grid, {' '.join(clues)}"] if clues else []
        rules = (x for x in sentences(text) if re.search(_RULE_WORDS, x))
        unread += [f"the sentence {quoted(x)}" for x in rules if not states_ordinary_rules(x)]
    puzzle = replace(puzzle, reading=puzzle.reading._replace(from_picture=True))
    doubtful = {*open_cells, *odd, *hidden, *drawn, *(x for x in choices if choices[x][1:])}
    entry = with_remarks(puzzle, unread=unread, names=rule_names(text))
    return Sighting(entry, board.colours[CELL:-CELL, CELL:-CELL], sorted(doubtful))


def _open_cell(cell: int, digits: list[int], size: int) -> str:
    what = " or ".join(map(str, digits))
    cause = f"may be {what}" if digits else f"shows no legible digit from 1 to {size}"
    return f"{cell_name(cell, size)}, which {cause}"


def _tinted(writing: Writing, puzzle: Puzzle) -> tuple[set[int], bool]:
    """The tinted cells, and whether they are of a kind that seldom states a rule."""
    size, groups = puzzle.size, markings.tints(writing)
    written = {each.cell for each in writing.glyphs}
    givens = {cell for cell, digit in enumerate(puzzle.givens) if digit}
    if len(groups) == 1 or (len(groups) == 2 and givens in groups):
        return set(), True
    for group in groups:
        if group < givens and len(group) > max(size, _MOST_PRIZE_CELLS) + 2:
            # An app that tints its givens may show a player's digits in the same type.
            return group, False
    houses = [set(each) for rule in puzzle.rules for each in rule.groups(puzzle.geometry)]
    for paper in groups[:2]:
        tinted = set().union(*groups) - paper
        # Apps light up the houses of the chosen cell, and the digits like its own.
        rest = tinted.difference(*(house for house in houses if house <= tinted))
        if len(rest) <= _MOST_PRIZE_CELLS * size / 9 or (len(rest - written) <= 1):
            return tinted, True
    return set().union(*groups[1:]), False
