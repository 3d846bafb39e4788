"""Reading the keys of f-puzzles JSON that are rules."""

from collections.abc import Callable, Iterable, Iterator
from reprlib import repr as brief
from typing import NamedTuple

from satdoku.errors import InputError
from satdoku.formats.sites.draft import Draft, Names, box_tiling, number, once_each, split_by_region
from satdoku.formats.sites.fpuzzles import table
from satdoku.formats.sites.fpuzzles.table import KEYS
from satdoku.formats.sites.json_documents import Fields, as_list, as_objects
from satdoku.model.geometry import Geometry, row_and_column
from satdoku.rules.base import Group, Rule
from satdoku.rules.cages import Cage
from satdoku.rules.counts import Clone, Contains
from satdoku.rules.fields import as_cell, as_cell_lists, as_cells, as_flag
from satdoku.rules.layouts import BoxPattern, Region
from satdoku.rules.lines import Between, Whisper
from satdoku.rules.marks import Dot, NoDots
from satdoku.rules.sums import DIRECTIONS, Arrow, EqualSums, LittleKiller

_STYLE_FIELDS = {"outlineC", "fontC", "baseC", "width", "height", "angle", "size"}
# Even on one cell these rules show a bulb or an end.
_WITH_ENDS = ("thermometer", "between", "arrow")
_DIRECTIONS = {"DR": "down-right", "DL": "down-left", "UR": "up-right", "UL": "up-left"}


class Payload(NamedTuple):
    document: Fields
    draft: Draft
    geometry: Geometry
    regions: list[Group]
    # The sentences of its rules in words.
    stated: list[str]

    def entries(self, key: str, needed: str, optional: str = "") -> list[Fields]:
        """A field that we do not know might change the rule, so it is refused."""
        entries = as_objects(self.document.get(key))
        for entry in entries:
            if missing := [field for field in needed.split() if field not in entry]:
                raise InputError(f"a clue has no {missing[0]!r}: {brief(entry)}")
            extra = entry.keys() - {*needed.split(), *optional.split()} - _STYLE_FIELDS
            if unknown := sorted(field for field in extra if entry[field] not in (None, "")):
                raise InputError(f"unknown field {brief(unknown[0])}")
        return entries

    def is_on(self, key: str) -> bool:
        return self.document[key] is not None and as_flag(self.document[key])

    def doubt(self, key: str, cells: Names, why: str = "is blank") -> None:
        """A clue that shows, but says nothing or two things. Its meaning may be elsewhere."""
        self.draft.unread.append(f"the {key} at {' '.join(cells) or 'no cell'}, which {why}")

    def leave_out(self, key: str) -> None:
        self.draft.warnings.append(f"a {key} that shows nothing was left out")

    def doubt_revisit(self, key: str, line: Names, reading: str) -> None:
        """SudokuSolver has no consistent meaning for these, so the setter's is a guess."""
        ours = table.REVISITS, table.sentence_of(key, self.geometry.side)
        is_settled = reading == table.EACH_TIME and any(each in self.stated for each in ours)
        if reading and len(set(line)) < len(line) and not is_settled:
            self.doubt(key, line[:1], f"passes a cell twice; it was counted {reading}")


def rules_of(payload: Payload, key: str) -> Iterable[Rule]:
    rule = KEYS[key].rule
    if not rule.open_fields:
        return [rule()] if payload.is_on(key) else []
    if rule.open_fields == ["cell"]:
        return (rule(entry["cell"]) for entry in payload.entries(key, "cell"))
    if rule.name == "region":
        return (rule(entry["cells"]) for entry in payload.entries(key, "cells"))
    if rule.open_fields == ["cells"]:
        return _lines(payload, key)
    return _IRREGULAR[rule.name](payload, key)


def _is_blank(entry: Fields) -> bool:
    value = entry.get("value")
    return value is None or (isinstance(value, str) and not value.strip())


def _value(entry: Fields, usual: int) -> int:
    return usual if _is_blank(entry) else number(entry["value"])


def _disjoint_groups(payload: Payload, key: str) -> Iterator[Rule]:
    if not payload.is_on(key):
        return
    geometry = payload.geometry
    if box := box_tiling(payload.regions, geometry):
        yield BoxPattern("disjoint", str(box))
        return
    size = geometry.digit_count
    if [len(region) for region in payload.regions] != [size] * size:
        raise InputError(f"it needs {size} regions of {size} cells")
    for cells in zip(*payload.regions, strict=True):
        yield Region([geometry.name(cell) for cell in cells])


