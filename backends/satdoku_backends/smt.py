"""The SMT solver Z3."""

import re
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from satdoku.plugins import (
    Abilities,
    Answer,
    AnyOf,
    Backend,
    Clause,
    Formula,
    Kind,
    Sat,
    Solver,
    Statistics,
    Unknown,
    Unsat,
    UsageError,
)
from satdoku_backends.languages.model import make_room
from satdoku_backends.languages.smtlib import SmtScript
from satdoku_backends.options import SEED, AllowedWords, Options, Value, read_options

_VALUE = re.compile(r"\(define-fun x(\d+) \(\) \w+\s+(\(- )?(\w+)")
_TRUTHS = {"true": 1, "false": 0}
_UNLIMITED = 2**32 - 1


class Z3Backend(Backend):
    summary = "The SMT solver Z3"
    abilities = Abilities(
        kinds=(Kind.CP, Kind.CNF, Kind.NATIVE), incremental=True, cores=True, budgets=True
    )
    options: Options = {"seed": SEED, "logic": AllowedWords("QF_FD QF_LIA")}  # noqa: RUF012

    def __init__(self, name: str) -> None:
        self.name, self._chosen = name, read_options(name, self.options)

    def check(self) -> None:
        if find_spec("z3") is None:
            raise UsageError('the backend z3 needs the extra "smt": pip install ".[smt]"')

    def prepare(self) -> None:
        import_module("z3")

    def open(self, formula: Formula, proof: bool = False) -> Solver:
        return _Z3Solver(formula, self._chosen)


class _Z3Solver(Solver):
    """It is fed text, which Z3 reads far faster than Python can build its terms."""

    def __init__(self, formula: Formula, chosen: dict[str, Value]) -> None:
        self._z3: Any = import_module("z3")
        logic = chosen.get("logic", "QF_FD")
        self._script = SmtScript(formula, pseudo_boolean=logic == "QF_FD")
        # In a context of its own, a run does not depend on those before it.
        self._solver = self._z3.SolverFor(logic, ctx=self._z3.Context())
        self._solver.set(ctrl_c=False, random_seed=chosen.get("seed", 0))
        self._solver.from_string("\n".join(self._script.commands()))
        self._assumable: dict[int, Any] = {}

    def _tell(self, literals: Sequence[int]) -> None:
        make_room(self._script.model, literals)
        self._solver.from_string("".join(self._script.declarations()))

    def add_clause(self, clause: Clause) -> None:
        self._tell(clause)
        self._solver.from_string(self._script.assertion(AnyOf(clause)))

    def _assumption(self, literal: int) -> Any:
        if literal not in self._assumable:
            name, meaning = f"a{literal}", self._script.literal(literal)
            self._solver.from_string(f"(declare-const {name} Bool) (assert (=> {name} {meaning}))")
            self._assumable[literal] = self._z3.Bool(name, self._solver.ctx)
        return self._assumable[literal]

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Answer:
        self._tell(assumptions)
        self._solver.set(max_conflicts=_UNLIMITED if conflicts is None else max(conflicts, 1))
        answer = self._solver.check(*map(self._assumption, assumptions))
        if answer == self._z3.unsat:
            return Unsat(tuple(int(str(each)[1:]) for each in self._solver.unsat_core()))
        if answer != self._z3.sat:
            return Unknown(f"the solver gave up: {self._solver.reason_unknown()}")
        model = self._script.model
        # A variable that the model leaves out may take any value.
        values = [min(domain) for domain in model.domains]
        for number, minus, word in _VALUE.findall(self._solver.model().sexpr()):
            value = _TRUTHS[word] if word in _TRUTHS else int(word)
            values[int(number) - 1] = -value if minus else value
        return Sat(
            tuple(
                literal if values[variable] == value else -literal
                for literal, (variable, value) in enumerate(model.atoms, 1)
            )
        )

    def statistics(self) -> Statistics:
        counts = dict(iter(self._solver.statistics()))
        return Statistics(
            *(
                sum(count for key, count in counts.items() if re.fullmatch(pattern, key))
                for pattern in (
                    "(sat )?conflicts",
                    "(sat )?decisions",
                    r"(sat |binary )?propagations( \w+ary)?",
                )
            )
        )
