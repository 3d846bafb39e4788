"""A given on each line, as its row, column and value."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from satdoku.formats.common.cells import NUMBER, with_remarks
from satdoku.formats.common.characters import plain, quoted, shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.line_kinds import delimiter_of, holds_cells, is_row
from satdoku.formats.common.thresholds import HEADER_LENGTH
from satdoku.formats.listings.triples import from_ordered, from_triples
from satdoku.formats.text.headings import Heading
from satdoku.formats.unread.fields import holds_unread
from satdoku.formats.unread.remarks import Item, Remark, remark_on, remarks_beside, with_trailers

_NUMBER = r'"?(0|[1-9][0-9]{0,2})"?'
_BETWEEN = r"(?: *[,;\t] *| +)"
_TRIPLE = re.compile(rf" *\(?{_NUMBER}{_BETWEEN}{_NUMBER}{_BETWEEN}{_NUMBER}\)?[,;]? *")
_AXES = ("r|i|y|rows?", "c|j|x|col|cols|columns?", "v|k|d|n|val|value|digit|num|number|clue|given")
_COMMENT = ("#", "%", "//")

# Its line, whether an empty line stands before it, and its numbers.
_Triple = tuple[int, bool, list[int]]


def claims(document: Document) -> bool:
    """Where blanks are spaces or cells are paired, a grid's rows may hold three numbers too."""
    lines = [plain(line) for line in document.preview.raw]
    if any(_order(header) and _numbers_of(text, header) for header, text in pairwise(lines)):
        return True
    found = [triple for line in lines if (triple := _TRIPLE.fullmatch(line))]
    others = [line for line in document.preview.lines[1:] if not _TRIPLE.fullmatch(line)]
    has_brackets = any("[" in line for line in lines)
    if len(found) < 4 or has_brackets or 2 * sum(map(is_row, others)) >= len(found):
        return False
    lengths = {len(number) for triple in found for number in triple.groups()}
    is_aligned = len({(triple.start(1), triple.start(2), triple.start(3)) for triple in found}) == 1
    is_aligned |= all(re.search("[,;]", triple[0]) for triple in found)
    is_small_grid = len(found) == 4 and any(each[0] != each[0].strip(" ,;") for each in found)
    return min(lengths) == 1 and (is_aligned or max(lengths) > 1) and not is_small_grid


def read(document: Document) -> Iterator[Entry]:
    return with_trailers(_items(document))


def _items(document: Document) -> Iterator[Item]:
    heading, header = Heading(document), ""
    triples: list[_Triple] = []
    stated: list[int] = []
    fault: Entry | None = None
    gap = False
    for number, raw in enumerate([*document.text().split("\n"), None], 1):
        text, *comment = re.split(r"\s(?=#|%|//)", plain(raw or "").strip(), maxsplit=1)
        text = text.strip()
        yield from remarks_beside(document, number, "".join(comment))
        if numbers := _numbers_of(text, header):
            triples.append((number, gap, numbers))
            gap = False
            for name, field in zip(_fields(header), _fields(text), strict=False):
                if holds_unread(name, field):
                    yield Remark(text, document.source(number), f"the column {quoted(name)}")
        elif raw is not None and (not text.strip(",;") or (triples and text.startswith(_COMMENT))):
            gap = True
            yield remark_on(document, number, text, comment=True)
        elif not triples and re.fullmatch("[0-9]{1,5}", text):
            stated = [int(text)]
        elif _order(text):
            header = text
        elif not triples and re.fullmatch(r"\w+([,;\t])\w+\1\w+", text):
            if document.builder.options.format not in ("triples", "value-first"):
                doubt = f"the header {quoted(text)}; --from triples or value-first gives the order"
                yield Remark(text, document.source(number), doubt)
        elif text and not text.startswith(_COMMENT) and _is_damaged(text, header):
            fault = fault or document.fault(number, f"{shown(text)} is not a row, column and value")
        else:
            for entry in [fault] if fault else _puzzles(document, triples, stated, header):
                yield from heading.apply(entry, one_line=False)
            stated = [] if triples else stated
            triples, fault = [], None
            if text:
                heading.add_text(text, text, text.startswith(_COMMENT))
                yield remark_on(document, number, text, text.startswith(_COMMENT))


def _is_damaged(text: str, header: str) -> bool:
    in_table = header and len(text) < HEADER_LENGTH and len(_fields(text)) == len(_fields(header))
    return bool(in_table) or is_row(text) or holds_cells(text)


def _fields(text: str) -> list[str]:
    delimiter = delimiter_of(text)
    fields = next(csv.reader([text], delimiter=delimiter)) if delimiter in text else text.split()
    return [field.strip(' "()') for field in fields]


@lru_cache(maxsize=4)
def _order(header: str) -> list[int] | None:
    """Where a header puts the row, the column and the value."""
    names = _fields(header.lower()) if len(header) < HEADER_LENGTH else []
    places = [[at for at, name in enumerate(names) if re.fullmatch(axis, name)] for axis in _AXES]
    # Among more columns, single letters are likelier the labels of a grid.
    is_clear = len(names) == 3 or "row" in names
    return [at for (at,) in places] if is_clear and set(map(len, places)) == {1} else None


def _numbers_of(text: str, header: str) -> list[int] | None:
    """The row, the column and the value. Under a header, a spreadsheet may have respelled them."""
    order = _order(header)
    if order is None:
        triple = _TRIPLE.fullmatch(text)
        return list(map(int, triple.groups())) if triple else None
    fields = _fields(text) if len(text) < HEADER_LENGTH else []
    if len(fields) != len(_fields(header)):
        return None
    numbers = [float(fields[at]) for at in order if re.fullmatch(NUMBER, fields[at])]
    whole = [int(each) for each in numbers if each.is_integer() and each >= 0]
    return whole if len(whole) == 3 else None


def _puzzles(
    document: Document, triples: list[_Triple], stated: list[int], header: str
) -> list[Entry]:
    """Empty lines part puzzles if they give the same cells, and else they only group the givens."""
    starts = [at for at, (_, has_gap, _) in enumerate(triples) if has_gap or not at]
    parts = [triples[start:stop] for start, stop in pairwise([*starts, len(triples)])]
    cells = [{tuple(numbers[:2]) for _, _, numbers in part} for part in parts]
    if len(parts) < 2 or sum(map(len, cells)) > len(set().union(*cells)):
        return [_puzzle(document, part, stated, header) for part in parts]
    doubt = f"the gaps in lines {triples[0][0]}-{triples[-1][0]}, which may part several puzzles"
    in_order = triples == sorted(triples, key=lambda triple: triple[2][0])
    puzzle = _puzzle(document, triples, stated, header)
    return [with_remarks(puzzle, unread=[] if in_order else [doubt])]


def _puzzle(document: Document, triples: list[_Triple], stated: list[int], header: str) -> Entry:
    """A number above the triples is their count, or the grid's size."""
    first, numbers = triples[0][0], [each for _, _, each in triples]
    sizes = [size for each in stated if each != len(triples) for size in (each, each**2)]
    largest = max(map(max, numbers))
    if sizes and largest not in sizes and largest + 1 not in sizes:
        cause = f"{stated[0]} above the triples is neither their count nor the grid's size"
        return document.fault(first, cause)
    build, places = from_ordered if header else from_triples, [(each[0], None) for each in triples]
    what = document.builder, numbers, sizes
    return document.attempt(first, build, *what, place_of=places.__getitem__)
