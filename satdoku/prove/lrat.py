"""A checker of LRAT proofs that shares no code with any solver, nor with what writes them."""

from collections.abc import Iterable

from satdoku.contracts import Clause, Cnf


def lrat_fault(cnf: Cnf, lines: Iterable[str]) -> str | None:
    """Why the proof does not show the formula unsatisfiable; None if it does.

    A line is `number literals 0 hints 0`, or `number d numbers 0` to delete clauses. The formula's
    clauses are numbered from 1. With a lemma's literals false, each clause that it hints at must
    have one literal left, which becomes true, and the last must have none.
    """
    # Both are looked up by their text, which is much quicker than converting it.
    literals = {str(each): each for each in range(-cnf.variables, cnf.variables + 1) if each}
    clauses = {str(number): clause for number, clause in enumerate(cnf.clauses, 1)}
    latest, refuted = len(clauses), False
    for at, line in enumerate(lines, 1):
        words = line.split()
        if not words or words[0] == "c":
            continue
        try:
            number, *rest, end = words
            if end != "0":
                raise ValueError
            if rest[0] == "d":
                for deleted in rest[1:]:
                    del clauses[deleted]
                continue
            zero = rest.index("0")
            earlier, latest = latest, int(number)
            lemma = tuple(map(literals.__getitem__, rest[:zero]))
            *units, conflict = map(clauses.__getitem__, rest[zero + 1 :])
        except (ValueError, IndexError):
            return f"line {at} of the proof is not a lemma with hints"
        except KeyError:
            return f"line {at} of the proof names a variable or clause that is not there"
        if latest <= earlier:
            return f"line {at} of the proof is numbered out of order"
        if not _follows(lemma, units, conflict):
            return f"line {at} of the proof does not follow from its hints"
        clauses[number] = lemma
        refuted = refuted or not lemma
    return None if refuted else "the proof ends before it reaches a contradiction"


def _follows(lemma: Clause, units: Iterable[Clause], conflict: Clause) -> bool:
    false = set(lemma)
    for clause in units:
        left = 0
        for literal in clause:
            if literal not in false:
                if left:
                    return False
                left = literal
        if not left:
            return False
        false.add(-left)
    return false.issuperset(conflict)
