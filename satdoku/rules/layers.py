"""Layers, which give each cell a second value, and rules that read one in place of the digits."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate, chain, combinations, pairwise
from keyword import iskeyword
from reprlib import repr as brief
from typing import Annotated, Any

from satdoku.errors import BackendError, InputError
from satdoku.model.geometry import EXTRA_NAME, Geometry, HouseLists
from satdoku.rules.base import Condition, Group, Rule, Slip, validate_rules
from satdoku.rules.language.evaluator import UNDEFINED, evaluator_on
from satdoku.rules.language.statements import steps_of, unrolled_layer
from satdoku.rules.language.syntax import as_formula, one_line, parse
from satdoku.rules.language.terms import bounds
from satdoku.rules.language.vocabulary import LISTS, require_names, usual_houses

MOST_LAYERS = 16
MOST_VALUES = 1000
_MOST_CELLS = 50_000
# Of all the layers that are worked out, together: one may use the next.
_DEEPEST = 60
_SIGNED = """rows columns boxes subgrid region jigsaw diagonal box-pattern parity dot no-dots
extreme thermometer palindrome whisper renban between sequence-line cage sum little-killer arrow
equal-sums zipper contains clone connected-values given formula and or replicate"""
_RANGE = re.compile(r"\s*(-?[0-9]{1,9})\s*-\s*(-?[0-9]{1,9})\s*")


def as_values(value: object) -> str:
    if isinstance(value, range) and value.step == 1:
        value = f"{value.start}-{value.stop - 1}"
    if not isinstance(value, str) or value.strip().isdigit():
        raise InputError(f'{brief(value)} is neither a range such as "0-1" nor a formula')
    if not (ends := _RANGE.fullmatch(value)):
        return as_formula(value)
    if not 1 <= int(ends[2]) - int(ends[1]) < MOST_VALUES:
        raise InputError(f"a range rises, and has 2 to {MOST_VALUES:,} values")
    return value


@dataclass(frozen=True)
class Layer(Rule):
    """A second value in each cell: from a range such as 0-1, or by a formula in `cell`."""

    name = "layer"
    is_house = True
    has_formula = True
    label: str
    values: Annotated[str, as_values] = field(metadata={"hint": "Such as 0-1, or cell % 3"})

    def __post_init__(self) -> None:
        is_name = isinstance(label := self.label, str) and EXTRA_NAME.fullmatch(label)
        if not is_name or iskeyword(label) or label in ("cell", "cells", *LISTS):
            raise InputError(f"{brief(label)} cannot name a layer; use a word such as shade")
        try:
            object.__setattr__(self, "values", as_values(self.values))
        except InputError as error:
            raise InputError(f"{self.describe()}: {error}") from None

    @property
    def definition(self) -> range | str:
        ends = _RANGE.fullmatch(self.values)
        return range(int(ends[1]), int(ends[2]) + 1) if ends else self.values

    def validate(self, geometry: Geometry) -> None:
        try:
            self._require_sense(geometry)
        except InputError as error:
            raise InputError(f"{self.describe()}: {error}") from None

    def _require_sense(self, geometry: Geometry) -> None:
        if self.label in geometry.extras:
            raise InputError("an extra cell has that name")
        if isinstance(formula := self.definition, str):
            parsed, names = parse(formula), list(geometry.layer_names)
            require_names(parsed, geometry, ["cell"])
            for node in parsed.free:
                if node.id in names[names.index(self.label) :]:
                    raise parsed.fault(node, "a layer can use only those before it")
        self.unrolled_steps(geometry)

    def unrolled_steps(self, geometry: Geometry) -> int:
        return steps_of(unrolled_layer(self.label, c, geometry) for c in geometry.grid_cells)

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        """Each cell has a value. Only for a range that is held in one part is that certain."""
        if len(geometry.parts_of(self.label)) != 1:
            span = layer_range(self.label, geometry)
            for cell in geometry.grid_cells:
                yield _through(Condition((cell,), lambda _: True), self.label, span, geometry)

    def describe(self) -> str:
        return f"the layer {self.label}"

    def meaning(self, geometry: Geometry) -> str:
        if isinstance(span := self.definition, range):
            return f"Each cell also has a value {self.label}, from {span[0]} to {span[-1]}."
        return f"Each cell also has a value {self.label}, which is {one_line(span)}."


def layer_range(name: str, geometry: Geometry) -> range:
    """Of one that is worked out: from the least to the most that its formula's parts allow."""
    if isinstance(span := geometry.layer(name), range):
        return span
    values = (unrolled_layer(name, cell, geometry).value for cell in geometry.grid_cells)
    ends = list(chain.from_iterable(map(bounds, values)))
    return range(min(ends), max(*ends, min(ends) + 1) + 1)


