"""Finding encoders, backends and bulk solvers, ours and anybody else's, through entry points."""

from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from satdoku.errors import BackendError, SatdokuError, UsageError
from satdoku.plugins.bulk import BulkSolver
from satdoku.plugins.protocols import Backend, Encoder

T = TypeVar("T")


class Plugin(NamedTuple, Generic[T]):
    """Small enough to send to a worker, which then need not search the entry points."""

    # As the user typed it, with any `:parameter`.
    name: str
    # `module:attribute` of a callable that makes the plugin from that name.
    target: str

    def load(self) -> T:
        plugin: T = _load(self.name, self.target)
        return plugin


class Pair(NamedTuple):
    encoder: Plugin[Encoder]
    backend: Plugin[Backend]

    def __str__(self) -> str:
        return f"encoding {self.encoder.name}, backend {self.backend.name}"


@cache
def _load(name: str, target: str) -> Any:
    module, _, attribute = target.partition(":")
    try:
        return getattr(import_module(module), attribute)(name)
    except SatdokuError:
        raise
    except Exception as error:
        raise BackendError(f"the plugin {name} failed to load: {error!r}") from error


@cache
def _targets(group: str) -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=f"satdoku.{group}")}


def _find(group: str, noun: str, name: str) -> Plugin[Any]:
    targets = _targets(group)
    stem = name.partition(":")[0]
    if stem not in targets:
        raise UsageError(f"unknown {noun} {stem!r}; choose from {', '.join(sorted(targets))}")
    return Plugin(name, targets[stem])


def find_encoder(name: str) -> Plugin[Encoder]:
    return _find("encoders", "encoding", name)


def find_backend(name: str) -> Plugin[Backend]:
    return _find("backends", "backend", name)


def _loadable(group: str) -> list[Any]:
    """One broken plugin must not hide the others. Naming it shows its error."""
    loaded = []
    for name, target in sorted(_targets(group).items()):
        try:
            loaded.append(_load(name, target))
        except SatdokuError:
            continue
    return loaded


def all_encoders() -> list[Encoder]:
    return _loadable("encoders")


def all_backends() -> list[Backend]:
    return _loadable("backends")


def all_bulk_solvers() -> list[BulkSolver]:
    return _loadable("bulk")
