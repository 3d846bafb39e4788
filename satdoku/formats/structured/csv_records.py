"""Splitting CSV so that an unclosed quotation mark costs one record, not the rest of the file."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from satdoku.formats.common.document import limit_idle_lines
from satdoku.formats.common.kept_columns import SavedLine
from satdoku.formats.common.limits import MAX_PLAIN_LINE
from satdoku.formats.common.thresholds import SAMPLE_RECORDS

# Comments, rules of a Markdown table, and the closing line of qqwing.
NOT_A_RECORD = re.compile(r"\s*+(?:#(?![^\s,;]*[,;\t])|```|[-:|=\s]+$|\d+ puzzles? \w+ in )")
_UNCLOSED = "a quotation mark is never closed"
_TOO_LONG = f"the record is longer than the limit of {MAX_PLAIN_LINE:,} characters"
_Lines = Iterator[tuple[int, str]]


class Records:
    """`is_record` knows a row of the table when it sees one, whatever its line starts with."""

    def __init__(
        self,
        lines: _Lines,
        delimiter: str,
        is_record: Callable[[list[str]], bool],
        on_comment: Callable[[int, str], None] = lambda number, line: None,
        more: _Lines | None = None,
    ) -> None:
        self._lines, self._delimiter = lines, delimiter
        self._is_record, self._on_comment = is_record, on_comment
        # Lines after the last, in which a quoted field may end but no record starts.
        self._more = more or iter(())
        self._again: list[tuple[int, str]] = []
        # The module's own limit is lower than ours.
        csv.field_size_limit(max(csv.field_size_limit(), MAX_PLAIN_LINE))

    def __iter__(self) -> Iterator[tuple[int, list[str], str | None]]:
        """Each record's first line, its fields, and why it has none."""
        lines, again, delimiter = self._lines, self._again, self._delimiter
        idle, padding = 0, f' "\t{delimiter}'
        while item := (again.pop() if again else next(lines, None)):
            number, line = item
            usual = line[:1].isalnum() and " " not in line
            if not usual and (not line.strip(padding) or NOT_A_RECORD.match(line)):
                first = _loose_fields(line, delimiter) if line.strip() else []
                if not (first and self._is_record(first)):
                    self._on_comment(number, line)
                    limit_idle_lines(idle := idle + 1, "record", number)
                    continue
            idle = 0
            if '"' in line:
                yield number, *self._quoted(line)
            else:
                yield number, line.split(delimiter), None

    def _quoted(self, line: str) -> tuple[list[str], str | None]:
        """A quoted field may go on over several lines. If it never ends, they are records."""
        delimiter, taken = self._delimiter, list[tuple[int, str]]()
        # Spaces belong to their fields, which --keep-columns passes on, unless a quote follows.
        bare = re.sub(f'(?<![^{delimiter}])"(?:[^"]++|"")*+"?', "", line)
        spaced = re.search(f'(?<![^{delimiter}]) +"', bare) is not None
        source = self._continued(line, taken)
        with suppress(csv.Error, StopIteration):
            reader = csv.reader(source, delimiter=delimiter, skipinitialspace=spaced, strict=True)
            return next(reader), None
        if len(line) + sum(len(text) + 1 for _, text in taken) > MAX_PLAIN_LINE:
            following = (_loose_fields(text, delimiter) for _, text in taken[:SAMPLE_RECORDS])
            if not any(map(self._is_record, filter(None, following))):
                self._skip_field(line.count('"') + sum(text.count('"') for _, text in taken))
                return [], _TOO_LONG
        self._again += reversed(taken)
        fields = _loose_fields(line, delimiter) if line.count('"') % 2 == 0 else []
        return fields, None if fields else _UNCLOSED

    def _continued(self, first: str, taken: list[tuple[int, str]]) -> Iterator[str]:
        # Among lines that are read again, only the last can open a field: it ended the search.
        may_go_on = not self._again
        line, length = first, len(first)
        while length <= MAX_PLAIN_LINE:
            yield line.saved if type(line) is SavedLine else line + "\n"
            if not may_go_on or (item := next(self._lines, None) or next(self._more, None)) is None:
                return
            taken.append(item)
            line, length = item[1], length + len(item[1]) + 1

    def _skip_field(self, quotes: int) -> None:
        while quotes % 2 and not self._again and (item := next(self._lines, None)):
            quotes += item[1].count('"')


def _loose_fields(line: str, delimiter: str) -> list[str]:
    line = re.sub(rf'" +(?=[{delimiter}]|$)', '"', line)
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
