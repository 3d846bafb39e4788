from collections import Counter
from random import Random

import pytest

import satdoku
from satdoku.generate.full_grids import latin_square


@pytest.mark.parametrize("size", [1, 2, 3, 5, 7, 12, 30])
def test_a_square_keeps_the_rules(size):
    square, digits = latin_square(size, Random(1)), set(range(1, size + 1))
    for at in range(size):
        assert set(square[at * size : (at + 1) * size]) == set(square[at::size]) == digits


def test_all_squares_of_order_4_are_equally_likely():
    random = Random(1)
    counts = Counter(latin_square(4, random) for _ in range(576 * 6))
    # With 575 degrees of freedom, one uniform sample in a thousand passes 685.
    assert sum((count - 6) ** 2 / 6 for count in counts.values()) + 6 * (576 - len(counts)) < 685

    def is_klein(square):
        """Any two rows differ by swaps of pairs, which is so in a quarter of the squares."""
        moves = [dict(zip(square[:4], square[at : at + 4], strict=True)) for at in (4, 8, 12)]
        return all(move[move[digit]] == digit for move in moves for digit in move)

    # A chain that is stopped in the wrong way favours one of the two kinds.
    assert 0.22 < sum(n for square, n in counts.items() if is_klein(square)) / (576 * 6) < 0.28


@pytest.mark.parametrize("balanced", [False, True])
def test_holes_are_spread_evenly_on_request(balanced):
    (puzzle,) = satdoku.generate(size=30, box="none", fill=0.65, balanced=balanced, seed=1)
    holes = [divmod(cell, 30) for cell, given in enumerate(puzzle.givens) if not given]
    assert puzzle.is_latin and len(holes) == 315
    for lines in zip(*holes, strict=True):
        assert (set(Counter(lines).values()) == {10, 11}) == balanced


@pytest.mark.parametrize("options", [{}, {"fill": 0.5, "symmetry": "mirror"}])
def test_balanced_holes_need_a_plain_fill(options):
    with pytest.raises(satdoku.UsageError, match="balanced"):
        satdoku.generate(box="none", balanced=True, **options)


@pytest.mark.parametrize(
    ("size", "kind", "status"),
    [
        (2, "proper", "unique"),
        (7, "proper", "unique"),
        (26, "proper", "unique"),
        (6, "impossible", "none"),
    ],
)
def test_without_a_fill_the_kind_holds(size, kind, status):
    (puzzle,) = satdoku.generate(size=size, box="none", kind=kind, seed=1)
    assert puzzle.is_latin and 0 in puzzle.givens
    assert satdoku.solve(puzzle).status == status