def _killer_cages(payload: Payload, key: str) -> Iterator[Rule]:
    for entry in payload.entries(key, "cells", "value"):
        yield Cage(entry["cells"], _value(entry, 0) or None)


def _arrows(payload: Payload, key: str) -> Iterator[Rule]:
    if KEYS[key].rule.fixed["double"]:
        yield from _double_arrows(payload, key)
        return
    for entry in payload.entries(key, "cells lines"):
        bulb, lines = as_cells(entry["cells"]), as_cell_lists(entry["lines"])
        payload.geometry.parse_all(bulb)
        if not lines:
            payload.doubt(key, bulb)
        for line in lines:
            if line and line[0] not in bulb:
                raise InputError(f"the line from {line[0]} does not start in its bulb")
            if len(line) > 1:
                payload.doubt_revisit(key, line[1:], table.EACH_TIME)
                yield Arrow(bulb, line[1:])
            else:
                payload.doubt(key, bulb)


def _little_killers(payload: Payload, key: str) -> Iterator[Rule]:
    geometry = payload.geometry
    for entry in payload.entries(key, "cell direction", "value cells"):
        row, column = row_and_column(entry["cell"])
        direction = _DIRECTIONS.get(str(entry["direction"]))
        if direction is None:
            raise InputError(f"the direction {brief(entry['direction'])} is not UL, UR, DL or DR")
        down, right = DIRECTIONS[direction]
        if _value(entry, 0) <= 0:
            payload.doubt(key, [as_cell(entry["cell"])], "has no total above 0")
            continue
        if not geometry.contains(row + down - 1, column + right - 1):
            raise InputError(f"the clue at {entry['cell']} does not point into the grid")
        rule = LittleKiller(f"r{row + down}c{column + right}", direction, number(entry["value"]))
        listed = geometry.parse_all(as_cells(entry.get("cells") or ()))
        if listed and sorted(listed) != sorted(rule.at(geometry)):
            raise InputError(f"the cells of the clue at {entry['cell']} are not its diagonal")
        yield rule


def _outside(payload: Payload, key: str) -> Iterator[Rule]:
    rows, columns = payload.geometry.rows, payload.geometry.columns
    for entry in payload.entries(key, "cell", "value"):
        row, column = row_and_column(entry["cell"])
        if row in (0, rows + 1) and 0 < column <= columns:
            side, line = "bottom" if row else "top", column
        elif column in (0, columns + 1) and 0 < row <= rows:
            side, line = "right" if column else "left", row
        else:
            raise InputError(f"{entry['cell']} is not just outside a row or a column")
        if _is_blank(entry):
            payload.doubt(key, [as_cell(entry["cell"])])
        else:
            yield KEYS[key].rule(side, line, number(entry["value"]))


def _extremes(payload: Payload, key: str) -> Iterator[Rule]:
    geometry = payload.geometry
    marked = {
        geometry.parse(as_cell(entry["cell"])): None for entry in payload.entries(key, "cell")
    }
    for cell in marked:
        alike = [geometry.name(other) for other in marked if other in geometry.neighbours(cell)]
        yield KEYS[key].rule(geometry.name(cell), alike)


def _dots(payload: Payload, key: str) -> Iterator[Dot]:
    for entry in payload.entries(key, "cells", "value"):
        if key != table.XV:
            yield Dot(entry["cells"], key, None if _is_blank(entry) else number(entry["value"]))
        elif _is_blank(entry):
            payload.geometry.parse_all(as_cells(entry["cells"]))
            payload.doubt(key, as_cells(entry["cells"]))
        elif entry["value"] in ("X", "x", "V", "v"):
            yield Dot(entry["cells"], "sum", 10 if entry["value"] in "Xx" else 5)
        else:
            raise InputError(f"{brief(entry['value'])} is neither X nor V")


def _marks(payload: Payload, key: str) -> Iterator[Rule]:
    for dot in _dots(payload, key):
        dot.validate(payload.geometry)
        if not _is_on_edge(dot, payload.geometry):
            payload.doubt(key, dot.cells, "lies on no edge")
        yield dot


def _is_on_edge(dot: Dot, geometry: Geometry) -> bool:
    one, other = dot.at(geometry)
    return other in geometry.neighbours(one)


