"""Finding encoders, backends and bulk solvers, ours and anybody else's, through entry points."""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from satdoku.contracts.bulk import BulkSolver
from satdoku.contracts.protocols import Backend, Encoder
from satdoku.errors import BackendError, SatdokuError, UsageError

if TYPE_CHECKING:
    from satdoku.contracts.objects import Shipped

T = TypeVar("T")

_IN_A_FILE = re.compile(r"(.+?\.py)(?::(.*))?")
_NEEDS = {
    "encoding": ("encode", "estimate", "kind", "reusable"),
    "backend": ("open", "abilities", "check", "prepare"),
}


class Plugin(NamedTuple, Generic[T]):
    """A plugin's address, which spares a worker the search of the entry points."""

    # As the user typed it, with any `:parameter`.
    name: str
    # `module:attribute` of a callable that makes the plugin from that name, or the user's object.
    target: "str | Shipped"
    # The name that it is made from, if the user has given it another.
    original: str = ""

    def load(self) -> T:
        name, target = self.original or self.name, self.target
        plugin: T = _load(name, target) if isinstance(target, str) else target.plugin
        return plugin

    @property
    def code_digest(self) -> str:
        """Tells versions of a user's own code apart. Empty for what is installed."""
        return "" if isinstance(self.target, str) else self.target.digest

    def __str__(self) -> str:
        return f"{self.name} {self.code_digest}" if self.code_digest else self.name


# A name, `file.py:Name`, an object, or a class.
EncoderLike = str | Encoder | type[Encoder] | Plugin[Encoder]
BackendLike = str | Backend | type[Backend] | Plugin[Backend]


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


def _find(group: str, noun: str, name: object) -> Plugin[Any]:
    if isinstance(name, Plugin):
        return name
    if not isinstance(name, str):
        from satdoku.contracts.objects import ship

        shipped = ship(name, noun, _NEEDS[noun])
        return Plugin(str(shipped.plugin.name), shipped)
    targets = _targets(group)
    stem = name.partition(":")[0]
    if stem in targets:
        return Plugin(name, targets[stem])
    if in_file := _IN_A_FILE.fullmatch(name):
        from satdoku.contracts.objects import ship_from_file

        return Plugin(name, ship_from_file(in_file[1], in_file[2] or "", noun, _NEEDS[noun]))
    raise UsageError(
        f"unknown {noun} {stem!r}; choose from {', '.join(sorted(targets))}, or give FILE.py:NAME"
    )


def find_encoder(name: EncoderLike) -> Plugin[Encoder]:
    return _find("encoders", "encoding", name)


def find_backend(name: BackendLike) -> Plugin[Backend]:
    return _find("backends", "backend", name)


def _loadable(group: str) -> list[Any]:
    """The plugins that load. A broken one must not hide the others; naming it shows its error."""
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
