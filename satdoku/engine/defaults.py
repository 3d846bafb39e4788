"""Which encoding and backend serves each purpose. No other part of the core names one.

docs/performance.md gives the measurements behind the choices.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from satdoku.contracts import Backend, BulkSolver, Encoder, Kind
from satdoku.contracts.bulk import BulkCounter
from satdoku.contracts.registry import (
    BackendLike,
    EncoderLike,
    Pair,
    Plugin,
    all_backends,
    all_bulk_solvers,
    all_encoders,
    find_backend,
    find_encoder,
)
from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle

Names = tuple[str, str]

# Past this many values, what the givens leave is far smaller than the blank grid's formula.
_LARGEST_REUSED = 9
# Past this many, the textbook formula is too long to be worth writing out.
_LARGEST_EXTENDED = 16
_MOST_CLAUSES = 2_000_000

# Diagnoses need one literal for each digit of a cell, and conflicts each clue's clauses apart.
DIAGNOSIS_ENCODING = "optimized"
CONFLICT_ENCODING = "extended:auto"
# Certificates name one of these, so their clauses must never change: tests/stored holds
# their digests. A better formula needs a new name.
PROOF_ENCODINGS = ("extended", "optimized:product")
# Suggested when a formula does not fit in memory.
SMALL_ENCODINGS = ("extended:product", "optimized", "alldiff")
# These take integers too, but work on Booleans.
_BOOLEAN_BACKENDS = ("scip", "highs", "cbc", "z3")
# Its file format is the one that CP models are exported in.
CP_EXPORT_BACKEND = "cpsat"
# The other languages that `encode` writes: the module that has its `lines`, and its usual encoding.
LANGUAGES = {
    "lp": ("satdoku_backends.languages.lp", "boolean"),
    "smtlib": ("satdoku_backends.languages.smtlib", "alldiff"),
    "minizinc": ("satdoku_backends.languages.minizinc", "alldiff"),
}
COMPARED_ENCODINGS = ("minimal", "extended", "optimized", "triad", "native", "alldiff")
COMPARED_BACKENDS = {Kind.CNF: "cadical195", Kind.NATIVE: "minicard", Kind.CP: "cpsat"}
COMPARED_ON_THE_PAGE = ("minimal", "extended", "optimized", "alldiff", "cadical195", "cpsat")
# A sweep has many puzzles, some of them very hard, so it runs one good encoding.
SWEPT_ENCODINGS = ("optimized",)
SIZED_ENCODINGS = ("minimal", "efficient", "extended", "triad", "native", "order", "log")
# A comparison records the versions of these, and of the library that a backend has to itself.
SOLVER_LIBRARIES = ("python-sat", "ortools", "numpy")
OWN_LIBRARIES = {"z3": "z3-solver"}
# Named outright, because reading the entry points takes longer than presolving a puzzle.
PRESOLVE = Plugin[BulkSolver]("presolve", "satdoku_backends.presolve:Presolve")
BULK_SEARCH = Plugin[BulkCounter]("bulk", "satdoku_backends.bulk:BulkSearch")
# So many classic 9x9 puzzles in a run, or solutions of one, repay loading the bulk search.
LONG_BATCH = 2000
LONG_COUNT = 1000


def bulk_solvers(is_long: bool) -> Iterator[BulkSolver]:
    if is_long:
        yield BULK_SEARCH.load()
    yield PRESOLVE.load()
    ours = PRESOLVE.name, BULK_SEARCH.name
    yield from (each for each in all_bulk_solvers() if each.name not in ours)


def bulk_search_obstacle() -> str | None:
    return BULK_SEARCH.load().obstacle


def to_compare(puzzles: Iterable[Puzzle], sizes_only: bool, is_sweep: bool) -> list[str]:
    """The usual encodings. A Latin square has no boxes for `triad`."""
    names = SIZED_ENCODINGS if sizes_only else SWEPT_ENCODINGS if is_sweep else COMPARED_ENCODINGS
    has_latin = any(puzzle.is_latin for puzzle in puzzles)
    return [name for name in names if not (has_latin and name == "triad")]


def is_small(puzzle: Puzzle) -> bool:
    return puzzle.geometry.digit_count <= _LARGEST_REUSED


def is_worth_sharing(puzzle: Puzzle) -> bool:
    """Whether a batch gains from loading a named encoding's blank grid just once."""
    return puzzle.geometry.digit_count <= _LARGEST_EXTENDED


