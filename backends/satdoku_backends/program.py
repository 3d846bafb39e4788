"""Any program that reads DIMACS, named as `exec:COMMAND`."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from satdoku.plugins import (
    Abilities,
    Answer,
    Backend,
    BackendError,
    Cnf,
    Formula,
    InputError,
    Sat,
    Solver,
    Unknown,
    Unsat,
    UsageError,
    read_answer,
    write_dimacs,
)

_INPUT, _OUTPUT = "{input}", "{output}"
# These print no model: they write it to the file that their second argument names.
_WRITE_A_RESULT_FILE = ("minisat", "glucose")
_EXIT_CODES = {Sat: (0, 10), Unsat: (0, 20)}


def _split(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    # On Windows a backslash belongs to a path.
    lexer.escape = "" if os.name == "nt" else lexer.escape
    return list(lexer)


class ProgramBackend(Backend):
    summary = "A DIMACS program, as exec:COMMAND"
    abilities = Abilities()

    def __init__(self, name: str) -> None:
        self.name = name

    def check(self) -> None:
        self._command()

    def _command(self) -> list[str]:
        try:
            words = _split(self.name.partition(":")[2])
        except ValueError as error:
            raise UsageError(f"cannot read the command of {self.name}: {error}") from None
        if not words:
            raise UsageError("exec needs a command, as in exec:cadical")
        if (program := shutil.which(words[0])) is None:
            raise UsageError(f"{self.name}: the program {words[0]} was not found")
        # Windows finds a .bat or .cmd file only by its full name.
        words[0] = program if os.name == "nt" else words[0]
        if any(_INPUT in word or _OUTPUT in word for word in words):
            return words
        if any(os.path.basename(word).lower().startswith(_WRITE_A_RESULT_FILE) for word in words):
            return [*words, _INPUT, _OUTPUT]
        return [*words, _INPUT]

    def open(self, formula: Formula, proof: bool = False) -> Solver:
        if not isinstance(formula, Cnf):
            raise BackendError(f"{self.name} takes only CNF")
        return _Program(self._command(), formula)


@contextmanager
def _shared_file() -> Iterator[tuple[IO[str], str]]:
    """A file, and the path by which a program can open it."""
    options: dict[str, Any] = {"encoding": "utf-8", "errors": "replace", "newline": ""}
    if os.name == "posix":
        # It has no name, so that nothing is left behind by a kill.
        with TemporaryFile("w+", **options) as stream:
            yield stream, f"/dev/fd/{stream.fileno()}"
    else:
        with TemporaryDirectory() as folder, open(Path(folder, "f"), "w+", **options) as stream:
            yield stream, stream.name


class _Program(Solver):
    def __init__(self, command: list[str], cnf: Cnf) -> None:
        self._command = command
        self._files = ExitStack()
        self._formula, self._path = self._files.enter_context(_shared_file())
        write_dimacs(cnf, self._formula)

    def solve(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> Answer:
        if assumptions:
            raise BackendError("a DIMACS program takes no assumptions")
        self._formula.seek(0)
        with _shared_file() as (result, path):
            run = subprocess.run(
                [word.replace(_INPUT, self._path).replace(_OUTPUT, path) for word in self._command],
                stdin=self._formula,
                capture_output=True,
                text=True,
                errors="replace",
                pass_fds=(self._formula.fileno(), result.fileno()) if os.name == "posix" else (),
            )
            result.seek(0)
            return self._interpret(result.read(), run)

    def _interpret(self, written: str, run: subprocess.CompletedProcess[str]) -> Answer:
        program, code = self._command[0], run.returncode
        try:
            # Glucose prints its status, and writes the model alone to the file.
            if (answer := read_answer(output := written)) is None:
                answer = read_answer(output := f"{run.stdout}\n{written}")
        except InputError as error:
            raise BackendError(f"cannot read the output of {program}: {error}") from None
        if answer is None and code == 0:
            # This is how CaDiCaL ends at its own time limit.
            return Unknown(f"{program} ended without an answer")
        if answer is not None and code in _EXIT_CODES.get(type(answer), (code,)):
            return answer
        last_line = (run.stderr.strip() or output.strip()).rpartition("\n")[2][:200]
        ending = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
        raise BackendError(f"{program} {ending}" + (f": {last_line}" if last_line else ""))

    def close(self) -> None:
        self._files.close()
