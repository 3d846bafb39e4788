"""Drawing sequence lines, product cages, diagonal X-sums and the rules on digit sets."""

from satdoku.display.svg.canvas import BLACK, GREY, Canvas, chevron, draw, label, stroke
from satdoku.display.svg.lines import _line
from satdoku.rules.bands import SetLine, SetSquares
from satdoku.rules.cages import ProductCage
from satdoku.rules.lines import SequenceLine
from satdoku.rules.sums import DIRECTIONS, DiagonalXSum


@draw.register
def _sequence_line(rule: SequenceLine, canvas: Canvas) -> None:
    _line(canvas, rule, "#b9c7d6", "SQ", "every step changes the digit by the same amount")


@draw.register
def _set_line(rule: SetLine, canvas: Canvas) -> None:
    _line(canvas, rule, "#f7b0a8", canvas.name("K", rule.sets), rule.meaning(canvas.geometry))


@draw.register
def _set_squares(rule: SetSquares, canvas: Canvas) -> None:
    canvas.explain(rule.meaning(canvas.geometry))


@draw.register
def _product_cage(rule: ProductCage, canvas: Canvas) -> None:
    cells, text = rule.at(canvas.geometry), f"×{rule.product}"
    if rule.repeats:
        canvas.cage(cells, text, "1.5 2.5")
        canvas.explain("×n in a dotted cage: its digits multiply to n, and may repeat.")
    else:
        canvas.cage(cells, text)
        canvas.explain("×n in a dashed cage: its digits differ, and multiply to n.")


@draw.register
def _diagonal_x_sum(rule: DiagonalXSum, canvas: Canvas) -> None:
    row, column = canvas.geometry.position(canvas.geometry.parse(rule.start))
    down, right = DIRECTIONS[rule.direction]
    x, y = canvas.outside(row - down, column - right, (-down, -right))
    tail, tip = (x + 11 * right, y + 11 * down), (x + 21 * right, y + 21 * down)
    canvas.over += label((x, y), str(rule.total), 18), label((x, y - 13 * down), "X-sum", 9, GREY)
    canvas.over.append(stroke([[tail, tip], chevron(tail, tip, 5)], BLACK, 1.4))
    canvas.explain("X-sum with an arrow: the total of the diagonal's first X digits, X the first.")
