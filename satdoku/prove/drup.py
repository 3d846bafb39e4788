"""A checker of DRUP proofs that shares no code with any solver, and its unit propagation."""

from collections import defaultdict
from collections.abc import Iterable

from satdoku.contracts import Clause, Cnf


def proof_fault(
    cnf: Cnf, lines: Iterable[str], propagator: "Propagator | None" = None
) -> str | None:
    """Why the proof does not show the formula unsatisfiable; None if it does.

    Each lemma must follow by unit propagation. It is then implied by the formula, so honouring
    a deletion is only a matter of speed, and only those of lemmas are honoured. A `propagator`
    that is given must hold the formula.
    """
    propagator = propagator or Propagator(cnf)
    lemmas: defaultdict[frozenset[int], list[list[int]]] = defaultdict(list)
    for number, line in enumerate(lines, 1):
        words = line.split()
        if not words or words[0] == "c":
            continue
        deletion = words[0] == "d"
        try:
            *literals, end = map(int, words[deletion:])
        except ValueError:
            return f"line {number} of the proof is not a clause"
        if end != 0 or not all(0 < abs(literal) <= cnf.variables for literal in literals):
            return f"line {number} of the proof is not a clause over the formula's variables"
        key = frozenset(literals)
        if deletion:
            if lemmas.get(key):
                lemmas[key].pop().clear()
        elif propagator.try_out([-literal for literal in literals]) is not None:
            return f"line {number} of the proof does not follow by unit propagation"
        elif not propagator.refuted:
            lemmas[key].append(propagator.add(literals))
    return None if propagator.refuted else "the proof ends before it reaches a contradiction"


class Propagator:
    """Its tables are indexed by literal, a negative one counting from the end."""

    def __init__(self, cnf: Cnf) -> None:
        slots = 2 * cnf.variables + 1
        self.variables = cnf.variables
        self.is_true = [False] * slots
        # Propagation alone has led to a conflict.
        self.refuted = False
        self._trail: list[int] = []
        # What a literal forces when it becomes true, and the long clauses that watch its negation.
        self._forces: list[list[int]] = [[] for _ in range(slots)]
        self._watchers: list[list[list[int]]] = [[] for _ in range(slots)]
        # The literal whose turn it was when each was forced (0 if it was assumed), the last long
        # clause to force each, and the last literal that was forced though false.
        self._causes = [0] * slots
        self._forcing: list[Clause] = [()] * slots
        self._clash = 0
        self._bounds: dict[int, list[tuple[Clause, int]]] = {}
        for literals, bound in cnf.at_most:
            for literal in literals:
                self._bounds.setdefault(literal, []).append((literals, bound))
        for clause in cnf.clauses:
            self.add(clause)

    def add(self, literals: Iterable[int]) -> list[int]:
        """Add a clause and propagate. Emptying the list that is returned may forget the clause."""
        is_true = self.is_true
        clause = [literal for literal in dict.fromkeys(literals) if not is_true[-literal]]
        if len(clause) > 2:
            self._watchers[-clause[0]].append(clause)
            self._watchers[-clause[1]].append(clause)
        elif len(clause) == 2:
            self._forces[-clause[0]].append(clause[1])
            self._forces[-clause[1]].append(clause[0])
        elif not clause or not self._assign(clause):
            self.refuted = True
        return clause

    def try_out(self, literals: Iterable[int]) -> list[int] | None:
        """What would follow from the literals; None if they lead to a conflict."""
        start = len(self._trail)
        consistent = not self.refuted and self._assign(literals)
        followed = self._undo(start)
        return followed if consistent else None

    def _undo(self, start: int) -> list[int]:
        followed = self._trail[start:]
        del self._trail[start:]
        for literal in followed:
            self.is_true[literal] = False
        return followed

    def _assign(self, literals: Iterable[int]) -> bool:
        is_true, trail, watchers = self.is_true, self._trail, self._watchers
        causes, cause, head = self._causes, 0, len(trail)
        forced = literals
        while True:
            for literal in forced:
                if not is_true[literal]:
                    causes[literal] = cause
                    if is_true[-literal]:
                        self._clash = literal
                        return False
                    is_true[literal] = True
                    trail.append(literal)
            if head == len(trail):
                return True
            cause = trail[head]
            head += 1
            forced = self._forces[cause]
            if watchers[cause] and (units := self._move_watches(cause)):
                forced = [*forced, *units]
            if cause in self._bounds:
                forced = [*forced, *self._over_bounds(cause)]

    def _over_bounds(self, literal: int) -> list[int]:
        """The negations of the literals for which an at-most constraint has no room."""
        is_true, excluded = self.is_true, []
        for literals, bound in self._bounds[literal]:
            room = bound - sum(is_true[each] for each in literals)
            if room <= 0:
                excluded += [-each for each in literals if room or not is_true[each]]
        return excluded

    def _move_watches(self, literal: int) -> list[int]:
        """The last hope of each clause that has no other literal left to watch."""
        is_true, watchers, false = self.is_true, self._watchers, -literal
        staying, units = [], []
        for clause in watchers[literal]:
            if not clause:
                continue
            other = clause[0] + clause[1] - false
            if not is_true[other]:
                for position in range(2, len(clause)):
                    candidate = clause[position]
                    if not is_true[-candidate]:
                        clause[0], clause[1], clause[position] = other, candidate, false
                        watchers[-candidate].append(clause)
                        break
                else:
                    units.append(other)
                    self._forcing[other] = clause
                    staying.append(clause)
            else:
                staying.append(clause)
        watchers[literal] = staying
        return units

    def probe(self) -> None:
        """Assert the negation of each literal that leads to a conflict, until none does."""
        progress = True
        while progress and not self.refuted:
            progress = False
            # A literal that followed from a harmless one is harmless itself.
            harmless: set[int] = set()
            for sign in (1, -1):
                for literal in range(sign, sign * (self.variables + 1), sign):
                    if self.is_true[literal] or self.is_true[-literal] or literal in harmless:
                        continue
                    followed = self.try_out([literal])
                    if followed is None:
                        self.add([-literal])
                        progress = True
                    else:
                        harmless.update(followed)
