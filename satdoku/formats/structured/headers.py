"""Finding a table's header, and the column that holds its puzzles."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from math import isqrt
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.common import thresholds
from satdoku.formats.common.characters import plain, shown
from satdoku.formats.common.document import Document, StreamError
from satdoku.formats.common.line_kinds import delimiter_of, is_plain_row, is_run, is_sukaku_row
from satdoku.formats.listings.embedded import holds_puzzle_in_prose
from satdoku.formats.programs.lines import has_sign
from satdoku.formats.structured.csv_records import NOT_A_RECORD, Records
from satdoku.formats.structured.field_names import ENCODED, ID_NAMES, role_of, simplified
from satdoku.formats.unread.fields import is_answer_key
from satdoku.formats.unread.words import holds_layout, is_rule_key
from satdoku.formats.whole_texts import format_of_link, format_of_text

_DELIMITERS = ",;\t|"


class TableHeader(NamedTuple):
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
    # Its first records.
    samples: Sequence[list[str]] = ()
    # Its lines, from that of the columns' names. Above them are titles.
    height: int = 1


def _holds_puzzle(field: str) -> bool:
    field = plain(field).strip()
    if len(field) < 16:
        return field.startswith(".A")
    cells = re.sub(r"[\s,;|\[\]\"']", "", field)
    return (
        is_run(cells[: thresholds.LONG_RUN - 1])
        or _is_lettered_grid(field)
        or "://" in field
        or has_sign(field)
        or format_of_text(field) is not None
        or holds_puzzle_in_prose(field)
    )


def _is_lettered_grid(field: str) -> bool:
    """With few blanks it looks like a word, but its symbols are as many as a grid's side."""
    size = isqrt(len(field))
    return size >= 9 and size**2 == len(field) and len(set(field) - {"."}) == size


def is_record(names: list[str], columns: list[int], fields: list[str]) -> bool:
    """Whether a line that looks like a comment or like padding is a row all the same."""
    if len(names) == 1:
        # An empty field in quotation marks, a dash, or a spreadsheet's #N/A.
        return bool(re.fullmatch(r"-?|#[A-Z/0]+[!?]?", fields[0])) or _is_cells(fields[0])
    if len(columns) == 1 and len(fields) == len(names) and columns[0]:
        # A numbered row may lack its puzzle.
        field = fields[columns[0]]
        is_word = re.fullmatch(r"\w\S*", field) and role_of(field) != "puzzle"
        if re.match(r"# ?\d", fields[0]) and (is_word or not field):
            return True
    # A puzzle is struck out by a mark in front of it. The line may end inside a quoted field.
    return len(fields) > 1 and any(_is_cells(fields[at]) for at in columns if fields[at:])


def _is_cells(field: str) -> bool:
    return not field.lstrip().startswith("#") and _holds_puzzle(field)


def _rows_from(document: Document, at: int, delimiter: str, names: list[str]) -> list[list[str]]:
    """The first records from this line. The preview may end inside a quoted field."""
    raw = document.preview.raw

    def more() -> Iterator[tuple[int, str]]:
        with suppress(StreamError):
            yield from enumerate(islice(document.peek(), len(raw), None), len(raw))

    is_table = document.options.column or "puzzle" in map(role_of, names)
    is_row = partial(is_record, names, list(range(len(names))))
    lines = enumerate(raw[at:], at)
    records = Records(lines, delimiter, is_row, more=more() if is_table else None)
    return [row for _, row, _ in islice(records, 1 + thresholds.SAMPLE_RECORDS) if row]


