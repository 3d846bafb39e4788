"""Parsing a formula, and refusing all that is not in the language. Nothing is ever run."""

import ast
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from reprlib import repr as brief
from typing import NamedTuple

from satdoku.errors import InputError

MOST_CHARACTERS = 4000
DEEPEST = 100
LARGEST_LITERAL = 10**9

# The fewest and the most arguments of each.
FUNCTIONS = {
    **dict.fromkeys(["abs", "sum", "prod", "all", "any", "len", "distinct"], (1, 1)),
    **dict.fromkeys(["pairwise", "enumerate", "row", "column", "box"], (1, 1)),
    **dict.fromkeys(["neighbours", "around"], (1, 1)),
    **dict.fromkeys(["min", "max", "zip"], (1, MOST_CHARACTERS)),
    "range": (1, 3),
    "ray": (3, 3),
}
_PLAIN = (
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.USub, ast.UAdd, ast.Not),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn, ast.And, ast.Or),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.List, ast.Tuple),
    *(ast.Subscript, ast.Slice, ast.Load),
)
# Found before parsing, so that Python's parser has nothing to warn of.
_STRAYS = {
    r"(?<!/)/(?!/)": "divide with //, which rounds down",
    r"\*\*|\^": "there are no powers; multiply",
    r"(?<![=!<>:])=(?!=)": "compare with ==",
    r"&+|\|+|~|!(?!=)": "write and, or and not in words",
    r"\d*\.\d+": "numbers are whole",
    r"\.\w*": "there are no attributes or methods",
    r"['\"]": "there is no text in a formula",
    r"[{}]": "list values in round or square brackets",
    r"\b\d[\d_]*[A-Za-z]\w*": "this is no number; to multiply, write *",
    r"[^A-Za-z0-9_ ()\[\],:+\-*/%<>=!]": "this character is not in the language",
}
_STRAY = re.compile("|".join(f"({pattern})" for pattern in _STRAYS))
_CONTEXT = 24


class FormulaError(InputError):
    """A mistake in a formula, with the characters that it lies in."""

    def __init__(self, cause: str, text: str, start: int, end: int) -> None:
        super().__init__(cause, text, start, end)
        self.cause, self.text, self.start, self.end = cause, text, start, end

    def __str__(self) -> str:
        def cut(text: str, at: slice) -> str:
            return text if len(text) <= _CONTEXT else text[at]

        text, head, tail = self.text, slice(_CONTEXT), slice(-_CONTEXT, None)
        before, inside, after = text[: self.start], text[self.start : self.end], text[self.end :]
        shown = f"{cut(before, tail)}»{cut(inside, head)}«{cut(after, head)}"
        return f"{self.cause}, at character {self.start + 1}: {' '.join(shown.split())}"


class Parsed(NamedTuple):
    text: str
    tree: ast.expr
    # The names that the formula does not bind itself.
    free: list[ast.Name]
    depth: int
    # The blanks before the first character, which the tree's columns leave out.
    indent: int

    def span(self, node: ast.expr) -> tuple[int, int]:
        return self.indent + node.col_offset, self.indent + (node.end_col_offset or 0)

    def fault(self, node: ast.expr, cause: str) -> FormulaError:
        return FormulaError(cause, self.text, *self.span(node))


def unknown(noun: str, name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name[:40].lower(), list(known), 1)
    return f"unknown {noun} {name[:40]}" + (f" (did you mean {close[0]}?)" if close else "")


def as_formula(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"{brief(value)} is not a formula; put it in quotes")
    return parse(value).text


def multiplies_much(text: str) -> bool:
    """A cheap sign that its totals may be very many."""
    return "prod" in text or ("*" in text and re.search(r"\b\d\d|\*.*\*", text, re.S) is not None)


def one_line(text: str) -> str:
    return " ".join(re.sub("#.*", "", text).split())


