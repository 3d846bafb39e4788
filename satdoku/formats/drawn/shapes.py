"""Sorting drawings into the shapes that sentences speak of."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, pairwise, product
from math import dist, floor
from typing import NamedTuple

from satdoku.formats.drawn.colours import BLACK, WHITE, words_for
from satdoku.model.drawing import Drawing, Point
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Group, Rule
from satdoku.rules.sums import DIRECTIONS

Names = tuple[str, ...]

# How far a mark, the turn of a line, and an end at the rim of a circle may lie from their places.
_MARK_SLACK, _TURN_SLACK, _END_SLACK = 0.13, 0.36, 0.49
_LONGEST_PATH = 500
_SIGNS = {"<": (0, -1), ">": (0, 1), "^": (-1, 0), "∧": (-1, 0), "∨": (1, 0)}


class Shape(NamedTuple):
    """A drawing may be part of several, as a circle at the end of a line is."""

    noun: str
    cells: Names
    parts: tuple[Drawing, ...] = ()
    colour: str = ""
    text: str = ""
    # Of a line: "loop", "branch", "crossing", "tangle" or "". Else a side or a direction.
    form: str = ""
    # Of a line or a thermometer, its paths. Of an arrow, its bulb.
    strands: tuple[Names, ...] = ()
    # The site's own constraint that it shows, and the fact which that states.
    rule: Rule | None = None
    fact: str = ""


def shapes_of(
    drawings: Iterable[Drawing], geometry: Geometry, regions: Sequence[Group]
) -> list[Shape]:
    """Every drawing that may say something is part of one or more."""
    board = _Sorter(geometry, regions)
    left = [each for each in dict.fromkeys(drawings) if not board.says_nothing(each)]
    shapes: list[Shape] = []
    for sort in (
        board.cages_and_signs,
        board.slants,
        board.marks,
        board.arrows,
        board.thermometers,
        board.lines,
        board.cell_marks,
    ):
        found = list(sort(left))
        shapes += found
        # The circles at the ends of a line may be marks of their own.
        used = {part for shape in found if shape.noun != "link" for part in shape.parts}
        left = [each for each in left if each not in used]
    for each in left:
        noun = "drawing" if each.kind == "other" else each.kind
        cells = tuple(dict.fromkeys(chain(*map(board.touched, each.points))))
        shapes.append(Shape(f"stray {noun}", cells, (each,), _colour(each), each.text))
    return shapes


def _colour(mark: Drawing) -> str:
    """That of its filling, or else of a coloured rim."""
    if mark.kind not in ("circle", "rectangle"):
        return mark.colour
    if mark.fill not in ("", WHITE):
        return mark.fill
    return (
        WHITE if words_for(mark.colour or WHITE)[0] in ("white", "grey", "black") else mark.colour
    )


def _is_blank(drawing: Drawing) -> bool:
    return {drawing.colour, drawing.fill} <= {"", WHITE}


def _is_text(drawing: Drawing) -> bool:
    is_mark = drawing.colour if drawing.kind == "text" else drawing.kind in ("circle", "rectangle")
    return bool(is_mark and drawing.text and not drawing.angle)


def _is_round(mark: Drawing, least: float, most: float) -> bool:
    sides = mark.width, mark.height
    return mark.kind == "circle" and least <= min(sides) >= max(sides) - 0.1 and max(sides) <= most


def _is_pill(mark: Drawing) -> bool:
    short, long = sorted((mark.width, mark.height))
    is_long = 0.45 < short <= 1 < long - 0.3 < 4
    return mark.kind == "circle" and is_long and not (mark.text or mark.angle)


def _sign(number: float) -> int:
    return (number > 0) - (number < 0)


def _linked(paths: dict[Drawing, Names]) -> list[dict[Drawing, Names]]:
    """The sets of lines of one colour that hang together by their cells."""
    group_at: dict[tuple[str, str], dict[Drawing, Names]] = {}
    for line, cells in paths.items():
        met = {id(g): g for cell in cells if (g := group_at.get((line.colour, cell)))}
        group, *smaller = sorted([*met.values(), {line: cells}], key=len, reverse=True)
        for each, path in chain([(line, cells)], *(other.items() for other in smaller)):
            group[each] = path
            group_at |= {(line.colour, cell): group for cell in path}
    return list({id(group): group for group in group_at.values()}.values())


def _neighbours(paths: Iterable[Names]) -> dict[str, list[str]]:
    beside: dict[str, list[str]] = defaultdict(list)
    for one, other in chain(*map(pairwise, paths)):
        if other not in beside[one]:
            beside[one].append(other)
            beside[other].append(one)
    return beside


def _walks(start: str, beside: dict[str, list[str]]) -> list[Names]:
    """From the start to each tip of a tree, or both ways round a loop."""
    walks, pending = [], list[Names]([(start,)])
    while pending:
        walk = pending.pop()
        onward = [(*walk, cell) for cell in beside[walk[-1]] if cell not in walk]
        pending += reversed(onward)
        if not onward:
            walks.append(walk)
    return walks


class _Sorter:
    def __init__(self, geometry: Geometry, regions: Sequence[Group]) -> None:
        self.geometry = geometry
        self.region_at = {geometry.position(cell): each for each in regions for cell in each}

    def name(self, row: int, column: int) -> str:
        return f"r{row + 1}c{column + 1}" if self.geometry.contains(row, column) else ""

    def touched(self, point: Point) -> Names:
        """The cell that it lies in, or those on whose edge or corner it lies."""
        spans = (sorted({floor(at - _MARK_SLACK), floor(at + _MARK_SLACK)}) for at in point)
        return tuple(filter(None, (self.name(*place) for place in product(*spans))))

    def around(self, point: Point) -> Names:
        """As `touched`, if it is the very middle of a cell, or of an inner edge or corner."""
        is_placed = all(abs(at - round(2 * at) / 2) < _MARK_SLACK for at in point)
        return self.touched(point) if is_placed and self.margin(point) < -0.3 else ()

    def margin(self, point: Point) -> float:
        """How far outside the grid it lies."""
        y, x = point
        return max(-y, -x, y - self.geometry.rows, x - self.geometry.columns)

    def path(self, line: Drawing, end_slack: float = _TURN_SLACK) -> Names:
        """The cells that it passes, if it goes from cell to cell as a king does."""
        places: list[tuple[int, int]] = []
        for index, (y, x) in enumerate(line.points):
            slack = _TURN_SLACK if 0 < index < len(line.points) - 1 else end_slack
            if max(abs(y % 1 - 0.5), abs(x % 1 - 0.5)) > slack or self.margin((y, x)) > 0:
                return ()
            places.append((floor(y), floor(x)))
        cells = [self.name(*place) for place in places[:1]]
        for (row, column), (last_row, last_column) in pairwise(places):
            down, right = last_row - row, last_column - column
            if (down and right and abs(down) != abs(right)) or len(cells) > _LONGEST_PATH:
                return ()
            for step in range(1, max(abs(down), abs(right)) + 1):
                cells.append(self.name(row + step * _sign(down), column + step * _sign(right)))
        return tuple(cells) if len(cells) > 1 and all(cells) else ()

    def paths(self, drawings: Iterable[Drawing], end_slack: float) -> dict[Drawing, Names]:
        lines = (each for each in drawings if each.kind == "line" and not each.fill)
        return {line: cells for line in lines if (cells := self.path(line, end_slack))}

    def circles(self, drawings: Iterable[Drawing]) -> dict[str, list[Drawing]]:
        found = defaultdict(list)
        for each in drawings:
            is_plain = _is_round(each, 0.45, 1) and not each.text and not _is_blank(each)
            if is_plain and len(cells := self.around(each.points[0])) == 1:
                found[cells[0]].append(each)
        return dict(found)

    def says_nothing(self, drawing: Drawing) -> bool:
        """It cannot be seen, or is white beside the grid, or repeats the borders of regions."""
        kind, points = drawing.kind, drawing.points
        if kind in ("cage", "other") or drawing.text:
            return False
        if kind in ("text", "digits") or not (points and (drawing.colour or drawing.fill)):
            return True
        if kind in ("circle", "rectangle"):
            reach = max(drawing.width, drawing.height) / 2
            return _is_blank(drawing) and self.margin(points[0]) >= reach - 0.01
        if len(set(points)) < 2:
            return len(points) < 2
        if kind == "arrow" or drawing.fill:
            return False
        if drawing.colour == WHITE:
            return all(self._is_beside(*ends) for ends in pairwise(points))
        is_black = words_for(drawing.colour) == ("black",)
        return is_black and all(self._is_border(*ends) for ends in pairwise(points))

    def _is_beside(self, one: Point, other: Point) -> bool:
        sides = zip(one, other, (self.geometry.rows, self.geometry.columns), strict=True)
        return any(max(a, b) <= 0 or min(a, b) >= side for a, b, side in sides)

    def _is_border(self, one: Point, other: Point) -> bool:
        if any(at % 1 for at in (*one, *other)) or max(map(self.margin, (one, other))) > 0:
            return False
        (top, left), (bottom, right) = sorted((int(y), int(x)) for y, x in (one, other))
        if top == bottom:
            sides = [((top - 1, x), (top, x)) for x in range(left, right)]
        elif left == right:
            sides = [((y, left - 1), (y, left)) for y in range(top, bottom)]
        else:
            return False
        return all(
            self.region_at.get(a) != self.region_at.get(b) or not (self.name(*a) and self.name(*b))
            for a, b in sides
        )

    def cages_and_signs(self, drawings: Sequence[Drawing]) -> Iterator[Shape]:
        """Also small digits and the long diagonals, each of which is one drawing too."""
        rows, columns = self.geometry.rows, self.geometry.columns
        diagonals = {"falling": ((0, 0), (rows, columns)), "rising": ((0, columns), (rows, 0))}
        for each in drawings:
            points = each.points
            if each.kind in ("cage", "digits"):
                cells = tuple(dict.fromkeys(self.name(floor(y), floor(x)) for y, x in points))
                if cells and all(cells):
                    yield Shape(each.kind, cells, (each,), each.colour, each.text)
            elif each.kind == "line" and len(points) == 2:
                for form, corners in diagonals.items():
                    if max(map(dist, sorted(points), corners)) < _MARK_SLACK:
                        yield Shape("diagonal", (), (each,), each.colour, form=form)
            elif each.kind == "line" and len(points) == 3:
                one, tip, other = points
                base = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
                is_even = abs(dist(one, tip) - dist(other, tip)) < 0.1 < dist(one, other)
                if is_even and 0.05 < dist(base, tip) < 0.6 and dist(one, other) < 0.7:
                    middle = (base[0] + tip[0]) / 2, (base[1] + tip[1]) / 2
                    yield from self._pointing((each,), middle, (tip[0] - base[0], tip[1] - base[1]))

    def _pointing(self, parts: tuple[Drawing, ...], at: Point, way: Point) -> Iterator[Shape]:
        """An inequality sign, with the greater cell first."""
        cells = self.around(at)
        across, along = way if abs(at[0] % 1 - 0.5) > 0.25 else way[::-1]
        if len(cells) == 2 and abs(across) > 3 * abs(along):
            yield Shape("sign", cells[:: _sign(across)], parts, BLACK)

    def slants(self, drawings: Sequence[Drawing]) -> Iterator[Shape]:
        """Numbers outside the grid, with an arrow that points along a diagonal."""
        texts = [each for each in drawings if _is_text(each) and self.margin(each.points[0]) > 0]
        for arrow in drawings:
            if arrow.kind != "arrow" or self.margin(tail := arrow.points[0]) <= 0:
                continue
            tip = arrow.points[-1]
            down, right = tip[0] - tail[0], tip[1] - tail[1]
            if len(arrow.points) > 2 or min(abs(down), abs(right)) < 0.7 * max(
                abs(down), abs(right)
            ):
                continue
            down, right = _sign(down), _sign(right)
            y, x = corner = round(tip[0]), round(tip[1])
            start = self.name(floor(y + down / 2), floor(x + right / 2))
            is_aimed = abs((tip[0] - y) * down - (tip[1] - x) * right) < 0.3
            home = y - down / 2, x - right / 2
            near = [each for each in texts if dist(each.points[0], home) < 0.6]
            if start and is_aimed and not self.margin(corner) and len(near) == 1:
                form = next(name for name, way in DIRECTIONS.items() if way == (down, right))
                yield Shape("slant", (start,), (arrow, *near), "", near[0].text, form)

    def marks(self, drawings: Sequence[Drawing]) -> Iterator[Shape]:
        """What stands on an edge, on a corner, or beside a row or a column."""
        at_place: dict[Point, list[Drawing]] = defaultdict(list)
        for each in drawings:
            is_mark = each.kind in ("circle", "rectangle", "text") and not _is_pill(each)
            if is_mark and (_is_text(each) or not each.text):
                y, x = each.points[0]
                # The digits of a quadruple are placed one by one.
                if _is_text(each) and dist((y, x), (round(y), round(x))) < 0.3:
                    at_place[round(y), round(x)].append(each)
                elif self.margin((y, x)) > 0 or self.around((y, x)):
                    at_place[round(2 * y) / 2, round(2 * x) / 2].append(each)
        for place, found in at_place.items():
            parts, cells = tuple(found), self.around(place)
            texts = [each.text for each in parts if each.text]
            frames = [each for each in parts if each.kind != "text" and not _is_blank(each)]
            text, frame = " ".join(texts), frames[0] if len(frames) == 1 else None
            if len(cells) == 4 and frame and _is_round(frame, 0.3, 1) and text:
                yield Shape("quadruple", cells, parts, _colour(frame), text)
            elif len(cells) == 2 and text in ("X", "x", "V", "v"):
                if not frames or (frame and _colour(frame) == WHITE):
                    yield Shape(text.lower(), cells, parts)
                    # Some setters have no other sign that points down.
                    yield from self._pointing(parts, place, (1, 0)) if text == "v" else ()
            elif len(cells) == 2 and text in _SIGNS and not frames:
                yield from self._pointing(parts, place, _SIGNS[text])
            elif len(cells) == 2 and frame and _is_round(frame, 0.1, 0.55):
                yield Shape("dot", cells, parts, _colour(frame), text)
            elif 0 < self.margin(place) < 1 and len(texts) == 1:
                yield from self._outside(place, parts, text)

    def _outside(self, at: Point, parts: tuple[Drawing, ...], text: str) -> Iterator[Shape]:
        (y, x), rows, columns = at, self.geometry.rows, self.geometry.columns
        cell = self.name(min(max(floor(y), 0), rows - 1), min(max(floor(x), 0), columns - 1))
        colour = next((each.colour for each in parts if each.kind == "text"), BLACK)
        if 0 < y < rows and y % 1:
            yield Shape("outside", (cell,), parts, colour, text, "left" if x < 0 else "right")
        elif 0 < x < columns and x % 1:
            yield Shape("outside", (cell,), parts, colour, text, "top" if y < 0 else "bottom")

    def arrows(self, drawings: Sequence[Drawing]) -> Iterator[Shape]:
        bulbs = {cell: (each[0], (cell,)) for cell, each in self.circles(drawings).items()}
        pills: dict[str, tuple[Drawing, Names]] = dict(bulbs)
        for each in drawings:
            if _is_pill(each):
                (y, x), reach = each.points[0], floor(max(each.width, each.height) + 0.7) / 2 - 0.5
                down, right = (0, reach) if each.width > each.height else (reach, 0)
                cells = self.path(
                    each._replace(points=((y - down, x - right), (y + down, x + right)))
                )
                pills |= dict.fromkeys(cells, (each, cells))
        paths = {}
        for arrow in drawings:
            if arrow.kind == "arrow" and (reach := dist(*arrow.points[:2])):
                # It may start on the very edge of its bulb's cell.
                (y, x), (to_y, to_x), *_ = arrow.points
                start = y + (y - to_y) * 0.05 / reach, x + (x - to_x) * 0.05 / reach
                paths[arrow] = self.path(
                    arrow._replace(points=(start, *arrow.points[1:])), _END_SLACK
                )
        for arrow, cells in paths.items():
            if cells and cells[0] not in pills:
                # A branch shares the stem of the arrow that it leaves.
                forks = (path for other, path in paths.items() if other.colour == arrow.colour)
                stems = {path[: path.index(cells[0])] for path in forks if cells[0] in path[1:-1]}
                cells = stems.pop() + cells if len(stems) == 1 else ()
            mark, bulb = pills.get(cells[0] if cells else "", (None, ()))
            cells = tuple(dropwhile(bulb.__contains__, cells))
            if mark and cells and len({*cells, *bulb}) == len(cells) + len(bulb):
                yield Shape("arrow", cells, (arrow, mark), arrow.colour, strands=(bulb,))

    def thermometers(self, drawings: Sequence[Drawing]) -> Iterator[Shape]:
        circles = self.circles(drawings)
        for group in _linked(self.paths(drawings, _TURN_SLACK)):
            colour, beside = next(iter(group)).colour, _neighbours(group.values())
            bulbs = {
                cell: each
                for cell in beside
                for each in circles.get(cell, ())
                if each.fill not in ("", WHITE) and words_for(each.fill)[0] == words_for(colour)[0]
            }
            is_tree = sum(map(len, beside.values())) == 2 * len(beside) - 2
            if len(bulbs) == 1 and is_tree:
                strands = _walks(next(iter(bulbs)), beside)
            else:
                strands = [path if path[0] in bulbs else path[::-1] for path in group.values()]
            is_sound = all(
                [cell for cell in path if cell in bulbs] == [path[0]]
                and len(set(path)) == len(path)
                for path in strands
            )
            if is_sound:
                cells, parts = tuple(dict.fromkeys(chain(*strands))), (*group, *bulbs.values())
                yield Shape("thermometer", cells, parts, colour, strands=tuple(strands))

    def lines(self, drawings: Sequence[Drawing]) -> Iterator[Shape]:
        """Lines of one colour that meet are one line, as they are to the eye."""
        for group in _linked(self.paths(drawings, _TURN_SLACK)):
            beside = _neighbours(group.values())
            most, cells = max(map(len, beside.values())), tuple(beside)
            is_centred = all(len(self.around(at)) == 1 for line in group for at in line.points)
            passes = Counter(chain(*group.values()))
            if len(group) > 1 and all(
                passes[path[0]] == passes[path[-1]] == 1 and len(set(path)) == len(path)
                for path in group.values()
            ):
                for line, path in group.items():
                    yield Shape(
                        "line", path, (line,), line.colour, form="crossing", strands=(path,)
                    )
                continue
            if len(group) > 1 and (most > 3 or not is_centred):
                form = "tangle"
            elif most > 2:
                form = "branch"
            else:
                ends = [cell for cell in beside if len(beside[cell]) == 1]
                form, cells = "" if ends else "loop", _walks((ends or cells)[0], beside)[0]
            colour, strands = next(iter(group)).colour, tuple(group.values())
            yield Shape("line", cells, tuple(group), colour, form=form, strands=strands)
        circles = self.circles(drawings)
        for line, cells in self.paths(drawings, _END_SLACK).items():
            stops = [place for place, cell in enumerate(cells) if cell in circles]
            if stops and (stops[0], stops[-1]) == (0, len(cells) - 1):
                for start, end in pairwise(stops):
                    parts = line, circles[cells[start]][0], circles[cells[end]][0]
                    yield Shape("link", cells[start : end + 1], parts, line.colour)

    def cell_marks(self, drawings: Sequence[Drawing]) -> Iterator[Shape]:
        for cell, circles in self.circles(drawings).items():
            yield from (Shape("circle", (cell,), (each,), _colour(each)) for each in circles)
        shaded: dict[str, dict[Drawing, str]] = defaultdict(dict)
        for each in drawings:
            if each.kind != "rectangle" or each.text or each.angle % 90 or _is_blank(each):
                continue
            cells, side = self.around(each.points[0]), each.width
            if len(cells) == 1 and abs(side - each.height) < 0.05:
                if 0.95 < side < 1.05 and each.fill not in ("", WHITE):
                    shaded[each.fill][each] = cells[0]
                elif 0.45 < side <= 0.95:
                    yield Shape("square", cells, (each,), _colour(each))
        for colour, squares in shaded.items():
            yield Shape("shading", tuple(dict.fromkeys(squares.values())), tuple(squares), colour)
