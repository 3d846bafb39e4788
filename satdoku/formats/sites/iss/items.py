"""An ISS text as a tree of constraints, and which of them are in force."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.escaping import printable
from satdoku.rules.logic import DEEPEST

COMPOSITES = ("And", "Or", "Replicate")
_TWO_ENDED = ("FullRank", "HiddenSkyscraper", "NumberedRoom", "Skyscraper", "XSum")


class Item(NamedTuple):
    type: str
    arguments: tuple[str, ...] = ()
    children: tuple["Item", ...] = ()

    def __str__(self) -> str:
        text = printable("~".join([f".{self.type}", *self.arguments]))
        return text if len(text) <= 48 else f"{text[:45]}..."


def nested(items: Iterable[Item]) -> list[Item]:
    """Each composite takes in what stands before its End."""
    opened: list[tuple[Item, list[Item]]] = [(Item(""), [])]
    for item in items:
        if item.type in COMPOSITES:
            opened.append((item, []))
            if len(opened) > DEEPEST // 2:
                raise InputError(f"constraints may nest at most {DEEPEST // 2 - 1} deep")
        elif item.type != "End":
            opened[-1][1].append(item)
        elif len(opened) == 1 or any(item.arguments):
            raise InputError(f"{item}: an End stands alone, after an And, Or or Replicate")
        else:
            head, children = opened.pop()
            opened[-1][1].append(head._replace(children=tuple(children)))
    if len(opened) > 1:
        raise InputError(f"{opened[-1][0]}: it has no .End; the text may have been cut short")
    return opened[0][1]


def descendants(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from descendants(item.children)


def in_force(items: Iterable[Item], doubt: Callable[[str], None]) -> list[Item]:
    """A later clue in the same place replaces the earlier one."""
    latest: dict[object, Item] = {}
    for clue in (clue for item in items for clue in _one_end_each(item)):
        if latest.get(place := place_of(clue), clue) != clue:
            doubt(f"{latest[place]}, which in ISS is replaced by {clue}")
        latest[place] = clue
    return list(latest.values())


def _one_end_each(item: Item) -> list[Item]:
    if item.type in _TWO_ENDED and len(item.arguments) == 3 and all(item.arguments):
        line, near, far = item.arguments
        return [Item(item.type, (line, near)), Item(item.type, (line, "", far))]
    return [item]


def place_of(clue: Item) -> object:
    match clue:
        # ISS tells the squares of Quads apart by their spelling, so r1c1 is not R1C1.
        case Item("Quad" | "Var", (name, *_)):
            return clue.type, name
        case Item("RegionSize" | "FullRankTies"):
            return clue.type
        case Item("LittleKiller" | "Sandwich", (_, start)):
            return clue.type, start.upper()
        case Item(kind, (line, near, *_)) if kind in _TWO_ENDED and any(clue.arguments[1:]):
            return kind, line.upper(), bool(near)
    return clue
