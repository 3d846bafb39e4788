"""Writing LRAT: finding the hints of a DRUP proof, and trimming. No verdict rests on either."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, filterfalse

from satdoku.contracts import Clause, Cnf
from satdoku.prove.drup import Propagator


class Hinter(Propagator):
    """Writes an LRAT line for each lemma that is tried out and added, and for each unit found."""

    def __init__(self, cnf: Cnf) -> None:
        super().__init__(Cnf(cnf.variables, []))
        self.lines: list[str] = []
        self._unused = count(len(cnf.clauses) + 1)
        # By a clause's sorted literals.
        self._numbers: dict[tuple[int, ...], int] = {}
        self._hints: list[int] = []
        for number, clause in enumerate(cnf.clauses, 1):
            if not self.refuted:
                self._keep(clause, number)

    def try_out(self, literals: Iterable[int]) -> list[int] | None:
        start = len(self._trail)
        if self.refuted:
            return None
        consistent = self._assign(literals)
        followed = self._undo(start)
        if consistent:
            return followed
        # A clash among the literals themselves means a lemma that `_keep` drops.
        if self._causes[self._clash]:
            reasons = [self._reason(self._clash)]
            false = set(reasons[0])
            for literal in reversed(followed):
                if -literal in false and self._causes[literal]:
                    reasons.append(self._reason(literal))
                    false.update(reasons[-1])
            self._hints = [*self._units(false), *map(self._numbers.__getitem__, reversed(reasons))]
        return None

    def add(self, literals: Iterable[int]) -> list[int]:
        return self._keep(list(literals), None)

    def _keep(self, literals: Clause, number: int | None) -> list[int]:
        """Add a clause of the formula, which has a number, or the lemma that was tried last."""
        is_true, start, distinct = self.is_true, len(self._trail), set(literals)
        if any(is_true[literal] or -literal in distinct for literal in distinct):
            return []
        left = tuple(sorted(literal for literal in distinct if not is_true[-literal]))
        if number is None:
            self._derive(left, self._hints)
        elif len(left) < len(literals) or not left:
            self._derive(left, [*self._units(distinct), number])
        else:
            self._numbers[left] = number
        clause = super().add(literals)
        for literal in self._trail[start + 1 :]:
            reason = self._reason(literal)
            self._derive((literal,), [*self._units(reason), self._numbers[reason]])
        if self.refuted and left:
            reason = self._reason(self._clash)
            self._derive((), [*self._units(reason), self._numbers[reason]])
        return clause

    def _reason(self, literal: int) -> tuple[int, ...]:
        pair = tuple(sorted((literal, -self._causes[literal])))
        return pair if pair in self._numbers else tuple(sorted(self._forcing[literal]))

    def _units(self, literals: Iterable[int]) -> list[int]:
        """The unit clauses that make some of these false."""
        return [self._numbers[(-literal,)] for literal in literals if self.is_true[-literal]]

    def _derive(self, lemma: tuple[int, ...], hints: Sequence[int]) -> None:
        number = self._numbers[lemma] = next(self._unused)
        self.lines.append(" ".join(map(str, (number, *lemma, 0, *hints, 0))))


def trimmed(cnf: Cnf, lines: Iterable[str]) -> Iterator[str]:
    """The lemmas that the first empty one needs, numbered on from the formula's clauses.

    Those clauses have, in order, the numbers that no lemma has: CaDiCaL counts what it derives
    while loading in among them.
    """
    lemmas: dict[str, tuple[str, str]] = {}
    needed: set[str] = set()
    for line in lines:
        head, _, hints = line.partition(" 0 ")
        number, space, literals = head.partition(" ")
        if not literals.startswith("d"):
            lemmas[number] = space + literals, hints
            if not literals:
                needed.add(number)
                break
    for number in reversed(lemmas):
        if number in needed:
            needed.update(lemmas[number][1].split())
    originals = filterfalse(lemmas.__contains__, map(str, count(1)))
    renumbered = {next(originals): str(new) for new in range(1, len(cnf.clauses) + 1)}
    for new, number in enumerate(filter(needed.__contains__, lemmas), len(cnf.clauses) + 1):
        renumbered[number] = str(new)
        literals, hints = lemmas[number]
        # The closing 0 stays, and a hint at nothing becomes a 0 that the checker refuses.
        yield f"{new}{literals} 0 {' '.join([renumbered.get(old, '0') for old in hints.split()])}"
