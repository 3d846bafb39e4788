"""The `satdoku` program: picks the command, and turns every ending into an exit status."""

import io
import os
import pkgutil
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from inspect import Parameter, Signature, signature
from typing import Annotated, get_args

import typer

from satdoku import __version__
from satdoku.cli import commands
from satdoku.cli.options import Group
from satdoku.cli.streams import tell
from satdoku.errors import Exit, SatdokuError

_FIRST_IN_HELP = ("solve", "check", "count", "explain", "diagnose", "prove", "verify")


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


def _with_exit_status(command: Callable[..., int | None]) -> Callable[..., None]:
    """A command returns its exit status, None for 0, or raises a SatdokuError."""

    @wraps(command)
    def wrapped(**arguments: object) -> None:
        try:
            status = command(**arguments) or Exit.DONE
            sys.stdout.flush()
        except SatdokuError as error:
            tell(f"error: {error}")
            status = error.exit_status
        except MemoryError:
            tell("error: out of memory")
            status = Exit.LIMIT
        except BrokenPipeError:
            _discard_unwritten_output()
            status = Exit.PIPE_CLOSED
        except OSError as error:
            _discard_unwritten_output()
            tell(f"error: {error}")
            status = Exit.BAD_INPUT
        raise typer.Exit(status)

    return wrapped


def _discard_unwritten_output() -> None:
    """Python would try to write it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    _build(sys.argv[1:])(prog_name="satdoku")
