"""serve: the page, for one user on this machine."""

import os
import sys
import webbrowser
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from threading import Thread

from satdoku.api.read import entries_of
from satdoku.arguments import integer_argument
from satdoku.errors import UsageError
from satdoku.files import PathLike
from satdoku.formats import ReadOptions
from satdoku.formats.catalog import format_named
from satdoku.model.puzzle import Puzzle
from satdoku.web.pictures import offer_pictures
from satdoku.web.request import Json
from satdoku.web.sources import offer


def _is_picture(path: Path) -> bool:
    is_named = path.suffix.lower() in format_named("picture").suffixes.split()
    return is_named and os.path.isfile(path) and os.access(path, os.R_OK)


def serve(
    puzzles: Iterable[object] | PathLike | Puzzle | None = None,
    *,
    port: int | None = None,
    open_browser: bool = True,
    fetch: bool = False,
) -> None:
    """Print the address of the page, and serve it until Ctrl-C. `puzzles` may be one or many."""
    serve_input(puzzles, ReadOptions(fetch=fetch), port, open_browser)


def serve_input(
    puzzles: Iterable[object] | PathLike | Puzzle | None,
    options: ReadOptions,
    port: int | None,
    open_browser: bool,
) -> None:
    if find_spec("starlette") is None or find_spec("uvicorn") is None:
        raise UsageError('serve needs the extra "web": pip install ".[web]"')
    from satdoku.web.server import listen, run

    if port is not None and (port := integer_argument("the port", port, least=0)) > 65535:
        raise UsageError(f"the port must be at most 65535; got {port}")
    listed = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    if isinstance(listed, str | os.PathLike) and _is_picture(path := Path(listed)):
        start: Json | None = offer_pictures([path.read_bytes()], path.name, options)
    else:
        start = None if listed is None else offer(entries_of(listed, options))

    def ready(address: str) -> None:
        print(address, flush=True)
        print("Ctrl-C stops the server.", file=sys.stderr)
        if open_browser:
            # Some browsers keep the call until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    with listen(port) as listener:
        run(start, listener, ready)
