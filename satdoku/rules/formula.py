"""A rule of the setter's own, in one line."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from reprlib import repr as brief
from textwrap import shorten
from typing import Annotated, Self

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Condition, Group, Rule, Slip
from satdoku.rules.clue import Clue
from satdoku.rules.fields import as_cell_lists, one_of
from satdoku.rules.language.statements import checks, steps_of, unrolled
from satdoku.rules.language.syntax import as_formula, multiplies_much, one_line, parse, unknown
from satdoku.rules.language.vocabulary import houses, names_for, require_names

EACH = ("cell", "pair", "square", "row", "column", "box")
DRAWINGS = ("cage", "line", "arrow", "circle", "square", "dot", "shade")
COLOURS = {
    "black": "#111111",
    "grey": "#9a9a9a",
    "gray": "#9a9a9a",
    "white": "#ffffff",
    "red": "#e6504a",
    "orange": "#f29b38",
    "yellow": "#f2d53c",
    "gold": "#d9b420",
    "green": "#55c25a",
    "teal": "#2fb3ad",
    "blue": "#4f9be8",
    "purple": "#a870db",
    "pink": "#f08cc8",
    "brown": "#a5713f",
}
_GROUPS = {"pair": "two cells that share an edge", "square": "2x2 square"}
_MOST_TEXT = 2000
_MOST_LABEL = 12
_SLIP = 10
_CELL_NAME = re.compile("[rR][0-9]+[cC][0-9]+")


def as_each(value: object) -> str | tuple[tuple[str, ...], ...]:
    if isinstance(value, str) and value in ("", *EACH):
        return value
    if isinstance(value, str) and not _CELL_NAME.search(value):
        raise InputError(f"{unknown('word', value, [*EACH])}; list cells, or say {', '.join(EACH)}")
    groups = as_cell_lists(re.split("[;\n]", value.strip()) if isinstance(value, str) else value)
    if not (groups and all(groups)):
        raise InputError("it needs groups, and each group a cell")
    return groups


def as_colour(value: object) -> str:
    is_code = isinstance(value, str) and re.fullmatch("(#[0-9A-Fa-f]{6})?", value)
    if not (isinstance(value, str) and (is_code or value in COLOURS)):
        raise InputError(f"{brief(value)} is neither such as #ff8800 nor {', '.join(COLOURS)}")
    return value


def as_text(value: object) -> str:
    if not isinstance(value, str) or len(value) > _MOST_TEXT:
        raise InputError(f"it must be text of at most {_MOST_TEXT:,} characters")
    return value


def as_label(value: object) -> str:
    if type(value) not in (str, int) or len(str(value)) > _MOST_LABEL:
        raise InputError(f"it must be a number or a text of at most {_MOST_LABEL} characters")
    return str(value)


@dataclass(frozen=True, init=False)
class Formula(Clue):
    """An expression that must be true: once, or for each group of `cells`."""

    name = "formula"
    has_formula = True
    # Every rule has a method `holds`, so only TOML and the constructor can call it that.
    expression: Annotated[str, as_formula] = field(metadata={"key": "holds"})
    each: Annotated[str | Sequence[Sequence[str]], as_each] = ""
    draw: Annotated[str, one_of("", *DRAWINGS)] = ""
    colour: Annotated[str, as_colour] = ""
    text: Annotated[str, as_text] = ""
    # Printed in the corner of what is drawn, as a cage's total is.
    label: Annotated[str, as_label] = ""

    def __init__(
        self,
        holds: str = "",
        each: str | Sequence[str | Sequence[str]] = "",
        draw: str = "",
        colour: str = "",
        text: str = "",
        label: str | int = "",
        *,
        expression: str = "",
    ) -> None:
        vars(self).update(expression=holds or expression, each=each)
        vars(self).update(draw=draw, colour=colour, text=text, label=label)
        self.__post_init__()

    @property
    def colour_code(self) -> str:
        return COLOURS.get(self.colour, self.colour)

    def each_group(self, geometry: Geometry) -> Sequence[Group]:
        """Without `each`, there is one group of no cells."""
        match self.each:
            case "":
                return [()]
            case "cell":
                return [(cell,) for cell in geometry.grid_cells]
            case "pair":
                cells = geometry.grid_cells
                return [(a, b) for a in cells for b in geometry.neighbours(a) if a < b]
            case "square":
                moves = (0, 0), (0, 1), (1, 0), (1, 1)
                blocks = (geometry.moves_from(cell, moves) for cell in geometry.grid_cells)
                return [tuple(block) for block in blocks if len(block) == 4]
            case "row" | "column" | "box":
                return houses("boxes" if self.each == "box" else f"{self.each}s", geometry)
        return list(map(geometry.parse_all, self.each))

    def validate(self, geometry: Geometry) -> None:
        try:
            groups = self.each_group(geometry)
            longest = max(groups, key=len, default=(0,))
            require_names(parse(self.expression), geometry, names_for(longest))
            self.unrolled_steps(geometry)
            if not self.draw and (self.colour or self.label):
                raise InputError("a colour or a label needs `draw`")
            if self.draw and (fault := self._undrawable(geometry)):
                raise InputError(f"it cannot be drawn as {self.draw}: {fault}")
        except InputError as error:
            raise InputError(f"{self.describe()}: {error}") from None

    def _undrawable(self, geometry: Geometry) -> str | None:
        for cells in self.drawn_groups(geometry):
            if not cells or max(cells) not in geometry.grid_cells:
                return "it must name cells, all in the grid"
            if self.draw in ("line", "arrow") and len(cells) < 2:
                return "that takes 2 or more cells"
        return None

    def drawn_groups(self, geometry: Geometry) -> Sequence[Group]:
        return self.each_group(geometry) if self.each else [self.at(geometry)]

    def unrolled_steps(self, geometry: Geometry) -> int:
        return steps_of(unrolled(self.expression, g, geometry) for g in self.each_group(geometry))

    def groups(self, geometry: Geometry) -> Sequence[Group]:
        parts = (checks(self.expression, each, geometry) for each in self.each_group(geometry))
        return [group for part in parts for group in part.groups]

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        for group in self.each_group(geometry):
            yield from checks(self.expression, group, geometry).conditions

    def is_weighted(self, geometry: Geometry) -> bool:
        texts = [self.expression, *(each for _, each in geometry.layers if isinstance(each, str))]
        return any(map(multiplies_much, texts))

    def single_clues(self, geometry: Geometry) -> Sequence[Rule]:
        if len(groups := self.each_group(geometry)) == 1:
            return (self,)
        return [replace(self, each=[list(map(geometry.name, group))]) for group in groups]

    def _cell_names(self) -> list[ast.Name]:
        names = (each for each in parse(self.expression).free if _CELL_NAME.fullmatch(each.id))
        return sorted(names, key=lambda each: each.col_offset)

    def named_cells(self) -> Iterator[str]:
        yield from () if isinstance(self.each, str) else chain.from_iterable(self.each)
        yield from dict.fromkeys(each.id.lower() for each in self._cell_names())

    def renamed(self, rename: Callable[[str], str]) -> Self:
        parsed, text = parse(self.expression), self.expression
        for name in reversed(self._cell_names()):
            start, end = parsed.span(name)
            text = text[:start] + rename(name.id) + text[end:]
        groups = () if isinstance(self.each, str) else self.each
        each = [list(map(rename, group)) for group in groups] or self.each
        return replace(self, expression=text, each=each)

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        """Each number in a formula for one place, a little more or less."""
        parsed, text = parse(self.expression), self.expression
        for node in ast.walk(parsed.tree) if self.at(geometry) else ():
            if isinstance(node, ast.Constant) and type(number := node.value) is int:
                start, end = parsed.span(node)
                for other in range(max(number - _SLIP, 0), number + _SLIP + 1):
                    changed = f"{text[:start]}{other}{text[end:]}"
                    yield f"`{one_line(changed)}`", {"expression": changed}

    def describe(self) -> str:
        text = f"the formula `{shorten(one_line(self.expression), 50, placeholder=' ...')}`"
        if isinstance(self.each, str):
            return f"{text} for each {self.each}" if self.each else text
        first, *others = self.each
        where = " ".join(first) if len(first) <= 2 else f"{first[0]} to {first[-1]}"
        return f"{text} at {where}" + (f" and {len(others)} more" if others else "")

    def meaning(self, geometry: Geometry) -> str:
        if isinstance(self.each, str):
            where = f"For each {_GROUPS.get(self.each, self.each)}" if self.each else "This holds"
            return self.text or f"{where}: {one_line(self.expression)}"
        where = f"For the cells {'; '.join(map(' '.join, self.each))}"
        if self.text and self.draw:
            return self.text
        return f"{where}: {self.text or one_line(self.expression)}"
