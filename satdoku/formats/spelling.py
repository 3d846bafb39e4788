"""Values as symbols, for showing and writing them."""

from functools import lru_cache
from math import isqrt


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
