"""OpenSudoku XML, in its plain and its saved-game versions."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder
from satdoku.formats.common.characters import plain
from satdoku.formats.common.document import Document, Entry, StreamError, with_id
from satdoku.formats.common.limits import MAX_IDLE_LINES, MAX_NESTING, TOO_DEEP
from satdoku.model.puzzle import Puzzle


def claims(document: Document) -> bool:
    first = "".join(document.preview.lines[:1])
    return first.startswith(("<?xml", "<!--", "<!DOCTYPE", "<opensudoku"))


def read(document: Document) -> Iterator[Entry]:
    parser = expat.ParserCreate()
    found: list[Entry] = []
    depth = 0
    # Expat allows nothing before the XML declaration, not even an empty line.
    skipped = 0

    def line() -> int:
        return parser.CurrentLineNumber + skipped

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_NESTING:
            raise StreamError(f"the XML is {TOO_DEEP}", line())
        if depth == 1 and name != "opensudoku":
            raise StreamError(f"this XML is <{name[:40]}>; only OpenSudoku's is read", line())
        if name == "game":
            game = document.attempt(line(), _game, document.builder, attributes.get("data"))
            found.append(with_id(game, attributes.get("id") or attributes.get("name")))

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1

    def refuse_entity(*declaration: object) -> None:
        raise StreamError("XML entities are refused: they can expand without limit", line())

    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.EntityDeclHandler = refuse_entity
    idle = 0
    try:
        for number, text in document.lines():
            idle = 0 if found else idle + 1
            yield from found
            found.clear()
            if idle > MAX_IDLE_LINES:
                raise StreamError(f"no game in {MAX_IDLE_LINES:,} lines, the limit", number)
            if number == skipped + 1 and not (text := text.lstrip()):
                skipped += 1
            else:
                parser.Parse(text.encode(errors="replace").decode() + "\n", False)
        parser.Parse("", True)
    except expat.ExpatError as error:
        cause = f"not valid XML: {expat.ErrorString(error.code)}"
        found.append(document.fault(error.lineno + skipped, cause, error.offset + 1))
    except StreamError as error:
        found.append(document.fault(error.line, str(error)))
    yield from found


def _game(builder: Builder, data: str | None, source: str) -> Puzzle:
    if data is None:
        raise InputError("the game has no data attribute")
    data = plain(data).strip()
    cells = _givens_of_saved_game(data) if "|" in data else "".join(data.split())
    return builder.from_symbols(cells, source)


def _givens_of_saved_game(data: str) -> str:
    """Each cell is its value, its notes, and whether it may be edited, which a given may not."""
    fields = re.sub(r"^version: *\d+(?:\s|\\n)*", "", data).removesuffix("|").split("|")
    step = len(fields) // 81
    if len(fields) % 81 or step not in (3, 4):
        raise InputError(f"the saved game has {len(fields)} fields, where 81 cells need 243")
    values, editable = fields[::step], fields[step - 1 :: step]
    if not set(editable) <= {"0", "1"} or any(len(value) != 1 for value in values):
        raise InputError("the saved game is not a list of value|notes|editable")
    return "".join(
        "0" if free == "1" else value for value, free in zip(values, editable, strict=True)
    )