@dataclass(frozen=True)
class OnLayer(Rule):
    """A rule that reads a layer in place of the digits."""

    has_formula = True
    rule: Rule
    layer: str

    def __post_init__(self) -> None:
        if not isinstance(self.rule, Rule) or isinstance(self.rule, Layer | OnLayer):
            raise InputError(f"{brief(self.rule)} cannot read a layer")
        if not isinstance(self.layer, str):
            raise InputError(f"layer: {brief(self.layer)} is not the name of a layer")

    @property
    def name(self) -> str:  # type: ignore[override]
        return f"{self.rule.name} on a layer"

    def view(self, geometry: Geometry) -> Geometry:
        """The grid that the rule sees."""
        return _view(self.layer, geometry)

    def validate(self, geometry: Geometry) -> None:
        try:
            view = self.view(geometry)
        except InputError as error:
            raise InputError(f"{self.rule.describe()}: {error}") from None
        try:
            validate_rules([self.rule], view)
            if view.values.start < 0 and not _takes_negatives(self.rule):
                raise InputError(f"{self.rule.describe()} has no meaning below 0; write a formula")
        except InputError as error:
            raise InputError(f"on the layer {self.layer}, {error}") from None

    def unrolled_steps(self, geometry: Geometry) -> int:
        cells = self.at(geometry) or geometry.grid_cells
        reading = sum(unrolled_layer(self.layer, cell, geometry).steps for cell in cells)
        return reading + self.rule.unrolled_steps(self.view(geometry))

    def conditions(self, geometry: Geometry) -> Iterator[Condition]:
        view = self.view(geometry)
        pairs = (pair for group in self.rule.groups(view) for pair in combinations(group, 2))
        differences = (Condition(pair, lambda values: values[0] != values[1]) for pair in pairs)
        for condition in chain(differences, self.rule.conditions(view)):
            yield _through(condition, self.layer, view.values, geometry)

    def is_weighted(self, geometry: Geometry) -> bool:
        return self.rule.is_weighted(self.view(geometry))

    def single_clues(self, geometry: Geometry) -> Sequence[Rule]:
        return [replace(self, rule=clue) for clue in self.rule.single_clues(self.view(geometry))]

    def at(self, geometry: Geometry) -> Group:
        return self.rule.at(self.view(geometry))

    def slips(self, geometry: Geometry) -> Iterator[Slip]:
        rule: Any = self.rule
        for words, changes in rule.slips(self.view(geometry)):
            with suppress(InputError):
                yield words, {"rule": replace(rule, **changes)}

    def describe(self) -> str:
        return f"{self.rule.describe()} on the layer {self.layer}"

    def meaning(self, geometry: Geometry) -> str:
        return f"On the layer {self.layer}: {self.rule.meaning(self.view(geometry))}"


def _takes_negatives(rule: Rule) -> bool:
    """The others count cells, spell numbers or cut lines up, which needs values from 0."""
    if not type(rule).__module__.startswith("satdoku."):
        return True
    is_pill = len(getattr(rule, "bulb", ())) > 1 and not getattr(rule, "double", False)
    parts = getattr(rule, "rules", ())
    return rule.name in _SIGNED.split() and not is_pill and all(map(_takes_negatives, parts))


def mixed_layers(rules: Sequence[Rule]) -> Iterator[str]:
    """Where clues of one type, which look alike, read different things: which reads a layer."""
    read: dict[str, set[str]] = {}
    for rule in rules:
        inner, layer = (rule.rule, rule.layer) if isinstance(rule, OnLayer) else (rule, "")
        read.setdefault(inner.name, set()).add(layer)
    mixed = [r for r in rules if isinstance(r, OnLayer) and len(read[r.rule.name]) > 1]
    for layer in dict.fromkeys(rule.layer for rule in mixed):
        names = ", ".join(rule.rule.describe() for rule in mixed if rule.layer == layer)
        yield f"Of their kind, only these read the layer {layer}: {names}."


