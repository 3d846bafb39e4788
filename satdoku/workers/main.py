"""The worker's side of the pipe: run each job that arrives, and send back what it yields."""

import gc
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir, nullcontext, suppress
from enum import Enum
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

from satdoku.errors import as_own_error
from satdoku.system import die_with_parent
from satdoku.workers.imports import ParentsModules
from satdoku.workers.pickling import pickled_reply

if TYPE_CHECKING:
    from satdoku.contracts.registry import Plugin

T = TypeVar("T")

# Whatever the interpreter printed as it started comes before this.
GREETING = b"satdoku worker\n"
# With fewer new objects than this, looking for garbage is not worth the time.
_WORTH_COLLECTING = 50_000


class Signal(Enum):
    READY = 1
    FINISHED = 2


def once(function: Callable[..., T], *arguments: object) -> Iterator[T]:
    """Makes a job of a plain function."""
    yield function(*arguments)


def load_plugin(plugin: "Plugin[Any]") -> None:
    plugin.load()


def _run(job: bytes, folder: str | None, replies: BinaryIO) -> None:
    lent: list[object] = []

    def send(message: object) -> None:
        replies.write(pickled_reply(message, lent))
        replies.flush()

    try:
        # Only for the job: on Windows, a folder that a process is in cannot be deleted.
        with nullcontext() if folder is None else chdir(folder):
            (function, arguments, backends), lent = pickle.loads(job)
            for backend in backends:
                backend.load().prepare()
            send(Signal.READY)
            for item in function(*arguments):
                send((item,))
    except Exception as error:
        send(as_own_error(error))
    else:
        send(Signal.FINISHED)


def serve() -> None:
    """Jobs come on standard input and replies leave on standard output, which no solver gets."""
    die_with_parent()
    jobs, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    replies.write(GREETING)
    sys.meta_path.insert(0, modules := ParentsModules())
    # A formula is millions of small objects with no cycles among them, so garbage waits until
    # the job is over.
    gc.set_threshold(1_000_000, 50, 50)
    folder = None
    with suppress(EOFError):
        while True:
            context, job = pickle.load(jobs)
            if context is not None:
                folder = context.folder
                modules.follow(context)
                os.environ.clear()
                os.environ.update(context.environment)
            _run(job, folder, replies)
            new_objects, collections, _ = gc.get_count()
            if new_objects > _WORTH_COLLECTING or collections:
                gc.collect()
