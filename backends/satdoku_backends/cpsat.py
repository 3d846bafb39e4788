"""Google OR-Tools' CP-SAT, for CP models and for CNF."""

from collections.abc import Sequence
from copy import copy
from importlib import import_module
from math import inf
from typing import TYPE_CHECKING, Any

from satdoku.plugins import (
    Abilities,
    AllDifferent,
    Answer,
    AnyOf,
    AtMostOne,
    Backend,
    BackendError,
    Clause,
    Cnf,
    CpConstraint,
    ExactlyOne,
    Formula,
    Inverse,
    Kind,
    Sat,
    Solver,
    Statistics,
    Table,
    Tally,
    Total,
    Unknown,
    Unsat,
    UsageError,
    Walk,
)
from satdoku_backends.options import (
    SEED,
    SWITCH,
    AllowedWords,
    Bounded,
    Options,
    Value,
    read_options,
)

# For each: CP-SAT's name, its values, and our default.
_SHORT_NAMES = {
    "workers": ("num_workers", Bounded(1, 1024), 1),
    "seed": ("random_seed", SEED, 1),
    "presolve": ("cp_model_presolve", SWITCH, 0),
    "probing": ("cp_model_probing_level", Bounded(0, 3), 0),
    "symmetry": ("symmetry_level", Bounded(0, 4), 0),
    "linearization": ("linearization_level", Bounded(0, 2), 0),
}
# Only what steers or limits the search. Some of the rest drop constraints or solutions.
_STEERING = """
    search_branching preferred_variable_order initial_polarity use_phase_saving
    polarity_rephase_increment random_polarity_ratio random_branches_ratio randomize_search
    use_erwa_heuristic variable_activity_decay glucose_max_decay clause_activity_decay
    minimization_algorithm binary_minimization_algorithm subsumption_during_conflict_analysis
    clause_cleanup_period clause_cleanup_target clause_cleanup_ratio clause_cleanup_lbd_bound
    clause_cleanup_ordering restart_period use_blocking_restart use_sat_inprocessing
    expand_alldiff_constraints max_alldiff_domain_size max_presolve_iterations max_num_cuts
    cut_level num_search_workers interleave_search share_binary_clauses use_lns
    use_feasibility_jump max_time_in_seconds max_deterministic_time max_number_of_conflicts
    max_memory_in_mb
"""


def _parameters_of(name: str) -> dict[str, Value]:
    known = {key: values for key, (_, values, _) in _SHORT_NAMES.items()}
    is_usual = all(each.partition("=")[0] in known for each in name.split(":")[1:])
    chosen = read_options(name, known if is_usual else {**known, **_own_names()})
    if "num_search_workers" in chosen:
        chosen["num_workers"] = chosen.pop("num_search_workers")
    for key, (full_name, _, default) in _SHORT_NAMES.items():
        if key in chosen and full_name in chosen:
            raise UsageError(f"{name} sets {key} twice")
        chosen.setdefault(full_name, chosen.pop(key, default))
    return chosen | {"catch_sigint_signal": 0}


def _own_names() -> Options:
    known: dict[str, Bounded | AllowedWords] = {}
    message = import_module("ortools.sat.sat_parameters_pb2").SatParameters
    allowed = {*_STEERING.split(), *(full_name for full_name, _, _ in _SHORT_NAMES.values())}
    for field in (each for each in message.DESCRIPTOR.fields if each.name in allowed):
        default = getattr(message(), field.name)
        if field.enum_type is not None:
            known[field.name] = AllowedWords(" ".join(field.enum_type.values_by_name))
        elif isinstance(default, bool):
            known[field.name] = SWITCH
        elif isinstance(default, float):
            known[field.name] = Bounded(0.0, inf)
        else:
            known[field.name] = Bounded(0, 2**31 - 1)
    return known


if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar


class CpSatBackend(Backend):
    summary = "CP-SAT, from Google OR-Tools"
    abilities = Abilities(
        kinds=(Kind.CP, Kind.CNF, Kind.NATIVE), incremental=True, cores=True, budgets=True
    )
    options = tuple(_SHORT_NAMES)

    def __init__(self, name: str) -> None:
        self.name, self._parameters = name, _parameters_of(name)
        self.confirms = bool(self._parameters["cp_model_presolve"])

    def unconfirmed(self) -> "CpSatBackend":
        """For `compare`, which times the solver alone and confirms its verdicts afterwards."""
        backend = copy(self)
        backend.confirms = False
        return backend

    def prepare(self) -> None:
        import_module("ortools.sat.python.cp_model")

    def export(self, formula: Formula) -> str:
        return _CpSatSolver(formula, self._parameters, self.confirms).export()

    def open(self, formula: Formula, proof: bool = False) -> Solver:
        return _CpSatSolver(formula, self._parameters, self.confirms)


