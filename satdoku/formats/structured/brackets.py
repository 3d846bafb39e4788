"""Source code as nested brackets around words, whatever its language."""

import re
from dataclasses import dataclass, field

from satdoku.formats.common.document import StreamError
from satdoku.formats.common.limits import MAX_NESTING, TOO_DEEP
from satdoku.model.geometry import MAX_SIZE

_BLOCK_COMMENT = r"/\*[^*]{0,5000}(?:\*(?!/)[^*]{0,5000}){0,200}\*/"
# In Python % and // are operators, and in C and its kin % is.
PYTHON_COMMENT = r"\#[^\n]*"
C_COMMENT = rf"(?:\#|//)[^\n]*|{_BLOCK_COMMENT}"
ANY_COMMENT = rf"%[^\n]*|{C_COMMENT}"
_TOKEN = r"""
    (?P<continued>(?<![.\d])\.\.\.[ \t]*\n)
    | (?P<string>"{3}[^"]*"{3}|'{3}[^']*'{3}|"[^"\n]*"|(?<![\w)])'[^'\n]*')
    | (?P<open>[\[{(])
    | (?P<close>[\]})](?:\.?'(?!\w)|\.T\b)?)
    | (?P<names>(?<![=!<>])=(?!=)|:=|<-|:)
    | (?P<row>[;\n])
    | (?P<word>[^\s,;:=\[\]{}()\#%]+)
"""
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


@dataclass(slots=True)
class Word:
    text: str
    line: int
    column: int
    # Words of one MATLAB row share this number.
    row: int = 0
    quoted: bool = False
    # It stands before `=` or `:`.
    names_next: bool = False


@dataclass(slots=True)
class Bracket:
    opener: str
    line: int
    column: int
    items: "list[Bracket | Word]" = field(default_factory=list)
    has_semicolon: bool = False
    # Why the group cannot be taken at its face value, and where.
    fault: Word | None = None


def parse(text: str, comment: str) -> tuple[Bracket, list[Word]]:
    """The whole text as one group, and its comments."""
    stack, comments = [Bracket("", 1, 1)], []
    line, line_start, row = 1, 0, 0
    for token in re.finditer(f"(?P<comment>{comment})|{_TOKEN}", text, re.VERBOSE):
        kind, found, group = token.lastgroup, token[0], stack[-1]
        column = token.start() - line_start + 1
        if kind == "word":
            group.items.append(Word(found, line, column, row))
            if len(group.items) > 3 * MAX_SIZE**2 and len(stack) > 1:
                cause = f"the list has more cells than the limit of {MAX_SIZE}x{MAX_SIZE}"
                raise StreamError(cause, group.line)
        elif kind == "string":
            group.items.append(Word(found.strip(found[0]), line, column, row, quoted=True))
        elif kind == "row":
            row += 1
            group.has_semicolon |= found == ";"
        elif kind == "open":
            if len(stack) > MAX_NESTING:
                raise StreamError(f"brackets are {TOO_DEEP}", line)
            stack.append(Bracket(found, line, column))
            group.items.append(stack[-1])
        elif kind == "close":
            _close(stack, found, line, column)
        elif kind == "names":
            last = next((x for x in reversed(group.items[-4:]) if isinstance(x, Word)), None)
            if last and last.line == line and (last.quoted or last.text.isidentifier()):
                last.names_next = True
        elif kind == "comment":
            comments.append(Word(found, line, column))
        if "\n" in found:
            line, line_start = line + found.count("\n"), token.start() + found.rindex("\n") + 1
    for group in stack[1:2]:
        group.fault = Word(f"this {group.opener!r} is never closed", group.line, group.column)
    return stack[0], comments


def _close(stack: list[Bracket], found: str, line: int, column: int) -> None:
    group = stack[-1]
    if found[0] != _CLOSERS.get(group.opener):
        # Prose has lone round brackets, as in "1) easy".
        if found[0] != ")" or len(stack) > 1:
            # The list before it may have been closed too early.
            lists = (item for item in reversed(stack[0].items[-500:]) if isinstance(item, Bracket))
            if (blamed := next(lists, None)) is None:
                stack[0].items.append(blamed := Bracket("", line, column))
            blamed.fault = Word(f"this {found[0]!r} closes nothing", line, column)
        return
    stack.pop()
    if found[1:] and (len(group.items) > 3 or any(isinstance(x, Bracket) for x in group.items)):
        cause = "the matrix is transposed; write its rows as they stand"
        group.fault = Word(cause, line, column + 1)
    # NumPy prints a number in a list as np.int64(5).
    outer = stack[-1].items
    called = outer[-2].text if len(outer) > 1 and isinstance(outer[-2], Word) else ""
    if len(group.items) == 1 and re.fullmatch(r"np\.(?:u?int|float)\d+", called):
        outer[-2:] = group.items
