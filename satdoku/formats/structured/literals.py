"""Matrix literals in source code or in printed output. Nothing is evaluated."""

import re
from collections.abc import Container, Iterator
from functools import cache
from itertools import groupby, pairwise

from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import bounded, plain, quoted, shown
from satdoku.formats.common.document import Document, Entry, with_id
from satdoku.formats.common.limits import MAX_SOURCE_CODE
from satdoku.formats.common.line_kinds import foreign_count, is_run
from satdoku.formats.listings.triples import from_triples
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.structured import brackets
from satdoku.formats.structured.brackets import Bracket, Word
from satdoku.formats.structured.values import is_text_row, read_matrix, read_value
from satdoku.formats.text.headings import heed_boxes
from satdoku.formats.unread import remarks
from satdoku.formats.unread.scripts import python_tree, unread_constraints
from satdoku.formats.unread.words import AS_TOML, is_rule_key, unread_in
from satdoku.model.geometry import MAX_SIZE
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import rule_names

_CELL = r"""(?:-?[\d.]|["'][^"'\n]{0,3}["']|None|null|nan|NaN|_|np\.)"""
_OPENING = re.compile(
    # A list of lists, or of strings.
    rf"""[\[{{(]\s*[\[{{(]\s*{_CELL}|[\[{{(]\s*["'][-\w. ]*[\d.][-\w. ]{{2,}}["']\s*,"""
    # The same, with a name for its blanks.
    r"|[\[{(]\s*[\[{(]\s*(?:[A-Za-z]\w{,20}, *){1,36}\d"
    # A list that is assigned or passed, goes on below, or has MATLAB's rows.
    rf"|[=(]\s*[\[{{]\s*{_CELL}[^\n\]}}]{{4}}|^\[\s*{_CELL}[^\]\n]*(?:;|$)",
    re.MULTILINE,
)
# A number put into one cell, as in a(1,1) = 9 or a[0][0] = 9.
_EDIT = r"(?m)(?:^|;)[ \t]{0,20}(\w{1,60})[(\[][\d,:\][ ]{1,20}[)\]] ?= ?\d"
# A given that is set by its place, as in x[0, 2] == 8.
_PLACED = r"\w[(\[]\d\d?(?:, ?|\]\[)\d\d?[)\]] ?==? ?\d"
# A name for a number or a blank, as in e = 0.
_CONSTANT = r"""(?:[a-z]+ ){,3}\s*(\w+) *= *(-?\d+|None|null|["'][-. ]?["']) *;?"""
_PYTHON = r"(?m)^[ \t]*def \w+\(|\bin range\("
_BRACED = r"\)\s{,9}\{"
_PROGRAM = (
    rf"(?m)^[ \t]*(?:def|function|import|from \S+ import) |\bfor \w+ (?:in|=) \S+[(:]|{_BRACED}"
)


def claims(document: Document) -> bool:
    noise = r"\s(?:#|%|//).*|\.\.\.$(?<=\[\.\.\.)"
    starts = (line[: thresholds.SEARCHED_CHARACTERS] for line in document.preview.lines)
    text = "\n".join(re.sub(noise, "", start) for start in starts)
    return _is_placed(text) or _OPENING.search(re.sub(r"\[ +\.\.\.\n", "[", text)) is not None


def _is_placed(code: str) -> bool:
    return len(re.findall(_PLACED, code)) > thresholds.FEWEST_GIVENS


def read(document: Document) -> Iterator[Entry]:
    text = re.sub(r"(?m)^```.*", "", plain(document.text(MAX_SOURCE_CODE)))
    top, comments = brackets.parse(text, _comment_in(text))
    lines = text.split("\n")
    for comment in comments:
        for at, part in enumerate(comment.text.split("\n"), comment.line - 1):
            lines[at] = lines[at].replace(part, "", 1)
    code = "\n".join(lines)
    _fill_in(top, lines, {})
    data = list(_data_in(top))
    grids = {item.line for _, item in data if not _is_aside(item)}
    if not grids and _is_placed(code):
        line = code.count("\n", 0, next(re.finditer(_PLACED, code)).start()) + 1
        cause = "the givens are set one by one in code, which is not run; write them as triples"
        yield document.fault(line, f"{cause}: a row, a column and a value on each line")
        return
    # Any constraint, and any name in a program, may concern each of its grids.
    is_program = re.search(_PROGRAM, code) is not None
    names = [name for line in text.split("\n") for name in rule_names(line)] if is_program else []
    constraints = cache(lambda size: bounded(unread_constraints(code, grids, size)))
    for entry in remarks.with_trailers(_items(document, text, top, comments, data, is_program)):
        unread = constraints(entry.size) if isinstance(entry, Puzzle) else []
        yield with_remarks(entry, unread=unread, names=names)


def _comment_in(text: str) -> str:
    if re.search("%|//", text) and (re.search(_PYTHON, text) or python_tree(text)):
        return brackets.PYTHON_COMMENT
    return brackets.C_COMMENT if re.search(_BRACED, text) else brackets.ANY_COMMENT


