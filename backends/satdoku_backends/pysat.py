"""The solvers that come with PySAT."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from tempfile import TemporaryFile
from typing import NamedTuple

from satdoku.plugins import (
    Abilities,
    Answer,
    Backend,
    BackendError,
    Clause,
    Cnf,
    Formula,
    Kind,
    Sat,
    Solver,
    Statistics,
    Unknown,
    Unsat,
)
from satdoku_backends.options import (
    POSITIVE,
    SEED,
    SWITCH,
    AllowedWords,
    Bounded,
    Options,
    Value,
    read_options,
)

# Those that steer the search and mean the same in each version. Blocked and covered clause
# elimination and conditioning are left out, since they would spoil a proof.
_CADICAL: Options = {
    "seed": SEED,
    **dict.fromkeys(["phase", "forcephase", "rephase", "lucky", "walk", "reverse"], SWITCH),
    **dict.fromkeys(["shuffle", "shufflerandom", "bump", "score", "restart", "reduce"], SWITCH),
    **dict.fromkeys(["stabilize", "stabilizeonly", "minimize", "inprocessing", "elim"], SWITCH),
    **dict.fromkeys(["probe", "subsume", "vivify", "ternary", "decompose", "transred"], SWITCH),
    **dict.fromkeys(["restartint", "rephaseint", "elimint"], POSITIVE),
    **dict.fromkeys(["chrono", "target"], Bounded(0, 2)),
    "shrink": Bounded(0, 3),
    "reduceint": Bounded(10, 1_000_000),
    "reducetarget": Bounded(10, 100),
    "scorefactor": Bounded(500, 1000),
}
_SHARE, _DECAY = Bounded(0.0, 1.0), Bounded(0.01, 1.0)

_OPTIONS: dict[str, Options] = {
    **dict.fromkeys(["cadical153", "cadical195", "cadical300"], _CADICAL),
    "glucose42": {
        # Its generator stays at 0 for ever.
        **dict.fromkeys(["seed", "rnd-seed"], POSITIVE),
        "rnd-freq": _SHARE,
        **dict.fromkeys(["rnd-init-act", "rnd-pol", "rnd-first-descent"], SWITCH),
    },
    "ergo": {
        "emulate": AllowedWords("m2.0 m2.2 g3 g4.2"),
        **dict.fromkeys(["var-decay", "cla-decay"], _DECAY),
        "restart-policy": AllowedWords("geom luby arif gluc"),
        **dict.fromkeys(["restart-first", "min-learnts"], POSITIVE),
        "restart-inc": Bounded(1.0, 1000.0),
        **dict.fromkeys(["ccmin-mode", "phase-saving"], Bounded(0, 2)),
        "reducedb-policy": AllowedWords("standard aggressive"),
        "reduce-by": _SHARE,
        **dict.fromkeys(["keep-bin", "lcm", "glucose-bump"], SWITCH),
    },
}


def _settings(solver: str, chosen: dict[str, Value]) -> list[dict[str, Value]]:
    """The options for each call of `configure`, in which Glucose heeds only one."""
    if solver != "glucose42":
        return [chosen] if chosen else []
    return [{"rnd-seed" if key == "seed" else key: value} for key, value in chosen.items()]


class _SatFacts(NamedTuple):
    title: str
    native: bool = False
    proofs: bool = False
    budgets: bool = True
    incremental: bool = True
    counts_propagations: bool = True


_SOLVERS = {
    "cadical103": _SatFacts("CaDiCaL 1.0.3", proofs=True),
    "cadical153": _SatFacts("CaDiCaL 1.5.3", proofs=True),
    "cadical195": _SatFacts("CaDiCaL 1.9.5", proofs=True),
    "cadical300": _SatFacts("CaDiCaL 3.0.0", proofs=True),
    "ergo": _SatFacts("Ergo", proofs=True),
    "glucose3": _SatFacts("Glucose 3", proofs=True),
    "glucose4": _SatFacts("Glucose 4.1", proofs=True),
    "glucose42": _SatFacts("Glucose 4.2.1", proofs=True),
    "gluecard3": _SatFacts("Gluecard 3", native=True, proofs=True),
    "gluecard4": _SatFacts("Gluecard 4.1", native=True, proofs=True),
    # It ignores assumptions, and may crash if it is asked twice.
    "kissat404": _SatFacts("Kissat 4.0.4", incremental=False),
    "lingeling": _SatFacts("Lingeling", proofs=True, budgets=False),
    "maplechrono": _SatFacts("MapleLCMDistChronoBT", proofs=True),
    "maplecm": _SatFacts("MapleCM", proofs=True, counts_propagations=False),
    # Its proofs do not check.
    "maplesat": _SatFacts("MapleCOMSPS", counts_propagations=False),
    "mergesat3": _SatFacts("MergeSat 3"),
    "minicard": _SatFacts("MiniCard", native=True),
    "minisat22": _SatFacts("MiniSat 2.2"),
    "minisat-gh": _SatFacts("MiniSat, GitHub version"),
    # Its own at-most constraints crash on unit clauses.
    "minisatep": _SatFacts("MiniSat with external propagators"),
}


class PySatBackend(Backend):
    def __init__(self, name: str) -> None:
        self.name, self._stem = name, name.partition(":")[0]
        facts = _SOLVERS[self._stem]
        self.options = _OPTIONS.get(self._stem, {})
        self._chosen = read_options(name, self.options)
        self.summary = f"{facts.title}, through PySAT"
        self.abilities = Abilities(
            kinds=(Kind.CNF, Kind.NATIVE) if facts.native else (Kind.CNF,),
            incremental=facts.incremental,
            cores=facts.incremental,
            proofs=facts.proofs,
            budgets=facts.budgets,
        )

    def prepare(self) -> None:
        import_module("pysat.solvers")

    def open(self, formula: Formula, proof: bool = False) -> Solver:
        if not isinstance(formula, Cnf):
            raise BackendError(f"{self.name} takes only CNF")
        return _PySatSolver(self._stem, formula, proof, self._chosen)

    def lrat(self, cnf: Cnf) -> Sequence[str] | None:
        if self._stem != "cadical195":
            return None
        from pysat.solvers import Cadical195

        # PySAT's `with_proof` starts the trace before its format can be set. So this calls two
        # private functions, for which pyproject.toml bounds the version.
        private = import_module("pysolvers")
        with Cadical195() as solver:
            solver.configure({**self._chosen, "lrat": 1, "binary": 0})
            solver.prfile = TemporaryFile()  # noqa: SIM115 (the solver closes it)
            trace = private.cadical195_tracepr(solver.cadical, solver.prfile)
            deque(map(solver.add_clause, cnf.clauses), maxlen=0)
            if solver.solve():
                return None
            private.flushpr(trace)
            solver.prfile.seek(0)
            return [line.decode() for line in solver.prfile]


class _PySatSolver(Solver):
    def __init__(self, name: str, cnf: Cnf, proof: bool, chosen: dict[str, Value]) -> None:
        import pysat.solvers

        self._facts = _SOLVERS[name]
        self._asked = False
        self._solver = pysat.solvers.Solver(name, **({"with_proof": True} if proof else {}))
        inner = self._solver.solver
        for each in _settings(name, chosen):
            inner.configure(each)
        add_clause, add_at_most = inner.add_clause, self._solver.add_atmost
        if name == "minicard":
            # PySAT's methods cost a third as much again as the private functions that they call.
            private = import_module("pysolvers")
            add_clause = partial(private.minicard_add_cl, inner.minicard)
            add_at_most = partial(private.minicard_add_am, inner.minicard)
        # Maplesat crashes on a formula with no clauses, so there is always this one.
        clauses = cnf.clauses or [(1, -1)]
        # Leading unit clauses go first, so that the solver drops what they settle as it loads.
        units = next((at for at, clause in enumerate(clauses) if len(clause) != 1), 0)
        for clause in clauses[:units]:
            add_clause(clause)
        for literals, bound in cnf.at_most:
            add_at_most(literals, bound)
        deque(map(add_clause, islice(clauses, units, None)), maxlen=0)

    def add_clause(self, clause: Clause) -> None:
        self._solver.add_clause(clause)

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Answer:
        if not self._facts.incremental and (assumptions or self._asked):
            raise BackendError(f"{self._facts.title} answers once, and without assumptions")
        self._asked = True
        # With a tuple, asking for the core fails on some solvers.
        solver, assumptions = self._solver, list(assumptions)
        if conflicts is None or not self._facts.budgets:
            satisfiable = solver.solve(assumptions)
        else:
            # With a budget, solve() would report "out of conflicts" as False. 0 means no budget.
            solver.conf_budget(max(conflicts, 1))
            satisfiable = solver.solve_limited(assumptions)
        if satisfiable is None:
            return Unknown("the solver gave up")
        if satisfiable:
            # Read at once: after another clause is added, asking for it aborts some solvers.
            return Sat(solver.get_model() or ())
        return Unsat(tuple(solver.get_core() or ()) if assumptions else ())

    def proof(self) -> Sequence[str]:
        lines: list[str] = self._solver.get_proof()
        return lines

    def statistics(self) -> Statistics:
        if not self._facts.incremental:
            return Statistics()
        counts = self._solver.accum_stats()
        propagations = counts["propagations"] if self._facts.counts_propagations else None
        return Statistics(counts["conflicts"], counts["decisions"], propagations)

    def close(self) -> None:
        self._solver.delete()
