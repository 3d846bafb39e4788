"""Tables with a header and a column of puzzles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice, zip_longest

from satdoku.errors import InputError, UsageError
from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import plain, shown
from satdoku.formats.common.document import Columns, Document, Entry, with_id
from satdoku.formats.common.kept_columns import distinct_names, with_row
from satdoku.formats.common.line_kinds import foreign_count
from satdoku.formats.common.trailers import remark_on
from satdoku.formats.common.unread_fields import holds_unread, is_fact_key
from satdoku.formats.common.unread_rules import (
    AS_TOML,
    is_rule_key,
    rule_word,
    states_rules,
    unread_rules_warning,
)
from satdoku.formats.structured.csv_records import records
from satdoku.formats.structured.field_names import ID_NAMES, role_of, simplified
from satdoku.formats.structured.headers import Header, find_header, header_with, why_no_column
from satdoku.formats.structured.values import is_told_by, read_field, solution_in
from satdoku.formats.text import reader as plain_text
from satdoku.model.geometry import parse_box
from satdoku.model.puzzle import Claim, Puzzle, Row


def claims(document: Document) -> bool:
    return find_header(document) is not None


def read(document: Document) -> Iterator[Entry]:
    header = find_header(document)
    if header is None:
        return plain_text.read(document)
    if len(header.rivals) == 1:
        return Table(document, header).entries()
    return iter([document.fault(header.line or 1, why_no_column(document, header))])


def table_with(document: Document, names: list[str], samples: list[list[str]]) -> "Table":
    """For a file that is known to be a table, from its first rows. Raises InputError."""
    header = header_with(document, names, samples)
    if len(header.rivals) != 1:
        raise InputError(why_no_column(document, header))
    return Table(document, header)


class Table:
    """What each column is for."""

    def __init__(self, document: Document, header: Header) -> None:
        self.document = document
        self.header = header
        self.puzzle = header.rivals[0]
        others = {
            at: name for at, name in enumerate(header.names) if at != self.puzzle and header.named
        }
        simple = {simplified(name): at for at, name in reversed(others.items())}
        self.id = next((simple[name] for name in ID_NAMES if name in simple), None)
        roles = {role_of(name): at for at, name in reversed(others.items())}
        self.solution, self.count = roles.get("solution"), roles.get("count")
        self.box = simple.get("box", simple.get("boxe"))
        kinds = ("type", "kind", "mode")
        self.rules = [
            at
            for at, name in others.items()
            if is_rule_key(name) or name.lower() in kinds or at in header.layouts
        ]
        known = (self.puzzle, self.id, self.solution, self.count, self.box)
        self.unknown = [
            at
            for at, name in enumerate(header.names)
            if at not in known and not (header.named and is_fact_key(name))
        ]
        self.doubts = _doubts_above(document, header) if header.line else []
        name = header.names[self.puzzle]
        if header.named and role_of(name) == "solution" and document.options.column is None:
            # A full grid is unique, whatever its puzzle was.
            self.doubts.append(f"no column holds puzzles, so {shown(name)} was judged instead")
        self.is_simple = self.count is None and self.box is None and not (self.rules or self.doubts)

    def entries(self) -> Iterator[Entry]:
        document, header = self.document, self.header
        like_last, name, width = document.builder.like_last, document.name, len(header.names)
        column, solution, id = self.puzzle, self.solution, self.id
        simple, unknown = self.is_simple and not document.depth, self.unknown
        keep = document.options.keep_columns
        if simple:
            places = header.delimiter, width, column, solution, id
            document.columns = Columns(*places, tuple(unknown), _is_more_than_a_fact)
        lines = islice(document.lines(), header.line, None)
        for number, fields in records(lines, header.delimiter):
            if simple and len(fields) == width and not (unknown and may_matter(fields, unknown)):
                answer = None if solution is None else fields[solution]
                label = None if id is None else _id(fields[id])
                puzzle = like_last(fields[column], f"{name}:{number}", label, answer)
                if puzzle is not None and 0 in puzzle.givens:
                    yield with_row(puzzle, self._row(fields)) if keep else puzzle
                    continue
            if [field.strip() for field in fields] != header.names or not header.named:
                row = self._row(fields) if keep else None
                yield from (with_row(entry, row) for entry in self.record(number, fields))

    @cached_property
    def _names(self) -> list[str]:
        header = self.header
        return distinct_names(header.names) if header.named else []

    def _row(self, fields: list[str]) -> Row:
        """A field that the header does not name is called by its number."""
        names, width = self._names, len(self.header.names)
        while len(fields) > width and not fields[-1]:
            fields = fields[:-1]
        if (width := max(width, len(fields))) > len(names):
            names = distinct_names([*names, *(f"column_{n + 1}" for n in range(len(names), width))])
        return Row(dict(zip_longest(names, fields)), names[self.puzzle])

    def record(self, number: int, fields: list[str]) -> Iterator[Entry]:
        document = self.document
        cells = dict(enumerate(field.strip() for field in fields))
        id = None if self.id is None else _id(cells.get(self.id, ""))
        text = cells.get(self.puzzle, "")
        try:
            self._check(fields, text)
            if self.box is not None:
                document.builder.forget_boxes()
                if "x" in (box := cells.get(self.box, "")).lower():
                    document.builder.suggest_box(parse_box(box), certain=True)
        except (InputError, UsageError) as error:
            yield document.fault(number, str(error), id=id)
            return
        # A spreadsheet keeps digits as text behind an apostrophe, or in ="...".
        text = re.sub(r"""^='?"(.*)"$|^'([0-9.]+)$""", r"\1\2", text)
        entries = list(read_field(document, text, number))
        for entry in entries:
            if isinstance(entry, Puzzle) and len(entries) == 1:
                entry = self._completed(entry, number, cells, len(fields))
            yield with_id(entry, id)

    def _check(self, fields: list[str], text: str) -> None:
        name = self.header.names[self.puzzle] if self.header.named else str(self.puzzle + 1)
        if not fields:
            raise InputError("a quotation mark is never closed")
        if not text:
            raise InputError(f"the column {shown(name)} is empty")
        if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", text):
            raise InputError(
                f"a spreadsheet has rounded the puzzle to {text}; keep the column as text"
            )

    def _completed(self, puzzle: Puzzle, number: int, cells: dict[int, str], width: int) -> Entry:
        document, names = self.document, self.header.names
        shifted = width < len(names) or any(cells[at] for at in range(len(names), width))
        if shifted and 0 not in puzzle.givens:
            # The solution may have slipped into the puzzle's column.
            return document.fault(number, f"{width} fields, where the header has {len(names)}")
        warnings = list(self.doubts)
        for at in self.rules if puzzle.is_classic else ():
            if document.options.column is None and states_rules(names[at], cells.get(at, "")):
                cause = f"the column {shown(names[at])} seems to hold rules that cannot be read"
                advice = f"if it does not, name the puzzles with --column; else {AS_TOML}"
                return document.fault(number, f"{cause}; {advice}")
        for at in [*self.unknown, *range(len(names), width)]:
            name = names[at] if self.header.named and at < len(names) else str(at + 1)
            if holds_unread(name, cells.get(at)) and not is_told_by(puzzle, cells[at]):
                warnings.append(f"the column {shown(name)} may hold rules, but was not read")
        answer = "" if self.solution is None else cells.get(self.solution, "").lstrip("'")
        solution = solution_in(answer, puzzle) if answer else None
        is_cells = len(answer) >= 16 and foreign_count(answer) <= thresholds.STRAY_SYMBOLS
        if solution is None and is_cells:
            warnings.append(f"the file's solution is not {len(puzzle.givens)} cells long")
        told = "" if self.count is None else cells.get(self.count, "")
        count = int(told) if re.fullmatch("[0-9]{1,18}", told) else None
        if solution or count is not None:
            puzzle = replace(puzzle, claim=Claim(solution, count))
        return with_remarks(puzzle, warnings=warnings)


def _doubts_above(document: Document, header: Header) -> list[str]:
    """The titles above a header concern every record."""
    for number, line in enumerate(document.preview.raw[: header.line - header.named], 1):
        text = plain(line).strip()
        if word := rule_word(text):
            return [unread_rules_warning(word)]
        if doubt := remark_on(document, number, text, text.startswith(("#", "%", "//"))).doubt:
            return [doubt]
    return []


def may_matter(fields: Sequence[str], columns: list[int]) -> bool:
    return any(_is_more_than_a_fact(fields[at]) for at in columns)


@lru_cache(maxsize=1024)
def _is_more_than_a_fact(field: str) -> bool:
    return not (len(field) < 16 and field.replace(".", "", 1).isdigit()) and holds_unread("", field)


def _id(field: str) -> str | None:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    field = field.strip()
    return (field[1:] if field[:2] in ("'=", "'+", "'-", "'@") else field) or None