def _fill_in(group: Bracket, lines: list[str], constants: dict[str, str]) -> None:
    """Put each name's value in its place in the rows that follow its assignment."""
    for item in group.items:
        if isinstance(item, Bracket):
            _fill_in(item, lines, constants)
        elif item.names_next:
            constants.pop(item.text, None)
            line = lines[item.line - 1][: thresholds.SEARCHED_CHARACTERS].strip()
            if assigned := re.fullmatch(_CONSTANT, line):
                constants[assigned[1]] = assigned[2].strip("\"' ") or "."
        elif group.opener and len(group.items) > 3 and not item.quoted:
            item.text = constants.get(item.text, item.text)


def _speaks_of_code(line: str) -> bool:
    """A program's comments and statements do, unless they name a cell or a rule."""
    is_own = re.search(r"""^\s|^["']|(?<!\S)(?:#|%|//|/\*)|;\s*$""", line)
    is_rule = re.search(r"(?i)\br\d+c\d|\brules? *[:=]", line) or rule_names(line)
    return bool(is_own and not is_rule)


def _items(
    document: Document,
    code: str,
    top: Bracket,
    comments: list[Word],
    data: list[tuple[str | None, Bracket | Word]],
    is_program: bool,
) -> Iterator[remarks.Item]:
    edited = set(re.findall(_EDIT, code))
    lines = code.split("\n")
    # Lines without brackets, outside any grid: titles, links, and plain assignments.
    words = (x for x in _within(top, {id(item) for _, item in data}) if isinstance(x, Word))
    loose = {number: lines[number - 1].strip() for number in {word.line for word in words}}
    loose = {number: text for number, text in loose.items() if not re.search(r"[][{}]|\w\(", text)}
    links = {number for number, text in loose.items() if has_sign(text)}
    data = [(name, item) for name, item in data if item.line not in links]
    for _, datum in data:
        loose.pop(datum.line, None)
    events: list[tuple[int, str | None, Bracket | Word | str]] = [
        *((each.line, None, each.text) for each in comments if each.line not in loose),
        *((number, None, text) for number, text in loose.items()),
        *((item.line, name, item) for name, item in data),
    ]
    title = None
    for line, name, item in sorted(events, key=lambda event: event[0]):
        if line in links and line in loose:
            yield from read_value(document, item, line)
        elif isinstance(item, str):
            if named := re.fullmatch(r"\W+id: (.+)", item):
                title = named[1]
            elif line not in loose:
                heed_boxes(document.builder, item)
            remark = remarks.remark_on(document, line, item, comment=line not in loose)
            is_idle = is_program and _speaks_of_code(lines[line - 1] if line in loose else item)
            yield remark._replace(doubt=None) if is_idle else remark
        else:
            yield from _read_named(document, item, name, title, name in edited)
            title = None


def _read_named(
    document: Document, item: Bracket | Word, name: str | None, id: str | None, is_edited: bool
) -> Iterator[remarks.Item]:
    line = item.line
    if isinstance(item, Bracket) and name and is_rule_key(name):
        fault = document.fault(line, f"{shown(name)} holds rules that cannot be read")
        yield remarks.StrayRules(fault, AS_TOML, need_grid=True)
    elif name and _is_aside(item):
        doubt = f"the list {quoted(name)}"
        yield remarks.Remark(name, document.source(line), doubt, looks_back=True)
    elif name and is_edited:
        cause = f"cells of {shown(name)} are assigned elsewhere in the code, which is not run"
        yield document.fault(line, cause)
    elif isinstance(item, Word) and not item.quoted and not is_run(item.text):
        yield document.fault(line, "cells outside any brackets", item.column)
    else:
        name = id or (None if name == "puzzle" else name)
        entries = list(_read_item(document, item))
        own_name = len(entries) == 1 or (name is not None and remarks.names_solution(name))
        yield from (with_id(entry, name if own_name else None) for entry in entries)


def _is_aside(item: Bracket | Word) -> bool:
    """Too little for a grid, and yet places or clues: lists of numbers in a list, or cell names."""
    if isinstance(item, Word) or item.fault or _cell_count(item) >= thresholds.FEWEST_LISTED:
        return False
    if _is_code(item) or any(_cell_count(e) >= thresholds.FEWEST_LISTED for e in _within(item)):
        return False
    return any(
        each.quoted and (unread_in(each.text) or rule_names(each.text))
        if isinstance(each, Word)
        else _cell_count(each) == len(each.items) > 1
        for each in _within(item)
    )


def _is_code(group: Bracket) -> bool:
    """Whether it is a comprehension or a sum, or picks its items from another list."""
    for word, after in pairwise(group.items):
        if isinstance(word, Word) and not word.quoted:
            is_index = isinstance(after, Bracket) and after.opener == "[" and len(after.items) < 4
            if word.text in ("for", "+") or (is_index and word.text.isidentifier()):
                return True
    return False


def _within(group: Bracket, closed: Container[int] = ()) -> Iterator[Bracket | Word]:
    """Its items at any depth, but for those inside the brackets whose ids are `closed`."""
    for item in group.items:
        yield item
        if isinstance(item, Bracket) and id(item) not in closed:
            yield from _within(item, closed)


