import csv
import io
import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pytest

import satdoku
from satdoku import Puzzle
from satdoku import variants as v
from satdoku.dedupe.shuffles import Shuffler
from satdoku.model.puzzle import Claim, Fog
from satdoku.model.samurai import samurai
from support import EASY, HARD, classic, cli, line_of, lines
from variant_samples import ONLY_NINE, OWN, SMALL, solved_by

INSTANCES = Path(__file__).parents[2] / "instances"
FOUR = Puzzle.blank(4)
SOLVED = line_of(satdoku.solve(EASY).solution.cells)


def copies(puzzle, count, seed=1):
    told = []
    return list(Shuffler(count, seed, told.append).copies([puzzle])), told


@cache
def full_grids():
    return solved_by(FOUR, "extended")


def holds(puzzle, grid):
    allowed = all(mask >> digit - 1 & 1 for mask, digit in zip(puzzle.domains(), grid, strict=True))
    return allowed and all(rule.holds(grid, puzzle.geometry) for rule in puzzle.rules[::-1])


@dataclass(frozen=True)
class TopIsLow(v.Rule):
    def conditions(self, geometry):
        yield v.Condition(tuple(geometry.cells), lambda d: sum(d[:2]) < sum(d[-2:]))


@dataclass(frozen=True)
class OwnRow(v.CellClue):
    """Its fields are those of a clue that can move, but its test knows where it stands."""

    def conditions(self, geometry):
        (cell,) = self.at(geometry)
        yield v.Condition((cell,), lambda d: d[0] == cell // 4 + 1)


ADVANCED = [
    v.Given("r1c2", [1, 2]),
    v.Or([v.Given("r1c2", [1]), v.Thermometer("r2c1 r3c2")]),
    v.And([v.Given("r1c2", [1]), v.Thermometer("r2c1 r3c2")]),
    v.Replicate([v.Thermometer("r1c1 r1c2")], "r1c1 r3c2"),
    v.Regex("r1c1 r2c3 r3c2", "1.*2"),
    v.FullRank("left", 1, 2),
    v.NoRankTies(),
    v.ConnectedValues([1, 2]),
]


@pytest.mark.parametrize("rule", [*SMALL, *ADVANCED, OWN[0], TopIsLow(), OwnRow("r1c2")], ids=repr)
def test_a_copy_has_exactly_the_shuffled_solutions(rule):
    puzzle = FOUR.with_rules(rule).with_givens({"r4c2": 2}).with_candidates({"r1c3": [1, 2, 4]})
    solutions = [grid for grid in full_grids() if holds(puzzle, grid)]
    shuffler = Shuffler(16, 1, lambda _: None)
    for shuffle, givens, masks in shuffler.different(puzzle):
        copy = Puzzle(puzzle.geometry, givens, shuffle.rules, masks)
        theirs = {grid for grid in full_grids() if holds(copy, grid)}
        assert theirs == set(map(shuffle.grid, solutions))


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        (v.Thermometer("r1c1 r1c2"), 8),
        (v.Cage("r1c1 r1c2", 3), 8),
        (v.Whisper("r1c1 r1c2", 2), 16),
        (v.Outside("x-sum", "left", 1, 6), 8),
        (v.LittleKiller("r4c2", "up-right", 8), 8),
        (v.NoDots("difference", [3]), 16),
        (v.Diagonal("rising"), 32),
        (v.Jigsaw("aaab acbb ccdb cddd"), 32),
        (OWN[0], 1),
        (TopIsLow(), 1),
    ],
    ids=repr,
)
def test_a_variant_is_turned_and_relabelled_as_far_as_its_rule_allows(rule, count):
    found, (told,) = copies(FOUR.with_rules(rule).with_givens({"r1c2": 2}), 100)
    assert len(found) == len(set(found)) == count
    assert f"only {count} of the 100" in told


def test_all_the_copies_that_exist_are_found_and_the_puzzle_itself_comes_last():
    one = FOUR.with_givens({"r1c1": 1})
    found, told = copies(one, 64)
    assert (len(set(found)), found[-1], told) == (64, one, [])
    assert one not in copies(one, 63)[0]
    outcome = cli("convert", "1" + "." * 15, "--shuffle", 65, "--seed", 1)
    assert "only 64 of the 65" in outcome.stderr


def test_a_latin_square_has_its_lines_in_any_order_and_no_canonical_form():
    latin = Puzzle.blank(4, "none").with_givens({"r1c1": 1, "r1c2": 2})
    # Any line, any two of its cells, and any two digits in them.
    assert len(copies(latin, 1000)[0]) == 8 * 6 * 12
    assert len(satdoku.dedupe([latin, FOUR]).errors) == 1


