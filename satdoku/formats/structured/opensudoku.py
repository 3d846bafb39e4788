"""OpenSudoku XML, in its plain and its saved-game versions."""

import re
from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_
from xml.parsers import expat

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, with_remarks
from satdoku.formats.common.characters import plain, shown
from satdoku.formats.common.document import Document, Entry, StreamError, limit_idle_lines, with_id
from satdoku.formats.common.limits import MAX_NESTING, TOO_DEEP
from satdoku.formats.unread.fields import holds_unread, is_fact_key, with_fields
from satdoku.model.geometry import mask_of
from satdoku.model.progress import with_progress
from satdoku.model.puzzle import Puzzle

# Besides the grid, these are play.
_GAME_ATTRIBUTES = ("data", "id", "state", "last_played", "command_stack")
_MOST_DOUBTS = 50
# Version 2 has a second bar after notes, and some forks have a second field of notes.
_SAVED_CELL = r"(\d)\|((?:[-\d,]*\|){%d})\|?([01])\|"


def read(document: Document) -> Iterator[Entry]:
    games = _Games(document)
    parser, found = games.parser, games.found
    idle = 0
    try:
        for number, text in document.lines():
            if number == games.skipped + 1 and not (text := text.lstrip()):
                games.skipped += 1
            else:
                parser.Parse(text.encode(errors="replace").decode() + "\n", False)
            idle = 0 if found else idle + 1
            yield from found
            found.clear()
            limit_idle_lines(idle, "game", number)
        parser.Parse("", True)
    except expat.ExpatError as error:
        cause = f"not valid XML: {expat.ErrorString(error.code)}"
        found.append(document.fault(error.lineno + games.skipped, cause, error.offset + 1))
    except StreamError as error:
        found.append(document.fault(error.line, str(error)))
    yield from found


class _Games:
    def __init__(self, document: Document) -> None:
        self.found: list[Entry] = []
        # Expat allows nothing before the XML declaration, not even an empty line.
        self.skipped = 0
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._refuse_entity
        self._document = document
        self._open: list[str] = []
        self._game: Entry | None = None
        # What was not read outside any game. It concerns all that follow.
        self._doubts: list[Callable[[Entry], Entry]] = []
        self._unheeded: Entry | None = None

    def _line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append(name)
        if len(self._open) > MAX_NESTING:
            raise StreamError(f"the XML is {TOO_DEEP}", self._line())
        if len(self._open) == 1 and name != "opensudoku":
            cause = f"this XML is <{name[:40]}>; only OpenSudoku's is read"
            raise StreamError(cause, self._line())
        if name == "game":
            self._finish_game()
            document, data = self._document, attributes.get("data")
            game = document.attempt(self._line(), _game, document.builder, data)
            game = with_id(game, attributes.get("id") or attributes.get("name"))
            for heeding in self._doubts:
                game = heeding(game)
            self._game, self._unheeded = game, None
        elif attributes and name not in ("opensudoku", "folder") and not is_fact_key(name):
            self._doubt(name, attributes, is_certain=True)
        for key, value in attributes.items():
            if (name != "game" or key not in _GAME_ATTRIBUTES) and holds_unread(key, value):
                self._doubt(key, value)

    def _text(self, text: str) -> None:
        if text.strip() and holds_unread(self._open[-1], text.strip()):
            self._doubt(self._open[-1], text.strip())

    def _doubt(self, key: str, value: object, is_certain: bool = False) -> None:
        def heeding(game: Entry) -> Entry:
            if is_certain:
                return with_remarks(game, unread=[f"the element {shown(key)}"])
            return with_fields(game, [(key, value)], "field")

        if self._game is not None:
            self._game = heeding(self._game)
        else:
            self._doubts = [*self._doubts, heeding][-_MOST_DOUBTS:]
            cause = f"{shown(key)} may hold rules, but no game follows it"
            self._unheeded = self._document.fault(self._line(), cause)

    def _end(self, name: str) -> None:
        self._open.pop()
        if name == "game":
            self._finish_game()
        elif not self._open and self._unheeded is not None:
            self.found.append(self._unheeded)

    def _finish_game(self) -> None:
        if self._game is not None:
            self.found.append(self._game)
        self._game = None

    def _refuse_entity(self, *declaration: object) -> None:
        raise StreamError("XML entities are refused: they can expand without limit", self._line())


def _game(builder: Builder, data: str | None, source: str) -> Puzzle:
    if data is None:
        raise InputError("the game has no data attribute")
    data = plain(data).strip()
    if "|" not in data:
        return builder.from_symbols("".join(data.split()), source)
    cells = _saved_cells(data)
    givens = "".join("0" if editable == "1" else value for value, _, editable in cells)
    own = {cell: fields for cell, fields in enumerate(cells) if fields[2] == "1"}
    digits = {cell: int(value) for cell, (value, _, _) in own.items() if value != "0"}
    marks = {cell: mask for cell, (_, notes, _) in own.items() if (mask := _notes(notes))}
    return with_progress(builder.from_symbols(givens, source), digits, marks)


def _notes(fields: str) -> int:
    """Version 1 lists digits, each ended by a comma. The others have masks."""
    if "," in fields:
        return mask_of(map(int, re.findall("[1-9]", fields)))
    return reduce(or_, map(int, re.findall("[0-9]{1,9}", fields)), 0)


def _saved_cells(data: str) -> list[tuple[str, str, str]]:
    """Each cell is its value, its notes, and whether it may be edited, which a given may not."""
    cells = re.sub(r"^version: *\d+(?:\s|\\n)*", "", data).removesuffix("|") + "|"
    patterns = (re.compile(_SAVED_CELL % notes) for notes in (1, 2))
    readings = [pattern.findall(cells) for pattern in patterns if not pattern.sub("", cells)]
    if not readings:
        raise InputError("the saved game is not a list of value|notes|editable")
    if len(found := min(readings, key=lambda each: len(each) != 81)) != 81:
        raise InputError(f"the saved game has {len(found)} cells, not 81")
    return found