class _CpSatSolver(Solver):
    """Solutions are blocked one by one: CP-SAT's own enumeration can repeat or drop some."""

    def __init__(self, formula: Formula, parameters: dict[str, Value], confirms: bool) -> None:
        from ortools.sat.python import cp_model

        self._parameters, self._confirms = parameters, confirms
        self._api = cp_model
        self._model = cp_model.CpModel()
        self._variables: list[IntVar] = []
        self._atoms: list[tuple[int, int]] = []
        self._literals: dict[int, Any] = {}
        self._totals = (0, 0, 0)
        self._is_cnf = isinstance(formula, Cnf)
        if isinstance(formula, Cnf):
            self._domains: list[Sequence[int]] = []
            self._grow_to(formula.variables)
            for clause in formula.clauses:
                self.add_clause(clause)
            for literals, bound in formula.at_most:
                ones = [1] * len(literals)
                self._add(AtMostOne(literals) if bound == 1 else Tally(literals, ones, 0, bound))
        else:
            self._domains, self._atoms = formula.domains, formula.atoms
            self._variables = [
                self._model.new_int_var_from_domain(cp_model.Domain.from_values(list(domain)), "")
                for domain in formula.domains
            ]
            for constraint in formula.constraints:
                self._add(constraint)

    def _grow_to(self, variables: int) -> None:
        while len(self._atoms) < variables:
            self._atoms.append((len(self._variables), 1))
            self._domains.append((0, 1))
            self._variables.append(self._model.new_bool_var(""))

    def _literal(self, literal: int) -> Any:
        """An integer's "equals this value" gets a Boolean only once something needs it."""
        if literal not in self._literals:
            if self._is_cnf:
                self._grow_to(abs(literal))
            index, value = self._atoms[abs(literal) - 1]
            boolean = variable = self._variables[index]
            if (tuple(self._domains[index]), value) != ((0, 1), 1):
                boolean = self._model.new_bool_var("")
                self._model.add(variable == value).only_enforce_if(boolean)
                self._model.add(variable != value).only_enforce_if(~boolean)
            self._literals[abs(literal)], self._literals[-abs(literal)] = boolean, ~boolean
        return self._literals[literal]

    def _add(self, constraint: CpConstraint) -> None:
        model, variables = self._model, self._variables
        match constraint:
            case AnyOf(literals):
                model.add_bool_or([self._literal(each) for each in literals])
            case AtMostOne(literals):
                model.add_at_most_one([self._literal(each) for each in literals])
            case ExactlyOne(literals):
                model.add_exactly_one([self._literal(each) for each in literals])
            case AllDifferent(members):
                model.add_all_different([variables[each] for each in members])
            case Inverse(forward, backward):
                # CP-SAT counts from 0, so both sides start with a place that maps to itself.
                zero = model.new_constant(0)
                model.add_inverse(
                    [zero, *(variables[each] for each in forward)],
                    [zero, *(variables[each] for each in backward)],
                )
            case Table(members, rows):
                model.add_allowed_assignments([variables[each] for each in members], rows)
            case Total(members, weights, total, guard):
                self._add_linear(
                    [variables[each] for each in members], weights, total, total, guard
                )
            case Tally(literals, weights, low, high, guard):
                self._add_linear(list(map(self._literal, literals)), weights, low, high, guard)
            case Walk(members, steps, finals):
                model.add_automaton([variables[each] for each in members], 0, finals, steps)
            case _:
                raise BackendError(f"CP-SAT cannot state {type(constraint).__name__}")

    def _add_linear(
        self, terms: list[Any], weights: Sequence[int], low: int, high: int, guard: Sequence[int]
    ) -> None:
        total = self._api.LinearExpr.weighted_sum(terms, list(weights))
        constraint = self._model.add_linear_constraint(total, low, high)
        if guard:
            constraint.only_enforce_if([self._literal(each) for each in guard])

    def add_clause(self, clause: Clause) -> None:
        self._add(AnyOf(clause))

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Answer:
        assumed = {self._literal(each).index: each for each in assumptions}
        self._model.clear_assumptions()
        self._model.add_assumptions([self._literal(each) for each in assumed.values()])
        budget = {} if conflicts is None else {"max_number_of_conflicts": conflicts}
        response = self._run(self._parameters | budget)
        if self._confirms and response.status == self._api.INFEASIBLE:
            # In 9.15 the presolve calls some feasible models infeasible, which would be a false
            # "unique": see test_cp_sat_does_not_lose_the_second_solution.
            response = self._run(self._parameters | budget | {"cp_model_presolve": 0})
        status = response.status
        # Every status is truthy, and values can be read even when there is no solution.
        if status in (self._api.OPTIMAL, self._api.FEASIBLE):
            values = list(response.solution)
            return Sat(
                tuple(
                    literal if values[self._variables[index].index] == value else -literal
                    for literal, (index, value) in enumerate(self._atoms, 1)
                )
            )
        if status == self._api.INFEASIBLE:
            core = response.sufficient_assumptions_for_infeasibility
            return Unsat(tuple(assumed[index] for index in core))
        if status == self._api.UNKNOWN:
            return Unknown("the solver gave up")
        raise BackendError(f"CP-SAT rejected the model: {response.solution_info}")

    def _run(self, parameters: dict[str, Value]) -> Any:
        solver = self._api.CpSolver()
        text = " ".join(f"{key}: {value}" for key, value in parameters.items())
        if not solver.parameters.parse_text_format(text):
            raise BackendError(f"CP-SAT rejected the parameters {text}")
        solver.solve(self._model)
        response = solver.response_proto
        counts = response.num_conflicts, response.num_branches, response.num_binary_propagations
        self._totals = tuple(map(sum, zip(self._totals, counts, strict=True)))  # type: ignore[assignment]
        return response

    def statistics(self) -> Statistics:
        return Statistics(*self._totals)

    def export(self) -> str:
        """The model in CP-SAT's own text format."""
        return str(self._model.proto)