def _cell_count(item: Bracket | Word) -> int:
    """How many cells the item holds, if they make up most of it; else 0."""
    if isinstance(item, Word):
        text = item.text
        if item.quoted and is_text_row(text):
            lettered = " " not in text and len(text) > 8 and "." in text[:-4]
            return len(text) if foreign_count(text) <= 1 or lettered or is_run(text) else 0
        is_cell = len(text) < 2 or not foreign_count(text) or text[0] in "-0123456789"
        return int(is_cell or text.lower().endswith(("none", "null", "nan")))
    if _is_code(item):
        return 0
    counts = [_cell_count(each) for each in item.items]
    # The body of a function, or the arguments of a call, merely contain a matrix.
    assigns = any(isinstance(each, Word) and each.names_next for each in item.items)
    if item.opener != "[" and (assigns or sum(count > 3 for count in counts) == 1):
        return 0
    mostly = 100 * sum(map(bool, counts)) >= thresholds.LIST_PERCENT * len(counts)
    return sum(counts) if mostly else 0


def _data_in(group: Bracket) -> Iterator[tuple[str | None, Bracket | Word]]:
    """The lists and strings that are meant as puzzles, each with the name it is given."""
    name = None
    loose = 0
    for before, item in zip([None, *group.items], group.items, strict=False):
        if isinstance(item, Bracket):
            is_named = isinstance(before, Word) and before.names_next and before.line == item.line
            is_rule = is_rule_key(name or "") and not (name == "shape" and item.opener == "(")
            is_clue = is_named and item.items and (is_rule or _is_aside(item))
            if item.fault or is_clue or _cell_count(item) >= thresholds.FEWEST_LISTED:
                yield name, item
            else:
                yield from ((inner or name, data) for inner, data in _data_in(item))
                continue
            name, loose = None, 0
        elif item.names_next:
            name, loose = item.text, 0
        elif is_run(item.text) or (item.quoted and len(item.text) > 80 and _cell_count(item)):
            yield name, item
            name = None
        else:
            cells = len(item.text) if not foreign_count(item.text) and not item.quoted else 0
            loose = loose + cells if cells else 0
            if loose - cells < thresholds.LOOSE_CELLS <= loose:
                yield None, item


def _read_item(document: Document, item: Bracket | Word) -> Iterator[Entry]:
    if isinstance(item, Word):
        yield from read_value(document, item.text, item.line)
        return
    if item.fault:
        yield document.fault(item.fault.line, item.fault.text, item.fault.column)
        return
    groups = [each for each in item.items if isinstance(each, Bracket)]
    first = groups[0].items[0] if groups and groups[0].items else None
    if len(item.items) == 1 and groups:
        yield from _read_item(document, groups[0])
    elif first and (isinstance(first, Bracket) or is_text_row(first.text)):
        for each in item.items:
            yield from _read_item(document, each)
    elif (rows := _rows_of(item)) is None:
        yield from read_value(document, _value(item), item.line)
    elif len(rows) > 3 and {len(row) for row in rows} == {3}:
        yield _from_triples(document, rows, item.line)
    else:
        places = [[(word.line, word.column) for word in row] for row in rows]
        cells = [[_value(word) for word in row] for row in rows]
        yield from read_matrix(document, cells, item.line, places)


def _value(item: Bracket | Word) -> object:
    if isinstance(item, Bracket):
        return [_value(each) for each in item.items]
    return item.text if item.quoted else item.text.removeprefix("np.")


def _rows_of(group: Bracket) -> list[list[Word]] | None:
    """The rows of a list of lists, or of a flat list as its semicolons and lines part it."""
    words = [each for each in group.items if isinstance(each, Word)]
    if not words:
        lists = [each.items for each in group.items if isinstance(each, Bracket)]
        rows = [[each for each in row if isinstance(each, Word)] for row in lists]
        return rows if rows == lists else None
    has_rows = any(word.quoted and is_text_row(word.text) for word in words)
    if has_rows or len(words) < len(group.items):
        return None
    rows = [list(row) for _, row in groupby(words, key=lambda word: word.row)]
    # Outside MATLAB, a flat list is wrapped at any width.
    wrapped = not group.has_semicolon and (len({len(row) for row in rows}) > 1 or len(rows[0]) > 3)
    is_flat = wrapped and len(words) in (16, 36, 81, 256, 625) and len(rows) != len(rows[0])
    return [words] if is_flat and len(rows) != len(words) ** 0.5 else rows


def _from_triples(document: Document, rows: list[list[Word]], line: int) -> Entry:
    """MATLAB's sparse form: row, column and value, counted from 1."""
    for word in (word for row in rows for word in row):
        if not re.fullmatch("[0-9]{1,3}", word.text) or not 1 <= int(word.text) <= MAX_SIZE:
            cause = f"{shown(word.text)} in a row,column,value triple, where all count from 1"
            return document.fault(word.line, cause, word.column)
    triples = [[int(word.text) for word in row] for row in rows]
    places = [(row[0].line, row[0].column) for row in rows]
    what = document.builder, triples, ()
    return document.attempt(line, from_triples, *what, place_of=places.__getitem__)
