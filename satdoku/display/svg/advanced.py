"""Drawing and wording alternatives, state machines, and the rules about the whole grid."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from satdoku.display.svg.canvas import (
    GREY,
    WHITE,
    Canvas,
    chevron,
    disc,
    draw,
    draw_rule,
    label,
    stroke,
    toward,
)
from satdoku.rules.base import Rule
from satdoku.rules.chaos import ChaosArrow, ChaosConstruction, ChaosCount, ConnectedValues
from satdoku.rules.clue import Clue
from satdoku.rules.doppelganger import Doppelganger
from satdoku.rules.logic import And, Given, Or, Replicate
from satdoku.rules.machines import Nfa, Regex
from satdoku.rules.outside import FullRank, NoRankTies, readings

_OUTWARDS = {"left": (0, -1), "right": (0, 1), "top": (-1, 0), "bottom": (1, 0)}


def _either(digits: Iterable[int]) -> str:
    return " or ".join(map(str, digits))


@draw.register
def _given(rule: Given, canvas: Canvas) -> None:
    canvas.explain(f"{rule.cell} holds {_either(rule.digits) or 'no digit'}.")


@draw.register
def _parts(rule: And | Replicate, canvas: Canvas) -> None:
    for part in rule.parts(canvas.geometry):
        draw_rule(part, canvas)


@draw.register
def _alternatives(rule: Or, canvas: Canvas) -> None:
    """In words alone: a clue that was drawn would seem to hold for certain."""
    choices = "; ".join(_in_words(each, canvas) for each in rule.rules)
    canvas.explain(f"One or more of these hold: {choices or 'there are none'}.")


def _in_words(rule: Rule, canvas: Canvas) -> str:
    if isinstance(rule, And | Or):
        parts = (_in_words(part, canvas) for part in rule.parts(canvas.geometry))
        return f"({(' or ' if isinstance(rule, Or) else ' and ').join(parts) or 'no clue'})"
    text = rule.describe()
    cells = list(rule.named_cells()) if isinstance(rule, Clue) else []
    if isinstance(rule, Regex):
        text += f", {rule.pattern},"
    return text if set(cells) <= set(text.split()) else f"{text} on {' '.join(cells)}"


def _machine(canvas: Canvas, parts: Sequence[Sequence[str]], tag: str, meaning: str) -> None:
    """A machine often reads cells all over the puzzle, and a line through those is a scribble."""
    geometry = canvas.geometry
    lines = [geometry.parse_all(part) for part in parts]
    if all(cell in geometry.grid_cells for cell in chain(*lines)) and len(lines) == 1:
        places = list(map(geometry.position, lines[0]))
        steps = pairwise(places)
        if all(abs(y - row) <= 1 >= abs(x - column) for (y, x), (row, column) in steps):
            path = canvas.path(lines[0])
            canvas.under.append(stroke([path[:1] + path], "#b9c6d8", 5))
            canvas.under.append(disc(path[0], 6, "#b9c6d8"))
            canvas.tag(lines[0][0], tag, low=True)
            canvas.explain(f"{tag}: from the spot on, {meaning}.")
            return
    canvas.explain(f"{tag}: along {' | '.join(map(' '.join, parts))}, {meaning}.")


@draw.register
def _regex(rule: Regex, canvas: Canvas) -> None:
    tag = canvas.name("RE", rule.pattern)
    _machine(canvas, [rule.cells], tag, f"the digits match the regular expression {rule.pattern}")


@draw.register
def _nfa(rule: Nfa, canvas: Canvas) -> None:
    tag = canvas.name("SM", (rule.transitions, rule.breaks, rule.starts, rule.accepting))
    _machine(canvas, rule.parts, tag, "a state machine accepts the digits")


@draw.register
def _full_rank(rule: FullRank, canvas: Canvas) -> None:
    row, column = canvas.geometry.position(readings(canvas.geometry)[rule.side, rule.line][0])
    step = _OUTWARDS[rule.side]
    x, y = canvas.outside(row + step[0], column + step[1], step)
    word = "rank=" if rule.may_tie else "rank"
    canvas.over += label((x, y - 3), f"#{rule.rank}", 18), label((x, y + 13), word, 9, GREY)
    canvas.explain(
        f"{word.capitalize()}: the place of this number among all rows and columns, read from "
        f"both ends, the smallest first. {'It may tie' if rule.may_tie else 'None ties with it'}."
    )


@draw.register
def _no_rank_ties(rule: NoRankTies, canvas: Canvas) -> None:
    canvas.explain("No two rows or columns, read from either end, are the same number.")


@draw.register
def _doppelganger(rule: Doppelganger, canvas: Canvas) -> None:
    houses = "row, column and box" if rule.box else "row and column"
    canvas.explain(
        f"Each {houses} has a 0 and lacks one digit. No two of a kind lack the same digit, and "
        f"nor do the {houses} of a 0."
    )


@draw.register
def _connected_values(rule: ConnectedValues, canvas: Canvas) -> None:
    among = f" among {rule.rows[0][0]} to {rule.rows[-1][-1]}" if rule.rows else ""
    size = "" if rule.size is None else f" of {rule.size} cells"
    canvas.explain(
        f"The cells{among} that hold {_either(rule.digits)} form one orthogonally connected "
        f"region{size}."
    )


@draw.register
def _chaos(rule: ChaosConstruction, canvas: Canvas) -> None:
    canvas.explain(
        f"Divide the grid into orthogonally connected regions "
        f"of {rule.region_size(canvas.geometry)} "
        "cells, in which no digit repeats."
    )


def _counted(cell: str, offset: int) -> str:
    return f"{cell}{f' {offset:+}' if offset else ''}".replace("+", "+ ").replace("-", "- ")


@draw.register
def _chaos_arrow(rule: ChaosArrow, canvas: Canvas) -> None:
    arms = [arm for arm in rule.rays(canvas.geometry) if len(arm) > 1]
    straight = ChaosArrow(rule.cell).rays(canvas.geometry) if _on_grid(rule, canvas) else []
    if not arms or not set(arms) <= set(straight):
        along = "; ".join(" ".join(map(canvas.geometry.name, arm)) for arm in arms)
        canvas.explain(
            f"{_counted(rule.cell, rule.offset)} is 1, plus the steps that stay within the region "
            f"from the start of each of: {along or 'nothing'}."
        )
        return
    for arm in arms:
        start, end = canvas.path(arm[:2])
        canvas.over.append(stroke([chevron(start, toward(start, end, 22), 5)], "#c2418c", 1.8))
    if rule.offset:
        canvas.tag(arms[0][0], f"{rule.offset:+}", low=True)
    canvas.explain(
        "A digit with arrowheads, plus any number in its corner, counts its own cell and those "
        "of its region that it sees in their directions."
    )


def _on_grid(rule: ChaosArrow | ChaosCount, canvas: Canvas) -> bool:
    return canvas.geometry.parse(rule.cell) in canvas.geometry.grid_cells


@draw.register
def _chaos_count(rule: ChaosCount, canvas: Canvas) -> None:
    if rule.cells:
        canvas.explain(
            f"{_counted(rule.cell, rule.offset)} is how many of {' '.join(rule.cells)} lie in the "
            f"region of {rule.cells[0]}."
        )
        return
    cell = canvas.geometry.parse(rule.cell)
    canvas.bulbs.append(disc(canvas.centre(cell), 19, WHITE, "#c2418c", 2))
    if rule.offset:
        canvas.tag(cell, f"{rule.offset:+}", low=True)
    canvas.explain(
        "A digit in a thick circle, plus any number in its corner, counts the cells of its "
        "region in the 3x3 square round it."
    )
