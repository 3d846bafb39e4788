"""The rules that each fact makes, on a shape or on the whole grid."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, combinations, pairwise, product
from typing import NamedTuple

from satdoku.formats.drawn.binding import GENRES, Statement, UnclearError
from satdoku.formats.drawn.colours import words_for
from satdoku.formats.drawn.ordinary import houses_named
from satdoku.formats.drawn.shapes import Names, Shape
from satdoku.model.drawing import Drawing
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.rules.bands import BandLine, BandSquares
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.counts import Clone, Contains, CountingCircles, Indexer
from satdoku.rules.formula import Formula
from satdoku.rules.houses import Boxes, Columns, Rows
from satdoku.rules.layouts import AntiMove, BoxPattern, Diagonal, Jigsaw, Region
from satdoku.rules.lines import Between, PairTable, Palindrome, Renban, Thermometer, Whisper
from satdoku.rules.logic import Given, Or
from satdoku.rules.marks import Dot, Extreme, NoDots, Parity
from satdoku.rules.outside import Outside
from satdoku.rules.sums import Arrow, EqualSums, LittleKiller, Sum, SumLine, Zipper

_LETTERS = ("x", "v")
_WITH_CIRCLES = ("arrow", "link", "quadruple", "thermometer")
_PAIR_TESTS: dict[str, Callable[..., bool]] = {
    "difference": lambda low, high, value: high - low == value,
    "ratio": lambda low, high, value: high == low * value,
    "sum": lambda low, high, value: low + high == value,
    "least-sum": lambda low, high, value: low + high >= value,
    "near": lambda low, high, value: high - low <= value,
    "multiple": lambda low, high: low == 0 or high % low == 0,
    "prime-sum": lambda low, high: _is_prime(low + high),
    "either": lambda low, high: high in (low + 1, 2 * low),
}
# What the catalog lacks: a formula in a shape's cells, a bulb first, and its words.
_FORMULAS = {
    "average": ("cells[0] * len(cells[1:]) == sum(cells[1:])", "The bulb is the arrow's average."),
    "product": ("cells[0] == prod(cells[1:])", "The bulb is the product of the arrow's digits."),
    "prime-total": (
        "sum(cells) > 1 and all(sum(cells) == n or sum(cells) % n for n in (2, 3, 5, 7, 11, 13))",
        "The total is prime.",
    ),
    "same-difference": (
        "all(abs(a - b) == abs(cells[0] - cells[1]) for a, b in pairwise(cells))",
        "Successive digits all have one difference.",
    ),
}
_SAMPLED = ("renban", "palindrome", "rise", "slow", "gap", "difference", "ratio", "sum", "entropic")


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, number))


def regions_of(puzzle: Puzzle) -> Sequence[Group]:
    layouts = [rule for rule in puzzle.rules if isinstance(rule, Boxes | Jigsaw)]
    return layouts[0].groups(puzzle.geometry) if len(layouts) == 1 else ()


class Scene:
    """All that a statement may depend on."""

    def __init__(self, puzzle: Puzzle, shapes: list[Shape], statements: list[Statement]) -> None:
        self.puzzle, self.geometry = puzzle, puzzle.geometry
        self.shapes, self.statements = shapes, statements
        self.said: dict[Shape, list[Statement]] = defaultdict(list)
        self._on_part: dict[Drawing, list[Statement]] = defaultdict(list)
        for statement in statements:
            for shape in statement.shapes:
                self.said[shape].append(statement)
                for part in shape.parts:
                    self._on_part[part].append(statement)
        self.cages = Counter(chain(*(shape.cells for shape in shapes if shape.noun == "cage")))
        # The rules so far, by the shape that they stand on, or None for the grid.
        self.made: dict[Shape | None, list[Rule]] = defaultdict(list)

    def facts(self, shape: Shape) -> set[str]:
        return {each.genre if each.fact == "named" else each.fact for each in self.said[shape]}

    def claims(self, shape: Shape) -> set[Statement]:
        """The statements on it, and on any shape with which it shares a drawing."""
        return {each for part in shape.parts for each in self._on_part[part]}

    def is_said(self, shape: Shape, flag: str) -> bool:
        return any(each.clause.says(flag) for each in self.said[shape])

    def all_differ(self, cells: Names) -> bool:
        """Whether each two of them share a row, a column or a region."""
        pairs = combinations(self.geometry.parse_all(cells), 2)
        return all(
            any(one in each and other in each for each in self._houses) for one, other in pairs
        )

    @cached_property
    def _houses(self) -> list[set[int]]:
        houses = (
            rule for rule in self.puzzle.rules if isinstance(rule, Rows | Columns | Boxes | Jigsaw)
        )
        return [set(group) for rule in houses for group in rule.groups(self.geometry)]

    def rules(self) -> list[Rule]:
        return [*self.puzzle.rules, *chain(*self.made.values())]


Maker = Callable[[Shape, Statement, Scene], Iterable[Rule]]


def _require(is_so: object, why: str) -> None:
    if not is_so:
        raise UnclearError(why)


def _number(shape: Shape) -> int:
    _require(
        re.fullmatch("[0-9]{1,4}", shape.text), f"does not explain the text at {shape.cells[0]}"
    )
    return int(shape.text)


def _path(shape: Shape, *forms: str) -> Names:
    """The cells of a line, if it has no form but these."""
    _require(shape.form in ("", *forms), f"is open on the {shape.form} at {shape.cells[0]}")
    return shape.cells


def _strands(shape: Shape) -> Sequence[Names]:
    return shape.strands if shape.form else [shape.cells]


def _cage(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    facts, total = scene.facts(shape), None
    if shape.text and not shape.rule:
        _require(facts & {"total", "fixed-total"}, "does not explain the numbers in the cages")
    if shape.text:
        total = _number(shape)
    is_alone = shape.rule or all(scene.cages[cell] == 1 for cell in shape.cells)
    _require(is_alone, f"is open on the cages that overlap at {shape.cells[0]}")
    if statement.fact == "total":
        _require(any(each.text for each in statement.shapes), "has no total to bind to")
    for fixed in (each for each in scene.said[shape] if each.fact == "fixed-total"):
        is_clear = total in (None, fixed.number) and not fixed.clause.says("which")
        _require(is_clear, "does not fit the numbers in the cages")
        total = fixed.number
    if "repeats" in facts:
        _require(
            total is not None or "same-total" in facts,
            f"says nothing of the cage at {shape.cells[0]}",
        )
        _require(not any(part.distinct for part in shape.parts), "disagrees with the link's cages")
        yield from [] if total is None else [Sum(shape.cells, total)]
        return
    # Setters are silent on repeats only where none could occur, so silence follows no custom.
    is_killer = any(each.clause.says("killer") for each in scene.statements)
    is_barred = shape.rule or is_killer or any(part.distinct for part in shape.parts)
    if not (is_barred or facts & {"distinct", "full"}):
        _require(
            scene.all_differ(shape.cells),
            f"leaves open whether the cage at {shape.cells[0]} may have repeats",
        )
    yield Cage(shape.cells, total)


def _summed(shape: Shape, scene: Scene) -> Names:
    """Its cells, unless "its sum" may be that of each of its parts."""
    parted = {"region-sum", "segments", "segment-sums", "sum-line", "zipper"}
    _require(parted.isdisjoint({*scene.facts(shape), shape.fact}), "does not say which sum")
    return _path(shape, "loop")


def _total(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
    if shape.noun == "cage":
        return _cage(shape, statement, scene)
    if statement.fact == "fixed-total":
        _require(not statement.clause.says("which"), "is open on which lines it means")
        return [Sum(_summed(shape, scene), statement.number)]
    return [LittleKiller(shape.cells[0], shape.form, _number(shape))]


def _same_total(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    shapes = statement.shapes
    _require(len(shapes) > 1 and not any(each.text for each in shapes), "does not fit its drawing")
    yield EqualSums([_summed(each, scene) for each in shapes])
    for each in shapes if shape.noun == "cage" else ():
        yield from _cage(each, statement, scene)


def _different_totals(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    shapes = statement.shapes
    _require(len(shapes) > 1, "does not fit its drawing")
    totals = ", ".join(" + ".join(_summed(each, scene)) for each in shapes)
    yield Formula(f"distinct([{totals}])", text=f"No two {shape.noun}s have the same total.")
    for each in shapes if shape.noun == "cage" else ():
        yield from _cage(each, statement, scene)


def _formula(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    holds, text = _FORMULAS[statement.fact]
    bulb = shape.strands[0] if shape.noun == "arrow" else ()
    is_sum = statement.fact == "prime-total"
    cells = _summed(shape, scene) if is_sum else (*bulb, *_path(shape, "crossing"))
    if statement.fact == "same-difference" and len(statement.shapes) > 1:
        _require(statement.genre, "may mean one difference for all the lines")
    # Six primes sift the totals below 17 * 17.
    is_small = not is_sum or len(cells) * scene.geometry.values[-1] < 289
    _require(is_small and len(bulb) < 2 and not shape.text, "does not fit its drawing")
    yield Formula(holds, [cells], shape.noun, text=text)
    yield from _cage(shape, statement, scene) if shape.noun == "cage" else ()


def _distinct(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
    count = scene.geometry.digit_count
    if shape.noun == "diagonal":
        return [Diagonal(shape.form)]
    if shape.noun == "shading":
        return map(Region, _shaded_regions(shape, statement, scene.geometry))
    cells = _marked(shape, statement, scene) if shape.noun in ("circle", "square") else shape.cells
    _require(statement.fact != "full" or len(cells) == count, "does not fit its drawing")
    if shape.noun == "cage":
        return _cage(shape, statement, scene)
    if scene.facts(shape) & {"renban", "nabner", "apart"}:
        return []
    return [Region(_path(shape._replace(cells=cells), "loop", "branch"))]


def areas_of(shape: Shape, geometry: Geometry) -> list[list[int]]:
    """The sets of its cells that hang together, in reading order."""
    left, areas = set(geometry.parse_all(shape.cells)), []
    while left:
        area = [min(left)]
        for cell in area:
            left -= set(area)
            area += left.intersection(geometry.neighbours(cell))
        areas.append(sorted(area))
    return areas


def _clones(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    geometry, outlines = scene.geometry, set()
    areas = [area for each in statement.shapes for area in areas_of(each, geometry)]
    for area in areas:
        (top, left), *others = map(geometry.position, area)
        outlines.add(tuple((row - top, column - left) for row, column in others))
    _require(len(statement.shapes) == len(outlines) == 1 < len(areas), "does not fit its drawing")
    yield Clone([list(map(geometry.name, area)) for area in areas])


def _three_digits(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    """Each of the three boxes on a diagonal then has the same three."""
    _require(scene.puzzle.box == (3, 3) and not shape.rule, "does not fit the puzzle")
    cells = list(map(scene.geometry.name, *Diagonal(shape.form).groups(scene.geometry)))
    yield Clone([cells[:3], cells[3:6], cells[6:]], any_order=True)


def _shaded_regions(shape: Shape, statement: Statement, geometry: Geometry) -> list[Names]:
    count, regions = geometry.digit_count, [shape.cells]
    if len(shape.cells) > count and statement.subject.says("regions"):
        regions = [tuple(map(geometry.name, each)) for each in areas_of(shape, geometry)]
    is_clear = statement.subject.says("regions") or len(statement.shapes) == 1
    _require(is_clear and {len(each) for each in regions} == {count}, "does not fit the shading")
    return regions


def _pairs(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
    kind, clause, is_pair = statement.fact, statement.clause, len(shape.cells) == 2
    if clause.says("labelled"):
        return [Dot(shape.cells, kind, _number(shape))]
    _require(shape.text in ("", clause.one("n")), f"does not explain the text at {shape.cells[0]}")
    if kind == "letters":
        return [Dot(shape.cells, "sum", 10 if shape.noun == "x" else 5)]
    if kind == "equal":
        return [Clone([[cell] for cell in _path(shape, "loop", "branch")])]
    if kind == "gap":
        is_whisper = is_pair or "gap" in (statement.genre, shape.fact)
        _require(is_whisper or not clause.says("unpaired"), "does not say which digits")
        return (Whisper(cells, statement.number) for cells in _strands(shape))
    if shape.noun != "line" and kind in ("difference", "ratio", "sum"):
        return [Dot(shape.cells, kind, statement.number)]
    # Consecutive digits that a longer line "joins" may be a renban.
    _require(is_pair or not clause.says("joined"), "does not say which digits")
    pairs, allows = product(scene.geometry.values, repeat=2), _PAIR_TESTS[kind]
    allowed = [pair for pair in pairs if allows(min(pair), max(pair), *clause.numbers()[:1])]
    return (PairTable(cells, allowed) for cells in _strands(shape))


def _bands(modulus: int | None) -> Maker:
    def make(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
        if modulus == 2:
            return (BandLine(cells, 2) for cells in _strands(shape))
        _require(scene.geometry.values == range(1, 10), "needs the digits 1-9")
        cells = _path(shape, "loop", "crossing")
        _require(len(cells) > 2 or shape.rule, f"is open on the short line at {cells[0]}")
        return [BandLine(cells + cells[:2] if shape.form == "loop" else cells, modulus)]

    return make


def _region_sum(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    geometry, facts = scene.geometry, scene.facts(shape)
    _require(
        statement.fact != "segment-sums" or facts & {"segments", "region-sum"},
        "does not say what a segment is",
    )
    region_of = {geometry.name(cell): each for each in regions_of(scene.puzzle) for cell in each}
    cells = _path(shape, "loop", "crossing", "branch")
    _require(region_of.keys() >= set(cells), "needs regions")
    if shape.form == "branch":
        # A tree that enters no box twice has one step fewer between boxes than it has boxes.
        boxes = dict.fromkeys(map(region_of.get, cells))
        steps = {frozenset(step) for strand in shape.strands for step in pairwise(strand)}
        exits = [step for step in steps if len(set(map(region_of.get, step))) > 1]
        _require(len(exits) == len(boxes) - 1, f"is open on the branch at {cells[0]}")
        cells = tuple(cell for box in boxes for cell in cells if region_of[cell] == box)
    parts = [[cells[0]]]
    for last, cell in pairwise(cells):
        if region_of[cell] != region_of[last]:
            parts.append([])
        parts[-1].append(cell)
    if shape.form == "loop" and len(parts) > 1 and region_of[cells[0]] == region_of[cells[-1]]:
        parts[0][:0] = parts.pop()
    is_settled = shape.rule or scene.is_said(shape, "visits") or facts & {"visits", "segments"}
    returns = len({region_of[part[0]] for part in parts}) < len(parts)
    _require(
        is_settled or not returns, f"is open on the line from {cells[0]}, which enters a box twice"
    )
    yield EqualSums(parts)


def _zipper(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    cells = _path(shape, "crossing")
    is_said = scene.is_said(shape, "centre" if len(cells) % 2 else "pairs")
    _require(is_said or shape.rule, f"is open on the middle of the line from {cells[0]}")
    yield Zipper(cells)


def _arrow(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    (bulb,) = shape.strands
    has_pills = any(each.clause.says("pill") for each in scene.statements)
    _require(len(bulb) == 1 or has_pills or shape.rule, f"does not explain the pill at {bulb[0]}")
    yield Arrow(bulb, shape.cells)


def _contains(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    is_plain = re.fullmatch(r"(?:[0-9][\s,]*){1,4}", shape.text) and scene.geometry.values[-1] < 10
    _require(is_plain, f"does not explain the text at {shape.cells[0]}")
    yield Contains(shape.cells, list(map(int, re.findall("[0-9]", shape.text))))


def _outside(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    _require(scene.geometry.values[0] == 1, "needs digits from 1")
    drawn = {each.colour for each in statement.shapes if each.parts}
    _require(
        len({words_for(colour)[:1] for colour in drawn}) < 2, "may mean any of several colours"
    )
    row, column = scene.geometry.position(scene.geometry.parse(shape.cells[0]))
    line = row if shape.form in ("left", "right") else column
    line_of_cells = Outside("x-sum", shape.form, line + 1, 1).at(scene.geometry)
    nearest = shape._replace(cells=tuple(map(scene.geometry.name, line_of_cells[:3])))
    if statement.fact == "first-three":
        yield from _contains(nearest, statement, scene)
    elif statement.fact == "frame":
        yield Sum(nearest.cells, _number(shape))
    else:
        yield Outside(statement.fact, shape.form, line + 1, _number(shape))


def _parity(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    is_clear = shape.noun != "circle" or statement.colour or shape.rule
    _require(
        is_clear or not any(each.noun in _WITH_CIRCLES for each in scene.shapes),
        "may mean other circles too",
    )
    if statement.fact == "prime":
        primes = list(filter(_is_prime, scene.geometry.values))
        return (Given(cell, primes) for cell in shape.cells)
    return (Parity(cell, statement.fact) for cell in shape.cells)


def _marked(shape: Shape, statement: Statement, scene: Scene) -> Names:
    """The cells of all its marks. An arrow's circle counts too, if it looks like the others."""
    cells = [each.cells[0] for each in statement.shapes]
    circled = set(cells)
    for other in scene.shapes if shape.parts and shape.noun == "circle" else ():
        if other.noun == "arrow" and other.parts and other.parts[-1][2:] == shape.parts[0][2:]:
            cells += other.strands[0]
        elif other.noun != "link" or not {other.cells[0], other.cells[-1]} <= circled:
            _require(other.noun not in _WITH_CIRCLES, "may mean other circles too")
    return tuple(dict.fromkeys(cells))