def find_header(document: Document) -> TableHeader | None:
    """The first line that names a column of puzzles. Titles may stand above it."""
    wanted, raw = document.options.column, document.preview.raw
    lines = [(at, line) for at, line in enumerate(raw) if line.strip()][: thresholds.HEADER_LINES]
    unmatched = None
    for at, line in (each for each in lines if len(each[1]) < thresholds.HEADER_LENGTH):
        if not wanted and not NOT_A_RECORD.match(line) and is_plain_row(plain(line).strip()):
            # It would be lost among the titles above a header.
            break
        delimiter = delimiter_of(line, _DELIMITERS)
        first = [name.strip(' "') for name in line.split(delimiter)]
        is_alone = delimiter not in line and not wanted
        if NOT_A_RECORD.match(line) and not _is_numbered_header(first):
            continue
        if is_alone and (role_of(first[0]) != "puzzle" or any(map(_holds_puzzle, raw[:at]))):
            continue
        rows = [first] if _is_numbered_header(first) else []
        rows += _rows_from(document, at + len(rows), delimiter, first)
        names, samples = [name.strip() for name in rows[0]] if rows else [], rows[1:]
        is_data = any(map(is_run, names))
        filled = _filled_columns(rows if is_data else samples, len(names))
        if not filled:
            continue
        if is_alone:
            if _is_one_column(document, names[0], samples):
                return TableHeader(at + 1, True, delimiter, names, [0], (), samples)
            continue
        if wanted and _is_column_number(wanted, names):
            column = columns_wanted(wanted, names)
            last = at if is_data else at + 1
            return TableHeader(last, not is_data, delimiter, names, column, (), samples)
        if is_data:
            break
        height, last = 1, at + 1
        if _is_second_row(names, samples[0], filled, wanted):
            lower = ("" if x.startswith("Unnamed: ") else x.strip() for x in samples.pop(0))
            names, last = [own or group for own, group in zip(lower, names, strict=True)], last + 1
        elif at and "" in names and len(above := raw[at - 1].split(delimiter)) == len(names):
            pairs = zip(above, names, strict=True)
            names = [name or (up if simplified(up) in ID_NAMES else "") for up, name in pairs]
        # Under a header of two rows, pandas gives the index's name a row of its own.
        if not names[0] and simplified(samples[0][0]) in ID_NAMES and not any(samples[0][1:]):
            names[0], height, last = samples.pop(0)[0], height + 1, last + 1
        if wanted:
            rivals = columns_wanted(wanted, names)
            unmatched = TableHeader(last, True, delimiter, names, [])
        else:
            filled = _without_answers(document, names, filled)
            rivals = _puzzle_columns(names, samples, filled) or _solutions_alone(names, filled)
        if rivals:
            layouts = _layout_columns(names, samples, filled)
            return TableHeader(last, True, delimiter, names, rivals, layouts, samples, height)
    return unmatched


def _is_numbered_header(names: list[str]) -> bool:
    """As in `# of clues,puzzle`, which is no comment."""
    return names[0].startswith("# of") and "puzzle" in map(role_of, names[1:])


def _is_one_column(document: Document, name: str, samples: list[list[str]]) -> bool:
    """In plain text the same word is a title, and other titles may follow."""
    whole = list(filter(_is_whole_puzzle, (row[0].strip() for row in samples)))
    if not whole or any(any(row[1:]) for row in samples):
        return False
    if document.options.format == "csv" or re.search(r"(?i)\.(?:[ct]sv|xlsx)\b", document.name):
        return True
    puzzles = [each for each in whole if re.search("[.0]", each) and not holds_layout(each)]
    return "." not in document.name and name.islower() and len(puzzles) > 1


def _is_whole_puzzle(field: str) -> bool:
    """A row of a large grid does not repeat its values."""
    values = re.findall(r"[1-9A-Za-z]\d*" if " " in field else "[1-9A-Za-z]", field)
    return _holds_puzzle(field) and len(set(values)) < len(values) and not is_sukaku_row(field)


def _is_second_row(names: list[str], row: list[str], filled: list[int], wanted: str | None) -> bool:
    """Whether the first record names the columns too, under the names of their groups."""
    if len(row) != len(names) or any(map(_holds_puzzle, row)) or row == names:
        return False
    return any(role_of(row[at]) == "puzzle" or row[at].strip() == wanted for at in filled)


def _without_answers(document: Document, names: list[str], filled: list[int]) -> list[int]:
    """An answer may be unfinished, and is still no puzzle."""
    wanted = document.options.answer_column
    answers = columns_wanted(wanted, names) if wanted else []
    return [at for at in filled if at not in answers]