def _negatives(payload: Payload, key: str) -> Iterator[Rule]:
    def marked(*keys: str) -> list[Names]:
        dots = (dot for each in keys for dot in _dots(payload, each))
        return [dot.cells for dot in dots if _is_on_edge(dot, payload.geometry)]

    if key != table.NEGATIVE:
        if payload.is_on(key):
            yield KEYS[key].rule(marked(table.DIFFERENCE, table.RATIO))
        return
    for kind in as_list(payload.document[key]):
        if kind == table.RATIO:
            ratios = {dot.value for dot in _dots(payload, kind) if dot.value}
            yield NoDots("ratio", sorted(ratios) or [2], marked(table.DIFFERENCE, kind))
        elif kind == table.XV:
            yield NoDots("sum", [5, 10], marked(kind))
        elif kind != "foglight":
            raise InputError(f"unknown negative constraint {brief(kind)}")


def _quadruples(payload: Payload, key: str) -> Iterator[Rule]:
    for entry in payload.entries(key, "cells", "values"):
        cells, values = as_cells(entry["cells"]), as_list(entry.get("values"))
        if values:
            yield Contains(cells, [number(value) for value in values])
        else:
            payload.geometry.parse_all(cells)
            payload.doubt(key, cells)


def _clones(payload: Payload, key: str) -> Iterator[Rule]:
    for entry in payload.entries(key, "cells cloneCells"):
        if any(parts := as_cell_lists([entry["cells"], entry["cloneCells"]])):
            yield Clone(parts)
        else:
            payload.leave_out(key)


def _indexers(payload: Payload, key: str) -> Iterator[Rule]:
    geometry, rule = payload.geometry, KEYS[key].rule
    for entry in payload.entries(key, "cells"):
        for name in as_cells(entry["cells"]):
            regions = payload.regions if rule.fixed["kind"] == "region" else ()
            region = next((each for each in regions if geometry.parse(name) in each), ())
            yield rule(name, [geometry.name(cell) for cell in region])


def _lines_of(payload: Payload, key: str, optional: str = "") -> Iterator[tuple[Names, Fields]]:
    for entry in payload.entries(key, "lines", optional):
        for line in as_cell_lists(entry["lines"]):
            payload.geometry.parse_all(line)
            # A click without a drag leaves a line of one cell, which says nothing.
            if len(line) > 1:
                yield line, entry
            elif line and KEYS[key].rule.name in _WITH_ENDS:
                payload.doubt(key, line, "has only one cell")
            else:
                payload.leave_out(key)


def _lines(payload: Payload, key: str) -> Iterator[Rule]:
    row = KEYS[key]
    for line, _ in _lines_of(payload, key):
        payload.doubt_revisit(key, line, row.revisit)
        yield row.rule(once_each(line) if row.revisit == table.ONCE else line)


def _double_arrows(payload: Payload, key: str) -> Iterator[Rule]:
    for line, _ in _lines_of(payload, key):
        if len(line) > 2:
            payload.doubt_revisit(key, line, table.EACH_TIME)
            yield Arrow([line[0], line[-1]], line[1:-1], double=True)
        else:
            payload.doubt(key, line, "has no cell between its ends")


def _whispers(payload: Payload, key: str) -> Iterator[Rule]:
    for line, entry in _lines_of(payload, key, "value"):
        yield Whisper(line, _value(entry, (payload.geometry.digit_count + 1) // 2))


def _lockouts(payload: Payload, key: str) -> Iterator[Rule]:
    return (Between(line, payload.geometry.digit_count // 2) for line, _ in _lines_of(payload, key))


def _region_sums(payload: Payload, key: str) -> Iterator[Rule]:
    for line, _ in _lines_of(payload, key):
        if line[0] == line[-1]:
            payload.doubt(key, line[:1], "is a loop; it was read as starting and ending there")
        else:
            payload.doubt_revisit(key, line, table.EACH_TIME)
        yield EqualSums(split_by_region(line, payload.regions, payload.geometry))


# By the name of the rule, for the keys that are no plain switch, cell or line.
_IRREGULAR: dict[str, Callable[[Payload, str], Iterable[Rule]]] = {
    "arrow": _arrows,
    "between": _lockouts,
    "box-pattern": _disjoint_groups,
    "cage": _killer_cages,
    "clone": _clones,
    "contains": _quadruples,
    "dot": _marks,
    "equal-sums": _region_sums,
    "extreme": _extremes,
    "indexer": _indexers,
    "little-killer": _little_killers,
    "no-dots": _negatives,
    "outside": _outside,
    "whisper": _whispers,
}
