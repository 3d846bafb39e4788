"""The fills of a workbook's cells, which the library that loads their values does not give."""

import io
import re
import zipfile
from itertools import chain, product
from xml.etree.ElementTree import Element, fromstring, tostring

from satdoku.formats.common.characters import BLANKS
from satdoku.formats.common.document import Entry
from satdoku.formats.unread.shading import SHADING, unread_shading
from satdoku.model.puzzle import Puzzle

# By row and column, from 0. Cells that are not filled are left out.
Fills = dict[tuple[int, int], str]


def column_number(letters: str) -> int:
    return sum((ord(x) - 64) * 26**power for power, x in enumerate(reversed(letters.upper())))


def fills_of(data: bytes, title: str) -> Fills:
    """Those of one sheet. Conditional formats, which mark a player's slips, are no fills."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = fromstring(archive.read("xl/styles.xml"))
    kinds = list(map(_colour, styles.iterfind("{*}fills/{*}fill")))
    colours = [kinds[int(each.get("fillId", 0))] for each in styles.iterfind("{*}cellXfs/{*}xf")]
    if not any(colours):
        return {}
    sheet, row = fromstring(archive.read(_part_of(archive, title))), 0
    fills: Fills = {}
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line:
            column = column_number(cell.get("r", "").rstrip("0123456789")) or column + 1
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


def unread_fills(entry: Entry, sheet: list[list[str]], fills: Fills) -> list[str]:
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
