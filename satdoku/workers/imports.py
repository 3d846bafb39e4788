"""Where a worker imports from: wherever its parent does, but never from the user's folder.

A file there may be named like a module that only workers need. What the parent has already
imported from there, such as the module of an outside rule, is still found, by name.
"""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import NamedTuple

_INSTALLATION = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))


class Context(NamedTuple):
    """What a worker takes over from its parent before a job."""

    # None if it has been deleted.
    folder: str | None
    environment: dict[str, str]
    path: list[str]
    # For each module that `path` does not lead to, the folder that it came from.
    modules: dict[str, str]

    @classmethod
    def here(cls) -> "Context":
        folder = None
        with suppress(OSError):
            folder = os.getcwd()
        script = getattr(sys.modules.get("__main__"), "__file__", None)
        users = {folder, script and folder and os.path.dirname(os.path.realpath(script))}
        users -= {*os.environ.get("PYTHONPATH", "").split(os.pathsep)}
        path = [each for each in map(str, sys.path) if os.path.isabs(each) and each not in users]
        if _INSTALLATION not in path:
            path.append(_INSTALLATION)
        homes = {
            name: _home(module)
            for name, module in sys.modules.copy().items()
            if "." not in name and name not in sys.stdlib_module_names
        }
        modules = {name: home for name, home in homes.items() if home and home not in path}
        return cls(folder, dict(os.environ), path, modules)


def _home(module: ModuleType | None) -> str | None:
    spec = getattr(module, "__spec__", None)
    if not isinstance(spec, ModuleSpec):
        return None
    return os.path.dirname(next(iter(spec.submodule_search_locations or ()), spec.origin or ""))


class ParentsModules:
    """The worker's side: a finder for `sys.meta_path`."""

    def __init__(self) -> None:
        self._own_path = list(sys.path)
        self._folders: dict[str, str] = {}

    def follow(self, context: Context) -> None:
        sys.path[:] = dict.fromkeys(context.path + self._own_path)
        self._folders = context.modules

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folders[name]]) if name in self._folders else None
