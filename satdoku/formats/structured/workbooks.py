"""Excel workbooks. Each sheet is read as the CSV that it would export."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from itertools import chain, product
from typing import IO
from xml.etree.ElementTree import Element, fromstring, tostring

from satdoku.formats.common.cells import with_remarks
from satdoku.formats.common.characters import BLANKS, as_exported, bounded, quoted, shown
from satdoku.formats.common.document import Document, Entry, StreamError, naming_damage
from satdoku.formats.common.kept_columns import saved_lines
from satdoku.formats.common.limits import MAX_SHEET_CELLS, MAX_WORKBOOK_BYTES
from satdoku.formats.common.options import ReadOptions
from satdoku.formats.common.thresholds import EMPTY_EDGE
from satdoku.formats.dispatch import read_document
from satdoku.formats.structured.field_names import role_of
from satdoku.formats.unread.shading import SHADING, unread_shading
from satdoku.formats.unread.words import unread_in, unread_puzzle
from satdoku.model.geometry import MIN_SIZE
from satdoku.model.puzzle import Puzzle
from satdoku.rules.names import names_in_title

_Sheet = list[list[str]]
# By row and column, from 0. Cells that are not filled are left out.
_Fills = dict[tuple[int, int], str]


def read_workbook(file: IO[bytes], name: str, options: ReadOptions) -> list[Entry]:
    data, has_error_cells = _checked(file)
    sheets, hidden = _load(data)
    found: list[Entry] = []
    # What a sheet without puzzles says may concern any of them.
    unread: list[str] = []
    names: list[str] = []
    for title, sheet in sheets.items():
        label = f"{name}[{title}]" if len(sheets) - len(hidden) > 1 else name
        entries = [] if title in hidden else _read_sheet(sheet, label, options, has_error_cells)
        with naming_damage("the workbook's style sheet", SyntaxError, LookupError):
            fills = _fills_of(data, title) if entries and len(sheet[0]) >= MIN_SIZE else {}
        for entry in entries:
            shading = _unread_fills(entry, sheet, fills)
            found.append(with_remarks(entry, unread=shading, names=names_in_title(title)))
        if not entries:
            lines = [" ".join(filter(None, row)) for row in sheet]
            # A hidden grid is a solution, or a puzzle that is not wanted.
            said = [line for line in lines if re.search(r"(?i)[a-z]{3}|r\dc\d", line)]
            names += [each for line in (title, *said) for each in names_in_title(line)]
            said = [line for line in said if not unread_puzzle(line) and unread_in(line)]
            unread += [f"the text {quoted(line)} on the sheet {shown(title)}" for line in said]
    if not found:
        raise StreamError("no puzzle found on any sheet")
    notes = [f"puzzles on the hidden sheet {shown(title)} are left out" for title in hidden[:1]]
    return [with_remarks(entry, notes, unread=bounded(unread), names=names) for entry in found]


def _read_sheet(
    sheet: _Sheet, name: str, options: ReadOptions, has_error_cells: bool
) -> list[Entry]:
    unread = _square_off(sheet)
    if has_error_cells and all(len(cell) < 81 for row in sheet for cell in row):
        unread.append("the workbook's error cells, such as #N/A, which look like blanks")
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        row if any(row[1:]) or len(row[0]) <= 3 else row[:1] for row in sheet
    )
    # In a column of puzzles, an empty cell is a row.
    is_column = max(map(len, sheet)) == 1 and role_of(sheet[0][0]) == "puzzle"
    lines = ["" if x == '""' and not is_column else x for x in saved_lines(text.getvalue())]
    entries = list(read_document(Document(lines, name, options), may_be_empty=True))
    if len(entries) == 1 and "no puzzle found, and" in getattr(entries[0], "message", ""):
        return []
    return [with_remarks(entry, unread=unread) for entry in entries]


def _checked(file: IO[bytes]) -> tuple[bytes, bool]:
    """The bytes, once loading them is sure to take bounded memory, and whether a cell is #N/A."""
    too_large = f"the workbook is over the limit of {MAX_WORKBOOK_BYTES:,} bytes; save it as CSV"
    data, has_error_cells = file.read(MAX_WORKBOOK_BYTES + 1), False
    if len(data) > MAX_WORKBOOK_BYTES:
        raise StreamError(too_large)
    with naming_damage("the workbook", zipfile.BadZipFile, zlib.error):
        archive = zipfile.ZipFile(io.BytesIO(data))
        if "xl/workbook.xml" not in archive.namelist():
            raise StreamError("this zip file is no .xlsx workbook; unpack it, or save it as .xlsx")
        if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
            raise StreamError(too_large)
        for member in archive.infolist():
            # Reading stops at the declared size, and the checksum exposes a false one.
            with archive.open(member) as part:
                xml = part.read(member.file_size + 1)
            _check_part(xml)
            has_error_cells |= b' t="e"' in xml
    return data, has_error_cells