def test_classic_copies_differ_are_twins_and_follow_the_seed():
    text = cli("convert", "-", "--shuffle", 20, "--seed", 7, stdin=lines(EASY, HARD)).stdout
    assert len(set(text.split())) == 40
    least = satdoku.convert([EASY] * 20 + [HARD] * 20, canonical=True)
    assert satdoku.convert(text, canonical=True) == least
    assert satdoku.convert([EASY, HARD], shuffle=20, seed=7) == text
    assert satdoku.convert([EASY, HARD], shuffle=20, seed=-7) != text
    unseeded = cli("convert", EASY, "--shuffle", 2)
    seed = unseeded.stderr.split()[2]
    assert cli("convert", EASY, "--shuffle", 2, "--seed", seed).stdout == unseeded.stdout


@pytest.mark.parametrize(
    "puzzle",
    [
        next(satdoku.read(INSTANCES / "12x12-proper.txt")),
        Puzzle.blank(6, "3x2").with_givens({"r1c1": 1}),
        Puzzle.blank(5, "none").with_givens({"r1c1": 1}),
        Puzzle.blank(9).with_rules(*ONLY_NINE),
        samurai().with_givens({"r1c2": 1}),
        *(next(satdoku.read(path)) for path in sorted(INSTANCES.glob("variants/*.toml"))),
    ],
    ids=lambda puzzle: str(puzzle.id or puzzle.geometry),
)
def test_a_stored_solution_solves_each_copy(puzzle):
    solution = satdoku.solve(puzzle, any=True).solution.cells
    found, _ = copies(replace(puzzle, claim=Claim(solution)), 3)
    assert found and all(holds(copy, copy.claim.solution) for copy in found)


def test_grids_in_other_columns_are_shuffled_in_their_own_form_or_else_emptied(tmp_path):
    digits = list(map(int, SOLVED))
    grids = {
        "solution": SOLVED,
        "nested": [digits[at : at + 9] for at in range(0, 81, 9)],
        "spaced": " ".join(SOLVED),
        "start": [int(x) or None for x in EASY.replace(".", "0")],
    }
    stale = {
        "mask": [int(x not in ".0") for x in EASY],
        "order": list(range(81)),
        "reply": f"It is {SOLVED}, I think.",
        "steps": "r1c2 first",
    }
    facts = {"id": 5, "rating": 1.5, "hash": "a1" * 64}
    (path := tmp_path / "in.jsonl").write_text(json.dumps({"puzzle": EASY} | grids | stale | facts))
    outcome = cli("convert", path, "--shuffle", 3, "--seed", 1, "--to", "jsonl", "--as-read")
    assert outcome.stderr.count("left empty") == len(stale)
    for row in map(json.loads, outcome.stdout.splitlines()):
        copy = classic(row["puzzle"])
        solution = satdoku.solve(copy).solution
        assert row["solution"] == line_of(solution.cells) != SOLVED
        assert (row["nested"], row["spaced"]) == (solution.tolist(), " ".join(row["solution"]))
        assert row["start"] == [x or None for x in copy.givens]
        assert row | dict.fromkeys(stale) | facts == row


def test_typed_columns_keep_their_types(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    solution = arrow.array([list(map(int, SOLVED))], arrow.list_(arrow.float32()))
    table = arrow.table({"quiz": [EASY], "solution": solution})
    parquet.write_table(table, tmp_path / "in.parquet")
    satdoku.convert(tmp_path / "in.parquet", output=tmp_path / "out.parquet", shuffle=2)
    written = parquet.read_table(tmp_path / "out.parquet")
    assert written["solution"].type.value_type == arrow.float32()
    for row in written.to_pylist():
        assert row["solution"] == list(satdoku.solve(row["puzzle"]).solution.cells)


def test_a_grid_with_a_column_for_each_cell_does_not_go_stale():
    names = ",".join(f"s{at}" for at in range(81))
    with pytest.warns(UserWarning, match="left empty"):
        text = f"puzzle,{names}\n{EASY},{','.join(SOLVED)}\n"
        written = satdoku.convert(text, "csv", shuffle=1, column="puzzle")
    assert next(csv.DictReader(io.StringIO(written)))["s7"] == ""


def test_what_is_not_wholly_read_or_has_fog_is_left_out_and_the_rest_go_on():
    unread = json.dumps({"puzzle": HARD, "rules": "Digits on the blue line must be prime."})
    text = lines(unread, json.dumps({"puzzle": EASY}))
    outcome = cli("convert", "-", "--shuffle", 2, stdin=text)
    assert (outcome.returncode, len(outcome.stdout.split())) == (3, 2)
    with pytest.raises(satdoku.UnreadError):
        satdoku.convert(unread, "jsonl", shuffle=2)
    easy = classic(EASY)
    with pytest.raises(satdoku.InputError, match="fog"):
        satdoku.convert(replace(easy, reading=easy.reading._replace(fog=Fog())), shuffle=2)


@pytest.mark.parametrize(
    "options", [["--shuffle", 0], ["--seed", 1], ["--shuffle", 1, "--canonical"]]
)
def test_options_that_make_no_sense_are_refused(options):
    outcome = cli("convert", EASY, *options)
    assert (outcome.returncode, outcome.stdout) == (2, "")
