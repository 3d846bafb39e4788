"""What the data files of MiniZinc, AMPL and ASP share: named tables, of which one is the grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from satdoku.errors import InputError
from satdoku.formats.common.cells import Builder, is_grid_size, with_remarks
from satdoku.formats.common.characters import bounded, plain, quoted, shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.common.limits import MAX_SOURCE_CODE
from satdoku.formats.common.shapes import is_layout
from satdoku.formats.listings.triples import from_ordered, from_triples
from satdoku.formats.unread.remarks import completes, names_solution, with_layout
from satdoku.formats.unread.words import AS_TOML, is_rule_key, rule_in, states_rules, unread_text
from satdoku.model.geometry import Box
from satdoku.model.puzzle import Claim, Puzzle, Unreadable
from satdoku.rules.names import names_in_title

_SIZE_NAME = r"(?i)n|s|m|k|dim\w*|(?:grid|board|sub\w*|box|block)?_?(?:size|side|order)"
_BOX_SIDE = r"(?i)(?:box|block|sub\w*?|reg\w*?|b)?_?(?:(h|height|rows)|(w|width|col\w*))"


class DataFile:
    """Gathers a file's settings and tables, in any order."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.numbers: dict[str, int] = {}
        self._doubts: list[str] = []
        self._names: list[str] = []
        self._tables: list[tuple[str, int, Entry]] = []

    def statements(self, comment: str, end: str, must_end: bool = True) -> list[tuple[int, str]]:
        """Each with its first line."""

        def blanked(found: re.Match[str]) -> str:
            self._names += names_in_title(found[0].strip("%*/"))
            self._doubts += map(unread_text, filter(None, map(rule_in, found[0].split("\n"))))
            return " " + "\n" * found[0].count("\n")

        code = re.sub(comment, blanked, plain(self.document.text(MAX_SOURCE_CODE)))
        line, found = 1, []
        for part in re.split(end, code):
            if text := part.strip():
                found.append((line + part[: part.index(text)].count("\n"), text))
            line += part.count("\n")
        if must_end and part.strip():
            statement = f"the unended statement {quoted(text)}"
            self._doubts.append(f"{statement}, where the file may be cut off")
        return found

    def set(self, name: str, value: str) -> None:
        if re.fullmatch("[0-9]{1,9}", value):
            self.numbers[name] = int(value)
        if states_rules(name, value) and not re.fullmatch(_BOX_SIDE, name):
            self._doubts.append(f"the setting {quoted(f'{name} = {value}')}")
        else:
            self._names += names_in_title(value.strip('"'))

    def skip(self, statement: str) -> None:
        self._doubts.append(f"the statement {quoted(' '.join(statement.split()))}")

    def refuse(self, name: str, line: int, cause: str) -> None:
        self._tables.append((name, line, self.document.fault(line, f"{shown(name)}: {cause}")))

    def add_cells(self, name: str, line: int, cells: Sequence[str]) -> None:
        self._tables.append((name, line, self.document.attempt(line, self._from_cells, cells)))

    def add_triples(
        self, name: str, line: int, triples: Sequence[Sequence[int]], is_ordered: bool = False
    ) -> None:
        build = from_ordered if is_ordered else from_triples
        table = self.document.attempt(line, build, self._builder(), triples, self._sizes())
        self._tables.append((name, line, table))

    def _from_cells(self, cells: Sequence[str], source: str) -> Puzzle:
        puzzle, sizes = self._builder().from_words(cells, source), self._sizes()
        if sizes and puzzle.size not in sizes:
            size = puzzle.size
            raise InputError(f"the grid is {size}x{size}, but the file states another size")
        return puzzle

    def _sizes(self) -> list[int]:
        """A stated size may be the side of the grid, or of a box."""
        stated = [value for name, value in self.numbers.items() if re.fullmatch(_SIZE_NAME, name)]
        sizes = {*stated, *(one * other for one in stated for other in stated)}
        return sorted(size for size in sizes if is_grid_size(size, self.document.options))

    def _builder(self) -> Builder:
        names = ((re.fullmatch(_BOX_SIDE, name), value) for name, value in self.numbers.items())
        sides = {named.lastindex: value for named, value in names if named}
        if len(sides) == 2:
            self.document.builder.suggest_box(Box(sides[1], sides[2]), certain=False)
        return self.document.builder

    def entries(self) -> Iterator[Entry]:
        """Only tables that are named alike are several puzzles. Any other may hold rules."""
        tables = self._tables
        grids = [each for each in tables if not _is_other(each[0], each[2])]
        grids = [each for each in grids if isinstance(each[2], Puzzle)] or grids or tables[:1]
        if not grids:
            cause = f"; not read: {self._doubts[0]}" if self._doubts else ""
            yield self.document.fault(None, f"no puzzle found{cause}")
            return
        stem = grids[0][0].rstrip("0123456789")
        own = [each for each in tables if each[0].rstrip("0123456789") == stem]
        others = [each for each in tables if each not in own]
        unread = bounded(list(dict.fromkeys(self._doubts)))
        for name, line, entry in own:
            if is_rule_key(name):
                entry = self._unread(name, line)
            for other in others:
                entry = self._joined(entry, *other)
            yield with_remarks(entry, unread=unread, names=self._names)

    def _joined(self, entry: Entry, name: str, line: int, table: Entry) -> Entry:
        if isinstance(entry, Unreadable):
            return entry
        if isinstance(table, Puzzle) and table.size == entry.size:
            if is_layout(table.givens, table.size):
                return with_layout(entry, table) or self._unread(name, line)
            if completes(entry, table) or (names_solution(name) and 0 not in table.givens):
                return replace(entry, claim=Claim(table.givens))
        return self._unread(name, line)

    def _unread(self, name: str, line: int) -> Unreadable:
        cause = f"{shown(name)} may hold cages or other rules, which cannot be read; {AS_TOML}"
        return self.document.fault(line, cause)


def _is_other(name: str, table: Entry) -> bool:
    is_full = isinstance(table, Puzzle) and 0 not in table.givens
    return is_full or is_rule_key(name) or names_solution(name)
