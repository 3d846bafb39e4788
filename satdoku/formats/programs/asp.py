"""Answer set programs: a fact of row, column and value for each given."""

import re
from collections.abc import Iterator

from satdoku.formats.common.characters import shown
from satdoku.formats.common.document import Document, Entry
from satdoku.formats.programs.models import DataFile

_FACT = re.compile(r"([a-z]\w*)\s*(?:\(([^:{}]*)\))?")
_CONSTANT = re.compile(r"#const\s+(\w+)\s*=\s*(\S+)")
_TRIPLE = re.compile(r"\s*(\d{1,3})\s*,\s*(\d{1,3})\s*,\s*(\d{1,3})\s*")
_GROUND_FACT = rf"[a-z]\w*\s*\({_TRIPLE.pattern}\)"
# Where a full stop is missing, a given would be skipped with the rule beside it.
_JOINED_FACT = rf"^{_GROUND_FACT}\s*[a-z#{{]|[\w)}}]\s*\n\s*{_GROUND_FACT}$"
_RANGE = r"\s*\d+\s*\.\.[-+*\w ]+"


def read(document: Document) -> Iterator[Entry]:
    model = DataFile(document)
    # For each predicate: its first line, and the arguments of its facts.
    facts: dict[str, tuple[int, list[str]]] = {}
    for line, statement in model.statements(r"%\*(?s:.*?)(?:\*%|\Z)|%.*", r"(?<!\.)\.(?!\.)"):
        if constant := _CONSTANT.fullmatch(statement):
            model.set(constant[1], constant[2])
        elif fact := _FACT.fullmatch(statement):
            facts.setdefault(fact[1], (line, []))[1].extend((fact[2] or "").split(";"))
        elif re.search(_JOINED_FACT if _is_code(statement) else _GROUND_FACT, statement):
            cause = f"{shown(statement, 60)} is neither a fact nor a rule; is a full stop missing?"
            return iter([document.fault(line, cause)])
        elif not re.match(r"#(?:show|hide)\b", statement):
            model.skip(statement)
    tables = {}
    for name, (line, arguments) in facts.items():
        if not all(map(_is_domain, arguments)):
            tables[name] = line, [_TRIPLE.fullmatch(each) for each in arguments]
        elif arguments == [""]:
            model.skip(name)
        else:
            model.set(name, arguments[0].strip() if len(arguments) == 1 else "several")
    for name, (line, triples) in tables.items():
        if None in triples:
            model.refuse(name, line, "not every fact is a row, a column and a value")
        else:
            numbers = [list(map(int, triple.groups())) for triple in triples if triple]
            model.add_triples(name, line, numbers)
    return model.entries()


def _is_code(statement: str) -> bool:
    return re.search(r":-|\{|^#", statement) is not None


def _is_domain(arguments: str) -> bool:
    """Such as `val(1..9)`, `size(9)` or `cell(1..9, 1..9)`."""
    parts = arguments.split(",")
    return len(parts) == 1 or all(re.fullmatch(_RANGE, part) for part in parts)
