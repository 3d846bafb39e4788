"""The `satdoku` program: picks the command, and turns every ending into an exit status."""

import os
import pkgutil
import sys
import warnings
from collections.abc import Callable
from functools import partial, wraps
from importlib import import_module
from inspect import Parameter, Signature, signature
from traceback import extract_tb
from typing import Annotated, get_args

import typer

from satdoku.cli import commands
from satdoku.cli.options import Group
from satdoku.cli.signals import handling_signals
from satdoku.cli.standard_streams import Finished, guard_standard_streams, tell
from satdoku.errors import Exit, SatdokuError, as_own_error
from satdoku.version import __version__

_FIRST_IN_HELP = ("solve", "check", "count", "candidates", "explain", "diagnose", "prove", "verify")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"satdoku {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Solve and check Sudoku with SAT and CP-SAT solvers."""


def _with_groups(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """The command as Typer must see it, with each group's options as parameters of their own."""
    flat: list[Parameter] = []
    groups = {}
    for name, parameter in signature(command).parameters.items():
        marker = get_args(parameter.annotation)[-1]
        if isinstance(marker, Group):
            groups[name] = marker.build, signature(marker.build).parameters
        flat += groups[name][1].values() if name in groups else [parameter]

    @wraps(command)
    def wrapped(**given: object) -> int | None:
        for name, (build, members) in groups.items():
            given[name] = build(*map(given.pop, members))
        return command(**given)

    keywords = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in flat]
    wrapped.__signature__ = Signature(keywords)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {each.name: each.annotation for each in flat}
    return wrapped


def _status_of(work: Callable[[], int | None]) -> int:
    """No ending is a traceback, and only the work's own status can be 1."""
    try:
        try:
            return work() or Exit.DONE
        finally:
            sys.stdout.flush()
    except Finished as finished:
        return finished.status
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.PIPE_CLOSED
    except OSError as error:
        tell(f"error: {error}")
        return Exit.BAD_INPUT
    except (SatdokuError, MemoryError) as error:
        tell(f"error: {as_own_error(error)}")
        return as_own_error(error).exit_status
    except Exception as error:
        place = extract_tb(error.__traceback__)[-1]
        tell(f"error: satdoku failed, at {place.filename}:{place.lineno}: {as_own_error(error)}")
        return Exit.FAILURE


def _with_exit_status(command: Callable[..., int | None]) -> Callable[..., None]:
    """A command returns its exit status, None for 0, or raises a SatdokuError."""

    @wraps(command)
    def wrapped(**arguments: object) -> None:
        raise Finished(_status_of(partial(command, **arguments)))

    return wrapped


def _build(arguments: list[str]) -> typer.Typer:
    """Only the command that was asked for is imported, which keeps start-up short."""
    app = typer.Typer(
        callback=_root,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    found = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    names = [name for name in dict.fromkeys([*_FIRST_IN_HELP, *found]) if name in found]
    for name in arguments[:1] if arguments and arguments[0] in names else names:
        command = import_module(f"{commands.__name__}.{name}").command
        app.command(name)(_with_exit_status(_with_groups(command)))
    return app


def run() -> None:
    # No command does linear algebra, and NumPy starts faster without its BLAS threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    guard_standard_streams()
    warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
    with handling_signals():
        sys.exit(_status_of(lambda: _build(sys.argv[1:])(prog_name="satdoku")))
