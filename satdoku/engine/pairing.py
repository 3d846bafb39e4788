"""Choosing the encoding and the backend that the user left open."""

from satdoku.engine.defaults import variant_pair
from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle
from satdoku.plugins.formula import Kind
from satdoku.plugins.protocols import Backend, Encoder
from satdoku.plugins.registry import Pair, all_backends, all_encoders, find_backend, find_encoder

# Past this size, what the givens leave is far smaller than the blank grid's formula.
LARGEST_REUSED = 9

_BACKEND_FOR = {Kind.CNF: "cadical153", Kind.NATIVE: "minicard", Kind.CP: "cpsat"}


def _is_ordinary(puzzle: Puzzle) -> bool:
    """Candidate puzzles can be far harder than any with givens alone, and need CaDiCaL."""
    return puzzle.size <= LARGEST_REUSED and puzzle.is_classic and puzzle.candidates is None


def default_names(puzzle: Puzzle, presolved: bool = True) -> tuple[str, str]:
    if not puzzle.is_classic:
        return variant_pair(puzzle)
    if _is_ordinary(puzzle):
        # What the presolve leaves needs search. A puzzle as it comes mostly needs propagation.
        return ("native", "minicard") if presolved else ("extended", "glucose4")
    return "optimized", "cadical153"


def _encoding_for(backend: Backend, puzzle: Puzzle) -> str:
    kinds = backend.abilities.kinds
    if Kind.CP in kinds:
        return "alldiff"
    if _is_ordinary(puzzle):
        return "native" if Kind.NATIVE in kinds else "extended"
    return "optimized" if Kind.CNF in kinds else "optimized:native"


def _backend_for(encoder: Encoder, puzzle: Puzzle) -> str:
    if encoder.kind is Kind.CNF and _is_ordinary(puzzle):
        return "glucose4"
    return _BACKEND_FOR[encoder.kind]


def fits(encoder: Encoder, backend: Backend) -> bool:
    return encoder.kind in backend.abilities.kinds


def named_pair(encoding: str, backend: str) -> Pair:
    """Raises UsageError, with the pairs that can work, if this one cannot."""
    pair = Pair(find_encoder(encoding), find_backend(backend))
    encoder, solver = pair.encoder.load(), pair.backend.load()
    solver.check()
    if not fits(encoder, solver):
        backends = ", ".join(each.name for each in all_backends() if fits(encoder, each))
        encodings = ", ".join(each.name for each in all_encoders() if fits(each, solver))
        raise UsageError(
            f"the encoding {encoding} cannot run on the backend {backend}; "
            f"{encoding} runs on {backends}; {backend} takes {encodings}"
        )
    return pair


def choose_pair(
    puzzle: Puzzle, encoding: str | None, backend: str | None, presolved: bool = True
) -> Pair:
    if backend is not None:
        if encoding is None:
            encoding = _encoding_for(find_backend(backend).load(), puzzle)
    elif encoding is not None:
        backend = _backend_for(find_encoder(encoding).load(), puzzle)
    else:
        encoding, backend = default_names(puzzle, presolved)
    return named_pair(encoding, backend)


def first_try_for(puzzle: Puzzle) -> Pair | None:
    """Most large grids need so little search that building and loading are the whole cost."""
    if puzzle.is_classic and puzzle.size > LARGEST_REUSED:
        return named_pair("optimized:native", "gluecard4")
    return None
