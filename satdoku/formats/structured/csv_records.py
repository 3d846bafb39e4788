"""Splitting CSV so that an unclosed quotation mark costs one record, not the rest of the file."""

import csv
import re
from collections.abc import Iterator

from satdoku.formats.common.document import StreamError
from satdoku.formats.common.limits import MAX_IDLE_LINES, MAX_PLAIN_LINE
from satdoku.formats.common.thresholds import LINES_IN_FIELD

# Comments, rules of a Markdown table, and the closing line of qqwing.
NOT_A_RECORD = re.compile(r"\s*+(?:#(?![^\s,;]*[,;\t])|```|[-:|=\s]+$|\d+ puzzles? \w+ in )")


def records(lines: Iterator[tuple[int, str]], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each record and its first line. One that cannot be parsed has no fields."""
    idle, padding = 0, f' "\t{delimiter}'
    again: list[tuple[int, str]] = []
    while item := (again.pop() if again else next(lines, None)):
        number, line = item
        usual = line[:1].isalnum() and " " not in line
        if not usual and (not line.strip(padding) or NOT_A_RECORD.match(line)):
            idle += 1
            if idle > MAX_IDLE_LINES:
                raise StreamError(f"no record in {MAX_IDLE_LINES:,} lines, the limit", number)
            continue
        idle = 0
        if '"' not in line:
            yield number, line.split(delimiter)
            continue
        # A quoted field may go on over several lines. If it never ends, they are records.
        taken: list[tuple[int, str]] = []
        try:
            source = _continued(line, again, lines, taken)
            # Other spaces belong to their fields, which --keep-columns passes on.
            spaced = bool(line.count('"') % 2 or re.search(f'(?:^|[{delimiter}]) +"', line))
            fields = next(
                csv.reader(source, delimiter=delimiter, skipinitialspace=spaced, strict=True)
            )
        except csv.Error:
            again += reversed(taken)
            loose = re.sub(rf'" +(?=[{delimiter}]|$)', '"', line)
            fields = _loose_fields(loose, delimiter) if line.count('"') % 2 == 0 else []
        yield number, fields


def _loose_fields(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []


def _continued(
    first: str,
    again: list[tuple[int, str]],
    lines: Iterator[tuple[int, str]],
    taken: list[tuple[int, str]],
) -> Iterator[str]:
    yield first + "\n"
    length = 0
    while len(taken) < LINES_IN_FIELD and length < MAX_PLAIN_LINE:
        item = again.pop() if again else next(lines, None)
        if item is None:
            return
        taken.append(item)
        length += len(item[1])
        yield item[1] + "\n"
