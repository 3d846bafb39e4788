"""Jobs and replies as bytes, even with classes and functions from a script or a notebook.

No worker can import those, so a job lends them whole. A reply names them by their place in the
loan: sent back whole, their copies would overwrite the methods of the user's own classes.
"""

import io
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import BinaryIO


def pickled_job(job: object) -> tuple[bytes, list[object]]:
    """The pickle holds the job and what it lends, which is returned too."""
    with suppress(pickle.PicklingError, AttributeError):
        payload = pickle.dumps((job, []))
        if b"__main__" not in payload:
            return payload, []
    from satdoku.contracts.objects import ScriptPickler

    pickler = ScriptPickler(data := io.BytesIO())
    # The list is full by the time that its turn comes.
    pickler.dump((job, pickler.definitions))
    return data.getvalue(), pickler.definitions


class _ReplyPickler(pickle.Pickler):
    def __init__(self, file: BinaryIO, lent: Sequence[object]) -> None:
        super().__init__(file)
        self._places = {id(definition): at for at, definition in enumerate(lent)}

    def persistent_id(self, thing: object) -> int | None:
        return self._places.get(id(thing))


def pickled_reply(reply: object, lent: Sequence[object]) -> bytes:
    if not lent:
        return pickle.dumps(reply)
    _ReplyPickler(data := io.BytesIO(), lent).dump(reply)
    return data.getvalue()


class ReplyUnpickler(pickle.Unpickler):
    def __init__(self, file: BinaryIO, lent_at: Callable[[int], object]) -> None:
        super().__init__(file)
        self._lent_at = lent_at

    def persistent_load(self, place: int) -> object:
        return self._lent_at(place)
