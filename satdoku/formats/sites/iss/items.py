"""An ISS text as a tree of constraints."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.escaping import printable
from satdoku.rules.logic import DEEPEST

COMPOSITES = ("And", "Or", "Replicate")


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
