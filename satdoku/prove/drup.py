"""A checker of DRUP proofs that shares no code with any solver."""

from collections import defaultdict
from collections.abc import Iterable

from satdoku.contracts import Cnf
from satdoku.prove.unit_propagation import Propagator


def proof_fault(cnf: Cnf, lines: Iterable[str]) -> str | None:
    """Why the proof does not show the formula unsatisfiable; None if it does.

    Each lemma must follow by unit propagation. It is then implied by the formula, so honouring
    a deletion is only a matter of speed, and only those of lemmas are honoured.
    """
    propagator = Propagator(cnf)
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
