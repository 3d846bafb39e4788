"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from satdoku.errors import UsageError


def is_special(path: Path) -> bool:
    """A device or pipe, such as /dev/stdout: it can be written, but not replaced."""
    return path.exists() and not path.is_file()


def put_in_place(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


@contextmanager
def naming_write_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 stream whose text becomes `path` only if the block ends without an exception."""
    with naming_write_errors(path):
        if is_special(Path(path)):
            with open(path, "w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
        try:
            with draft.open("x", encoding="utf-8", newline="") as stream:
                yield stream
            put_in_place(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def require_writable(path: str | os.PathLike[str]) -> None:
    """Fail now, rather than after a long run."""
    target = Path(path)
    if target.is_dir() or not (is_special(target) or os.access(target.resolve().parent, os.W_OK)):
        raise UsageError(f"cannot write {path}: it is a folder, or its folder is missing or locked")
