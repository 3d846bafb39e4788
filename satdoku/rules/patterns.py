"""The syntax of regular expressions over digits, in which A is 10."""

import re
from dataclasses import dataclass
from functools import lru_cache

from satdoku.errors import InputError

MOST_STATES = 4096
_DEEPEST = 100
_QUANTIFIER = re.compile(r"[*+?]|\{([0-9]{1,9})(?:(,)([0-9]{1,9})?)?\}")
_SET = re.compile(r"\[(\^?)((?:[0-9A-Za-z](?:-[0-9A-Za-z])?)+)\]")
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}


@dataclass(frozen=True, eq=False)
class Concatenation:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True, eq=False)
class Alternation:
    parts: tuple["Pattern", ...]


@dataclass(frozen=True, eq=False)
class Repetition:
    part: "Pattern"
    least: int
    most: int | None


# A set matches one cell that holds one of its digits.
Pattern = frozenset[int] | Concatenation | Alternation | Repetition


@lru_cache(maxsize=64)
def parse_pattern(text: str, values: range) -> Pattern:
    parser = _Parser(text, values)
    pattern = parser.alternation(0)
    if parser.at < len(text):
        raise parser.error("no group is open")
    if _states(pattern, 0) > MOST_STATES:
        raise InputError(f"the pattern needs more than {MOST_STATES:,} states")
    return pattern


def _states(pattern: Pattern, depth: int) -> int:
    _require_shallow(depth)
    if isinstance(pattern, Repetition):
        copies = pattern.least + 1 if pattern.most is None else max(pattern.most, 1)
        return copies * _states(pattern.part, depth + 1)
    parts = () if isinstance(pattern, frozenset) else pattern.parts
    return max(sum(_states(part, depth + 1) for part in parts), 1)


def _require_shallow(depth: int) -> None:
    if depth > _DEEPEST:
        raise InputError(f"the pattern nests more than {_DEEPEST} deep")


class _Parser:
    def __init__(self, text: str, values: range) -> None:
        self._text, self._values, self.at = text, values, 0

    def error(self, fault: str) -> InputError:
        return InputError(f"at character {self.at + 1} of the pattern, {fault}")

    def _take(self, symbol: str) -> bool:
        found = self._text.startswith(symbol, self.at)
        self.at += found
        return found

    def alternation(self, depth: int) -> Pattern:
        _require_shallow(depth)
        parts = [self._concatenation(depth)]
        while self._take("|"):
            parts.append(self._concatenation(depth))
        return parts[0] if len(parts) == 1 else Alternation(tuple(parts))

    def _concatenation(self, depth: int) -> Pattern:
        parts = []
        while self.at < len(self._text) and self._text[self.at] not in "|)":
            parts.append(self._repetition(depth))
        return parts[0] if len(parts) == 1 else Concatenation(tuple(parts))

    def _repetition(self, depth: int) -> Pattern:
        pattern = self._atom(depth)
        while match := _QUANTIFIER.match(self._text, self.at):
            if match[0] in _BOUNDS:
                least, most = _BOUNDS[match[0]]
            else:
                least = int(match[1])
                most = int(match[3]) if match[3] else None if match[2] else least
            if most is not None and most < least:
                raise self.error(f"{most} is less than {least}")
            pattern, self.at = Repetition(pattern, least, most), match.end()
        return pattern

    def _atom(self, depth: int) -> Pattern:
        if self._take("("):
            pattern = self.alternation(depth + 1)
            if not self._take(")"):
                raise self.error("a group is still open")
            return pattern
        if self._take("."):
            return frozenset(self._values)
        if not (match := _SET.match(self._text, self.at)):
            digit = self._digit(self._text[self.at])
            self.at += 1
            return frozenset([digit])
        spans = re.findall("(.)(?:-(.))?", match[2])
        digits = frozenset().union(*(self._span(first, last or first) for first, last in spans))
        self.at = match.end()
        return frozenset(self._values) - digits if match[1] else digits

    def _span(self, first: str, last: str) -> range:
        if not (span := range(self._digit(first), self._digit(last) + 1)):
            raise self.error(f"{first}-{last} runs backwards")
        return span

    def _digit(self, symbol: str) -> int:
        if not (symbol.isascii() and symbol.isalnum()):
            raise self.error(f"{symbol!r} does not start a digit, a [set] or a (group)")
        if (digit := int(symbol, 36)) not in self._values:
            raise self.error(f"{symbol} is outside {self._values[0]}-{self._values[-1]}")
        return digit