def _is_ordinary(puzzle: Puzzle) -> bool:
    """Candidate puzzles can be far harder than any with givens alone, and need CaDiCaL."""
    return is_small(puzzle) and puzzle.is_classic and puzzle.candidates is None


def for_solving(puzzle: Puzzle) -> Names:
    if _is_ordinary(puzzle):
        return "native", "minicard"
    # In CNF a sum costs a variable for each partial total, which large weights make endless.
    weighted = any(rule.is_weighted(puzzle.geometry) for rule in puzzle.rules)
    # A puzzle that cannot be encoded at all gets its error from the worker, and the rest go on.
    with suppress(UsageError):
        if weighted and find_encoder("optimized").load().estimate(puzzle).clauses > _MOST_CLAUSES:
            return "alldiff", "cpsat"
    return "optimized" if puzzle.is_classic else "linked", "cadical153"


def for_first_try(puzzle: Puzzle, default: Pair) -> Pair | None:
    """Most variants and large grids need so little search that loading is much of the cost."""
    if puzzle.is_classic:
        return None if is_small(puzzle) else named_pair("optimized:native", "gluecard4")
    return named_pair("linked:native", "minicard") if default.encoder.name == "linked" else None


def for_racing(puzzle: Puzzle, default: Pair) -> Pair | None:
    """A rival to the default on a slow puzzle. A large classic grid gains more from cubes."""
    if default.backend.name != "cadical153" or (puzzle.is_classic and not is_small(puzzle)):
        return None
    return named_pair(default.encoder, "cadical153:stabilizeonly=1")


def for_generating(blank: Puzzle, has_clues: bool) -> Names:
    """The generator's pair. Another gives a seed other puzzles, which the changelog must say."""
    if has_clues:
        return "linked", "cadical153"
    if is_small(blank):
        return "optimized:native", "minicard"
    return "optimized:product", "cadical153"


def for_proving(puzzle: Puzzle) -> Names:
    backend = "glucose4" if puzzle.is_classic and is_small(puzzle) else "cadical195"
    return PROOF_ENCODINGS[puzzle.geometry.digit_count > _LARGEST_EXTENDED], backend


def encoding_for_export(puzzle: Puzzle) -> str:
    return "extended" if puzzle.geometry.digit_count <= _LARGEST_EXTENDED else "optimized"


def encoding_for_backend(backend: Backend, puzzle: Puzzle) -> str:
    kinds = backend.abilities.kinds
    if Kind.CP in kinds:
        return "boolean" if backend.name.partition(":")[0] in _BOOLEAN_BACKENDS else "alldiff"
    if _is_ordinary(puzzle):
        return "native" if Kind.NATIVE in kinds else "extended"
    return "optimized" if Kind.CNF in kinds else "optimized:native"


def backend_for_encoder(encoder: Encoder, puzzle: Puzzle) -> str:
    if encoder.kind is Kind.CNF:
        return "glucose4" if _is_ordinary(puzzle) else "cadical153"
    return "minicard" if encoder.kind is Kind.NATIVE else "cpsat"


def fits(encoder: Encoder, backend: Backend) -> bool:
    return encoder.kind in backend.abilities.kinds


def named_pair(encoding: EncoderLike, backend: BackendLike) -> Pair:
    """Raises UsageError, with the pairs that can work, if this one cannot."""
    pair = Pair(find_encoder(encoding), find_backend(backend))
    encoder, solver = pair.encoder.load(), pair.backend.load()
    solver.check()
    if not fits(encoder, solver):
        backends = ", ".join(each.name for each in all_backends() if fits(encoder, each))
        encodings = ", ".join(each.name for each in all_encoders() if fits(each, solver))
        encoding, backend = pair.encoder.name, pair.backend.name
        raise UsageError(
            f"the encoding {encoding} cannot run on the backend {backend}; "
            f"{encoding} runs on {backends}; {backend} takes {encodings}"
        )
    return pair


def choose_pair(puzzle: Puzzle, encoding: EncoderLike | None, backend: BackendLike | None) -> Pair:
    if backend is not None:
        if encoding is None:
            encoding = encoding_for_backend(find_backend(backend).load(), puzzle)
    elif encoding is not None:
        backend = backend_for_encoder(find_encoder(encoding).load(), puzzle)
    else:
        encoding, backend = for_solving(puzzle)
    return named_pair(encoding, backend)
