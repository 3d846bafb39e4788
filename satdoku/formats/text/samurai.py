"""A Samurai as five lines of 81 cells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from satdoku.errors import InputError
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import counted, plain
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.line_kinds import content_of, says_no_boxes
from satdoku.formats.common.samurai import build_samurai
from satdoku.formats.text import reader
from satdoku.formats.unread.remarks import Item, remark_on, with_trailers
from satdoku.model.puzzle import Puzzle

_BOXES = [[27 * band + 3 * stack + 9 * y + x for y, x in product(range(3), repeat=2)]
          for band, stack in ((0, 0), (0, 2), (2, 0), (2, 2))]  # fmt: skip
# With fewer givens in the shared boxes, their being equal could be chance.
_TELLING_GIVENS = 4


def claims(document: Document) -> bool:
    """Puzzles that have nothing to do with each other do not agree on whole boxes."""
    if not any(_shared_boxes(document.preview.lines[:3])):
        return False
    if document.options.is_latin or any(map(says_no_boxes, document.preview.raw)):
        return False
    lines: list[str] = []
    for number, line in enumerate(document.peek(), 1):
        lines += filter(None, [content_of(line)])
        if len(lines) > 5 or (document.may_pause and document.has_paused(number)):
            break
    if len(lines) != 5 or len(set(lines)) < 5:
        return False
    equal = "".join(_shared_boxes(lines))
    if len(equal) == 4 * 9:
        return bool(equal.strip(".")) or all(len(re.findall("[1-9]", x)) > 8 for x in lines)
    # Three boxes of four are enough, so that a slip in the last is named.
    return len(equal) == 3 * 9 and len(equal.replace(".", "")) >= _TELLING_GIVENS


def _shared_boxes(lines: list[str]) -> Iterator[str]:
    """Those that the third line has in common with the others."""
    grids = [re.sub("[^1-9]", ".", line) for line in lines]
    if len(grids) >= 3 and {*map(len, grids)} == {81}:
        for grid, box, opposite in zip(grids[:2] + grids[3:], _BOXES, _BOXES[::-1], strict=False):
            if (own := [grids[2][cell] for cell in box]) == [grid[cell] for cell in opposite]:
                yield "".join(own)


def read(document: Document) -> Iterator[Entry]:
    """With --from samurai, the forms that have rows are left to their own reader."""
    if not document.preview.lines or len(document.preview.lines[0]) != 81:
        document.options = replace(document.options, format=None)
        return reader.read(document)
    return with_trailers(_items(document))


def _items(document: Document) -> Iterator[Item]:
    group: list[tuple[int, str]] = []
    for number, raw in document.lines():
        if line := content_of(raw):
            group.append((number, line))
        elif raw.strip():
            yield remark_on(document, number, plain(raw).strip(), comment=True)
        if len(group) == 5:
            is_named = document.options.format is not None
            yield document.attempt(group[0][0], _from_five, [text for _, text in group], is_named)
            group = []
    if group:
        yield document.fault(group[0][0], f"{counted(len(group), 'line')}, where a Samurai has 5")


def _from_five(lines: list[str], is_named: bool, source: str) -> Puzzle:
    from satdoku.model.samurai import CORNERS, samurai

    geometry, words = samurai().geometry, dict[int, str]()
    for number, (line, corner) in enumerate(zip(lines, CORNERS, strict=True), 1):
        if len(line) != 81:
            raise InputError(f"grid {number} of the Samurai has {len(line)} cells, not 81")
        for cell, word in zip(geometry.block(*corner, 9, 9), line, strict=True):
            # On request, a shared box may be written in only one of its grids.
            earlier = words.setdefault(cell, word)
            digits = {earlier, word} & set("123456789")
            if earlier != word and digits and (len(digits) == 2 or not is_named):
                raise InputError(
                    f"the lines seem to be a Samurai, but two disagree on {geometry.name(cell)}; "
                    "if they are five puzzles, give --from line"
                )
            words[cell] = digits.pop() if digits else earlier
    puzzle = build_samurai([words[cell] for cell in geometry.cells], source)
    note = "the five lines are read as one Samurai; --from line changes that"
    return with_remarks(puzzle, [] if is_named else [note])
