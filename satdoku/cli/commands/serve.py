from typing import Annotated

from typer import Argument, Option

from satdoku.cli import options


def command(
    source: Annotated[str | None, Argument(metavar="[INPUT]", help=options.INPUT_HELP)] = None,
    *,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help="8981 by default; 0 for any.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Do not open a browser.")] = False,
    reading: options.Reading,
) -> None:
    """Set, solve and understand puzzles on a page in your browser."""
    import webbrowser
    from importlib.util import find_spec
    from threading import Thread

    from satdoku.cli.streams import tell
    from satdoku.errors import UsageError
    from satdoku.formats import read_input
    from satdoku.web.sources import offer

    if find_spec("starlette") is None or find_spec("uvicorn") is None:
        raise UsageError('serve needs the extra "web": pip install ".[web]"')
    from satdoku.web.server import serve

    def ready(address: str) -> None:
        print(address, flush=True)
        tell("Ctrl-C stops the server.")
        if not no_open:
            # Some browsers keep the call until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(None if source is None else offer(read_input(source, reading)), port, ready, tell)
