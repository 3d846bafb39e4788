"""Keeps rules that take a size, and programs that pass one, working beside `Geometry`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from satdoku.errors import UsageError
from satdoku.model.geometry import Geometry

# Each method that takes a geometry, and its form that takes the side of a plain square.
_SIZE_FORMS = {
    "groups_on": "groups",
    "conditions_on": "conditions",
    "validate_on": "validate",
    "lower_on": "lower",
    "faults_on": "faults",
    "cells_on": "at",
    "pairs_on": "pairs",
    "mirror_pairs_on": "mirror_pairs",
    "squares_on": "squares",
    "house_on": "house",
    "neighbours_on": "neighbours",
}


def add_missing_forms(kind: type) -> None:
    """Give a class both forms of each method, from whichever is defined nearest in its MRO."""
    namespaces = [vars(each) for each in kind.__mro__]
    for on_geometry, on_size in _SIZE_FORMS.items():
        nearest = next((each for each in namespaces if each.keys() & {on_geometry, on_size}), None)
        if nearest and on_size not in nearest:
            setattr(kind, on_size, _taking_size(nearest[on_geometry], on_size))
        elif nearest and on_geometry not in nearest:
            setattr(kind, on_geometry, _taking_geometry(nearest[on_size]))


# A decorator, say, may add methods after the class statement. They are there by its first use.
add_late_forms: Callable[[type], None] = cache(add_missing_forms)


# Both call the very method that they stand for. A lookup by name would loop under `super()`.
def _taking_size(method: Any, name: str) -> Callable[..., Any]:
    def size_form(self: object, size: int) -> Any:
        return method.__get__(self)(Geometry.square(size))

    size_form.__name__ = name
    return size_form


def _taking_geometry(method: Any) -> Callable[..., Any]:
    def geometry_form(self: object, geometry: Geometry, *args: Any) -> Any:
        if not geometry.is_plain:
            raise _refusal(self, geometry)
        return method.__get__(self)(geometry.side, *args)

    vars(geometry_form)["takes_size"] = True
    return geometry_form


def require_geometry_forms(rule: object, geometry: Geometry) -> None:
    """For a shape that is no plain square, on which `size * size` would mislead a rule."""
    if any(hasattr(getattr(rule, name, None), "takes_size") for name in _SIZE_FORMS):
        raise _refusal(rule, geometry)


def _refusal(rule: object, geometry: Geometry) -> UsageError:
    return UsageError(
        f"the rule {type(rule).__name__} takes a size, and {geometry.describe()} "
        "is not a plain square"
    )
