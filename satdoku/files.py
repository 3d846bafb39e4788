"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from satdoku.errors import UsageError
from satdoku.system import lock_file, replace_file

PathLike = str | os.PathLike[str]

# What a run keeps beside its output FILE.
_SIDE_FILES = ("{}.partial", "{}.resume", "{}.widened", ".{}.tmp", ".{}.lock")


def with_side_files(output: Path) -> list[Path]:
    """Every file that writing this one may replace or remove."""
    target = output.resolve()
    return [output, *(target.parent / name.format(target.name) for name in _SIDE_FILES)]


def is_special(path: Path) -> bool:
    """A device or pipe, such as /dev/stdout: it can be written, but not replaced."""
    return path.exists() and not path.is_file()


def _put_in_place(draft: Path, target: Path) -> None:
    if target.exists():
        shutil.copymode(target, draft)
    replace_file(draft, target)


@contextmanager
def naming_write_errors(path: PathLike) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def _locked(target: Path, name: PathLike) -> Iterator[None]:
    with ExitStack() as stack:
        with naming_write_errors(name):
            try:
                stack.enter_context(lock_file(target.with_name(f".{target.name}.lock")))
            except BlockingIOError:
                raise UsageError(
                    f"another run is writing {name}; wait for it, or write to another file"
                ) from None
        yield


@contextmanager
def replacing(path: PathLike) -> Iterator[TextIO]:
    """A UTF-8 stream whose text becomes `path` only if the block ends without an exception."""
    with naming_write_errors(path):
        if is_special(Path(path)):
            with open(path, "w", encoding="utf-8", newline="") as stream:
                yield stream
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name}.tmp")
        with _locked(target, path):
            # A killed run may have left one.
            draft.unlink(missing_ok=True)
            try:
                with draft.open("x", encoding="utf-8", newline="") as stream:
                    yield stream
                _put_in_place(draft, target)
            finally:
                draft.unlink(missing_ok=True)


class GrowingFile:
    """A file that grows as results arrive. An existing one is replaced only by `finish`."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        """No other run may write the file until the stack closes."""
        self.name, self.target, self._stack = path, path, stack
        with naming_write_errors(path):
            if not is_special(path):
                self.target = path.resolve()
                stack.enter_context(_locked(self.target, path))
        self.partial = self.beside(".partial")
        self.path = self.partial if self.target.is_file() else self.target

    def beside(self, suffix: str) -> Path:
        return self.target.with_name(self.target.name + suffix)

    def open(self, keep: int = 0) -> None:
        """Whatever follows its first `keep` bytes is cut off."""
        with naming_write_errors(self.name):
            self._stream = self.path.open("r+b" if keep else "wb")
            self._stack.callback(self.close)
            if keep:
                self._stream.truncate(self._stream.seek(keep))

    def write(self, data: bytes) -> None:
        with naming_write_errors(self.name):
            self._stream.write(data)
            self._stream.flush()

    def close(self) -> None:
        with naming_write_errors(self.name):
            self._stream.close()

    def finish(self) -> None:
        self.close()
        if self.path != self.target:
            with naming_write_errors(self.name):
                _put_in_place(self.path, self.target)
            self.path = self.target


def require_writable(path: PathLike) -> None:
    """Fail now, rather than after a long run."""
    target = Path(path)
    if target.is_dir() or not (is_special(target) or os.access(target.resolve().parent, os.W_OK)):
        raise UsageError(f"cannot write {path}: it is a folder, or its folder is missing or locked")
