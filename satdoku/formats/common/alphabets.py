"""Which symbol stands for which value."""

import re
from collections import Counter
from functools import lru_cache
from itertools import groupby
from math import isqrt

from satdoku.errors import InputError, UsageError
from satdoku.formats.common.characters import BLANKS, plain
from satdoku.model.geometry import MAX_SIZE, MIN_SIZE

DIGITS = "123456789"
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_FROM_ONE = DIGITS + LETTERS


def parse_alphabet(text: str) -> str:
    """Spell out ranges such as `0-9A-F`."""
    symbols = re.sub(r"[\s,]", "", plain(text))
    symbols = re.sub(r"[0-9]-[0-9]|[A-Z]-[A-Z]|[a-z]-[a-z]", _spell_range, symbols)
    if len(set(symbols)) != len(symbols) or not MIN_SIZE <= len(symbols) <= MAX_SIZE:
        raise UsageError(
            f"an alphabet lists {MIN_SIZE} to {MAX_SIZE} different symbols in order, "
            f"such as 0-9A-F or 1-9A-G; got {text!r}"
        )
    if reserved := set(symbols) & set(".-_|;:#"):
        raise UsageError(f"{min(reserved)!r} cannot be a symbol of an alphabet")
    return symbols


def _spell_range(match: re.Match[str]) -> str:
    return "".join(map(chr, range(ord(match[0][0]), ord(match[0][2]) + 1)))


def describe(alphabet: str) -> str:
    """The short spelling, which `--alphabet` accepts."""
    steps = groupby(enumerate(alphabet), lambda pair: ord(pair[1]) - pair[0])
    runs = ("".join(symbol for _, symbol in run) for _, run in steps)
    return "".join(run if len(run) < 3 else f"{run[0]}-{run[-1]}" for run in runs)


@lru_cache(maxsize=MAX_SIZE)
def usual_alphabets(size: int) -> tuple[str, ...]:
    """The alphabets that are recognised without being named, the commonest first."""
    if size <= 9:
        return (DIGITS[:size], LETTERS[:size]) if size == 9 else (DIGITS[:size],)
    if size == 36:
        return (_FROM_ONE + "0", _FROM_ONE + "?")
    if size > 36:
        return ()
    letters = (LETTERS[:size],) if size <= len(LETTERS) else ()
    return (_FROM_ONE[:size], "0" + _FROM_ONE[: size - 1], *letters)


def strangers(text: str, size: int) -> int:
    """How many characters are foreign to the usual alphabet that suits the text best."""
    text = text.upper()
    counts = (len(text.translate(_deleting(alphabet))) for alphabet in usual_alphabets(size))
    return min(counts, default=len(text))


@lru_cache(maxsize=256)
def _deleting(alphabet: str) -> dict[int, int | None]:
    return str.maketrans("", "", alphabet + BLANKS)


def choose_alphabet(text: str, size: int) -> str:
    """The alphabet of a grid with one character a cell, in the text's own letter case.

    If none holds every symbol, the nearest is returned, so that the stranger can be named.
    """
    upper = text.upper()
    used = set(upper)
    usual = usual_alphabets(size)
    if not usual:
        raise InputError(
            f"a {size}x{size} grid has no usual alphabet: write numbers with spaces between "
            "them, or name the symbols with --alphabet"
        )
    fitting = [alphabet for alphabet in usual if used <= set(alphabet + BLANKS)]
    if not fitting:
        alphabet = min(usual, key=lambda each: len(upper.translate(_deleting(each))))
    elif len(used) == 1:
        alphabet = next((each for each in fitting if not used & set(each)), fitting[0])
    elif size <= 9:
        alphabet = fitting[0]
        if "0" in used and len(used - set(alphabet)) > 1 and used <= set(DIGITS[: size - 1] + ".0"):
            raise _two_readings("0", alphabet, "0" + alphabet[:-1])
    else:
        alphabet = _settle_blanks(Counter(upper), fitting)
    lower_case = sum(map(str.islower, set(text))) > sum(map(str.isupper, set(text)))
    return alphabet.lower() if lower_case else alphabet


def _settle_blanks(counts: Counter[str], fitting: list[str]) -> str:
    """Decide whether 0, X or ? is a value, given that a grid has one kind of blank."""
    size = len(fitting[0])
    alphabet = min(fitting, key=lambda each: len(counts.keys() - set(each)))
    blanks = counts.keys() - set(alphabet)
    if "0" in blanks and len(blanks) > 1:
        other = min(blanks - {"0"})
        raise InputError(
            f"the grid holds {other!r}, 0 and {alphabet[-1]}, one symbol too many; "
            f"if both {other!r} and 0 are blanks, say --alphabet {describe(alphabet)}"
        )
    # With every symbol equally frequent the grid is full, and both readings have one answer.
    full = len(counts) == size and set(counts.values()) == {size}
    for symbol in sorted(counts.keys() & set(alphabet) & set(BLANKS)):
        if not full and (counts[symbol] > size or not blanks):
            rival = next((each for each in fitting if symbol not in each), None)
            if rival is not None or counts[symbol] > 2 * size:
                raise _two_readings(symbol, rival, alphabet)
    return alphabet


def _two_readings(symbol: str, as_blank: str | None, as_value: str) -> InputError:
    if_blank = f"say --alphabet {describe(as_blank)}" if as_blank else "write '.' for it"
    advice = f"if a blank, {if_blank}; if a value, say --alphabet {describe(as_value)}"
    return InputError(f"{symbol} may be a blank or a value here: {advice}")


def symbols(size: int, alphabet: str | None) -> list[str]:
    """The symbol of each value. Index 0 is the blank."""
    return [".", *(alphabet or map(str, range(1, size + 1)))]


@lru_cache(maxsize=64)
def _spelling(cells: int, alphabet: str | None) -> bytes | tuple[str, ...]:
    table = symbols(isqrt(cells), alphabet)
    joined = "".join(table)
    if len(joined) == len(table) and joined.isascii():
        return joined.encode().ljust(256, b"?")
    return tuple(table)


def format_line(cells: bytes, alphabet: str | None) -> str:
    """One line. Above 9x9, numbers have spaces between them."""
    table = _spelling(len(cells), alphabet)
    if isinstance(table, bytes):
        return cells.translate(table).decode()
    return ("" if alphabet else " ").join([table[cell] for cell in cells])
