"""Making frozen objects by the million, from values that are known to be valid."""

from collections.abc import Callable
from dataclasses import fields, make_dataclass
from typing import Any, TypeVar

Frozen = TypeVar("Frozen")


def trusted_constructor(kind: type[Frozen]) -> Callable[..., Frozen]:
    """A constructor for a frozen, slotted dataclass. It takes every field, and validates none.

    Setting a frozen field costs a call, so a mutable twin is filled and then changes its class.
    """
    names = [each.name for each in fields(kind)]  # type: ignore[arg-type]
    twin = make_dataclass(kind.__name__, names, slots=True, eq=False, repr=False)

    def make(*values: Any) -> Any:
        made = twin(*values)
        made.__class__ = kind
        return made

    return make
