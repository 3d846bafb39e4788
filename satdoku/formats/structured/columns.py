"""Tables with a header and a column of puzzles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice, zip_longest
from typing import NamedTuple

from satdoku.errors import InputError, UsageError
from satdoku.formats.common import thresholds
from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import plain, shown
from satdoku.formats.common.document import Columns, Document, Entry, with_id
from satdoku.formats.common.kept_columns import distinct_names, with_row
from satdoku.formats.common.line_kinds import foreign_count, is_row, is_run, words_of
from satdoku.formats.common.trailers import remark_on
from satdoku.formats.common.unread_data import holds_unread, is_fact_key
from satdoku.formats.common.unread_rules import (
    AS_TOML,
    holds_layout,
    is_rule_key,
    rule_word,
    states_rules,
    unread_rules_warning,
)
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.structured.csv_records import NOT_A_RECORD, records
from satdoku.formats.structured.field_names import ID_NAMES, role_of, simplified
from satdoku.formats.structured.values import is_told_by, read_field, solution_in
from satdoku.formats.text import reader as plain_text
from satdoku.formats.variants.reader import form_of
from satdoku.model.geometry import parse_box
from satdoku.model.puzzle import Claim, Puzzle, Row

_DELIMITERS = ",;\t|"


class _Header(NamedTuple):
    # The last line before the records.
    line: int
    # False where a column is chosen by its number, and the table has no header.
    named: bool
    delimiter: str
    names: list[str]
    # The columns that may hold the puzzle.
    rivals: list[int]
    # Those that hold jigsaw layouts, whatever they are called.
    layouts: tuple[int, ...] = ()


def claims(document: Document) -> bool:
    return _find_header(document) is not None


def _holds_puzzle(field: str) -> bool:
    field = plain(field).strip()
    if len(field) < 16:
        return field.startswith(".A")
    cells = re.sub(r"[\s,;|\[\]\"']", "", field)
    return (
        is_run(cells[: thresholds.LONG_RUN - 1])
        or "://" in field
        or has_sign(field)
        or form_of(field) is not None
    )


def _find_header(document: Document) -> _Header | None:
    """The first line that names a column of puzzles. Titles may stand above it."""
    wanted, raw = document.options.column, document.preview.raw
    lines = [(at, line) for at, line in enumerate(raw) if line.strip()]
    unmatched = None
    for at, line in lines[: thresholds.HEADER_LINES]:
        if len(line) >= thresholds.HEADER_LENGTH:
            continue
        if not wanted and not NOT_A_RECORD.match(line) and _is_grid_row(line):
            # It would be lost among the titles above a header.
            break
        delimiter = max(_DELIMITERS, key=line.count)
        if NOT_A_RECORD.match(line) or (delimiter not in line and not wanted):
            continue
        seen = islice(records(enumerate(raw[at:]), delimiter), 1 + thresholds.SAMPLE_RECORDS)
        rows = [row for _, row in seen if row]
        names, samples = [name.strip() for name in rows[0]] if rows else [], rows[1:]
        is_data = any(map(is_run, names))
        filled = _filled_columns(rows if is_data else samples, len(names))
        if not filled:
            continue
        if wanted and re.fullmatch("[0-9]{1,4}", wanted) and wanted not in names:
            column = [int(wanted) - 1] if 1 <= int(wanted) <= len(names) else []
            return _Header(at if is_data else at + 1, not is_data, delimiter, names, column)
        if is_data:
            break
        if wanted:
            rivals = _columns_called(wanted, names)
            unmatched = _Header(at + 1, True, delimiter, names, [])
        else:
            rivals = _puzzle_columns(names, samples, filled) or _solutions_alone(names, filled)
        if rivals:
            layouts = (i for i in filled if any(holds_layout(r[i]) for r in samples if r[i:]))
            return _Header(at + 1, True, delimiter, names, rivals, tuple(layouts))
    return unmatched


def _is_grid_row(line: str) -> bool:
    cells = "".join(words_of(plain(line)))
    return len(cells) >= 9 and not foreign_count(cells) and is_row(plain(line).strip())


def _filled_columns(rows: list[list[str]], width: int) -> list[int]:
    return [at for at in range(width) if any(_holds_puzzle(row[at]) for row in rows if row[at:])]


def _columns_called(wanted: str, names: list[str]) -> list[int]:
    exact = [at for at, name in enumerate(names) if name == wanted]
    return exact or [at for at, name in enumerate(names) if simplified(name) == simplified(wanted)]


def _puzzle_columns(names: list[str], samples: list[list[str]], filled: list[int]) -> list[int]:
    """Of `grid` and `task`, say, it is the one that is not full."""

    def fields(column: int) -> list[str]:
        return [row[column].strip() for row in samples if row[column:]]

    named = [at for at, name in enumerate(names) if role_of(name) == "puzzle"]
    if not named or all(len(row) == 1 for row in samples):
        return []
    unsolved = [at for at in filled if re.search(r"[.0_*~-]", "".join(fields(at)))]
    if not set(named) & set(filled):
        # Empty, or ruined by a spreadsheet. The solutions must not stand in for it.
        return [at for at in named if all(re.match(r"$|#|.*[eE]\+", x) for x in fields(at))][:1]
    full = [at for at in named if at in filled and at not in unsolved]

    def is_solved_beside(column: int) -> bool:
        rows = [row for row in samples if row[max([column, *full]) :]]
        return any(all(_completes(row[column], row[at]) for row in rows) for at in full)

    others = [at for at in unsolved if not _has_other_role(names[at])]
    rivals = [at for at in named if at in unsolved] or list(filter(is_solved_beside, others))
    # A column called `puzzle` gives way only to one of which it is the solution.
    if not all(map(is_solved_beside, rivals)):
        rivals += [at for at in full if simplified(names[at]) == "puzzle"]
    return sorted(rivals) or full


def _solutions_alone(names: list[str], filled: list[int]) -> list[int]:
    """Of a table of results. Read as plain lines, it would lose its rows with no solution."""
    if not all("solution" in names[at].lower() for at in filled):
        return []
    return [at for at in filled if role_of(names[at]) == "solution"][:1]


def _completes(puzzle: str, grid: str) -> bool:
    pairs = zip(puzzle.strip(), grid.strip(), strict=False)
    return all(given in "._0*-" or given == value for given, value in pairs)


def _has_other_role(name: str) -> bool:
    return role_of(name) == "solution" or is_rule_key(name) or simplified(name) in ID_NAMES


def read(document: Document) -> Iterator[Entry]:
    header = _find_header(document)
    if header is None:
        return plain_text.read(document)
    if len(header.rivals) == 1:
        return Table(document, header).entries()
    return iter([document.fault(header.line or 1, _why_no_column(document, header))])


def _why_no_column(document: Document, header: _Header) -> str:
    if header.rivals:
        names = " and ".join(repr(header.names[column]) for column in header.rivals)
        return f"{names} each hold puzzles; choose one with --column"
    names = ", ".join(map(shown, header.names[:20]))
    if document.options.column is None:
        return f"no column seems to hold puzzles; there are {names}, and --column names one"
    return f"no column is called {document.options.column!r}; there are {names}"


def table_with(document: Document, names: list[str], samples: list[list[str]]) -> "Table":
    """For a file that is known to be a table, from its first rows. Raises InputError."""
    wanted, filled = document.options.column, _filled_columns(samples, len(names))
    if wanted and re.fullmatch("[0-9]{1,4}", wanted) and wanted not in names:
        rivals = [int(wanted) - 1] if 1 <= int(wanted) <= len(names) else []
    elif wanted:
        rivals = _columns_called(wanted, names)
    else:
        named = [at for at, name in enumerate(names) if role_of(name) == "puzzle"]
        unnamed = [at for at in filled if len(names) == 1 or not _has_other_role(names[at])]
        rivals = _puzzle_columns(names, samples, filled) or unnamed or named
    layouts = tuple(at for at in filled if any(holds_layout(row[at]) for row in samples))
    header = _Header(0, True, "", names, rivals, layouts)
    if len(rivals) != 1:
        raise InputError(_why_no_column(document, header))
    return Table(document, header)


class Table:
    """What each column is for."""

    def __init__(self, document: Document, header: _Header) -> None:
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


def _doubts_above(document: Document, header: _Header) -> list[str]:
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