@lru_cache(maxsize=64)
def _view(layer: str, geometry: Geometry) -> Geometry:
    if len(values := layer_range(layer, geometry)) > MOST_VALUES:
        raise InputError(f"the layer {layer} has more than {MOST_VALUES:,} values; write a formula")
    return geometry.of_layer(values)


def _through(inner: Condition, layer: str, span: range, geometry: Geometry) -> Condition:
    """The condition on a layer's values, as one on the cells that those come from."""
    sources = [unrolled_layer(layer, cell, geometry) for cell in inner.cells]
    ends = list(pairwise(accumulate((len(each.cells) for each in sources), initial=0)))

    @lru_cache(maxsize=4096)
    def value(at: int, digits: tuple[int, ...]) -> int | None:
        try:
            found = int(
                evaluator_on(sources[at].cells, digits, geometry).layer(layer, inner.cells[at])
            )
        except UNDEFINED:
            return None
        if found not in span:
            # The range is the compiler's, which the check must not take on trust.
            raise BackendError(f"the checks disagree: the layer {layer} can be {found}")
        return found

    def values(digits: Sequence[int]) -> list[Any]:
        whole = (each for each in enumerate(ends) if each[1][1] <= len(digits))
        return [value(at, tuple(digits[start:end])) for at, (start, end) in whole]

    def accepts(digits: Sequence[int]) -> bool:
        return None not in (known := values(digits)) and inner.accepts(known)

    def gist(digits: Sequence[int]) -> Hashable:
        if None in (known := values(digits)):
            return None
        summary = inner.gist(known) if known and inner.gist else ()
        return None if summary is None else (summary, *digits[ends[len(known)][0] :])

    cells = tuple(chain.from_iterable(each.cells for each in sources))
    has_gist = inner.gist and all(each.cells for each in sources)
    # Values are remembered, so only some of the steps are taken.
    cost = inner.cost + sum(1 + each.steps // 16 for each in sources)
    return Condition(cells, accepts, gist if has_gist else None, cost=cost)


def furnished(geometry: Geometry, rules: Sequence[Rule]) -> tuple[Geometry, tuple[Rule, ...]]:
    """The geometry with what these rules' formulas need, and the rules with the layers first."""
    layers = [rule for rule in rules if isinstance(rule, Layer)]
    others = [rule for rule in rules if not isinstance(rule, Layer)]
    if len(layers) > MOST_LAYERS:
        raise InputError(f"a puzzle has at most {MOST_LAYERS} layers")
    for at, layer in enumerate(layers):
        if any(layer.label == earlier.label for earlier in layers[:at]):
            raise InputError(f"there are two layers named {layer.label}")
    definitions = tuple((layer.label, layer.definition) for layer in layers)
    if sum(parse(each).depth for _, each in definitions if isinstance(each, str)) > _DEEPEST:
        raise InputError(f"together, the layers' formulas nest at most {_DEEPEST} deep")
    houses = _houses(geometry, others) if any(rule.has_formula for rule in rules) else ()
    geometry = geometry.furnished(definitions, houses)
    if len(geometry.cells) - len(geometry.digit_cells) > _MOST_CELLS:
        raise InputError(f"the layers may hold at most {_MOST_CELLS:,} values in all")
    return geometry, (*layers, *others)


def _houses(geometry: Geometry, rules: Sequence[Rule]) -> HouseLists:
    """In reading order, or empty if the usual ones. Without boxes, a jigsaw's regions serve."""
    boards = [rule for rule in rules if rule.is_house or rule.name == "jigsaw"]
    validate_rules(boards, geometry)
    units = [unit for rule in boards for unit in rule.units(geometry)]
    rows, columns, boxes, regions = (
        tuple(sorted({unit.cells for unit in units if unit.kind == kind}))
        for kind in ("row", "column", "box", "region")
    )
    usual = usual_houses(geometry)
    houses = rows or usual[0], columns or usual[1], boxes or regions
    return () if houses == usual else houses
