"""A CNF formula for reading: what each variable stands for, and where each clause comes from."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from itertools import product

from satdoku.contracts.formula import Clause, Cnf
from satdoku.contracts.protocols import Encoder, Encoding
from satdoku.escaping import printable
from satdoku.model.puzzle import Puzzle
from satdoku.rules.base import Rule

_LONGEST_NAME = 100


class Legend:
    """An encoder may fill it in as it goes. A name has no spaces, and no two are alike."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._geometry = geometry = puzzle.geometry
        self._names: dict[int, str] = {}
        self._taken: set[str] = set()
        # By a rule's identity, since two may be alike, and by the cells of its house if any.
        self._sources: dict[tuple[int, frozenset[int]], str] = {}
        seen = Counter[str]()
        for rule in puzzle.rules:
            seen[text := rule.describe()] += 1
            number = f", no. {seen[text]}" if seen[text] > 1 else ""
            self._sources[id(rule), frozenset()] = text + number
            for unit in (unit for unit in rule.units(geometry) if unit.kind):
                self._sources[id(rule), frozenset(unit.cells)] = unit.name
        # Those of the formula's clauses, and of its at-most constraints, in order.
        self.origins: list[str] = []
        self.at_most_origins: list[str] = []

    def name(self, variable: int, name: str) -> None:
        """The first name stays. A long one loses its middle."""
        if variable not in self._names:
            name = name if len(name) <= _LONGEST_NAME else f"{name[:50]}...{name[-40:]}"
            self._names[variable] = f"{name}#{variable}" if name in self._taken else name
            self._taken.add(name)

    def name_sets(self, of: str, sets: Iterable[Iterable[int]], variables: Iterable[int]) -> None:
        for digits, variable in zip(sets, variables, strict=True):
            values = (str(digit + self._geometry.offset) for digit in sorted(digits))
            self.name(variable, f"{of}={{{','.join(values)}}}")

    def source(self, rule: Rule, cells: Iterable[int] = ()) -> str:
        """The rule's house with these cells, or else the rule."""
        whole = self._sources[id(rule), frozenset()]
        return self._sources.get((id(rule), frozenset(cells)), whole)

    def holding(self, cell: int, digit: int) -> str:
        return f"{self._geometry.name(cell)}={self._geometry.value_for(digit, cell)}"

    def spell(self, literal: int, negation: str = "not ") -> str:
        name = self._names.get(abs(literal)) or f"helper#{abs(literal)}"
        return name if literal > 0 else negation + name

    def call(self, function: str, literals: Iterable[int]) -> str:
        """A name such as `any(r1c1=5,!r1c2=5)`."""
        return f"{function}({','.join(self.spell(each, '!') for each in literals)})"

    def clause(self, clause: Clause) -> str:
        return " or ".join(map(self.spell, clause)) or "false"

    def at_most(self, literals: Clause, bound: int) -> str:
        return f"at most {bound} of {', '.join(map(self.spell, literals))}"

    def lines(self, cnf: Cnf) -> Iterator[str]:
        groups: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for origin, clause in zip(self.origins, cnf.clauses, strict=True):
            groups[origin].append((f"of length {len(clause)}", self.clause(clause)))
        for origin, (literals, bound) in zip(self.at_most_origins, cnf.at_most, strict=True):
            groups[origin].append(("native", self.at_most(literals, bound)))
        yield f"# variables: {cnf.variables:,}; clauses: {cnf.size().clauses:,}"
        for origin, group in groups.items():
            kinds = Counter(kind for kind, _ in group)
            counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds.items())
            yield f"\n# {printable(origin)}: {len(group):,} ({counts})"
            yield from (line for _, line in group)
        yield "\n# the variables' numbers in DIMACS"
        yield from (f"{number} {self.spell(number)}" for number in range(1, cnf.variables + 1))


# Set only within `with_legend`, so that no other encoding pays for one.
LEGEND = ContextVar[Legend | None]("legend", default=None)


def with_legend(encoder: Encoder, puzzle: Puzzle) -> tuple[Encoding, Legend]:
    """Of an encoder that keeps no legend, the cells' variables still get their names."""
    token = LEGEND.set(legend := Legend(puzzle))
    try:
        encoding = encoder.encode(puzzle)
    finally:
        LEGEND.reset(token)
    if isinstance(cnf := encoding.formula, Cnf):
        for origins, made in (legend.origins, cnf.clauses), (legend.at_most_origins, cnf.at_most):
            origins += ["the encoding"] * (len(made) - len(origins))
    for cell, digit in product(puzzle.geometry.cells, puzzle.geometry.digits):
        match encoding.literals(cell, digit):
            case [literal] if literal > 0:
                legend.name(literal, legend.holding(cell, digit))
    return encoding, legend
