"""Plugins that are not installed: objects from a script or a notebook, and `file.py:Name`."""

import hashlib
import inspect
import io
import pickle
import runpy
import sys
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stdout, suppress
from copy import copy
from functools import cached_property, lru_cache
from pathlib import Path
from traceback import extract_tb
from types import FunctionType
from typing import Any

import cloudpickle

from satdoku.errors import SatdokuError, UsageError

_CACHED_FUNCTION = type(lru_cache(len))


class Shipped:
    """An object with its pickle, which is all that another process is sent."""

    def __init__(self, payload: bytes, digest: str) -> None:
        self._payload = payload
        # Of its source code; empty if that cannot be found.
        self.digest = digest

    @cached_property
    def plugin(self) -> Any:
        return pickle.loads(self._payload)

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self._payload, self.digest)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shipped) and self._payload == other._payload

    def __hash__(self) -> int:
        return hash(self._payload)


@lru_cache(maxsize=32)
def _received(payload: bytes, digest: str) -> Shipped:
    """A worker is sent the same plugin with job after job, and keeps formulas by its identity."""
    return Shipped(payload, digest)


class ScriptPickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        # The classes and functions that it has met.
        self.definitions: list[object] = []

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, (type, FunctionType, _CACHED_FUNCTION)):
            self.definitions.append(thing)
        # A cached function is pickled by name, and no worker can import a script's.
        if isinstance(thing, _CACHED_FUNCTION) and not _is_installed(thing.__wrapped__):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _is_installed(definition: Any) -> bool:
    package = definition.__module__.partition(".")[0]
    folders = Path(getattr(sys.modules.get(package), "__file__", None) or "").parts
    return package != "__main__" and (
        package in ("satdoku", "satdoku_encoders", "satdoku_backends", *sys.stdlib_module_names)
        or not {"site-packages", "dist-packages"}.isdisjoint(folders)
    )


def _pickled(plugin: object) -> bytes:
    """The plugin's pickle, with the user's module: a worker may hold an older one, or none."""
    data, module = io.BytesIO(), sys.modules.get(type(plugin).__module__)
    with ExitStack() as stack:
        if module is not None and not _is_installed(type(plugin)):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        ScriptPickler(data).dump(plugin)
    return data.getvalue()


def _digest(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()[:12] if source else ""


def _instance(thing: Any, name: str | None) -> Any:
    """The plugin itself. A class is given its name, as an entry point is, if it takes one."""
    if inspect.isclass(thing) or inspect.isfunction(thing):
        own = getattr(thing, "name", None)
        name = name or (own if isinstance(own, str) else thing.__name__)
        parameters = list(inspect.signature(thing).parameters.values())[:1]
        takes_name = any(each.name == "name" or each.default is each.empty for each in parameters)
        if ":" in name and not takes_name:
            raise UsageError(f"{thing.__name__} takes no parameter")
        arguments = [name] if takes_name else []
        thing = thing(*arguments)
    if not getattr(thing, "name", None):
        thing = copy(thing)
        object.__setattr__(thing, "name", name or type(thing).__name__)
    return thing


def ship(
    thing: Any, noun: str, needs: Sequence[str], name: str | None = None, source: bytes = b""
) -> Shipped:
    """Ready a plugin for the workers, or the one that a class or function makes."""
    label = name or getattr(thing, "__name__", type(thing).__name__)
    try:
        is_maker = inspect.isclass(thing) or inspect.isfunction(thing)
        plugin = _instance(thing, name) if is_maker or hasattr(thing, needs[0]) else thing
        if lacking := [each for each in needs if not hasattr(plugin, each)]:
            raise UsageError(
                f"{label} is no {noun}: it has no {', '.join(lacking)}. See docs/plugins.md"
            )
    except SatdokuError:
        raise
    except Exception as error:
        raise UsageError(f"cannot make the {noun} {label}: {error!r}") from error
    with suppress(OSError, TypeError):
        source = source or inspect.getsource(type(plugin)).encode()
    try:
        shipped = Shipped(_pickled(plugin), _digest(source))
    except Exception as error:
        raise UsageError(
            f"the {noun} {label} cannot be sent to the solver's process: {error}"
        ) from error
    # Unpickling a class where it was defined would overwrite its methods with copies.
    shipped.plugin = plugin
    return shipped


def ship_from_file(file: str, name: str, noun: str, needs: Sequence[str]) -> Shipped:
    """`ship` for a name that the file defines, with any `:parameter`."""
    try:
        source = Path(file).read_bytes()
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from None
    defined, attribute = _run(str(Path(file).resolve()), source), name.partition(":")[0]
    if attribute not in defined:
        found = [
            key
            for key, value in defined.items()
            if hasattr(value, needs[0]) and getattr(value, "__module__", "") == defined["__name__"]
        ]
        choice = f"try {' or '.join(f'{file}:{each}' for each in found)}" if found else ""
        fault = f"defines no {attribute}" if attribute else f"needs the name of the {noun}"
        raise UsageError(f"{file} {fault}; {choice or f'it holds no {noun}'}")
    if ":" in name and not callable(defined[attribute]):
        raise UsageError(f"{attribute} takes no parameter")
    return ship(defined[attribute], noun, needs, name, source)


@lru_cache(maxsize=16)
def _run(path: str, source: bytes) -> dict[str, Any]:
    """Run a file, once for each version of it. Like a script, it may import its neighbours."""
    sys.path.insert(0, folder := str(Path(path).parent))
    try:
        with redirect_stdout(sys.stderr):
            return runpy.run_path(path)
    except (Exception, SystemExit) as error:
        lines = [each.lineno for each in extract_tb(error.__traceback__) if each.filename == path]
        place = f"{path}:{lines[-1]}" if lines else path
        raise UsageError(f"{place}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)
