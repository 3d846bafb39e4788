"""Exports that load on first use, so that a command or a worker imports only what it needs."""

import sys
from importlib import import_module
from types import ModuleType


def export_lazily(exporter: str, exports: dict[str, str]) -> None:
    """`exports` gives the names that come from each module, with spaces between."""
    homes = {name: module for module, names in exports.items() for name in names.split()}

    class Exporter(ModuleType):
        def __getattr__(self, name: str) -> object:
            if name not in homes:
                raise AttributeError(f"module {exporter!r} has no attribute {name!r}")
            return getattr(import_module(homes[name]), name)

        def __setattr__(self, name: str, value: object) -> None:
            # Importing the package `compare` must not hide the function `compare`.
            if not (name in homes and isinstance(value, ModuleType)):
                super().__setattr__(name, value)

        def __dir__(self) -> list[str]:
            return [*super().__dir__(), *homes]

    sys.modules[exporter].__class__ = Exporter
