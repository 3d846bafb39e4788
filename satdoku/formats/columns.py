"""Tables with a header and a column of puzzles."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from satdoku.errors import InputError, UsageError
from satdoku.formats import text as plain_text
from satdoku.formats.cells import with_remarks
from satdoku.formats.characters import plain, shown
from satdoku.formats.csv_records import NOT_A_RECORD, records
from satdoku.formats.document import Document, Entry, with_id
from satdoku.formats.line_kinds import foreign_count, is_run
from satdoku.formats.names import ID_NAMES, names_answer, names_count, names_puzzle, simplified
from satdoku.formats.other_rules import is_rule_key, states_rules
from satdoku.formats.readers import Head, head_of
from satdoku.formats.values import read_field, solution_in
from satdoku.formats.variant_forms import form_of
from satdoku.model.geometry import parse_box
from satdoku.model.puzzle import Claim, Puzzle

_DELIMITERS = ",;\t|"
_HEADER_SEARCH = 50


class _Header(NamedTuple):
    # 0 where a column is chosen by its number, and the table has no header.
    line: int
    delimiter: str
    names: list[str]
    # The columns that may hold the puzzle.
    rivals: list[int]


def claims(head: Head) -> bool:
    return _find_header(head) is not None


def _holds_puzzle(field: str) -> bool:
    field = plain(field).strip()
    if len(field) < 16:
        return field.startswith(".A")
    cells = re.sub(r"[\s,;|\[\]\"']", "", field)
    return is_run(cells[:99]) or "://" in field or form_of(field) is not None


def _find_header(head: Head) -> _Header | None:
    wanted = head.document.options.column
    lines = head.raw[: _HEADER_SEARCH + sum(not line.strip() for line in head.raw)]
    fallback = None
    for at, line in enumerate(lines):
        if len(line) > 10_000 or NOT_A_RECORD.match(line) or not line.strip():
            continue
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True)[:1]:
            following = records(enumerate(head.raw[at:], at + 1), delimiter)
            names, *samples = [fields for _, fields in islice(following, 9) if fields] or [[]]
            names = [name.strip() for name in names]
            is_data = any(map(is_run, names))
            if (
                wanted
                and wanted.isdecimal()
                and wanted not in names
                and any(map(_holds_puzzle, [*names, *(samples[0] if samples else [])]))
            ):
                column = int(wanted[:6]) - 1
                if 0 <= column < len(names):
                    return _Header(0 if is_data else at + 1, delimiter, names, [column])
            if is_data:
                return fallback
            filled = sorted(
                {i for row in samples for i, x in enumerate(row[: len(names)]) if _holds_puzzle(x)}
            )
            if wanted:
                rivals = [i for i, name in enumerate(names) if name == wanted] or [
                    i for i, name in enumerate(names) if simplified(name) == simplified(wanted)
                ]
                if not rivals and filled and delimiter in line:
                    fallback = _Header(at + 1, delimiter, names, [])
            elif delimiter in line and any(len(row) > 1 for row in samples):
                named = [i for i, name in enumerate(names) if names_puzzle(name)]
                rivals = _with_blanks([i for i in named if i in filled], samples)
                if not rivals and filled and (lost := [i for i in named if _is_lost(i, samples)]):
                    rivals = lost[:1]
            else:
                rivals = []
            if rivals:
                return _Header(at + 1, delimiter, names, rivals)
    return fallback


def _is_lost(column: int, samples: list[list[str]]) -> bool:
    """Whether a column is empty, or ruined by a spreadsheet. Its solutions must not stand in."""
    fields = [row[column].strip() for row in samples if len(row) > column]
    return all(not field or "e+" in field.lower() or field.startswith("#") for field in fields)


def _with_blanks(columns: list[int], samples: list[list[str]]) -> list[int]:
    """Of `grid` and `task`, say, the one that is not full."""
    open_ = [i for i in columns if any(re.search(r"[.0_*-]", row[i]) for row in samples if row[i:])]
    return open_ or columns


def read(document: Document) -> Iterator[Entry]:
    header = _find_header(head_of(document))
    if header is None:
        return plain_text.read(document)
    if len(header.rivals) == 1:
        return _Table(document, header).entries()
    if header.rivals:
        names = " and ".join(repr(header.names[column]) for column in header.rivals)
        cause = f"{names} each hold puzzles; choose one with --column"
    else:
        names = ", ".join(map(shown, header.names[:20]))
        cause = f"no column is called {document.options.column!r}; there are {names}"
    return iter([document.fault(header.line, cause)])


class _Table:
    def __init__(self, document: Document, header: _Header) -> None:
        self.document = document
        self.header = header
        self.puzzle = header.rivals[0]
        others = {
            at: name for at, name in enumerate(header.names) if at != self.puzzle and header.line
        }
        simple = {simplified(name): at for at, name in reversed(others.items())}
        self.id = next((simple[name] for name in ID_NAMES if name in simple), None)
        self.solution = next((at for at, name in others.items() if names_answer(name)), None)
        self.count = next((at for at, name in others.items() if names_count(name)), None)
        self.box = simple.get("box", simple.get("boxe"))
        kinds = ("type", "kind", "mode")
        self.rules = [
            at for at, name in others.items() if is_rule_key(name) or name.lower() in kinds
        ]

    def entries(self) -> Iterator[Entry]:
        document, header = self.document, self.header
        like_last, name, width = document.builder.like_last, document.name, len(header.names)
        column, solution, id = self.puzzle, self.solution, self.id
        simple = self.count is None and self.box is None and not self.rules and not document.depth
        for number, fields in records(
            islice(document.lines(), header.line, None), header.delimiter
        ):
            if simple and len(fields) == width:
                answer = None if solution is None else fields[solution]
                label = None if id is None else _id(fields[id])
                puzzle = like_last(fields[column], f"{name}:{number}", label, answer)
                if puzzle is not None and 0 in puzzle.givens:
                    yield puzzle
                    continue
            if [field.strip() for field in fields] != header.names or not header.line:
                yield from self._record(number, fields)

    def _record(self, number: int, fields: list[str]) -> Iterator[Entry]:
        document = self.document
        cells = dict(enumerate(field.strip() for field in fields))
        id = None if self.id is None else _id(cells.get(self.id, ""))
        text = cells.get(self.puzzle, "")
        try:
            self._check(fields, text)
            if self.box is not None:
                self._set_box(cells.get(self.box, ""))
        except (InputError, UsageError) as error:
            yield document.fault(number, str(error), id=id)
            return
        # A spreadsheet keeps digits as text behind an apostrophe, or in ="...".
        entries = list(
            read_field(document, re.sub(r"""^='?"(.*)"$|^'([0-9.]+)$""", r"\1\2", text), number)
        )
        for entry in entries:
            if isinstance(entry, Puzzle) and len(entries) == 1:
                entry = self._completed(entry, number, cells, len(fields))
            yield with_id(entry, id)

    def _check(self, fields: list[str], text: str) -> None:
        name = self.header.names[self.puzzle] if self.header.line else str(self.puzzle + 1)
        if not fields:
            raise InputError("a quotation mark is never closed")
        if not text:
            raise InputError(f"the column {shown(name)} is empty")
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", text):
            raise InputError(
                f"a spreadsheet has rounded the puzzle to {text}; keep the column as text"
            )

    def _set_box(self, field: str) -> None:
        self.document.builder.forget_boxes()
        if "x" in field.lower():
            self.document.builder.suggest_box(parse_box(field), certain=True)

    def _completed(self, puzzle: Puzzle, number: int, cells: dict[int, str], width: int) -> Entry:
        document, names = self.document, self.header.names
        shifted = width < len(names) or any(cells[at] for at in range(len(names), width))
        if shifted and 0 not in puzzle.givens:
            # The solution may have slipped into the puzzle's column.
            return document.fault(number, f"{width} fields, where the header has {len(names)}")
        warnings = []
        for at in self.rules if puzzle.is_classic else ():
            if states_rules(names[at], cells.get(at, "")):
                cause = f"the column {shown(names[at])} seems to hold rules that cannot be read"
                if document.options.column is None:
                    return document.fault(
                        number, f"{cause}; if it does not, name the puzzles with --column"
                    )
                warnings.append(cause)
        answer = "" if self.solution is None else cells.get(self.solution, "").lstrip("'")
        solution = solution_in(answer, puzzle) if answer else None
        if solution is None and len(answer) >= 16 and foreign_count(answer) < 3:
            warnings.append(f"the file's solution is not {len(puzzle.givens)} cells long")
        told = "" if self.count is None else cells.get(self.count, "")
        count = int(told) if re.fullmatch("[0-9]{1,18}", told) else None
        if solution or count is not None:
            puzzle = replace(puzzle, claim=Claim(solution, count))
        return with_remarks(puzzle, warnings=warnings)


def _id(field: str) -> str | None:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    field = field.strip()
    return (field[1:] if field[:2] in ("'=", "'+", "'-", "'@") else field) or None
