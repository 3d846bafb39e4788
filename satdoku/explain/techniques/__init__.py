"""The techniques, simplest first. None guesses, and none assumes that the solution is unique.

Each is a generator of deductions. The grid may change between two of them.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from satdoku.errors import UsageError
from satdoku.explain.candidates import Deduction
from satdoku.explain.techniques.almost_locked import als_xz
from satdoku.explain.techniques.alternating import aics, turbots, w_wings, x_chains, xy_chains
from satdoku.explain.techniques.chains import chains
from satdoku.explain.techniques.classic import (
    hidden_subsets,
    locked_candidates,
    naked_subsets,
    wings,
)
from satdoku.explain.techniques.clues import clues, combinations, innies_outies, must_contain
from satdoku.explain.techniques.fish import finned_fish, fish
from satdoku.explain.techniques.singles import hidden_singles, naked_singles
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.explanation import SOLVER

Technique = Callable[[Worksheet], Iterator[Deduction]]

TECHNIQUES: dict[str, Technique] = {
    "naked-single": naked_singles,
    "hidden-single": hidden_singles,
    "clue": clues,
    "combinations": combinations,
    "locked-candidates": locked_candidates,
    "must-contain": must_contain,
    "naked-pair": partial(naked_subsets, count=2),
    "hidden-pair": partial(hidden_subsets, count=2),
    "innies-outies": innies_outies,
    "naked-triple": partial(naked_subsets, count=3),
    "hidden-triple": partial(hidden_subsets, count=3),
    "naked-quad": partial(naked_subsets, count=4),
    "hidden-quad": partial(hidden_subsets, count=4),
    "x-wing": partial(fish, count=2),
    "swordfish": partial(fish, count=3),
    "skyscraper": partial(turbots, shape="skyscraper"),
    "two-string-kite": partial(turbots, shape="two-string-kite"),
    "jellyfish": partial(fish, count=4),
    "xy-wing": partial(wings, pivot_candidates=2),
    "xyz-wing": partial(wings, pivot_candidates=3),
    "empty-rectangle": partial(turbots, shape="empty-rectangle"),
    "w-wing": w_wings,
    "finned-fish": finned_fish,
    "x-chain": x_chains,
    "xy-chain": xy_chains,
    "aic": aics,
    "als-xz": als_xz,
    "chain": chains,
}

_NAKED = ("naked-pair", "naked-triple", "naked-quad")
_HIDDEN = ("hidden-pair", "hidden-triple", "hidden-quad")
FAMILIES = {
    "singles": ("naked-single", "hidden-single"),
    "naked-subsets": _NAKED,
    "hidden-subsets": _HIDDEN,
    "subsets": _NAKED + _HIDDEN,
    "fish": ("x-wing", "swordfish", "jellyfish"),
    "wings": ("xy-wing", "xyz-wing"),
    "turbots": ("skyscraper", "two-string-kite", "empty-rectangle"),
    "alternating": ("w-wing", "x-chain", "xy-chain", "aic"),
}


def select(names: str | Iterable[str] | None) -> tuple[dict[str, Technique], bool]:
    """The named techniques and families in the table's order, and whether the solver is named.

    None means all.
    """
    if names is None:
        return TECHNIQUES, True
    wanted: set[str] = set()
    for typed in names.split(",") if isinstance(names, str) else names:
        name = typed.strip().lower()
        if name not in (*TECHNIQUES, SOLVER, *FAMILIES):
            known = ", ".join([*TECHNIQUES, SOLVER, *FAMILIES])
            raise UsageError(f"unknown technique {typed!r}; choose from {known}")
        wanted.update(FAMILIES.get(name, [name]))
    return {name: each for name, each in TECHNIQUES.items() if name in wanted}, SOLVER in wanted
