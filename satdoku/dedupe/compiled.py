"""`minlex` under Numba, whose cache is used only while it is whole and the user's own."""

import hashlib
from contextlib import suppress
from functools import cache
from inspect import isfunction
from pathlib import Path
from typing import Any

from satdoku.dedupe import minlex
from satdoku.system import make_private

_SIGNATURE = "(int64[:, ::1], int64[:, ::1])"


@cache
def compiled_least_grids() -> Any:
    """None without Numba, or where executable memory is forbidden."""
    try:
        from numba import njit
        from numba.extending import register_jitable
    except (ImportError, OSError):
        return None
    for name, member in vars(minlex).items():
        if name.startswith("_") and isfunction(member):
            register_jitable(member)
    # Numba raises RuntimeError if it finds no folder that it can write.
    with suppress(RuntimeError, OSError):
        search = njit(cache=True, nogil=True)(minlex.least_grids)
        _load_or_compile(search)
        return search
    return njit(nogil=True)(minlex.least_grids)


def _load_or_compile(search: Any) -> None:
    """Numba unpickles and runs whatever it finds, so a digest of its files is kept with them."""
    folder = Path(search.stats.cache_path)
    # Whoever can write beside the package can change the package.
    was_private = folder.parent == Path(minlex.__file__).parent or make_private(folder)
    seal = folder / "minlex.sha256"
    if not (was_private and seal.exists() and seal.read_bytes() == _digest(folder)):
        for path in (seal, *_files(folder)):
            path.unlink(missing_ok=True)
    search.compile(_SIGNATURE)
    if search.stats.cache_misses:
        seal.write_bytes(_digest(folder))


def _files(folder: Path) -> list[Path]:
    return sorted(folder.glob("minlex.*.nb[ic]"))


def _digest(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(path.read_bytes() for path in _files(folder))).digest()
