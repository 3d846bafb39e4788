"""Making frozen objects by the million, from values that are known to be valid."""

from collections.abc import Callable
from dataclasses import field, fields, make_dataclass
from typing import Any, TypeVar

Frozen = TypeVar("Frozen")


def trusted_constructor(kind: type[Frozen]) -> Callable[..., Frozen]:
    """A constructor for a frozen, slotted dataclass. It validates no field.

    Setting a frozen field costs a call, so a mutable twin is filled and then changes its class.
    """
    declared = fields(kind)  # type: ignore[arg-type]
    copies = [(each.name, Any, field(default=each.default)) for each in declared]
    twin = make_dataclass(kind.__name__, copies, slots=True, eq=False, repr=False)

    def make(*values: Any) -> Any:
        made = twin(*values)
        made.__class__ = kind
        return made

    return make
