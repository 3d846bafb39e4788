"""AMPL and GLPK data: a parameter as a table, or as a list of row, column and value."""

import re
from collections.abc import Iterator

from satdoku.errors import InputError
from satdoku.formats.common.characters import counted, shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.programs.models import DataFile

_SCALAR = re.compile(r"param\s+(\w+)\s*:?=\s*(\S+)")
_TABLE = re.compile(r"(?s)param\s*:?\s*\b(\w+)\s*(?:default\s+([-.\w]+)\s*)?([:(].*)")
# These restrict nothing.
_IDLE = r"(?s)(?:data|end|solve|)|(?:display|printf?|option)\b.*"


def read(document: Document) -> Iterator[Entry]:
    model = DataFile(document)
    tables = []
    for line, statement in model.statements(r"#.*|/\*(?s:.*?)(?:\*/|\Z)", ";"):
        if re.match(r"let\b", statement):
            cause = "'let' makes this a script, which is not run; give the grid as a param table"
            return iter([document.fault(line, cause)])
        statement = re.sub(r"^\}\s*", "", statement)
        if scalar := _SCALAR.fullmatch(statement):
            model.set(scalar[1], scalar[2])
        elif table := _TABLE.fullmatch(statement):
            tables.append((line, table))
        elif not re.fullmatch(_IDLE, statement) and not _is_index_set(statement):
            model.skip(statement)
    for line, table in tables:
        try:
            if table[2] not in (None, "0", "-1"):
                raise InputError(f"the default {shown(table[2])} is no blank")
            is_table = re.search(":(?!=)", table[3]) is not None
            model.add_triples(table[1], line, list(_triples(table[3])), is_ordered=is_table)
        except InputError as error:
            model.refuse(table[1], line, str(error))
    return model.entries()


def _is_index_set(statement: str) -> bool:
    found = re.fullmatch(r"set\s+\w+\s*:?=([\d\s,]*|\s*1\s*\.\.\s*\w+)", statement)
    members = found[1].replace(",", " ").split() if found else []
    counts_up = members == [str(at) for at in range(1, len(members) + 1)]
    return found is not None and (counts_up or ".." in found[1])


def _number(word: str, is_value: bool = False) -> int:
    if is_value and word in (".", "-1"):
        return 0
    if not re.fullmatch("[0-9]{1,3}", word):
        raise InputError(f"{shown(word)} stands where a number should")
    return int(word)


def _triples(text: str) -> Iterator[tuple[int, int, int]]:
    if listed := re.fullmatch(r"(?s):=([^:]*)", text):
        words = re.sub(r"[\[\],]", " ", listed[1]).split()
        if len(words) % 3:
            raise InputError(f"{counted(len(words), 'number')} are not rows, columns and values")
        for at in range(0, len(words), 3):
            yield _number(words[at]), _number(words[at + 1]), _number(words[at + 2], is_value=True)
        return
    # A wide table may be written in several parts, each with its own columns.
    start, *parts = re.split(r":(?!=)", text)
    mark = re.sub(r"\s|:=", "", start)
    if mark not in ("", "(tr)") or not parts:
        raise InputError(f"{shown(start)} is not the start of a table")
    for part in parts:
        for row, column, value in _table(part):
            yield (column, row, value) if mark else (row, column, value)


def _table(text: str) -> Iterator[tuple[int, int, int]]:
    labels, _, body = text.replace(",", " ").partition(":=")
    columns, words = [_number(label) for label in labels.split()], body.split()
    rows = [words[at : at + len(columns) + 1] for at in range(0, len(words), len(columns) + 1)]
    if not rows or len(rows[-1]) <= len(columns):
        raise InputError(f"the rows do not each have a label and {counted(len(columns), 'value')}")
    if not {str(column) for column in columns} <= {row[0] for row in rows}:
        raise InputError("the table's rows are not labelled as its columns are; is one missing?")
    for label, *values in rows:
        for column, value in zip(columns, values, strict=True):
            yield _number(label), column, _number(value, is_value=True)
