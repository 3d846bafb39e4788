"""Keeping the first puzzle of each class, in 16 bytes of memory for each."""

from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from satdoku.dedupe.canonical import Arrival, CanonicalForms
from satdoku.errors import InputError
from satdoku.model.puzzle import Puzzle, Unreadable

# Among a billion classes, the chance that any two share a digest is below 1e-20.
_DIGEST_BYTES = 16
_Digests = NDArray[np.bytes_]


def _digests(forms: list[bytes]) -> _Digests:
    each = [blake2b(form, digest_size=_DIGEST_BYTES).digest() for form in forms]
    return np.frombuffer(b"".join(each), f"S{_DIGEST_BYTES}")


class _DigestSet:
    """Sorted arrays, each at least twice as long as the next. A `set` takes six times the room."""

    def __init__(self) -> None:
        self._runs: list[_Digests] = []

    def holds(self, digests: _Digests) -> NDArray[np.bool_]:
        found = np.zeros(len(digests), bool)
        for run in self._runs:
            found |= run.take(run.searchsorted(digests), mode="clip") == digests
        return found

    def add(self, digests: _Digests) -> NDArray[np.bool_]:
        """Which of them are new: not in the set, nor earlier in the array."""
        distinct, firsts = np.unique(digests, return_index=True)
        absent = ~self.holds(distinct)
        run = distinct[absent]
        if len(run):
            while self._runs and len(self._runs[-1]) < 2 * len(run):
                run = np.concatenate([self._runs.pop(), run])
                run.sort(kind="stable")
            self._runs.append(run)
        new = np.zeros(len(digests), bool)
        new[firsts[absent]] = True
        return new


class Deduplicator:
    """The classes met so far. It passes on what cannot be read or has no canonical form."""

    def __init__(self, note: Callable[[str], None] = lambda _: None) -> None:
        self.kept = self.repeats = self.in_other = 0
        self._forms = CanonicalForms(note)
        self._seen, self._excluded = _DigestSet(), _DigestSet()

    def exclude(self, entries: Iterable[Arrival], name: str) -> Iterator[Unreadable]:
        """Shut out these classes. Only errors is an InputError, or a typo would let all through."""
        count, has_errors = 0, False
        for chunk, forms in self._forms.chunks(entries):
            self._excluded.add(_digests(forms))
            count += len(forms)
            for entry in chunk:
                if isinstance(entry, Unreadable):
                    has_errors = True
                    yield entry
        if has_errors and not count:
            raise InputError(f"{name} has no puzzle to compare with")

    def firsts(self, entries: Iterable[Arrival]) -> Iterator[Arrival]:
        for chunk, forms in self._forms.chunks(entries):
            digests = _digests(forms)
            keep = ~self._excluded.holds(digests)
            allowed = int(keep.sum())
            keep[keep.copy()] = self._seen.add(digests[keep])
            kept = int(keep.sum())
            self.kept += kept
            self.repeats += allowed - kept
            self.in_other += len(keep) - allowed
            next_is_kept = iter(keep.tolist()).__next__
            yield from (each for each in chunk if not isinstance(each, Puzzle) or next_is_kept())
