"""Fog as f-puzzles JSON, SudokuMaker and TOML hold it."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import product

from satdoku.errors import InputError
from satdoku.formats.sites.json_documents import Fields, as_list, as_object, as_objects, parse
from satdoku.model.geometry import Geometry
from satdoku.model.puzzle import Fog, Trigger
from satdoku.rules.fields import as_cells

LIGHTS, TRIGGERS = 4000, 4001
# The label of a drawn cage that stands for fog.
LABEL = r"FOW|(?is:foglight(?::.*)?)"
_CELL = "r([0-9]{1,3})c([0-9]{1,3})"


def _cells_in(value: object, geometry: Geometry, reach: int = 0) -> tuple[str, ...]:
    """The cells and rectangles that it names. Setters light a cell off the grid to light none."""
    found: set[int] = set()
    for top, left, bottom, right in re.findall(f"(?i){_CELL}(?:-{_CELL})?", str(value)):
        sides = (top, bottom or top, geometry.rows), (left, right or left, geometry.columns)
        spans = (
            range(max(min(int(a), int(b)) - 1 - reach, 0), min(max(int(a), int(b)) + reach, side))
            for a, b, side in sides
        )
        found.update(geometry.cell(row, column) for row, column in product(*spans))
    return tuple(map(geometry.name, sorted(found)))


def from_fpuzzles(document: Fields, geometry: Geometry) -> Fog | None:
    lamps, lights = [*as_list(document.get("fogofwar"))], [*as_list(document.get("foglight"))]
    for cage in as_list(document.get("cage")):
        if re.fullmatch(LABEL, str(cage.get("value"))):
            (lamps if cage["value"] == "FOW" else lights).append([cage.get("cells"), cage["value"]])
    triggers = []
    for each in as_objects(document.get("triggereffect")):
        trigger, effect = as_object(each.get("trigger", {})), as_object(each.get("effect", {}))
        if effect.get("type") == "foglight":
            cells = _cells_in(trigger.get("cell"), geometry)
            triggers.append(Trigger(cells, _cells_in(effect.get("cells"), geometry)))
    if not (lamps or lights or triggers or "foglight" in as_list(document.get("negative"))):
        return None
    clear = _cells_in([_cells_in(lamps, geometry, reach=1), lights], geometry)
    return Fog(clear, tuple(triggers))


def as_fpuzzles(fog: Fog, negative: Sequence[str]) -> Fields:
    fields: Fields = {"foglight": [cell.upper() for cell in fog.clear]}
    if not fog.clear:
        fields = {"negative": [*negative, "foglight"]}
    if fog.triggers:
        fields["triggereffect"] = [
            {
                "trigger": {"type": "cellvalue", "cell": "".join(cells)},
                "effect": {"type": "foglight", "cells": "".join(clears)},
            }
            for cells, clears in fog.triggers
        ]
    return fields


def from_sudokumaker(entries: Iterable[Fields], geometry: Geometry) -> Fog | None:
    def cells_of(parts: Iterable[Fields]) -> tuple[str, ...]:
        listed = [cell for part in parts for cell in as_list(part.get("cells"))]
        return tuple(geometry.name(cell) for cell in geometry.cells if cell in listed)

    if not (foggy := [entry for entry in entries if int(entry["type"]) in (LIGHTS, TRIGGERS)]):
        return None
    triggers = []
    settings: Fields = {}
    for entry in foggy:
        effects = as_objects(entry.get("effects"))
        for trigger in as_objects(entry.get("triggers")):
            own = (effect for effect in effects if effect.get("label") == trigger.get("label"))
            triggers.append(Trigger(cells_of([trigger]), cells_of(own)))
        settings |= {key: entry[key] for key in ("patterns", "overrides") if entry.get(key)}
    return Fog(cells_of(foggy), tuple(triggers), json.dumps(settings) if settings else "")


def as_sudokumaker(fog: Fog, geometry: Geometry) -> list[Fields]:
    entries: list[Fields] = [{"type": LIGHTS, "cells": geometry.parse_all(fog.clear)}]
    if fog.triggers or fog.sudokumaker:
        lists: Fields = {"type": TRIGGERS, "triggers": [], "effects": []}
        for label, trigger in enumerate(fog.triggers, 1):
            for key, cells in ("triggers", trigger.cells), ("effects", trigger.clears):
                lists[key].append({"label": str(label), "cells": geometry.parse_all(cells)})
        entries.append(json.loads(fog.sudokumaker or "{}") | lists)
    return entries


def from_toml(table: object, geometry: Geometry) -> Fog:
    def cells_of(fields: Fields, key: str) -> tuple[str, ...]:
        cells = geometry.parse_all(as_cells(fields.get(key, "")))
        if not set(cells) <= set(geometry.grid_cells):
            raise InputError("it lies on the grid, and not on extra cells")
        return tuple(map(geometry.name, cells))

    fields = as_object(table, "clear triggers sudokumaker")
    listed = as_objects(fields.get("triggers"), "cells clears")
    triggers = tuple(Trigger(cells_of(each, "cells"), cells_of(each, "clears")) for each in listed)
    if settings := str(fields.get("sudokumaker", "")):
        as_object(parse(settings, "SudokuMaker"), "patterns overrides")
    return Fog(cells_of(fields, "clear"), triggers, settings)
