"""A site's own typed constraints as shapes, so that sentences bind to them as to drawings."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from satdoku.formats.drawn.colours import BLACK, GREY, WHITE
from satdoku.formats.drawn.shapes import Shape
from satdoku.model.geometry import Geometry
from satdoku.rules.bands import BandLine
from satdoku.rules.base import Rule
from satdoku.rules.cages import Cage
from satdoku.rules.counts import Contains, CountingCircles
from satdoku.rules.layouts import Diagonal, Region
from satdoku.rules.lines import Between, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.marks import Dot, Extreme, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Zipper

_BANDS = {None: "entropic", 2: "alternate", 3: "modular"}


def typed_shapes(
    rules: Iterable[Rule], colours: Mapping[Rule, str], geometry: Geometry
) -> Iterator[Shape]:
    for rule in rules:
        for shape in _shapes(rule, geometry):
            yield shape._replace(rule=rule, colour=colours.get(rule, shape.colour))


def _line(fact: str, cells: tuple[str, ...]) -> Shape:
    return Shape("line", cells, strands=(cells,), fact=fact)


def _shapes(rule: Rule, geometry: Geometry) -> list[Shape]:
    match rule:
        case Cage(cells, total):
            return [Shape("cage", tuple(cells), text=str(total or ""), fact="total")]
        case Thermometer(cells, slow):
            fact = "slow" if slow else "rise"
            return [Shape("thermometer", tuple(cells), strands=(tuple(cells),), fact=fact)]
        case Arrow(bulb, cells, False):
            return [Shape("arrow", tuple(cells), strands=(tuple(bulb),), fact="arrow")]
        case Arrow([first, last], cells):
            return [Shape("link", (first, *cells, last), fact="double-arrow")]
        case Between(cells, None):
            return [Shape("link", tuple(cells), fact="between")]
        case Whisper(cells, _, all_pairs):
            return [_line("nabner" if all_pairs else "gap", tuple(cells))]
        case BandLine(cells, modulus) if modulus in _BANDS:
            return [_line(_BANDS[modulus], tuple(cells))]
        case Palindrome(cells) | Renban(cells) | Zipper(cells):
            return [_line(rule.name, tuple(cells))]
        case EqualSums(parts):
            return [_line("region-sum", tuple(chain(*parts)))]
        case Dot(cells, "greater"):
            return [Shape("sign", tuple(cells), fact="greater")]
        case Dot(cells, "sum", value):
            return [Shape("x" if value == 10 else "v", tuple(cells), fact="sum")]
        case Dot(cells, kind):
            return [
                Shape("dot", tuple(cells), colour=BLACK if kind == "ratio" else WHITE, fact=kind)
            ]
        case Parity(cell, kind):
            return [Shape("circle" if kind == "odd" else "square", (cell,), colour=GREY, fact=kind)]
        case CountingCircles(cells):
            return [Shape("circle", (cell,), fact="count") for cell in cells]
        case Contains(cells, digits) if len(cells) == 4:
            return [
                Shape("quadruple", tuple(cells), text=" ".join(map(str, digits)), fact="quadruple")
            ]
        case Region(cells):
            return [Shape("shading", tuple(cells), fact="distinct")]
        case Extreme(cell, kind):
            return [Shape("shading", (cell,), fact=kind)]
        case Diagonal(direction):
            return [Shape("diagonal", (), form=direction, fact="distinct")]
        case LittleKiller(start, direction, total):
            return [Shape("slant", (start,), text=str(total), form=direction, fact="little-killer")]
        case Outside(kind, side, _, value):
            cell = geometry.name(rule.at(geometry)[0])
            return [Shape("outside", (cell,), text=str(value), form=side, fact=kind)]
    return []