def _check_part(xml: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one far cell could fill the memory."""
    if b"<!ENTITY" in xml:
        raise StreamError("XML entities are refused: they can expand without limit")
    if re.search(rb"""uniqueCount\s*=\s*["']\d{8}""", xml):
        raise StreamError("the workbook is damaged (it announces too many strings)")
    if b"sheetData" not in xml:
        return
    places = rb"""\sr\s*=\s*["']"""
    rows = {*re.findall(places + rb"[A-Za-z]{0,9}(\d{1,20})", xml)}
    columns = {*re.findall(places + rb"([A-Za-z]{1,9})", xml)}
    height = max(map(int, rows), default=0)
    width = max((_column_number(each.decode()) for each in columns), default=0)
    # Rows and cells may also go unnumbered, each following the one before.
    unnumbered = rb"<(?:\w+:)?%s(?=[\s>/])(?![^<>]*\sr\s*=)"
    height += len(re.findall(unnumbered % b"row", xml))
    if re.search(unnumbered % b"c", xml):
        width += max(len(re.findall(unnumbered % b"c", row)) for row in xml.split(b"row>"))
    if height * width > MAX_SHEET_CELLS:
        raise StreamError(
            f"a sheet spans {height:,} rows by {width:,} columns, over the limit of "
            f"{MAX_SHEET_CELLS:,} cells; save it as CSV"
        )


def _load(data: bytes) -> tuple[dict[str, _Sheet], list[str]]:
    """The sheets that hold anything, and the titles of those that are hidden."""
    try:
        import python_calamine as calamine
    except ImportError:
        raise StreamError("reading .xlsx needs an extra: pip install '.[xlsx]'") from None
    try:
        # Its way to ask for no merged cells differs from version to version.
        with warnings.catch_warnings(action="ignore"):
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
            sheets = {
                sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                for sheet in book.sheets_metadata
                if sheet.typ == calamine.SheetTypeEnum.WorkSheet
            }
        visible = calamine.SheetVisibleEnum.Visible
        hidden = [sheet.name for sheet in book.sheets_metadata if sheet.visible != visible]
    except BaseException as error:
        # A panic in its Rust code is no Exception, and has no class to import.
        its_own = calamine.CalamineError, OSError, ValueError, OverflowError
        if not isinstance(error, its_own) and type(error).__name__ != "PanicException":
            raise
        raise StreamError(f"the workbook is damaged ({error})") from None
    texts = {
        key: [[*map(as_exported, row)] for row in each] for key, each in sheets.items() if each
    }
    return texts, [title for title in hidden if sheets.get(title)]


def _square_off(sheet: _Sheet) -> list[str]:
    """A workbook stores no empty last row or column, so a grid at A1 may have lost one."""
    height, width = len(sheet), len(sheet[0])
    cells = [cell for row in sheet for cell in row]
    if any(len(cell) > 3 or cell in ("0", ".") for cell in cells):
        return []
    size = max(height, width, *(int(cell) for cell in cells if cell.isdecimal()))
    short = max(size - height, size - width)
    at_corner = any(sheet[0]) and any(row[0] for row in sheet)
    if not (at_corner and 1 <= short <= EMPTY_EDGE and size in (4, 6, 9, 12, 16, 25)):
        return []
    for row in sheet:
        row += [""] * (size - width)
    sheet += [[""] * size for _ in range(size - height)]
    filled = f"the edge of the {size}x{size}, as the sheet fills {height} rows by {width} columns"
    return [f"{filled}; a 0 in the grid's last cell shows that the rest is blank"]


def _column_number(letters: str) -> int:
    return sum((ord(x) - 64) * 26**power for power, x in enumerate(reversed(letters.upper())))


def _fills_of(data: bytes, title: str) -> _Fills:
    """A sheet's fills, which calamine does not give. Conditional formats only mark slips."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    kinds = list(map(_colour, styles.iterfind("{*}fills/{*}fill")))
    colours = [kinds[int(each.get("fillId", 0))] for each in styles.iterfind("{*}cellXfs/{*}xf")]
    if not any(colours):
        return {}
    sheet, row = fromstring(archive.read(_part_of(archive, title))), 0
    fills: _Fills = {}
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line:
            column = _column_number(cell.get("r", "").rstrip("0123456789")) or column + 1
            if colour := colours[int(cell.get("s", 0))]:
                fills[row - 1, column - 1] = colour
    return fills


def _colour(fill: Element) -> str:
    """Empty for none, and for plain white."""
    text = tostring(fill, "unicode")
    is_white = re.search(r'fgColor (?:rgb="(?:FF|00)FFFFFF"|theme="0") ?/', text)
    return "" if is_white or not re.search(r'patternType="(?!none)|gradientFill', text) else text


def _part_of(archive: zipfile.ZipFile, title: str) -> str:
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    attributes = {each.get("name"): each.attrib for each in sheets}[title]
    (id,) = (value for key, value in attributes.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.attrib["Target"] for each in links}[id]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _unread_fills(entry: Entry, sheet: list[list[str]], fills: _Fills) -> list[str]:
    """The grid is found again by its blanks, at the row on which it was read."""
    if not (fills and isinstance(entry, Puzzle) and entry.size <= len(sheet[0]) < entry.size**2):
        return []
    size, first = entry.size, int(str(entry.source).rpartition(":")[2]) - 1
    near = range(first, first + size)
    if max(map(len, chain(*sheet[first : first + 1])), default=0) >= len(entry.givens):
        # It stands in one field.
        return []
    for top, left in product((first, first + 1), range(len(sheet[0]) - size + 1)):
        places = list(product(range(top, top + size), range(left, left + size)))
        texts = (sheet[row][column] if row < len(sheet) else "" for row, column in places)
        if [bool(text.strip(f"{BLANKS}x ")) for text in texts] == list(map(bool, entry.givens)):
            return unread_shading(entry, [fills.get(place) for place in places])
    # It is laid out in some other way.
    return [SHADING] if any(place in fills for place in product(near, range(len(sheet[0])))) else []