def _count(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    yield CountingCircles(_marked(shape, statement, scene))


def _extreme(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    geometry, marked = scene.geometry, {cell for each in statement.shapes for cell in each.cells}
    shaded = {cell for each in scene.shapes if each.noun == "shading" for cell in each.cells}
    is_partial = statement.clause.says("unshaded")
    for cell in shape.cells:
        around = set(map(geometry.name, geometry.neighbours(geometry.parse(cell))))
        is_clear = around & shaded <= marked if is_partial else not around & marked
        _require(is_clear, f"is open on the shaded neighbours of {cell}")
        yield Extreme(cell, statement.fact, sorted(around & marked, key=geometry.parse))


def _small_digits(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    _require(
        re.fullmatch("[0-9]{1,2}( [0-9]{1,2})*", shape.text), "does not explain the small marks"
    )
    yield Given(shape.cells[0], list(map(int, shape.text.split())))


def _named(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
    """A genre has its usual meaning, unless another clause spells one out."""
    name, fact = statement.subject.one("name"), statement.genre
    if shape.fact == fact or any(each.fact == fact for each in scene.said[shape]):
        return []
    _require(
        fact in ON_SHAPES and shape.noun in ON_SHAPES[fact].nouns.split(),
        "does not fit its drawing",
    )
    is_usual = name in GENRES and scene.geometry.values == range(1, 10)
    clause = statement.clause._replace(tags=(("n", str(GENRES[name][1])),) if is_usual else ())
    usual = Statement(statement.sentence, fact, clause, statement.subject, shapes=statement.shapes)
    return ON_SHAPES[fact].make(shape, usual, scene)


def _repeats(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
    bans = {"distinct", "full", "renban", "nabner", "rise"}
    _require(not bans & {*scene.facts(shape), shape.fact}, "disagrees with another rule")
    return _cage(shape, statement, scene) if shape.noun == "cage" else []


def _simply(make: Callable[[Shape], Rule]) -> Maker:
    return lambda shape, statement, scene: [make(shape)]


def _thermometer(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
    return (Thermometer(cells, statement.fact == "slow") for cells in shape.strands)


def _nabner(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    is_clear = statement.genre == "nabner" or not statement.clause.says("unpaired")
    _require(is_clear, "does not say which digits")
    _require(statement.fact == "nabner" or "distinct" in scene.facts(shape), "leaves repeats open")
    yield Whisper(_path(shape, "loop", "branch"), 2, all_pairs=True)


def _decoration(shape: Shape, statement: Statement, scene: Scene) -> Iterable[Rule]:
    _require(not shape.rule and len(scene.said[shape]) == 1, "disagrees with another rule")
    return []


def _double_arrow(shape: Shape) -> Rule:
    first, *inner, last = shape.cells
    return Arrow([first, last], inner, double=True)


def _sum_line(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    yield SumLine(_path(shape, "loop", "crossing"), statement.number, shape.form == "loop")


def _magic_square(square: Sequence[int], geometry: Geometry) -> Rule:
    cells = list(map(geometry.name, square))
    rows, columns = [cells[at : at + 3] for at in (0, 3, 6)], [cells[at::3] for at in range(3)]
    return EqualSums([*rows, *columns, cells[::4], cells[2:7:2]])


def _magic_squares(shape: Shape, statement: Statement, scene: Scene) -> Iterator[Rule]:
    """Only boxes will do, since setters differ on repeats in another square."""
    shaded = set(scene.geometry.parse_all(shape.cells))
    boxes = [box for box in regions_of(scene.puzzle) if shaded.issuperset(box)]
    _require(scene.puzzle.box == (3, 3) and 9 * len(boxes) == len(shaded), "does not fit the boxes")
    return (_magic_square(box, scene.geometry) for box in boxes)


class Meaning(NamedTuple):
    # The shapes of which it may be said.
    nouns: str
    make: Maker = lambda shape, statement, scene: []
    # Whether the rules of its first shape are those of all.
    is_joint: bool = False


ON_SHAPES = {
    "distinct": Meaning("cage line diagonal shading circle square", _distinct),
    "full": Meaning("cage line diagonal shading circle square", _distinct),
    "repeats": Meaning("cage line link arrow slant thermometer", _repeats),
    "total": Meaning("cage slant", _total),
    "same-total": Meaning("cage line", _same_total, is_joint=True),
    "different-totals": Meaning("cage line", _different_totals, is_joint=True),
    "prime-total": Meaning("cage line", _formula),
    "average": Meaning("arrow", _formula),
    "product": Meaning("arrow", _formula),
    "same-difference": Meaning("line", _formula),
    "magic-square": Meaning("shading", _magic_squares),
    "prime-sum": Meaning("dot line", _pairs),
    "near": Meaning("dot line", _pairs),
    "multiple": Meaning("dot line", _pairs),
    "prime": Meaning("circle square shading line", _parity),
    "fixed-total": Meaning("cage line", _total),
    "rise": Meaning("thermometer", _thermometer),
    "slow": Meaning("thermometer", _thermometer),
    "arrow": Meaning("arrow", _arrow),
    "renban": Meaning("line", _simply(lambda line: Renban(_path(line, "loop", "branch")))),
    "nabner": Meaning("line", _nabner),
    "palindrome": Meaning("line", _simply(lambda line: Palindrome(_path(line, "crossing")))),
    "between": Meaning("link", _simply(lambda link: Between(link.cells))),
    "double-arrow": Meaning("link", _simply(_double_arrow)),
    "region-sum": Meaning("line", _region_sum),
    "segment-sums": Meaning("line", _region_sum),
    "segments": Meaning("line"),
    "visits": Meaning("line"),
    "sum-line": Meaning("line", _sum_line),
    "zipper": Meaning("line", _zipper),
    "entropic": Meaning("line", _bands(None)),
    "modular": Meaning("line", _bands(3)),
    "alternate": Meaning("line", _bands(2)),
    "difference": Meaning("dot line", _pairs),
    "ratio": Meaning("dot line", _pairs),
    "sum": Meaning("dot x v line", _pairs),
    "gap": Meaning("dot line", _pairs),
    "greater": Meaning("sign", _simply(lambda sign: Dot(sign.cells, "greater"))),
    "odd": Meaning("circle square shading line", _parity),
    "even": Meaning("circle square shading line", _parity),
    "count": Meaning("circle", _count, is_joint=True),
    "quadruple": Meaning("quadruple", _contains),
    "maximum": Meaning("shading", _extreme),
    "minimum": Meaning("shading", _extreme),
    "small-digits": Meaning("digits", _small_digits),
    "skyscraper": Meaning("outside", _outside),
    "first-three": Meaning("outside", _outside),
    "three-digits": Meaning("diagonal", _three_digits),
    "clone": Meaning("shading", _clones, is_joint=True),
    "either": Meaning("dot line", _pairs),
    "least-sum": Meaning("line", _pairs),
    "corner-sum": Meaning("quadruple", _simply(lambda circle: Sum(circle.cells, _number(circle)))),
    "letters": Meaning("x v", _pairs),
    "numbered-room": Meaning("outside", _outside),
    "frame": Meaning("outside", _outside),
    "equal": Meaning("line", _pairs),
    "apart": Meaning("line", _nabner),
    "monotone": Meaning(
        "line", _simply(lambda line: Or([Thermometer(_path(line)[::way]) for way in (1, -1)]))
    ),
    "decoration": Meaning("line shading circle square diagonal", _decoration),
    "layout": Meaning("line link arrow thermometer cage"),
    "sandwich": Meaning("outside", _outside),
    "x-sum": Meaning("outside", _outside),
    "little-killer": Meaning("slant", _total),
    "named": Meaning("line link thermometer", _named),
}


def _ordinary(statement: Statement, scene: Scene) -> Iterable[Rule]:
    return chain(*houses_named(statement.clause, scene.puzzle).values())


def _of_grid(statement: Statement, scene: Scene) -> Iterable[Rule]:
    clause, before = statement.clause, statement.before
    if before and before.noun:
        is_next = before.sentence == statement.sentence or before.fact == "heading"
        is_loose = clause.says("loose") and before.noun in ("line", "cage", "thermometer", "arrow")
        _require(
            not (is_next or is_loose), "may speak of the shapes before it, or of the whole grid"
        )
    if statement.fact == "move":
        return map(AntiMove, clause.all("piece"))
    if statement.fact == "disjoint":
        _require(scene.puzzle.box, "needs boxes")
        return [BoxPattern("disjoint", str(scene.puzzle.box))]
    if statement.fact == "entropic-squares":
        _require(scene.geometry.values == range(1, 10), "needs the digits 1-9")
        return [BandSquares(3 if clause.says("residues") else None)]
    return [_ban(clause.one("kind"), clause.numbers(), [], scene)]


def _ban(kind: str, values: Iterable[int], exempt: Iterable[Names], scene: Scene) -> Rule:
    """The link's own ban, if it is the same one."""
    ban, rules = NoDots(kind, sorted(set(values)), list(exempt)), scene.rules()
    pairs = ban.pairs(scene.geometry)
    for rule in rules:
        if isinstance(rule, Dot) and rule.kind == kind and rule.value in ban.values:
            _require(tuple(sorted(rule.at(scene.geometry))) not in pairs, "disagrees with a dot")
    for rule in scene.puzzle.rules:
        if isinstance(rule, NoDots) and rule.kind == kind:
            is_same = set(rule.values) == set(ban.values) and rule.pairs(scene.geometry) == pairs
            _require(is_same, "disagrees with the link's own negative constraint")
            return rule
    return ban


def _marks(statement: Statement, scene: Scene) -> list[Shape]:
    colours = set(statement.clause.all("colour"))
    found = [shape for shape in scene.shapes if shape.noun in statement.clause.all("noun")]
    return [
        each
        for each in found
        if each.noun != "dot" or not colours or colours & {*words_for(each.colour)}
    ]


def _all_shown(statement: Statement, scene: Scene) -> Iterator[Rule]:
    marks, bans = _marks(statement, scene), defaultdict(set)
    seen = {mark.noun for mark in marks} | {
        word for mark in marks for word in words_for(mark.colour)
    }
    _require(
        seen.issuperset(statement.clause.all("noun") + statement.clause.all("colour")),
        "has no drawing to bind to",
    )
    for mark in marks:
        match [mark.rule] if mark.rule else list(set(scene.made[mark])):
            case [Dot(_, kind, int(value))]:
                bans[kind, mark.noun in _LETTERS].add(value)
            case _:
                raise UnclearError("speaks of marks that are not explained")
    claims = (each for each in scene.statements if each.fact == "all-shown")
    complete = {mark for claim in claims for mark in _marks(claim, scene)}
    for (kind, is_letter), values in bans.items():
        edges = [each for each in scene.shapes if each.noun in (_LETTERS if is_letter else ["dot"])]
        # A 1 and a 2 fit either colour, and setters differ on whether the other one will do.
        _require(is_letter or complete.issuperset(edges), "is open on the other dots")
        yield _ban(kind, values, dict.fromkeys(each.cells for each in edges), scene)


def _not_all_shown(statement: Statement, scene: Scene) -> Iterable[Rule]:
    nouns, colours = statement.clause.all("noun"), statement.clause.all("colour")
    words = {"difference": ("dot", "white"), "ratio": ("dot", "black")}
    for rule in scene.rules():
        if isinstance(rule, NoDots) and rule.exempt:
            noun, colour = words.get(rule.kind, ("", ""))
            own = {noun} if noun else {"x" if value == 10 else "v" for value in rule.values}
            is_other = nouns and (
                own.isdisjoint(nouns) or (noun and colours and colour not in colours)
            )
            _require(is_other, "disagrees with a negative constraint")
    return []


def _index(statement: Statement, scene: Scene) -> Iterator[Rule]:
    clause, geometry = statement.clause, scene.geometry
    is_clear = clause.numbers() == clause.numbers("m") and len(clause.all("kind")) == 1
    _require(is_clear and geometry.is_plain, "does not fit the puzzle")
    kind = clause.one("kind")
    lines = geometry.values if clause.says("every") else clause.numbers()
    for own, other in product(lines, geometry.values):
        yield Indexer(f"r{other}c{own}" if kind == "column" else f"r{own}c{other}", kind)


def _magic(statement: Statement, scene: Scene) -> Iterator[Rule]:
    geometry, box = scene.geometry, statement.number
    _require(
        scene.puzzle.box == (3, 3) and geometry.is_plain and 0 < box < 10, "does not fit the puzzle"
    )
    yield _magic_square(regions_of(scene.puzzle)[box - 1], geometry)


def _example(statement: Statement, scene: Scene) -> Iterable[Rule]:
    """It must follow from a rule that was read."""
    clause, rules = statement.clause, scene.rules()
    if numbers := clause.numbers():
        (cell, other), (digit, found) = clause.all("cell"), numbers
        row, column = cell[1:].split("c")
        outcomes = {"column": (f"r{row}c{digit}", column), "row": (f"r{digit}c{column}", row)}
        kinds = (kind for kind in outcomes if outcomes[kind] == (other, str(found)))
        follows = any(Indexer(cell, kind) in rules for kind in kinds)
    else:
        lines = (set(map(frozenset, rule.parts)) for rule in rules if isinstance(rule, EqualSums))
        follows = any(parts.issuperset(map(frozenset, clause.lists("cell"))) for parts in lines)
    _require(follows, "does not follow from the rules")
    return []


def _sample(statement: Statement, scene: Scene) -> Iterable[Rule]:
    """Digits that the rule before must allow, which is tried on a line of their length."""
    before, geometry = statement.before, scene.geometry
    if before is None or before.fact not in _SAMPLED or not before.shapes:
        raise UnclearError("does not say what it speaks of")
    for sample in statement.clause.lists("n"):
        digits = list(map(int, "".join(sample)))
        _require(1 < len(digits) <= geometry.columns, "does not follow from the rules")
        cells = tuple(map(geometry.name, range(len(digits))))
        line = Shape("line", cells, strands=(cells,))
        rules = ON_SHAPES[before.fact].make(line, before, scene)
        tests = (test for rule in rules for test in rule.conditions(geometry))
        is_met = all(test.accepts([digits[cell] for cell in test.cells]) for test in tests)
        _require(is_met, "does not follow from the rules")
    return []


# In the order in which they are made, after those on shapes.
ON_GRID: dict[str, Callable[[Statement, Scene], Iterable[Rule]]] = {
    "ordinary": _ordinary,
    "move": _of_grid,
    "disjoint": _of_grid,
    "entropic-squares": _of_grid,
    "no-neighbours": _of_grid,
    "magic": _magic,
    "index": _index,
    "index-too": _index,
    "all-shown": _all_shown,
    "not-all-shown": _not_all_shown,
    "example": _example,
    "sample": _sample,
}
