import pytest

import satdoku
from plugins.test_own_plugins import own
from satdoku import Puzzle
from satdoku.contracts.registry import all_encoders
from satdoku.plugins import find_encoder
from satdoku_encoders.cnf.at_most_one import SCHEMES
from support import EASY, STORED, classic, cli

NAMES = [each.name for each in all_encoders()]
NAMES += [
    f"{family}:{scheme}" for family in ("optimized", "triad") for scheme in (*SCHEMES, "native")
]
PUZZLES = [
    *map(Puzzle.blank, (4, 6, 9, 10)),
    classic(EASY),
    classic(EASY).with_candidates({"r1c1": [7, 8]}),
]


@pytest.mark.parametrize("name", NAMES)
def test_what_is_counted_is_what_would_be_built(name):
    encoder = find_encoder(name).load()
    assert encoder.exact_sizes(PUZZLES[0])
    for puzzle in PUZZLES:
        if (kinds := encoder.exact_sizes(puzzle)) is not None:
            assert (
                tuple(map(sum, zip(*kinds.values(), strict=True)))
                == encoder.encode(puzzle).formula.size()
            )


def test_the_published_sizes_and_the_stored_table():
    outcome = cli(
        "compare",
        "--sizes-only",
        "--size",
        9,
        "-e",
        "minimal,efficient,extended",
        "--format",
        "csv",
    )
    assert outcome.stdout == (STORED / "sizes-1.csv").read_text()
    assert all(f"total,729,{count}," in outcome.stdout for count in (8829, 11745, 11988))


def test_a_huge_formula_is_counted_or_left_blank_but_never_built():
    frame = satdoku.compare(
        sizes_only=True, size=[4, 144], encodings=["extended", own()]
    ).to_pandas()
    rows = frame.set_index(["size", "encoding", "kind"])
    assert rows.clauses[144, "extended", "total"] == 4 * 144**2 * (1 + 144 * 143 // 2)
    assert rows.clauses[4, "Own", "binary clauses"] == 16 * 6
    assert "too large" in rows.note[144, "Own", "total"]
