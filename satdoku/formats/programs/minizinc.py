"""MiniZinc data: `name = value;` in any order."""

import re
from collections.abc import Iterator

from satdoku.errors import InputError
from satdoku.formats.common.characters import counted, shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.programs.models import DataFile

_TYPE = r"(?:(?:array|set|par|opt|int|bool|string)\b[^:=]*:\s*)?"
_ASSIGNMENT = re.compile(rf"(?s){_TYPE}(\w+)\s*=\s*(.*)")
# These restrict nothing. A declaration does so only with a value.
_IDLE = (
    r'(?s)include\s*"(?:globals|all_?different)\.mzn"|output\b.*|solve\b.*\bsatisfy'
    r"|(?:par|var|array|set|int|bool)\b[^=]*"
)
_ARRAY_2D = re.compile(r"(?s)array2d\s*\(([^,]*),([^,]*),\s*\[([^\[\]]*)\]\s*,?\s*\)")


def read(document: Document) -> Iterator[Entry]:
    model = DataFile(document)
    arrays = []
    for line, statement in model.statements(r"%.*|/\*(?s:.*?)(?:\*/|\Z)", ";", must_end=False):
        assignment = _ASSIGNMENT.fullmatch(statement)
        if assignment and assignment[2].startswith(("[", "array", "{")):
            arrays.append((assignment[1], line, assignment[2]))
        elif assignment and re.fullmatch(r'"[^"]*"|[-+*/.\w() ]+', assignment[2]):
            model.set(assignment[1], assignment[2])
        elif not re.fullmatch(_IDLE, statement):
            model.skip(statement)
    for name, line, value in arrays:
        try:
            model.add_cells(name, line, _cells(value, model.numbers))
        except InputError as error:
            model.refuse(name, line, str(error))
    return model.entries()


def _items(text: str) -> list[str]:
    items = [item.strip() for item in text.strip().removesuffix(",").split(",")]
    if "" in items:
        raise InputError("two commas have no cell between them")
    return ["_" if item == "<>" else item for item in items]


def _cells(value: str, numbers: dict[str, int]) -> list[str]:
    if call := _ARRAY_2D.fullmatch(value):
        cells = _items(call[3])
        for indices in (call[1], call[2]):
            if (length := _length(indices, numbers)) not in (None, len(cells) ** 0.5):
                have = counted(len(cells), "cell")
                raise InputError(f"{have} do not fill a square whose side is {length}")
        return cells
    if table := re.fullmatch(r"(?s)\[\|([^\[\]]*)\|\s*\]", value):
        rows = [_items(row) for row in table[1].split("|")]
        for at, row in enumerate(rows, 1):
            if len(row) != len(rows):
                raise InputError(f"row {at} of {len(rows)} has {counted(len(row), 'cell')}")
        return [cell for row in rows for cell in row]
    if flat := re.fullmatch(r"(?s)\[([^\[\]|]*)\]", value):
        return _items(flat[1])
    raise InputError(f"{shown(value)} is neither array2d(...) nor [| ... |]")


def _length(indices: str, numbers: dict[str, int]) -> int | None:
    """None if the bounds are defined in the model."""
    bounds = list(map(str.strip, indices.split("..")))
    ends = [int(each) if re.fullmatch("[0-9]{1,9}", each) else numbers.get(each) for each in bounds]
    first, last = ends if len(ends) == 2 else (None, None)
    return None if first is None or last is None else last - first + 1