def _layout_columns(names: list[str], rows: list[list[str]], filled: list[int]) -> tuple[int, ...]:
    others = [at for at in filled if not is_answer_key(names[at])]
    return tuple(at for at in others if any(holds_layout(row[at]) for row in rows if row[at:]))


def header_with(document: Document, names: list[str], samples: list[list[str]]) -> TableHeader:
    """Of a file that gives its column names apart from its rows. Raises InputError."""
    wanted, filled = document.options.column, _filled_columns(samples, len(names))
    if wanted:
        rivals = columns_wanted(wanted, names)
    else:
        filled = _without_answers(document, names, filled)
        named = [at for at, name in enumerate(names) if role_of(name) == "puzzle"]
        unnamed = [at for at in filled if len(names) == 1 or not _has_other_role(names[at])]
        rivals = _puzzle_columns(names, samples, filled) or unnamed or named
    if len(rivals) != 1:
        raise InputError(why_no_column(document, names, rivals))
    return TableHeader(0, True, "", names, rivals, _layout_columns(names, samples, filled), samples)


def _filled_columns(rows: list[list[str]], width: int) -> list[int]:
    return [at for at in range(width) if any(_holds_puzzle(row[at]) for row in rows if row[at:])]


def _is_column_number(wanted: str, names: list[str]) -> bool:
    return re.fullmatch("[0-9]{1,4}", wanted) is not None and wanted not in names


def columns_wanted(wanted: str, names: list[str]) -> list[int]:
    if _is_column_number(wanted, names):
        return [int(wanted) - 1] if 1 <= int(wanted) <= len(names) else []
    exact = [at for at, name in enumerate(names) if name == wanted]
    return exact or [at for at, name in enumerate(names) if simplified(name) == simplified(wanted)]


def _puzzle_columns(names: list[str], samples: list[list[str]], filled: list[int]) -> list[int]:
    """Of `grid` and `task`, say, it is the one that is not full."""

    def fields(column: int) -> list[str]:
        return [row[column].strip() for row in samples if row[column:]]

    if ENCODED in names and names.index(ENCODED) in filled:
        return [names.index(ENCODED)]
    named = [at for at, name in enumerate(names) if role_of(name) == "puzzle"]
    if not named and len(filled) == 1 and any(map(format_of_link, fields(filled[0]))):
        return filled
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
    # A prompt only repeats the puzzle that has a column of its own.
    rivals = [at for at in rivals if not any(map(is_prompt, fields(at)))] or rivals
    # A column called `puzzle` gives way only to one of which it is the solution.
    if not all(map(is_solved_beside, rivals)):
        rivals += [at for at in full if simplified(names[at]) == "puzzle"]
    return sorted(rivals) or full


def is_prompt(field: object) -> bool:
    """Whether it is a puzzle among sentences."""
    has_sentence = isinstance(field, str) and re.search(r"(?:[^\W\d_]{2,}[ ,.:]+){3}", field)
    return bool(has_sentence) and holds_puzzle_in_prose(str(field))


def _solutions_alone(names: list[str], filled: list[int]) -> list[int]:
    """Of a table of results. Read as plain lines, it would lose its rows with no solution."""
    if not all("solution" in names[at].lower() for at in filled):
        return []
    return [at for at in filled if role_of(names[at]) == "solution"][:1]


def _completes(puzzle: str, grid: str) -> bool:
    pairs = zip(puzzle.strip(), grid.strip(), strict=False)
    return all(given in "._0*-" or given == value for given, value in pairs)


def _has_other_role(name: str) -> bool:
    is_answer = role_of(name) == "solution" or is_answer_key(name)
    return is_answer or is_rule_key(name) or simplified(name) in ID_NAMES


def why_no_column(document: Document, names: list[str], rivals: list[int]) -> str:
    if rivals:
        listed = " and ".join(repr(names[column]) for column in rivals)
        return f"{listed} each hold puzzles; choose one with --column"
    listed = ", ".join(map(shown, names[:20]))
    if document.options.column is None:
        return f"no column seems to hold puzzles; there are {listed}, and --column names one"
    return f"no column is called {document.options.column!r}; there are {listed}"
