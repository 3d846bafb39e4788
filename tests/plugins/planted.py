"""An outside plugin: one honest encoder and backend, and others with a fault planted in them."""

import os
import signal
import time
from dataclasses import replace
from pathlib import Path

from satdoku.plugins import (
    Abilities,
    Backend,
    Ending,
    Found,
    Kind,
    Sat,
    Solver,
    Unknown,
    Unsat,
    find_backend,
    find_encoder,
)


class Honest:
    summary = "extended under another name"
    kind = Kind.CNF
    reusable = False

    def __init__(self, name):
        self.name = name
        self.inner = find_encoder("extended").load()

    def estimate(self, puzzle):
        return self.inner.estimate(puzzle)

    def encode(self, puzzle):
        return self.inner.encode(puzzle)


class TooStrict(Honest):
    """Forbids `strict:CELL:DIGIT`."""

    def encode(self, puzzle):
        _, cell, digit = self.name.split(":")
        encoding = super().encode(puzzle)
        if puzzle.size == 9:
            encoding.formula.clauses.append([-encoding.literals(int(cell), int(digit))[0]])
        return encoding


class TooLoose(Honest):
    """Forgets the boxes."""

    def encode(self, puzzle):
        return super().encode(replace(puzzle, rules=puzzle.rules[:2]))


class CubesOnly(Honest):
    """Hangs on a whole puzzle. Its name says what it does on the cubes that only place digits."""

    def encode(self, puzzle):
        is_odd_one = all(mask.bit_count() in (1, 9) for mask in puzzle.domains())
        if puzzle.candidates is None or (is_odd_one and self.name == "hangs"):
            time.sleep(600)
        if is_odd_one and self.name == "crashes":
            os.abort()
        if is_odd_one and self.name == "raises":
            raise RuntimeError("planted")
        return super().encode(puzzle)


class Racer(Backend):
    """Its name says what it does when it is opened, and a file in which one leaves its pid."""

    abilities = Abilities(incremental=True)

    def __init__(self, name):
        self.name = name

    def open(self, formula, proof=False):
        how, _, marker = self.name.partition(":")
        if marker and how == "hangs":
            Path(marker).write_text(str(os.getpid()))
        while marker and not Path(marker).read_text():
            time.sleep(0.01)
        time.sleep({"hangs": 600, "dawdles": 0.3}.get(how, 0))
        if how == "crashes":
            os.abort()
        if how == "raises":
            raise RuntimeError("planted")
        return find_backend("minisat22").load().open(formula)


class Backtracking:
    """An honest bulk solver, which takes part only if PLANTED_BULK is set."""

    def __init__(self, name):
        self.name = name

    def accepts(self, batch):
        return "PLANTED_BULK" in os.environ

    def search(self, batch, limit, deadline):
        from satdoku.reference.search import search

        found = [tuple(search(batch.puzzle(at)).solutions) for at in range(len(batch))]
        return Found.of(batch.geometry, *((Ending.EXHAUSTED, each, None) for each in found))


class Faulty(Backend):
    """`faulty:HOW` misbehaves on 9x9 puzzles with a 7 given in r1c1, and is honest on the rest."""

    summary = "misbehaves"
    abilities = Abilities(incremental=True)

    def __init__(self, name):
        self.name = name

    def open(self, formula, proof=False):
        return FaultySolver(formula, *self.name.split(":")[1:])


class FaultySolver(Solver):
    def __init__(self, formula, how="honest", marker=None):
        self.how, self.marker = how, marker
        self.inner = find_backend("minisat22").load().open(formula)
        self.units = [clause[0] for clause in formula.clauses if len(clause) == 1]
        self.is_large = formula.variables >= 729
        self.first = None

    def add_clause(self, clause):
        self.inner.add_clause(clause)

    def solve(self, assumptions=(), conflicts=None):
        answer = self.inner.solve(assumptions)
        if not self.is_large or 7 not in (*self.units, *assumptions):
            return answer
        again, self.first = self.first is not None, self.first or answer
        return getattr(self, self.how)(answer, again)

    def honest(self, answer, again):
        return answer

    def denies(self, answer, again):
        return Unsat()

    def hides(self, answer, again):
        return Unsat() if again else answer

    def invents(self, answer, again):
        return Sat([9 * cell + 1 + again for cell in range(81)])

    def repeats(self, answer, again):
        return self.first

    def gives_up(self, answer, again):
        return Unknown("tired") if again else answer

    def answers_false(self, answer, again):
        return False

    def raises(self, answer, again):
        raise RuntimeError("planted")

    def exhausts_memory(self, answer, again):
        raise MemoryError

    def crashes(self, answer, again):
        os.kill(os.getpid(), signal.SIGSEGV)

    def crashes_once(self, answer, again):
        if not Path(self.marker).exists():
            Path(self.marker).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return answer

    def kills_its_employer(self, answer, again):
        os.kill(os.getppid(), signal.SIGKILL)
        time.sleep(600)

    def kills_its_employer_once(self, answer, again):
        if not Path(self.marker).exists():
            Path(self.marker).touch()
            self.kills_its_employer(answer, again)
        return answer

    def hangs(self, answer, again):
        """With a marker: only until that file is there, and it makes the file itself."""
        if self.marker is None or not Path(self.marker).exists():
            if self.marker is not None:
                Path(self.marker).touch()
            time.sleep(600)
        return answer

    def hangs_later(self, answer, again):
        return self.hangs(answer, again) if again else answer
