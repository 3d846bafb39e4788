"""Finding a table's header, and the column that holds its puzzles."""

import re
from itertools import islice
from typing import NamedTuple

from satdoku.formats.common import thresholds
from satdoku.formats.common.characters import plain, shown
from satdoku.formats.common.document import Document
from satdoku.formats.common.line_kinds import foreign_count, is_row, is_run, words_of
from satdoku.formats.common.unread_rules import holds_layout, is_rule_key
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.structured.csv_records import NOT_A_RECORD, records
from satdoku.formats.structured.field_names import ID_NAMES, role_of, simplified
from satdoku.formats.variants.reader import form_of

_DELIMITERS = ",;\t|"


class Header(NamedTuple):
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


def find_header(document: Document) -> Header | None:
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
        if wanted and _is_column_number(wanted, names):
            column = _columns_wanted(wanted, names)
            return Header(at if is_data else at + 1, not is_data, delimiter, names, column)
        if is_data:
            break
        if wanted:
            rivals = _columns_wanted(wanted, names)
            unmatched = Header(at + 1, True, delimiter, names, [])
        else:
            rivals = _puzzle_columns(names, samples, filled) or _solutions_alone(names, filled)
        if rivals:
            layouts = (i for i in filled if any(holds_layout(r[i]) for r in samples if r[i:]))
            return Header(at + 1, True, delimiter, names, rivals, tuple(layouts))
    return unmatched


def header_with(document: Document, names: list[str], samples: list[list[str]]) -> Header:
    """Of a file that gives its column names apart from its rows."""
    wanted, filled = document.options.column, _filled_columns(samples, len(names))
    if wanted:
        rivals = _columns_wanted(wanted, names)
    else:
        named = [at for at, name in enumerate(names) if role_of(name) == "puzzle"]
        unnamed = [at for at in filled if len(names) == 1 or not _has_other_role(names[at])]
        rivals = _puzzle_columns(names, samples, filled) or unnamed or named
    layouts = tuple(at for at in filled if any(holds_layout(row[at]) for row in samples))
    return Header(0, True, "", names, rivals, layouts)


def _is_grid_row(line: str) -> bool:
    cells = "".join(words_of(plain(line)))
    return len(cells) >= 9 and not foreign_count(cells) and is_row(plain(line).strip())


def _filled_columns(rows: list[list[str]], width: int) -> list[int]:
    return [at for at in range(width) if any(_holds_puzzle(row[at]) for row in rows if row[at:])]


def _is_column_number(wanted: str, names: list[str]) -> bool:
    return re.fullmatch("[0-9]{1,4}", wanted) is not None and wanted not in names


def _columns_wanted(wanted: str, names: list[str]) -> list[int]:
    if _is_column_number(wanted, names):
        return [int(wanted) - 1] if 1 <= int(wanted) <= len(names) else []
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


def why_no_column(document: Document, header: Header) -> str:
    if header.rivals:
        names = " and ".join(repr(header.names[column]) for column in header.rivals)
        return f"{names} each hold puzzles; choose one with --column"
    names = ", ".join(map(shown, header.names[:20]))
    if document.options.column is None:
        return f"no column seems to hold puzzles; there are {names}, and --column names one"
    return f"no column is called {document.options.column!r}; there are {names}"
