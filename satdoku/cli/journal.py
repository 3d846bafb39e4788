"""An output file that a stopped run can continue.

Results go straight to FILE if it is new, and otherwise to FILE.partial, which replaces it at the
end. FILE.resume records how much of that is complete, and for which input and options.
"""

import hashlib
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from satdoku.cli.streams import tell
from satdoku.cli.tally import Tally
from satdoku.errors import UsageError
from satdoku.files import naming_write_errors, put_in_place, replacing
from satdoku.formats import input_files

VERSION = 1


def fingerprint(inputs: Sequence[str]) -> str | None:
    """None if some input is a stream, which cannot be compared with itself later."""
    digest = hashlib.sha256(json.dumps(inputs).encode())
    for source in inputs:
        files = input_files(source)
        if files is None:
            return None
        for path in files:
            try:
                with path.open("rb") as stream:
                    content = hashlib.file_digest(stream, "sha256").hexdigest()
            except OSError:
                content = "unreadable"
            digest.update(json.dumps([str(path), content]).encode())
    return digest.hexdigest()


class Journal:
    def __init__(
        self, path: Path, inputs: Sequence[str], options: dict[str, Any], resume: bool
    ) -> None:
        self.tally = Tally()
        self._name = path
        self._target = path.resolve()
        self._path = self._target.with_name(f"{self._target.name}.resume")
        self._keep = resume
        self._state: dict[str, Any] = {
            "version": VERSION,
            "input": fingerprint(inputs),
            "options": options,
            "partial": self._target.exists(),
            "bytes": 0,
            "crc32": 0,
        }
        if resume and self._state["input"] is None:
            raise UsageError("--resume needs files as input: a stream cannot be read again")
        with naming_write_errors(path):
            if resume and self._path.exists():
                self._stream = self._reopen()
                tell(f"resuming after {self.tally.total:,} puzzles")
            else:
                self._stream = self.draft.open("wb")
            self._save()

    @property
    def draft(self) -> Path:
        suffix = ".partial" if self._state["partial"] else ""
        return self._target.with_name(self._target.name + suffix)

    @property
    def can_resume(self) -> bool:
        return self._state["input"] is not None

    def _reopen(self) -> BinaryIO:
        def refusal(reason: str) -> UsageError:
            return UsageError(f"cannot resume {self._name}: {reason}; drop --resume to start again")

        try:
            saved = json.loads(self._path.read_text(encoding="utf-8"))
            if saved["version"] != VERSION:
                raise refusal("it was started by a newer satdoku")
            if saved["input"] != self._state["input"]:
                raise refusal("the input has changed")
            if saved["options"] != self._state["options"]:
                raise refusal("the command or its options have changed")
            self.tally = Tally(**saved.pop("tally"))
            self._state = {key: saved[key] for key in self._state}
        except UsageError:
            raise
        except (ValueError, KeyError, TypeError):
            raise refusal(f"{self._path.name} is damaged") from None
        if not self.draft.exists():
            raise refusal(f"{self.draft.name} is gone")
        stream = self.draft.open("r+b")
        left, crc = self._state["bytes"], 0
        while left and (block := stream.read(min(left, 1 << 20))):
            left, crc = left - len(block), zlib.crc32(block, crc)
        if left or crc != self._state["crc32"]:
            stream.close()
            raise refusal(f"{self.draft.name} has changed")
        stream.truncate()
        return stream

    def _save(self) -> None:
        with replacing(self._path) as stream:
            json.dump(self._state | {"tally": asdict(self.tally)}, stream)

    def write(self, text: str) -> None:
        """The tally must already include the results that the text shows."""
        data = text.encode(errors="backslashreplace")
        with naming_write_errors(self._name):
            self._stream.write(data)
            self._stream.flush()
        self._state["bytes"] += len(data)
        self._state["crc32"] = zlib.crc32(data, self._state["crc32"])
        self._save()

    def finish(self) -> None:
        with naming_write_errors(self._name):
            self._stream.close()
            if self._state["partial"] and set(self.tally.statuses) <= {"error"}:
                tell(f"no puzzle got a verdict, so {self._name} was left as it was")
                self.draft.unlink()
                self._keep = False
            elif self._state["partial"]:
                put_in_place(self.draft, self._target)
                self._state["partial"] = False
            # With --resume the record stays, so that the same command can safely be repeated.
            if self._keep:
                self._save()
            else:
                self._path.unlink()
