"""KSudoku's saved game, in XML. Its cells run column by column."""

from reprlib import repr as brief
from xml.etree.ElementTree import Element, ParseError, fromstring

from satdoku.errors import InputError
from satdoku.formats.common.characters import quoted
from satdoku.formats.sites.draft import Draft, naming, number
from satdoku.formats.sites.regions import arithmetic_cage, houses_of
from satdoku.model.geometry import Box, Geometry, usual_box
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule
from satdoku.rules.layouts import Region, Subgrid

_OPERATORS = {"0": "+", "1": "/", "2": "-", "3": "*", "4": "+"}
_CHILDREN = {
    ".": "game",
    "game": "puzzle history",
    "game/puzzle": "graph values solution",
    "game/puzzle/graph": "sudokugroups clique cage",
}


def read(text: str) -> Puzzle:
    root = _parsed(text)
    graph, values = (_only(root, f"game/puzzle/{name}") for name in ("graph", "values"))
    symbols = "".join((values.text or "").split())
    with naming("graph"):
        draft = Draft(geometry := _geometry(graph, symbols))
        cells = [cell for column in zip(*geometry.places, strict=True) for cell in column]
        houses = _houses(graph, cells, draft)
        for cage in graph.iterfind("cage"):
            names = list(map(geometry.name, _members(cage, cells)))
            operator = _OPERATORS.get(cage.get("operator", ""), cage.get("operator", ""))
            repeats = graph.get("specific-type", "").lower() != "killersudoku"
            draft.add([arithmetic_cage(names, operator, number(cage.get("value", "")), repeats)])
    with naming("values"):
        for cell, symbol in zip(cells, symbols, strict=True):
            if cell is not None and symbol != "_":
                if not 0 < ord(symbol) - ord("a") <= geometry.digit_count:
                    raise InputError(f"{symbol!r} at {geometry.name(cell)} stands for no digit")
                draft.give(cell, ord(symbol) - ord("a"))
    solution = dict(zip(cells, root.findtext("game/puzzle/solution", "").strip(), strict=False))
    digits = [ord(solution.get(cell, "a")) - ord("a") for cell in geometry.cells]
    draft.solution = bytes(digits) if set(digits) <= set(geometry.values) else None
    for path, known in _CHILDREN.items():
        tags = (child.tag for child in root.iterfind(f"{path}/*"))
        draft.unread += (f"the element {quoted(tag)}" for tag in tags if tag not in known.split())
    with naming("history"):
        for event in root.iterfind("game/history//simple-event"):
            _replay(event, _cell(event.get("index", ""), cells), draft)
    return draft.puzzle(houses)


def _replay(event: Element, cell: int, draft: Draft) -> None:
    if event.get("given") == "true":
        draft.unread.append("the givens that were entered in the game's history")
    draft.played.pop(cell, None)
    draft.marked.pop(cell, None)
    if value := number(event.get("value", 0)):
        draft.played[cell] = value
    draft.mark(cell, (at for at, flag in enumerate(event.get("markers", ""), 1) if flag != "0"))


def _parsed(text: str) -> Element:
    if "<!ENTITY" in text:
        raise InputError("XML entities are refused: they can expand without limit")
    try:
        root = fromstring(text.strip().encode(errors="replace").decode())
    except ParseError as error:
        raise InputError(f"the KSudoku game is damaged or cut short: {error}") from None
    if root.tag == "ksudoku-graph":
        raise InputError("this is one of KSudoku's shapes, and holds no puzzle; save a game")
    return root


def _only(root: Element, path: str) -> Element:
    if len(found := root.findall(path)) != 1:
        raise InputError(f"a KSudoku game has one {path}, not {len(found)}")
    return found[0]


def _geometry(graph: Element, symbols: str) -> Geometry:
    kind, order = graph.get("type"), number(graph.get("order", ""))
    if kind == "roxdoku" or graph.get("sizeZ", "1") != "1":
        raise InputError("KSudoku's Roxdoku has three dimensions, and is not read")
    if kind not in ("sudoku", "custom"):
        raise InputError(f"unknown type {brief(kind)}")
    rows, columns = (number(graph.get(key, order)) for key in ("sizeY", "sizeX"))
    if rows < 1 or len(symbols) != rows * columns:
        raise InputError(f"it has {rows * columns} cells, and {len(symbols)} values")
    holes = [divmod(at, rows)[::-1] for at, symbol in enumerate(symbols) if symbol == "."]
    return Geometry(rows, columns, range(1, order + 1), holes)


def _cell(index: object, cells: list[int | None]) -> int:
    if not 0 <= (at := number(index)) < len(cells) or (cell := cells[at]) is None:
        raise InputError(f"there is no cell {at}")
    return cell


def _members(group: Element, cells: list[int | None]) -> tuple[int, ...]:
    members = tuple(_cell(word, cells) for word in (group.text or "").split())
    if len(members) != (size := number(group.get("size", ""))):
        raise InputError(f"a {group.tag} of {size} cells lists {len(members)}")
    return members


def _houses(graph: Element, cells: list[int | None], draft: Draft) -> tuple[Rule, ...]:
    geometry, order = draft.geometry, draft.geometry.digit_count
    box: Box | None = usual_box(Geometry.square(order))
    grids = {
        _cell(each.get("at", 0), cells): each.get("withblocks", "1") == "1"
        for each in graph.iterfind("sudokugroups")
    } | ({0: True} if graph.get("type") == "sudoku" else {})
    if any(grids.values()) and (box is None or box.rows != box.columns):
        raise InputError(f"KSudoku has no square boxes of {order} cells")
    cliques = [_members(each, cells) for each in graph.iterfind("clique")]
    if geometry.is_plain and list(grids) == [0]:
        return houses_of(cliques, geometry, box if grids[0] else None)
    draft.add(
        Subgrid(geometry.name(corner), order, "usual" if has_boxes else "none")
        for corner, has_boxes in grids.items()
    )
    draft.add(Region(list(map(geometry.name, each))) for each in cliques)
    return ()
