"""An output file that a stopped run can continue.

Results go straight to FILE if it is new, and otherwise to FILE.partial, which replaces it at the
end. FILE.resume records how much of that is complete, and for which input and options.
"""

import csv
import hashlib
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from itertools import chain
from typing import Any

from satdoku.cli.standard_streams import tell
from satdoku.cli.tally import RunTotals
from satdoku.engine import Question
from satdoku.errors import UsageError
from satdoku.escaping import csv_row
from satdoku.files import GrowingFile, naming_write_errors, replacing
from satdoku.formats import ReadOptions, input_files
from satdoku.model.result import LAST_KEYS
from satdoku.system import replace_file

Change = Callable[[Iterable[str]], Iterable[str]]

VERSION = 3
_DIFFERENCES = {
    "version": "it was started by a newer satdoku",
    "input": "the input has changed",
    "options": "the command or its options have changed",
}


def identity(
    command: str, form: str, reading: ReadOptions, question: Question, extras: Mapping[str, object]
) -> dict[str, str]:
    """The options that a resumed run must share, as stored files spell them."""
    read = (
        f"{name}={getattr(reading, name)!r}" for name in ("format", "box", "alphabet", "column")
    )
    options = {"command": command, "form": form, "reading": f"ReadOptions({', '.join(read)})"}
    for name in "limit", "keep_all", "encoding", "backend", "seconds", "presolve", "cross_check":
        options[name] = str(getattr(question, name))
    # These are stored only when they are given.
    given = {**extras, "keep_columns": reading.keep_columns or None, "cores": 1}
    given["fetch"] = reading.fetch or None
    given |= {"as_read": reading.as_read or None, "answers": reading.answer_column}
    return options | {name: str(value) for name, value in given.items() if value is not None}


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


def _upgraded(form: str, is_graded: bool, lines: Iterable[str]) -> Iterator[str]:
    """Records with the keys that an earlier version lacked. Those without `rows` are squares."""
    if form == "jsonl":
        later = dict.fromkeys([*LAST_KEYS, "cells_right"] if is_graded else LAST_KEYS)
        for record in map(json.loads, lines):
            shape = {"rows": record["size"], "columns": record["size"], "unread": []}
            known: dict[str, Any] = later | shape | {"extra": {} if record["solution"] else None}
            yield json.dumps(record | {k: v for k, v in known.items() if k not in record}) + "\n"
        return
    header = next(rows := csv.reader(lines), [])
    at = header.index("extra") + 1 if "extra" in header else len(header)
    new = [key for key in LAST_KEYS if key not in header[:at]]
    for row in chain([header], rows) if header else ():
        shape = {"rows": row[3], "columns": row[3]}
        added = new if row is header else [shape.get(key, "") for key in new]
        whole = row[:at] + added + row[at:]
        if is_graded:
            whole.insert(header.index("answer") + 1, "cells_right" if row is header else "")
        yield csv_row(whole)


class Journal:
    def __init__(
        self,
        draft: GrowingFile,
        inputs: Sequence[str],
        options: dict[str, Any],
        resume: bool,
        has_doubts: Callable[[int], bool],
    ) -> None:
        """`has_doubts` says whether a verdict may be withheld among so many first puzzles."""
        self._has_doubts = has_doubts
        self.tally, self.draft = RunTotals(), draft
        self._path, self._keep = self.draft.beside(".resume"), resume
        self._run = {"version": VERSION, "input": fingerprint(inputs), "options": options}
        self._bytes = self._crc32 = 0
        self.can_resume = self._run["input"] is not None
        if resume and not self.can_resume:
            raise UsageError("--resume needs files as input: a stream cannot be read again")
        if resume and self._path.exists():
            with naming_write_errors(draft.name):
                refusal = self._load()
            if refusal:
                raise UsageError(
                    f"cannot resume {draft.name}: {refusal}; drop --resume to start again"
                )
            tell(f"resuming after {self.tally.total:,} puzzles")
        self.draft.open(self._bytes)
        self._save()

    def _load(self) -> str | None:
        """Take up where the stopped run was, or say why that cannot be done."""
        draft = self.draft
        try:
            saved = json.loads(self._path.read_bytes())
            for key, refusal in _DIFFERENCES.items():
                is_older = key == "version" and saved[key] in range(1, VERSION)
                if saved[key] != self._run[key] and not is_older:
                    return refusal
            self.tally = RunTotals(**saved["tally"])
            self._bytes, self._crc32 = int(saved["bytes"]), saved["crc32"]
            draft.path = draft.partial if saved["partial"] else draft.target
        except (ValueError, KeyError, TypeError):
            return f"{self._path.name} is damaged"
        if not draft.path.exists():
            return f"{draft.path.name} is gone"
        left, crc32 = self._bytes, 0
        with draft.path.open("rb") as stream:
            while left and (block := stream.read(min(left, 1 << 20))):
                left, crc32 = left - len(block), zlib.crc32(block, crc32)
        if left or crc32 != self._crc32:
            return f"{draft.path.name} has changed"
        if saved["version"] < VERSION and self._has_doubts(self.tally.total):
            tell("note: starting again, since an earlier satdoku judged what it had not read")
            self.tally, self._bytes, self._crc32 = RunTotals(), 0, 0
        elif saved["version"] < VERSION and (form := saved["options"]["form"]) in ("jsonl", "csv"):
            self._rewrite(partial(_upgraded, form, "strict" in saved["options"]))
        return None

    def rewrite(self, change: Change) -> None:
        """Pass the lines so far through `change`. The tally must not be ahead of them."""
        self.draft.close()
        with naming_write_errors(self.draft.name):
            self._rewrite(change)
        self.draft.open(self._bytes)
        self._save()

    def _rewrite(self, change: Change) -> None:
        # One field can list millions of solutions.
        csv.field_size_limit(2**31 - 1)
        path, widened = self.draft.path, self.draft.beside(".widened")
        os.truncate(path, self._bytes)
        self._bytes = self._crc32 = 0
        with path.open(encoding="utf-8", newline="") as old, widened.open("wb") as new:
            for data in map(str.encode, change(old)):
                self._bytes += new.write(data)
                self._crc32 = zlib.crc32(data, self._crc32)
        shutil.copymode(path, widened)
        replace_file(widened, path)

    def _save(self) -> None:
        is_partial = self.draft.path == self.draft.partial
        done = {"partial": is_partial, "bytes": self._bytes, "crc32": self._crc32}
        with replacing(self._path) as stream:
            json.dump(self._run | done | {"tally": asdict(self.tally)}, stream)

    def write(self, text: str, whole: bool = True) -> None:
        """The tally must already include the results that the text shows.

        Text that is not `whole` belongs to an unfinished result, and `--resume` cuts it off.
        """
        data = text.encode(errors="backslashreplace")
        self.draft.write(data)
        self._bytes, self._crc32 = self._bytes + len(data), zlib.crc32(data, self._crc32)
        if whole:
            self._save()

    def finish(self) -> None:
        draft = self.draft
        draft.close()
        if draft.path == draft.partial and set(self.tally.statuses) <= {"error"}:
            tell(f"no puzzle got a verdict, so {draft.name} was left as it was")
            draft.partial.unlink()
            self._keep = False
        else:
            draft.finish()
        # With --resume the record stays, so that the same command can safely be repeated.
        if self._keep:
            self._save()
        else:
            self._path.unlink()
