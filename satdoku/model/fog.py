"""Fog of war, which hides clues from a player and changes no solution."""

from typing import NamedTuple


class Fog(NamedTuple):
    # The names of the cells that are clear at the start.
    clear: tuple[str, ...] = ()
