"""Exports that load on first use, so that a command or a worker imports only what it needs."""

import ast
import builtins
import sys
from importlib import import_module
from types import ModuleType
from typing import Any


def export_lazily(exporter: str) -> None:
    """Export what the module's source imports under `if TYPE_CHECKING`, as `name as name`."""
    module: Any = sys.modules[exporter]
    blocks = ast.parse(module.__loader__.get_source(exporter)).body
    imports = (each for block in blocks if isinstance(block, ast.If) for each in block.body)
    homes = {
        alias.name: str(each.module)
        for each in imports
        if isinstance(each, ast.ImportFrom)
        for alias in each.names
    }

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

    # A star import must not hide the built-in `list`.
    module.__all__ = [name for name in homes if not hasattr(builtins, name)]
    module.__class__ = Exporter
