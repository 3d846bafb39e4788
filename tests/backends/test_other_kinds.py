"""Integer programming, SMT and MiniZinc: as backends, and as files that their solvers read."""

import re
import shutil
import subprocess
from itertools import cycle, product

import pytest

import satdoku
from rules.test_advanced import SAMPLES as ADVANCED
from satdoku import Puzzle
from satdoku.plugins import Geometry, find_backend, find_encoder
from satdoku.reference.search import search
from satdoku.variants import Sum
from support import AMBIGUOUS, CLASHING, EASY, HARD, cli
from variant_samples import SMALL, solved_by

BACKENDS = ["scip", "highs", "cbc", "z3", "z3:logic=QF_LIA"]
ENCODINGS = ["alldiff", "boolean", "channel"]
FOUR = Puzzle.blank(4).with_givens({"r4c1": 2, "r1c4": 3})
ODD = Puzzle.blank(Geometry(2, 3, range(3), holes=["r2c3"])).with_givens({"r1c1": 0})
needs = {
    name: pytest.mark.skipif(not shutil.which(name), reason=name) for name in ("glpsol", "minizinc")
}


def grids(puzzle):
    return sorted(search(puzzle).solutions)


def with_few_solutions(puzzle):
    """Each costs these solvers a search from the start."""
    while len(found := grids(puzzle)) > 8:
        cell = next(cell for cell, digit in enumerate(found[0]) if digit != found[-1][cell])
        name, value = puzzle.geometry.name(cell), found[0][cell] + puzzle.geometry.offset
        puzzle = puzzle.with_givens({name: value})
    return puzzle


PUZZLES = [*map(FOUR.with_rules, SMALL), *ADVANCED, ODD, FOUR.with_givens({"r4c2": 2})]
PUZZLES = list(map(with_few_solutions, PUZZLES))


@pytest.mark.parametrize(
    ("puzzle", "backend"), [*zip(PUZZLES, cycle(BACKENDS)), *product([FOUR], BACKENDS)]
)
def test_whole_solution_sets(puzzle, backend):
    for encoding in ENCODINGS:
        assert solved_by(puzzle, encoding, backend) == grids(puzzle), encoding


@pytest.mark.parametrize("backend", BACKENDS)
def test_clauses_and_native_constraints(backend):
    for encoding in ("minimal", "log", "counted"):
        assert solved_by(FOUR, encoding, backend) == grids(FOUR), encoding


@pytest.mark.parametrize("backend", BACKENDS)
def test_nothing_is_printed(backend, capfd):
    formula = find_encoder("boolean").load().encode(next(satdoku.read(HARD))).formula
    assert find_backend(backend).load().open(formula).solve().model
    assert capfd.readouterr() == ("", "")


def test_a_sum_too_large_for_floating_point_is_refused():
    puzzle = FOUR.with_rules(Sum("r1c1 r1c2", 1_000_002, weights=[1_000_000, 1]))
    assert "weighted sum" in satdoku.solve(puzzle, backend="scip").error
    assert satdoku.count(puzzle, backend="z3").count == len(grids(puzzle)) > 0


def by_z3(text):
    import z3

    (solver := z3.Solver()).from_string(text)
    found = set()
    while solver.check() == z3.sat:
        model = solver.model()
        cells = [each for each in model.decls() if not each.name().startswith("x")]
        found.add(str(sorted((each.name(), str(model[each])) for each in cells)))
        solver.add(z3.Or([each() != model[each] for each in cells]))
    return len(found)


@pytest.mark.parametrize(("puzzle", "encoding"), list(zip(PUZZLES, cycle(ENCODINGS))))
def test_smt_lib_has_as_many_solutions(puzzle, encoding):
    text = satdoku.encode(puzzle, format="smtlib", encoding=encoding)
    assert by_z3(text) == len(grids(puzzle))


def by_minizinc(path, puzzle):
    run = subprocess.run(["minizinc", "-a", path], capture_output=True, text=True, check=True)
    *printed, _ = run.stdout.split("----------")
    values = (re.findall(r"(?<![\w.])\d+", each) for each in printed)
    return sorted(bytes(int(value) - puzzle.geometry.offset for value in each) for each in values)


@needs["minizinc"]
@pytest.mark.parametrize(
    ("puzzle", "encoding"),
    [*zip(PUZZLES[::3], cycle(ENCODINGS)), *product([ODD], ["alldiff", "log", "optimized:native"])],
)
def test_minizinc_prints_every_solution(puzzle, encoding, tmp_path):
    satdoku.encode(puzzle, tmp_path / "p.mzn", encoding=encoding)
    assert by_minizinc(tmp_path / "p.mzn", puzzle) == grids(puzzle)


def by_glpk(path):
    """The columns that are 1, or None."""
    out = path.with_suffix(".txt")
    subprocess.run(["glpsol", "--lp", path, "-o", out], capture_output=True, check=True)
    if "INTEGER OPTIMAL" not in (text := out.read_text()):
        assert "INTEGER EMPTY" in text
        return None
    return re.findall(r"(r\d+c\d+)_(\d+) +\* +1 ", text)


@needs["glpsol"]
@pytest.mark.parametrize(("puzzle", "encoding"), list(zip(PUZZLES, cycle([*ENCODINGS, "native"]))))
def test_glpk_solves_the_lp_file(puzzle, encoding, tmp_path):
    satdoku.encode(puzzle, tmp_path / "p.LP", encoding=encoding)
    ones = by_glpk(tmp_path / "p.LP")
    assert (ones is None) == (not grids(puzzle))
    if ones is not None:
        assert len(ones) == len(puzzle.geometry.grid_cells)
        assert grids(puzzle.with_givens({name: int(value) for name, value in ones}))


@needs["glpsol"]
def test_the_uniqueness_query_on_the_command_line(tmp_path):
    for puzzle, another in (EASY, False), (AMBIGUOUS, True):
        assert cli("encode", puzzle, "--unique", "-o", tmp_path / "q.lp").returncode == 0
        assert bool(by_glpk(tmp_path / "q.lp")) == another
    assert by_z3(cli("encode", CLASHING, "--format", "smt2").stdout) == 0


@pytest.mark.parametrize(
    ("name", "options"),
    [("p.lp", {"format": "minizinc"}), ("p", {"format": "mps"}), ("p.cnf", {"format": "lp"})],
)
def test_a_format_that_the_name_belies_is_refused(name, options, tmp_path):
    with pytest.raises(satdoku.UsageError):
        satdoku.encode(EASY, tmp_path / name, **options)
