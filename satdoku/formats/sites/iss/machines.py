"""ISS's regular expressions and packed state machines, and any condition as one."""

import re
from base64 import b64decode, urlsafe_b64encode
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from urllib.parse import unquote

from satdoku.errors import InputError
from satdoku.formats.sites.iss.arguments import Arguments, Scope, first_and_rest
from satdoku.rules.base import Condition, Rule
from satdoku.rules.machines import Nfa, Regex
from satdoku.rules.patterns import MOST_STATES
from satdoku.rules.unrolling import unrolled

_PLAIN, _PACKED = 0, 1
_MOST_SYMBOLS = 16
_MOST_PREFIXES = 30_000
_DAMAGED = "its code is damaged or cut short"


def _decoded(code: str) -> bytes:
    try:
        return b64decode(code + "=" * (-len(code) % 4), b"-_", validate=True)
    except ValueError:
        raise InputError(_DAMAGED) from None


def encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def regex(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    code, rest = first_and_rest(arguments)
    pattern = unquote(code) if "%" in code else _decoded(code).decode("latin-1")
    return (Regex(cells, pattern) for cells in scope.split_at(rest, "") if cells)


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._bits, self._at = "".join(f"{byte:08b}" for byte in data), 0

    def left(self) -> int:
        return len(self._bits) - self._at

    def take(self, count: int) -> int:
        if count > self.left():
            raise InputError(_DAMAGED)
        self._at += count
        return int(self._bits[self._at - count : self._at] or "0", 2)


@lru_cache(maxsize=64)
def _machine(code: str, values: range) -> Nfa:
    """Without cells. Symbols count the values from 0, and the next one is a break."""
    if not code:
        return Nfa((), (), ())
    bits = _Bits(_decoded(code))
    form, width, symbols = bits.take(2), bits.take(4) + 1, bits.take(4) + 1
    starts, others = bits.take(width), bits.take(width)
    mask = bits.take(starts)
    accepting = [*(at for at in range(starts) if mask >> at & 1), *range(starts, starts + others)]
    if form not in (_PLAIN, _PACKED):
        raise InputError(_DAMAGED)
    head = symbols if form == _PACKED else bits.take(4)
    steps, state = [], 0
    while 0 < head <= bits.left():
        found = bits.take(head)
        for each in range(symbols if form == _PACKED else found):
            if form == _PLAIN:
                steps.append((state, bits.take((symbols - 1).bit_length()), bits.take(width)))
            elif found >> each & 1:
                steps.append((state, each, bits.take(width)))
        state += 1
    if bits.take(bits.left()):
        raise InputError(_DAMAGED)
    transitions = [(state, values[at], to) for state, at, to in steps if at < len(values)]
    breaks = [(state, to) for state, at, to in steps if at == len(values)]
    return Nfa((), transitions, accepting, range(starts), breaks)


def machine_code(rule: Nfa, values: range) -> str | None:
    """In the plain form. None if that has no room for it."""
    steps = [(state, values.index(digit), to) for state, digit, to in rule.transitions]
    steps += [(state, len(values), to) for state, to in rule.breaks]
    named = [*rule.starts, *rule.accepting, *(each for step in steps for each in step[::2])]
    number = {state: at for at, state in enumerate(dict.fromkeys(named))}
    starts = list(dict.fromkeys(rule.starts))
    others, width = len({*rule.accepting} - {*starts}), len(number).bit_length()
    # ISS wants room for the break between parts, even if no state takes it.
    symbols = max([len(values) if len(rule.parts) > 1 else 0, *(at for _, at, _ in steps)]) + 1
    leaving = defaultdict(list)
    for state, at, to in steps:
        leaving[state].append((at, number[to]))
    head = max(map(len, leaving.values()), default=0).bit_length()
    if not 0 < len(starts) <= 30 or symbols > _MOST_SYMBOLS or width > 16 or head > 15:
        return None
    mask = sum((state in rule.accepting) << at for at, state in enumerate(starts))
    fields = [(_PLAIN, 2), (width - 1, 4), (symbols - 1, 4), (len(starts), width), (others, width)]
    fields += (mask, len(starts)), (head, 4)
    for state in number:
        fields.append((len(leaving[state]), head))
        for at, to in leaving[state]:
            fields += (at, (symbols - 1).bit_length()), (to, width)
    bits = "".join(f"{value:0{length}b}" for value, length in fields if length)
    bits += "0" * (-len(bits) % 8)
    return encoded(int(bits, 2).to_bytes(len(bits) // 8))


def nfa(arguments: Arguments, scope: Scope) -> Iterator[Rule]:
    code, rest = first_and_rest(arguments)
    machine, line = _machine(code, scope.geometry.values), list[str]()
    for argument in *rest, "":
        if not re.fullmatch("(?:_.*)?", argument):
            line.append(argument)
        elif line:
            yield replace(machine, parts=scope.split_at(line, "-"))
            line = []


def machine_for(condition: Condition, cells: Sequence[str], values: range) -> Nfa | None:
    """The smallest deterministic machine, or None if that is too large."""
    # By places, since a condition may list a cell twice.
    places = tuple(range(len(cells)))
    most_tests = _MOST_PREFIXES * len(values)
    layers = unrolled(places, [condition._replace(cells=places)], [values] * len(cells), most_tests)
    if layers is None:
        return None
    # From the end, states that have the same steps are merged. State 0 accepts.
    states: dict[tuple[tuple[int, int], ...], int] = {(): 0}
    numbers: list[int | None] = [0]
    for layer in reversed(layers):
        alive = (
            tuple((value, to) for value, at in steps if (to := numbers[at]) is not None)
            for steps in layer
        )
        numbers = [states.setdefault(steps, len(states)) if steps else None for steps in alive]
    transitions = [(state, value, to) for steps, state in states.items() for value, to in steps]
    start = len(states) if numbers[0] is None else numbers[0]
    return Nfa([cells], transitions, [0], [start]) if len(states) <= MOST_STATES else None
