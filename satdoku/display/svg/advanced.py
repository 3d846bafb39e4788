"""Drawing sets of clues, state machines, and the clues of chaos construction."""

from collections.abc import Sequence
from itertools import pairwise

from satdoku.display.svg.canvas import WHITE, Canvas, chevron, disc, draw, draw_rule, stroke, toward
from satdoku.rules.base import Rule
from satdoku.rules.chaos import ChaosArrow, ChaosCount
from satdoku.rules.logic import And, Replicate
from satdoku.rules.machines import Nfa, Regex


@draw.register
def _parts(rule: And | Replicate, canvas: Canvas) -> None:
    for part in rule.parts(canvas.geometry):
        draw_rule(part, canvas)


def _machine(rule: Rule, canvas: Canvas, parts: Sequence[Sequence[str]], tag: str) -> None:
    """A machine often reads cells all over the puzzle, and a line through those is a scribble."""
    cells = rule.at(canvas.geometry)
    steps = pairwise(map(canvas.geometry.position, cells))
    if len(parts) > 1 or any(abs(y - row) > 1 or abs(x - at) > 1 for (y, x), (row, at) in steps):
        canvas.caption(rule, f"{tag}, along {' | '.join(map(' '.join, parts))}")
        return
    path = canvas.path(cells)
    canvas.under += stroke([path[:1] + path], "#b9c6d8", 5), disc(path[0], 6, "#b9c6d8")
    canvas.tag(cells[0], tag, low=True)
    canvas.caption(rule, f"{tag}, from the spot on")


@draw.register
def _regex(rule: Regex, canvas: Canvas) -> None:
    _machine(rule, canvas, [rule.cells], canvas.name("RE", rule.pattern))


@draw.register
def _nfa(rule: Nfa, canvas: Canvas) -> None:
    tag = canvas.name("SM", (rule.transitions, rule.breaks, rule.starts, rule.accepting))
    _machine(rule, canvas, rule.parts, tag)


@draw.register
def _chaos_arrow(rule: ChaosArrow, canvas: Canvas) -> None:
    arms = [arm for arm in rule.rays(canvas.geometry) if len(arm) > 1]
    if not arms or not set(arms) <= set(ChaosArrow(rule.cell).rays(canvas.geometry)):
        canvas.explain(rule.meaning(canvas.geometry))
        return
    for arm in arms:
        start, end = canvas.path(arm[:2])
        canvas.over.append(stroke([chevron(start, toward(start, end, 22), 5)], "#c2418c", 1.8))
    _with_offset(rule, canvas, "Arrowheads, which point along the arms")


@draw.register
def _chaos_count(rule: ChaosCount, canvas: Canvas) -> None:
    if rule.cells:
        canvas.explain(rule.meaning(canvas.geometry))
        return
    centre = canvas.centre(canvas.geometry.parse(rule.cell))
    canvas.bulbs.append(disc(centre, 19, WHITE, "#c2418c", 2))
    _with_offset(rule, canvas, "A thick circle, first of the 3x3 cells round it")


def _with_offset(rule: ChaosArrow | ChaosCount, canvas: Canvas, look: str) -> None:
    """One caption serves all that are drawn, so it has the summary, which names no cell."""
    if rule.offset:
        canvas.tag(canvas.geometry.parse(rule.cell), f"{rule.offset:+}", low=True)
    canvas.explain(f"{look}, with any offset in the corner. {rule.summary()}")
