"""Describes the public interface of the installed satdoku.

To pin a new release: python tests/released/interface.py > tests/released/interface-COMMIT.json
"""

import dataclasses
import inspect
import json
import sys
from enum import Enum
from importlib import import_module
from importlib.metadata import distribution

import typer

MODULES = ("satdoku", "satdoku.variants", "satdoku.plugins", "satdoku_encoders.primitives")


def _is_ours(thing):
    return (getattr(thing, "__module__", None) or "").startswith("satdoku")


def _exports(module):
    if hasattr(module, "__all__"):
        return [*module.__all__, *(["list"] if module.__name__ == "satdoku" else [])]
    return [name for name, thing in vars(module).items() if _is_ours(thing) and name[0] != "_"]


def _parameters(function):
    """Each as its name, how it is passed, and its default if it has one."""
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [repr(each.default)])]
        for each in inspect.signature(function).parameters.values()
    ]


def _members(kind):
    names = {name for base in kind.__mro__ if _is_ours(base) for name in vars(base)}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    return sorted(name for name in names if name[0] != "_")


def _python():
    for module in map(import_module, MODULES):
        for name in _exports(module):
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            has_signature = inspect.isfunction(thing) or (
                inspect.isclass(thing) and not issubclass(thing, Enum | Exception)
            )
            yield path, _parameters(thing) if has_signature else []
            for member in _members(thing) if inspect.isclass(thing) else ():
                value = getattr(thing, member, None)
                is_method = inspect.isroutine(value) and _is_ours(value)
                yield f"{path}.{member}", _parameters(value) if is_method else []


def _command_line():
    from satdoku.cli.app import _build

    for name, command in typer.main.get_command(_build([])).commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield (
            f"satdoku {name}",
            [[each.human_readable_name, "POSITIONAL_ONLY"] for each in arguments],
        )
        for option in (each for each in command.params if each not in arguments):
            default = getattr(option.default, "value", option.default)
            for flag in (*option.opts, *option.secondary_opts):
                use = "switch" if option.is_flag else "value"
                yield f"satdoku {name} {flag}", [[use, "KEYWORD_ONLY", repr(default)]]
                for choice in getattr(option.type, "choices", ()):
                    yield f"satdoku {name} {flag} {getattr(choice, 'value', choice)}", []


def describe():
    points = {f"[{each.group}] {each.name}": [] for each in distribution("satdoku").entry_points}
    return dict(_python()) | dict(_command_line()) | points


if __name__ == "__main__":
    entries = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in describe().items())
    sys.stdout.write("{\n" + ",\n".join(entries) + "\n}\n")
