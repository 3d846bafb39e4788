"""The worker's side of the pipe: run each job that arrives, and send back what it yields."""

import fcntl
import gc
import os
import pickle
import signal
import struct
import sys
import threading
from collections.abc import Callable, Iterator
from enum import Enum
from typing import BinaryIO, TypeVar

from satdoku.errors import as_own_error

T = TypeVar("T")

HEADER = struct.Struct("!Q")


class Signal(Enum):
    READY = 1
    FINISHED = 2


def framed(payload: bytes) -> bytes:
    return HEADER.pack(len(payload)) + payload


def once(function: Callable[..., T], *arguments: object) -> Iterator[T]:
    """Makes a job of a plain function."""
    yield function(*arguments)


def _die_with_parent(lifeline: int) -> None:
    """Nothing is written to the lifeline, so it stirs only when the parent is gone."""
    if sys.platform == "linux":
        # The kernel sends the signal, so this works while a solver holds the GIL.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
        return

    def watch() -> None:
        os.read(lifeline, 1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def _run(payload: bytes, replies: BinaryIO) -> None:
    def send(message: object) -> None:
        replies.write(framed(pickle.dumps(message)))
        replies.flush()

    try:
        context, job = pickle.loads(payload)
        if context is not None:
            folder, sys.path[:], environment = context
            os.chdir(folder)
            os.environ.clear()
            os.environ.update(environment)
        function, arguments, backends = pickle.loads(job)
        for backend in backends:
            backend.load().prepare()
        send(Signal.READY)
        for item in function(*arguments):
            send((item,))
    except Exception as error:
        send(as_own_error(error))
    else:
        send(Signal.FINISHED)


def serve(job_pipe: int, reply_pipe: int, lifeline: int) -> None:
    for pipe in (job_pipe, reply_pipe, lifeline):
        os.set_inheritable(pipe, False)
    _die_with_parent(lifeline)
    # A formula is millions of small objects with no cycles among them.
    gc.set_threshold(1_000_000, 50, 50)
    with open(job_pipe, "rb") as jobs, open(reply_pipe, "wb") as replies:
        while header := jobs.read(HEADER.size):
            _run(jobs.read(HEADER.unpack(header)[0]), replies)
