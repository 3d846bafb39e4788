"""Random puzzles, and a solver too simple to be wrong."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from satdoku.compare.plan import shuffled
from satdoku.generate.full_grids import random_grid
from satdoku.model.geometry import Box
from satdoku.model.puzzle import Puzzle
from support import EASY, HARD, MEDIUM, classic

SMALL_BOXES = [Box(2, 2), Box(2, 3), Box(3, 2)]


def random_puzzle(random, box, fill=None, candidates=False):
    """Often unique or ambiguous; one in three has a changed given, and mostly no solution."""
    size = box.rows * box.columns
    fill = fill or random.uniform(0.38, 0.62)
    givens = [digit if random.random() < fill else 0 for digit in random_grid(box, random)]
    if random.random() < 1 / 3:
        givens[random.randrange(size * size)] = random.randint(1, size)
    puzzle = replace(Puzzle.blank(size, box), givens=bytes(givens))
    if candidates:
        masks = [(1 << size) - 1] * size**2
        for cell in random.sample(range(size**2), 3):
            masks[cell] &= ~(1 << random.randrange(size))
        puzzle = replace(puzzle, candidates=tuple(masks))
    return puzzle


def mutated_9x9s(random, count):
    """Shuffles of proper puzzles, of which most then lose or change a given."""
    proper = [classic(line) for line in (EASY, MEDIUM, HARD, HARD)]
    made = []
    for _ in range(count):
        puzzle = shuffled(random.choice(proper), random)
        givens = bytearray(puzzle.givens)
        for _ in range(random.randrange(3)):
            cell = random.choice([at for at, given in enumerate(givens) if given])
            givens[cell] = random.choice([0, 0, random.randint(1, 9)])
        made.append(replace(puzzle, givens=bytes(givens)))
    return made


def puzzles(boxes=SMALL_BOXES, fill=None):
    randoms = st.integers(0, 10**6).map(Random)
    return st.builds(random_puzzle, randoms, st.sampled_from(boxes), st.just(fill), st.booleans())


def by_brute_force(puzzle):
    """Every solution of a small classic puzzle, straight from the rule."""
    size, (height, width) = puzzle.size, puzzle.box
    places = [divmod(cell, size) for cell in range(size * size)]
    peers = [
        [
            other
            for other, (r, c) in enumerate(places)
            if other != cell
            and (
                r == row
                or c == column
                or (r // height, c // width) == (row // height, column // width)
            )
        ]
        for cell, (row, column) in enumerate(places)
    ]
    grid, found = list(puzzle.givens), set()

    def fill(cell):
        if cell == len(grid):
            found.add(bytes(grid))
            return
        given = puzzle.givens[cell]
        for digit in [given] if given else range(1, size + 1):
            allowed = puzzle.candidates is None or puzzle.candidates[cell] >> digit - 1 & 1
            if allowed and all(grid[peer] != digit for peer in peers[cell]):
                grid[cell] = digit
                fill(cell + 1)
        grid[cell] = given

    fill(0)
    return found
