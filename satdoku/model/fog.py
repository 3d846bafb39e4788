"""Fog of war, which hides clues from a player and changes no solution."""

from typing import NamedTuple


class Trigger(NamedTuple):
    """Once all of `cells` are filled rightly, the fog leaves `clears`."""

    cells: tuple[str, ...]
    clears: tuple[str, ...]


class Fog(NamedTuple):
    # The names of the cells that are clear at the start.
    clear: tuple[str, ...] = ()
    # Without any, a right digit clears the cells round it.
    triggers: tuple[Trigger, ...] = ()
    # As JSON, SudokuMaker's further settings, which only that app has.
    sudokumaker: str = ""
