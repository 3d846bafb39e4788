"""Testing an encoder by its whole solution sets, against the reference solver."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from satdoku.arguments import seconds_allowed
from satdoku.contracts.registry import EncoderLike, Pair
from satdoku.display.grids import grid_lines
from satdoku.engine import LiveSolver, encode, fault_in, given_literals
from satdoku.engine.defaults import choose_pair
from satdoku.errors import BackendError, UsageError
from satdoku.formats import ReadOptions, to_puzzle
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box, Geometry
from satdoku.model.puzzle import Puzzle
from satdoku.reference.search import search
from satdoku.variants import AntiMove, Cage, Diagonal, Region, Thermometer
from satdoku.workers.jobs import call

_MOST_SOLUTIONS = 5000
# Givens are removed until a sample has about this many solutions.
_SAMPLE_SOLUTIONS = 30


def _thinned(box: Box, random: Random) -> Puzzle:
    givens = bytearray(random_grid(box, random))
    puzzle = Puzzle.blank(box.rows * box.columns, box)
    for cell in random.sample(range(len(givens)), len(givens)):
        givens[cell] = 0
        thinner = replace(puzzle, givens=bytes(givens))
        if len(search(thinner, _SAMPLE_SOLUTIONS).solutions) == _SAMPLE_SOLUTIONS:
            break
        puzzle = thinner
    return puzzle


def _samples() -> Iterator[Puzzle]:
    random, blank = Random(1), Puzzle.blank(4)
    yield blank
    for box in [Box(2, 2), Box(2, 3), Box(3, 2), Box(2, 4), Box(3, 3)] * 2:
        yield _thinned(box, random)
    yield replace(blank, givens=random_grid(Box(2, 2), random))
    yield blank.with_givens({"r1c1": 1, "r1c4": 1})
    yield blank.with_givens({"r1c1": 1, "r1c2": 2, "r2c3": 3, "r2c4": 1})
    narrowed = blank.with_candidates({"r1c1": [1, 3], "r3c2": [2, 3, 4]})
    yield from (narrowed, narrowed.with_givens({"r1c1": 2}))
    yield blank.with_rules(Diagonal("falling"))
    yield blank.with_rules(AntiMove("knight"))
    yield blank.with_rules(Region("r1c1 r2c3 r3c2"))
    yield blank.with_rules(Cage("r1c2 r1c3", 5), Thermometer("r3c1 r4c1 r4c2"))
    yield Puzzle.blank(Geometry(2, 3, range(4)))


def _enumerate(puzzle: Puzzle, pair: Pair, expected: set[bytes], shared: bool) -> set[bytes]:
    """The formula's grids, up to the first that is not expected. Runs in a worker."""
    nothing = bytes(len(puzzle.givens))
    encoding = encode(pair.encoder.load(), replace(puzzle, givens=nothing) if shared else puzzle)
    found: set[bytes] = set()
    if (assumed := given_literals(encoding, puzzle.givens if shared else nothing)) is not None:
        with LiveSolver(pair.backend.load(), encoding) as solver:
            # Forbidding only the open cells would hide a grid that changes a given.
            for grid in solver.solutions(nothing, assumed):
                found.add(grid)
                if grid not in expected:
                    break
    return found


def _drawn(puzzle: Puzzle, grid: bytes) -> str:
    if len(grid) != len(puzzle.givens) or max(grid) > puzzle.geometry.digit_count:
        return str(list(grid))
    return "\n".join(grid_lines(puzzle, grid))


def _mistake(puzzle: Puzzle, expected: set[bytes], found: set[bytes]) -> str:
    if wrong := found - expected:
        grid = min(wrong)
        what = f"wrongly allows this grid, which {fault_in(puzzle, grid)}"
    else:
        grid = min(expected - found)
        what = f"wrongly forbids {len(expected - found)} of {len(expected)} solutions, such as"
    lines = [f"{what}:", _drawn(puzzle, grid)]
    if any(puzzle.givens):
        lines += "The givens are:", _drawn(puzzle, puzzle.givens)
    if not puzzle.is_classic:
        lines.append(f"The rules are {', '.join(rule.describe() for rule in puzzle.rules)}.")
    for cell, mask in enumerate(puzzle.candidates or ()):
        if mask != puzzle.geometry.full_mask:
            values = list(puzzle.geometry.values_of(mask, cell))
            lines.append(f"The candidates of {puzzle.geometry.name(cell)} are {values}.")
    return "\n".join(lines)


def check_encoder(
    encoder: EncoderLike, puzzles: Iterable[object] | None = None, *, timeout: float | None = 60.0
) -> str:
    """Compare an encoder's whole solution sets with the rules, and say what was compared.

    Raises BackendError, with a grid that the encoder wrongly allows or forbids. `puzzles` replace
    the usual small ones, of which the encoder may refuse some. `timeout` is for each.
    """
    pair, seconds = choose_pair(Puzzle.blank(4), encoder, None), seconds_allowed(timeout)
    listed = [puzzles] if isinstance(puzzles, str | Puzzle) else puzzles
    chosen = _samples() if listed is None else (to_puzzle(each, ReadOptions()) for each in listed)
    counts, refusals = [], []
    for puzzle in chosen:
        expected = set(search(puzzle, _MOST_SOLUTIONS + 1).solutions)
        if len(expected) > _MOST_SOLUTIONS:
            raise UsageError(f"a puzzle has over {_MOST_SOLUTIONS:,} solutions: too many to list")
        can_share = pair.encoder.load().reusable and puzzle.candidates is None
        try:
            for shared in [False, True] if can_share and any(puzzle.givens) else [False]:
                found = call(_enumerate, puzzle, pair, expected, shared, seconds=seconds)
                if found != expected:
                    how = ", if reused with the givens assumed," if shared else ""
                    mistake = _mistake(puzzle, expected, found)
                    raise BackendError(f"{pair.encoder.name}{how} {mistake}")
        except UsageError as refusal:
            refusals.append(str(refusal))
        else:
            counts.append(len(expected))
    if not counts:
        raise UsageError(refusals[0] if refusals else "there are no puzzles to check on")
    refused = f"; it refused {len(refusals)} more" if refusals else ""
    return (
        f"{pair.encoder.name} has exactly the {sum(counts):,} solutions "
        f"of {len(counts)} puzzle{'' if len(counts) == 1 else 's'}{refused}"
    )
