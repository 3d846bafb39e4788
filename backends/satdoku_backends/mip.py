"""The integer programming solvers inside OR-Tools, on a 0-1 model."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, NamedTuple

from satdoku.plugins import (
    Abilities,
    Answer,
    AnyOf,
    Backend,
    BackendError,
    Clause,
    Formula,
    Kind,
    Sat,
    Solver,
    Unknown,
    Unsat,
)
from satdoku_backends.languages.model import make_room
from satdoku_backends.languages.zero_one import ZeroOne
from satdoku_backends.options import POSITIVE, SEED, SWITCH, Bounded, Options, read_options


class _MipOption(NamedTuple):
    values: Bounded
    # The solver's own words: for 0 and for 1, or else a template.
    words: str | tuple[str, str]


class _MipFacts(NamedTuple):
    title: str
    settings: dict[str, _MipOption]
    always: str = ""


_SOLVERS = {
    "scip": _MipFacts(
        "SCIP",
        {
            # Unless the columns are permuted too, a seed seldom changes anything.
            "seed": _MipOption(
                SEED,
                "randomization/randomseedshift={0}\nrandomization/permutationseed={0}\n"
                "randomization/permutevars=TRUE",
            ),
            "presolve": _MipOption(SWITCH, ("presolving/maxrounds=0", "")),
            "cuts": _MipOption(SWITCH, ("separating/maxrounds=0\nseparating/maxroundsroot=0", "")),
            "lp": _MipOption(SWITCH, ("lp/solvefreq=-1", "")),
            "nodes": _MipOption(POSITIVE, "limits/totalnodes={}"),
        },
        "misc/catchctrlc=FALSE",
    ),
    "highs": _MipFacts(
        "HiGHS",
        {
            "seed": _MipOption(SEED, "random_seed={}"),
            "presolve": _MipOption(SWITCH, ("presolve=off", "presolve=on")),
            "symmetry": _MipOption(SWITCH, ("mip_detect_symmetry=false", "")),
            "nodes": _MipOption(POSITIVE, "mip_max_nodes={}"),
        },
        "output_flag=false\nthreads=1",
    ),
    # OR-Tools hands it no options.
    "cbc": _MipFacts("CBC", {}),
}


class MipBackend(Backend):
    abilities = Abilities(kinds=(Kind.CP, Kind.CNF, Kind.NATIVE), incremental=True)

    def __init__(self, name: str) -> None:
        self.name, self._stem = name, name.partition(":")[0]
        facts = _SOLVERS[self._stem]
        self.summary = f"{facts.title} on a 0-1 model, through Google OR-Tools"
        self.options: Options = {key: each.values for key, each in facts.settings.items()}
        lines = [facts.always]
        for key, value in read_options(name, self.options).items():
            words = facts.settings[key].words
            lines.append(words.format(value) if isinstance(words, str) else words[int(value)])
        self._parameters = "\n".join(filter(None, lines))

    def prepare(self) -> None:
        import_module("ortools.linear_solver.pywraplp")
        import_module("ortools.linear_solver.linear_solver_pb2")

    def open(self, formula: Formula, proof: bool = False) -> Solver:
        return _MipSolver(self._stem, self._parameters, formula)


class _MipSolver(Solver):
    """The model is kept between calls, but what the solver learnt is not."""

    def __init__(self, name: str, parameters: str, formula: Formula) -> None:
        self._messages: Any = import_module("ortools.linear_solver.linear_solver_pb2")
        self._solve = import_module("ortools.linear_solver.pywraplp").Solver.SolveWithProto
        self._name, self._program = name, ZeroOne(formula)
        self._request = self._messages.MPModelRequest(
            solver_type=f"{name.upper()}_MIXED_INTEGER_PROGRAMMING",
            solver_specific_parameters=parameters,
        )
        self._hand_over()

    def _hand_over(self) -> None:
        model, program = self._request.model, self._program
        # Column 0 is unused, and spares the solvers a model without any.
        for column in range(len(model.variable), program.columns + 1):
            model.variable.add(lower_bound=0, upper_bound=min(column, 1), is_integer=True)
        for row, low, high in program.rows:
            model.constraint.add(
                var_index=row, coefficient=row.values(), lower_bound=low, upper_bound=high
            )
        program.rows.clear()

    def add_clause(self, clause: Clause) -> None:
        make_room(self._program.model, clause)
        self._program.declare()
        self._program.add(AnyOf(clause))

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Answer:
        program, messages = self._program, self._messages
        make_room(program.model, assumptions)
        program.declare()
        # Asking for a literal's column can add a row, which must outlast the assumptions.
        columns = [program.column(each) for each in range(1, len(program.model.atoms) + 1)]
        self._hand_over()
        lasting = len(self._request.model.constraint)
        for literal in assumptions:
            program.add(AnyOf([literal]))
        self._hand_over()
        self._solve(self._request, response := messages.MPSolutionResponse())
        del self._request.model.constraint[lasting:]
        if response.status in (messages.MPSOLVER_OPTIMAL, messages.MPSOLVER_FEASIBLE):
            is_one = [value > 0.5 for value in response.variable_value]
            return Sat(
                tuple(
                    literal if is_one[abs(column)] == (column > 0) else -literal
                    for literal, column in enumerate(columns, 1)
                )
            )
        if response.status == messages.MPSOLVER_INFEASIBLE:
            return Unsat()
        if response.status in (messages.MPSOLVER_NOT_SOLVED, messages.MPSOLVER_UNKNOWN_STATUS):
            return Unknown("the solver gave up")
        status = messages.MPSolverResponseStatus.Name(response.status)
        raise BackendError(f"{self._name} ended with {status} {response.status_str}".strip())
