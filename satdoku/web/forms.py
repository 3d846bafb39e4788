"""A form for each rule of the catalog, made from its fields. What is typed in them is text."""

import re
from collections.abc import Sequence
from dataclasses import MISSING, Field, fields
from reprlib import repr as brief
from typing import Any, get_args

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry
from satdoku.rules.base import Rule
from satdoku.rules.fields import as_cell, as_cell_lists, as_cells, as_layout, key_for
from satdoku.rules.formula import as_each
from satdoku.rules.language.syntax import as_formula
from satdoku.rules.layers import Layer, OnLayer, as_values
from satdoku.rules.logic import DEEPEST
from satdoku.variants import RULES
from satdoku.web.request import Json, Request

_RULES: dict[str, Any] = {rule.name: rule for rule in RULES}
_BY_CHECKER = {as_cell: "cell", as_cells: "cells", as_cell_lists: "cell-lists", as_layout: "layout"}
_BY_CHECKER |= {as_formula: "formula", as_values: "formula", as_each: "cell-groups"}
_BY_TYPE: dict[object, str] = {
    int: "number",
    int | None: "number",
    bool: "flag",
    Sequence[int]: "numbers",
    Sequence[Sequence[int]]: "number-lists",
    Sequence[Rule]: "rules",
}
_HINTS = {
    "cell": "Such as r1c2",
    "cells": "In order, such as r1c2 r1c3",
    "cell-lists": "A list of cells on each line",
    "cell-groups": "cell, pair, square, row, column or box; or a list of cells on each line",
    "formula": "Such as r1c1 * r2c3 == r4c4 + 2",
    "numbers": "With spaces between",
    "number-lists": "A list of numbers on each line",
    "layout": "A region's number or letter for each cell, or a dot for none",
}


def _declared(field: Field[Any]) -> tuple[Any, Any]:
    """Its type, and what checks it."""
    return get_args(field.type) if hasattr(field.type, "__metadata__") else (field.type, None)


def _kind(field: Field[Any]) -> str:
    held, checker = _declared(field)
    if hasattr(checker, "choices"):
        return "choice"
    return _BY_CHECKER.get(checker) or _BY_TYPE.get(held, "text")


def catalog() -> list[Json]:
    def described(field: Field[Any]) -> Json:
        return {
            "name": key_for(field),
            "kind": _kind(field),
            "required": field.default is MISSING,
            "usual": "" if field.default is MISSING else _shown(field, field.default, 1),
            "choices": getattr(_declared(field)[1], "choices", ()),
            "hint": field.metadata.get("hint") or _HINTS.get(_kind(field), ""),
        }

    return [
        {
            "type": name,
            "summary": rule.summary().replace("`", ""),
            "readsLayers": rule is not Layer,
            "fields": list(map(described, fields(rule))),
        }
        for name, rule in sorted(_RULES.items())
    ]


def form_of(rule: Any, geometry: Geometry) -> Json:
    if isinstance(rule, OnLayer):
        return form_of(rule.rule, geometry) | {"layer": rule.layer}
    shown = {key_for(f): _shown(f, getattr(rule, f.name), geometry.columns) for f in fields(rule)}
    for name in (field.name for field in fields(rule) if _kind(field) == "rules"):
        shown[name] = [form_of(part, geometry) for part in getattr(rule, name)]
    return {"type": rule.name, "fields": shown}


def _shown(field: Field[Any], value: Any, columns: int) -> Any:
    match _kind(field):
        case "flag":
            return value
        case "cells" | "numbers":
            return " ".join(map(str, value))
        case "cell-lists" | "number-lists":
            # An empty line would be lost.
            return "\n".join(" ".join(map(str, each)) or "-" for each in value)
        case "cell-groups" if not isinstance(value, str):
            return "\n".join(map(" ".join, value))
        case "layout":
            rows = (value[at : at + columns] for at in range(0, len(value), columns))
            return "\n".join(" ".join(str(label or ".") for label in row) for row in rows)
    return "" if value is None else str(value)


def lacking(form: Json) -> list[str]:
    """The numbers and formulas that it needs and has not got."""
    needed = (f for f in fields(_RULES[form["type"]]) if f.default is MISSING)
    typed = (key_for(each) for each in needed if _kind(each) in ("number", "formula"))
    return [key for key in typed if not form["fields"].get(key)]


def rule_of(form: object, geometry: Geometry, depth: int = 0) -> Rule:
    if depth >= DEEPEST:
        raise InputError(f"rules may nest at most {DEEPEST} deep")
    kind = _RULES[Request(form).choice("type", _RULES)]
    typed, values = Request(form).get("fields", dict, {}), dict[str, Any]()
    if strays := typed.keys() - set(map(key_for, fields(kind))):
        raise InputError(f"the {kind.name} has no field {brief(min(strays))}")
    for field in fields(kind):
        name, given = key_for(field), Request(typed)
        if _kind(field) == "flag":
            values[name] = given.get(name, bool, field.default is True)
        elif _kind(field) == "rules":
            values[name] = [
                rule_of(each, geometry, depth + 1) for each in given.get(name, list, [])
            ]
            if not values[name]:
                raise InputError(f"the rule “{kind.name}” needs a part; press Add a part")
        elif (text := given.get(name, str, "").strip()) or field.default is MISSING:
            try:
                values[name] = _read(_kind(field), text, geometry)
            except InputError as error:
                raise InputError(f"{kind.name}, {name}: {error}") from None
    rule: Rule = kind(**values)
    return OnLayer(rule, layer) if (layer := Request(form).get("layer", str, "")) else rule


def number_in(text: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,12}", text.strip()):
        raise InputError(f"{brief(text)} is not a whole number" if text else "it needs a number")
    return int(text)


def _read(kind: str, text: str, geometry: Geometry) -> object:
    words = text.replace(",", " ").split()
    lines = [
        "" if line.strip() == "-" else line for line in re.split("[\n;]", text) if line.strip()
    ]
    match kind:
        case "number":
            return number_in(text)
        case "numbers":
            return list(map(number_in, words))
        case "number-lists":
            return [_read("numbers", line, geometry) for line in lines]
        case "cell-lists":
            return lines
        case "layout":
            labels = words if len(words) == geometry.rows * geometry.columns else "".join(words)
            numbers = {".": 0}
            return [numbers.setdefault(label, len(numbers)) for label in labels]
    return text
