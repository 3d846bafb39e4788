"""The few kinds of constraint that every rule is lowered to, and every encoder implements."""

from collections.abc import Sequence
from typing import NamedTuple


class AllDifferent(NamedTuple):
    cells: Sequence[int]


Primitive = AllDifferent
