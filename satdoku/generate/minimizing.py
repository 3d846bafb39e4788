"""Taking from a user's puzzles all the givens and clues that they can spare."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, count
from math import inf
from random import Random
from time import monotonic

from satdoku.arguments import integer_argument, require_jobs, seconds_allowed
from satdoku.display.verdicts import meaning
from satdoku.engine import Question, run, wholly_read
from satdoku.engine.defaults import for_generating, named_pair
from satdoku.errors import InputError, LimitError, TimedOut, UsageError
from satdoku.generate.grading import reach_of
from satdoku.generate.making import confirm
from satdoku.generate.pieces import Digger, Piece
from satdoku.generate.recipe import images, orbits, require_options
from satdoku.model.puzzle import Puzzle, Unreadable, Withheld
from satdoku.model.result import Status
from satdoku.rules.base import Rule
from satdoku.workers.jobs import stream
from satdoku.workers.pool import pool_map

_BUDGETS = (1000, 30_000, None)
# Orders that are tried for a grade.
_ORDERS = 100
# So many pieces are put back, to look for fewer.
_PUT_BACK = 3


def minimized(
    entries: Iterable[Puzzle | Unreadable | None],
    symmetry: str,
    grade: str | None,
    seed: int,
    timeout: float | None,
    jobs: int | None,
    warn: Callable[[str], None],
) -> Iterator[Puzzle | Unreadable]:
    """`warn` is told of each puzzle that is not known to be minimal."""
    require_options(symmetry, grade)
    require_jobs(jobs)
    seconds = seconds_allowed(timeout)
    work = partial(_outcome, symmetry, grade, integer_argument("the seed", seed), seconds)
    with closing(pool_map(work, wholly_read(entries, seconds), jobs)) as outcomes:
        for entry, outcome in outcomes:
            place = entry.source or "puzzle"
            try:
                result, is_minimal = outcome()
            except (InputError, UsageError, LimitError) as error:
                refusal = Withheld if isinstance(error, LimitError) else Unreadable
                result, is_minimal = refusal(place, f"{place}: {error}", entry.id), True
            if not is_minimal:
                warn(f"{place}: the time ran out, so it is unique but may not be minimal")
            yield result


def _outcome(
    symmetry: str, grade: str | None, seed: int, seconds: float, entry: Puzzle | Unreadable
) -> tuple[Puzzle | Unreadable, bool]:
    if isinstance(entry, Unreadable):
        return entry, True
    deadline, bare = monotonic() + seconds, entry.vouched()
    ((verdict,),) = run([bare], Question(seconds=seconds, cross_check="none"))
    if verdict.status in (Status.UNKNOWN, Status.SOLVED):
        raise TimedOut
    if verdict.status is not Status.UNIQUE or verdict.solution is None:
        raise InputError(verdict.error or f"it is not unique: the verdict is “{meaning(verdict)}”")
    # A rule about the whole grid is no clue, and stays whole.
    geometry, best, is_minimal = entry.geometry, None, False
    parts = (rule.single_clues(geometry) if rule.at(geometry) else [rule] for rule in entry.rules)
    rules = tuple(chain(*parts))
    bare = replace(bare, rules=tuple(dict.fromkeys(rules)))
    arguments = bare, verdict.solution.cells, symmetry, grade, seed, seconds < inf
    with suppress(TimedOut):
        for best, is_minimal in stream(_ever_fewer, *arguments, seconds=deadline - monotonic()):  # noqa: B007
            pass
    if best is None:
        raise TimedOut
    confirm([best], Status.UNIQUE, seconds)
    rules = entry.rules if best.rules == rules else best.rules
    return replace(entry, givens=best.givens, rules=rules), is_minimal


def _ever_fewer(
    puzzle: Puzzle, solution: bytes, symmetry: str, grade: str | None, seed: int, is_timed: bool
) -> Iterator[tuple[Puzzle, bool]]:
    """Each best puzzle so far, and whether it is minimal. This runs in a worker."""
    if grade and reach_of(puzzle, grade).open_cells:
        raise InputError(f"it is harder than {grade} already")
    pieces, random = _pieces_of(puzzle, symmetry), Random(f"{seed}/{puzzle.givens.hex()}")
    pair = named_pair(*for_generating(puzzle, not puzzle.is_classic))
    fewest, kept = (inf, inf), set[Piece]()
    for turn in count(1):
        # What comes last is likeliest to stay: the best puzzle so far, and a few other pieces.
        random.shuffle(pieces)
        back = [piece for piece in pieces if piece not in kept][:_PUT_BACK]
        order = sorted(pieces, key=lambda each: (bool(each.clues), each in back, each in kept))
        digger = Digger(puzzle, solution, pair, order, grade)
        for step in digger.dig(_BUDGETS):
            yield from [(step, False)] if is_timed and turn == 1 and not grade else ()
        size = sum(map(bool, digger.puzzle.givens)), len(digger.puzzle.rules)
        if size <= fewest and (not grade or reach_of(digger.puzzle, grade).has_grade):
            fewest, kept = size, set(digger.pieces)
            yield digger.puzzle, True
        is_found = fewest[0] < inf
        if digger.puzzle == puzzle or (not is_timed if is_found else turn == _ORDERS):
            break
    if not is_found:
        raise LimitError(f"it stays easier than {grade} in every order that was tried")


def _pieces_of(puzzle: Puzzle, symmetry: str) -> list[Piece]:
    geometry, givens = puzzle.geometry, puzzle.givens
    extras = [(cell,) for cell in geometry.cells[len(geometry.grid_cells) :]]
    given = [own for own in (*orbits(geometry, symmetry), *extras) if any(givens[c] for c in own)]
    if not all(givens[cell] for own in given for cell in own):
        raise InputError(f"its givens have no {symmetry} symmetry to keep")
    image = [*images(geometry, symmetry), *(cell for (cell,) in extras)]
    alike, uses = defaultdict[object, list[Rule]](list), Counter[object]()
    for rule in puzzle.rules:
        if not rule.is_house and (places := [frozenset(rule.at(geometry))])[0]:
            for _ in range(3):
                places.append(frozenset(image[cell] for cell in places[-1]))
            # A second clue on the same cells goes with the second on their image.
            uses[places[0]] += 1
            alike[frozenset(places), uses[places[0]]].append(rule)
    return [*map(Piece, given), *(Piece(clues=tuple(clues)) for clues in alike.values())]
