"""The puzzles of a picture or a PDF, each with whatever in it was not read."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import cv2

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_box, with_remarks
from satdoku.formats.common.characters import quoted
from satdoku.formats.common.document import Document, with_id
from satdoku.formats.drawn.words import sentences
from satdoku.formats.pictures import markings
from satdoku.formats.pictures.boards import CELL, Cutout, find_boards
from satdoku.formats.pictures.givens import Choices, Settled, choices_for, settle
from satdoku.formats.pictures.glyphs import Writing, writing_on
from satdoku.formats.pictures.pages import Page, pages_of
from satdoku.formats.pictures.sighting import Sighting
from satdoku.formats.pictures.typeface import oddness, split_by_ink
from satdoku.formats.unread.words import rule_in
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
_CELLS_NAMED = 12
_MOST_TEXT = 2000


def sightings_in(data: bytes, document: Document) -> Iterator[Sighting]:
    cv2.setNumThreads(1)
    is_empty = True
    for page in pages_of(data):
        if isinstance(page, Page):
            seen = _on_page(page, document)
        else:
            seen = [Sighting(document.fault(*page))]
        for number, sighting in enumerate(seen, 1):
            place = f"page {page[0]}, " if data.startswith(b"%PDF") else ""
            id, is_empty = f"{place}grid {number}" if len(seen) > 1 else None, False
            yield sighting._replace(entry=with_id(sighting.entry, id))
    if is_empty:
        raise InputError("no grid was found in it; the whole of a Sudoku must be in view")


def _on_page(page: Page, document: Document) -> list[Sighting]:
    boards = find_boards(page.colours)
    areas = [cv2.contourArea(board.corners) for board in boards]
    seen, least_area = {}, 0.0
    for at in sorted(range(len(boards)), key=lambda each: -areas[each]):
        if areas[at] < least_area:
            break
        writing = writing_on(boards[at])
        try:
            if sighting := _sighting(writing, page, boards, document):
                seen[at] = sighting
        except InputError as error:
            seen[at] = Sighting(document.fault(page.number, str(error)))
        if list(seen) == [at] and not (writing.is_clean or page.text):
            least_area = _LEAST_AREA * areas[at]
    return [seen[at] for at in sorted(seen)]


def _sighting(
    writing: Writing, page: Page, boards: list[Cutout], document: Document
) -> Sighting | None:
    """None for a grid that is no Sudoku, such as a crossword or a table."""
    board, size = writing.board, writing.board.size
    glyphs, entries = split_by_ink(writing)
    choices = choices_for(glyphs, board, page)
    legible = sum(map(bool, choices.values()))
    box, is_irregular = markings.boxes_of(writing) if size in _SIZES else (None, False)
    if legible < 0.4 * len(choices) or (legible < size and not (box and writing.is_clean)):
        return None
    if size not in _SIZES:
        raise InputError(f"the grid is {size}x{size}; pictures are read of 4x4, 6x6 and 9x9")
    blank = document.builder.from_symbols("." * size**2, document.source(page.number))
    if box and not is_irregular:
        blank = with_box(blank, box, certain=True)
    oddities = oddness(writing, glyphs, [[*choices[each.cell], 0][0] for each in glyphs])
    (puzzle, solutions, open_cells), odd = _from_print(blank, choices, oddities)
    drawn, smudged = markings.drawings(writing, entries)
    hidden = [at for at, x in enumerate(board.cells(board.seen)) if not x[12:-12, 14:-14].all()]
    tinted, may_be_rule = markings.tinted_cells(writing, puzzle)

    unread = [_open_cell(cell, own, size) for cell, own in sorted(open_cells.items())]
    unread += _in_cells("what may be print or handwriting", odd, size)
    unread += _in_cells("what lies beyond the picture's edge", hidden, size)
    beyond = _in_cells("cages, lines or other marks", drawn, size)
    unless_unique: list[str] = []
    (beyond if may_be_rule else unless_unique).extend(_in_cells("the tint", tinted, size))
    if is_irregular:
        beyond.append("heavy lines that are not those of ordinary boxes")
    if markings.goes_on(board):
        beyond.append("lines that go on beyond the grid, as those of a larger one do")
    if writing.is_clean and not (box or puzzle.reading.box_assumed or puzzle.is_latin):
        unless_unique.append("a grid with no heavy lines, which may have no boxes")
    text, is_unique = page.text, len(solutions) == 1
    if len(solutions) > 1 or (writing.is_clean and not (is_unique and text)):
        words, clues = markings.words_around(writing, page.colours, boards)
        unless_unique += [f"the numbers beside the grid, {' '.join(clues)}"] if clues else []
        text = text or words
    rules = filter(rule_in, sentences(text[:_MOST_TEXT]))
    unless_unique += [f"the sentence {quoted(each)}" for each in rules]
    doubtful = {*odd, *hidden, *(x for x in choices if len(choices[x]) != 1 or oddities[x] > 1)}
    if not is_unique:
        doubtful |= (left_out := {each.cell for each in entries})
        unread += _in_cells("what was taken for a player's digits", left_out, size)
        unread += unless_unique
    if len(solutions) > 1:
        # A digit or a clue that was missed can only take solutions away.
        doubtful |= (marks := {*smudged, *(x for x, _ in writing.pencil_marks)} - set(drawn))
        unread += _in_cells("faint or small marks", marks, size)

    puzzle = replace(puzzle, reading=puzzle.reading._replace(from_picture=True))
    return Sighting(
        with_remarks(puzzle, unread=[*unread, *beyond], names=rule_names(text)),
        board.colours[CELL:-CELL, CELL:-CELL],
        sorted(doubtful),
        tuple(beyond),
        tuple(unless_unique),
    )


def _from_print(
    blank: Puzzle, choices: Choices, oddities: dict[int, float]
) -> tuple[Settled, list[int]]:
    """The puzzle of the glyphs that are like print, and the odd ones that put it in doubt."""

    def without(cells: list[int]) -> Settled:
        return settle(blank, {cell: own for cell, own in choices.items() if cell not in cells})

    odd = [cell for cell, own in oddities.items() if own > 1]
    settled = without(odd)
    if len(settled.solutions) == 1 and len(odd) <= _MOST_UNLIKE:
        # Print or not, a digit of the one solution changes no verdict.
        return settled, [cell for cell in odd if choices[cell] != [settled.solutions[0][cell]]]
    suspects = [cell for cell, own in oddities.items() if own > _SUSPECT]
    if suspects and not (settled.solutions or odd) and without(suspects).solutions:
        return settled, suspects
    return settled, odd


def _in_cells(what: str, cells: Collection[int], size: int) -> list[str]:
    names = [cell_name(cell, size) for cell in sorted(cells)]
    more = f" and {len(names) - _CELLS_NAMED} more" if names[_CELLS_NAMED:] else ""
    return [f"{what} in {' '.join(names[:_CELLS_NAMED])}{more}"] if names else []


def _open_cell(cell: int, digits: list[int], size: int) -> str:
    either = " or ".join(map(str, digits))
    cause = f"may be {either}" if digits else f"shows no legible digit from 1 to {size}"
    return f"{cell_name(cell, size)}, which {cause}"