@lru_cache(maxsize=256)
def parse(text: str) -> Parsed:
    if len(text) > MOST_CHARACTERS:
        cause = f"a formula has at most {MOST_CHARACTERS:,} characters"
        raise FormulaError(cause, text, MOST_CHARACTERS, len(text))
    # Comments and line breaks become blanks, so that every character keeps its place.
    line = re.sub(r"#.*|\s", lambda found: " " * len(found[0]), text)
    if stray := _STRAY.search(line):
        raise FormulaError([*_STRAYS.values()][(stray.lastindex or 0) - 1], text, *stray.span())
    if not line.strip():
        raise FormulaError("the formula is empty", text, 0, 0)
    indent = len(line) - len(line.lstrip())
    try:
        tree = ast.parse(line.strip(), mode="eval").body
    except SyntaxError as error:
        start = indent + error.offset - 1 if error.offset else len(line.rstrip())
        start = min(start, len(text))
        end = max(indent + (error.end_offset or 0) - 1, start + 1)
        raise FormulaError(error.msg.rstrip("?."), text, start, min(end, len(text))) from None
    except (RecursionError, MemoryError):
        raise FormulaError(f"a formula nests at most {DEEPEST} deep", text, 0, len(text)) from None
    parsed = Parsed(text, tree, [], 0, indent)
    return parsed._replace(depth=_checked(parsed, tree, frozenset(), 1))


def _checked(
    parsed: Parsed, node: ast.expr, bound: frozenset[str], depth: int, may_be_lazy: bool = False
) -> int:
    """Returns the depth of the deepest part, and gathers the free names."""
    if depth > DEEPEST:
        raise parsed.fault(node, f"a formula nests at most {DEEPEST} deep")
    parts: list[tuple[ast.expr, frozenset[str], bool]] = []
    match node:
        case ast.Constant(int(number)):
            if number > LARGEST_LITERAL:
                raise parsed.fault(node, f"a number may not exceed {LARGEST_LITERAL:,}")
        case ast.Name(name):
            if name not in bound:
                parsed.free.append(node)
        case ast.Call(ast.Name(name) as function, arguments, []):
            if name not in FUNCTIONS:
                raise parsed.fault(function, unknown("function", name, [*FUNCTIONS]))
            fewest, most = FUNCTIONS[name]
            if not fewest <= len(arguments) <= most:
                hint = "; put a list in square brackets" if len(arguments) > most == 1 else ""
                raise parsed.fault(node, f"{name} cannot take {len(arguments)} arguments{hint}")
            parts = [(each, bound, True) for each in arguments]
        case ast.GeneratorExp() if not may_be_lazy:
            raise parsed.fault(node, "here a list needs square brackets")
        case ast.GeneratorExp(element, loops) | ast.ListComp(element, loops):
            for loop in loops:
                if loop.is_async:
                    raise parsed.fault(node, "async is not in the language")
                parts.append((loop.iter, bound, True))
                bound |= frozenset(_targets(parsed, loop.target, depth))
                parts += [(test, bound, False) for test in loop.ifs]
                depth += 1 + len(loop.ifs)
            parts.append((element, bound, False))
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            parts = [(left, bound, False), (right, bound, True)]
        case _:
            children = list(ast.iter_child_nodes(node))
            own = [node, *(each for each in children if not isinstance(each, ast.expr))]
            if not all(isinstance(each, _PLAIN) for each in own):
                raise parsed.fault(node, "this is not in the language")
            parts = [(each, bound, False) for each in children if isinstance(each, ast.expr)]
    below = [_checked(parsed, part, names, depth + 1, lazy) for part, names, lazy in parts]
    return max(below, default=depth)


def _targets(parsed: Parsed, target: ast.expr, depth: int) -> list[str]:
    if isinstance(target, ast.Name):
        return [target.id]
    if not isinstance(target, ast.Tuple | ast.List) or depth > DEEPEST:
        raise parsed.fault(target, "only names can follow for")
    return [name for each in target.elts for name in _targets(parsed, each, depth + 1)]
