import os
import shutil
import subprocess

import pytest

import satdoku
from satdoku.contracts.formula import Kind
from satdoku.contracts.registry import all_encoders
from satdoku_encoders.cnf.at_most_one import SCHEMES
from support import AMBIGUOUS, CLASHING, EASY, HARD, MEDIUM, ROOT, cli, line_of

CNF = [each.name for each in all_encoders() if each.kind is Kind.CNF]
CNF += [f"extended:{scheme}" for scheme in SCHEMES]
needs_programs = pytest.mark.skipif(
    not (shutil.which("cadical") and shutil.which("minisat")), reason="cadical and minisat"
)


def through(program, folder, puzzle, **options):
    formula, model = folder / "formula.cnf", folder / "model"
    satdoku.encode(puzzle, formula, **options)
    if program == "minisat":
        subprocess.run(["minisat", formula, model], capture_output=True)
    else:
        model.write_bytes(
            subprocess.run(["cadical", "--strict", formula], capture_output=True).stdout
        )
    return satdoku.decode(formula, model)


@needs_programs
@pytest.mark.parametrize("encoding", CNF)
@pytest.mark.parametrize("program", ["cadical", "minisat"])
def test_an_outside_solver_gives_the_same_grid(tmp_path, program, encoding):
    result = through(program, tmp_path, HARD, encoding=encoding)
    assert (result.status, result.solution) == ("solved", satdoku.solve(HARD).solution)
    for puzzle, unique, status in [
        (EASY, True, "unique"),
        (AMBIGUOUS, True, "multiple"),
        (CLASHING, False, "none"),
    ]:
        assert through(program, tmp_path, puzzle, encoding=encoding, unique=unique).status == status


@needs_programs
def test_a_full_grid(tmp_path):
    full = line_of(satdoku.solve(EASY).solution.cells)
    assert through("cadical", tmp_path, full, encoding="optimized").status == "solved"
    assert through("cadical", tmp_path, full, encoding="optimized", unique=True).status == "unique"


@pytest.mark.parametrize("encoding", ["optimized", "triad", "channel"])
def test_the_output_is_the_same_on_every_run(encoding):
    arguments = "encode", EASY[:40] + "0" * 41, "--unique", "-e", encoding
    outputs = {cli(*arguments, env={**os.environ, "PYTHONHASHSEED": seed}).stdout for seed in "12"}
    assert len(outputs) == 1 and "forbidden" in outputs.pop()


def test_the_header_is_exact():
    lines = [line for line in satdoku.encode(EASY).splitlines() if not line.startswith("c ")]
    assert lines[0] == f"p cnf 729 {len(lines) - 1}"
    assert len(lines) - 1 == 11988 + len(EASY.replace("0", ""))


def test_cp_sat_reads_the_exported_model():
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(satdoku.encode(EASY, encoding="alldiff"))
    solver.parameters.catch_sigint_signal = False
    assert solver.solve(model) == cp_model.OPTIMAL
    assert bytes(list(solver.response_proto.solution)[:81]) == satdoku.solve(EASY).solution.cells


def model_of(puzzle):
    cells = satdoku.solve(puzzle).solution.cells
    return " ".join(str(9 * cell + digit) for cell, digit in enumerate(cells))


@pytest.mark.parametrize(
    ("output", "exit_status"),
    [
        ("s SATISFIABLE\nv {right} 0", 0),
        ("SAT\r\n{right} 0\r\n", 0),
        ("s SATISFIABLE\nv {wrong} 0", 4),
        ("s SATISFIABLE\nv {right} 1 0", 4),
        ("s UNSATISFIABLE", 4),
        ("s SATISFIABLE\nv {right}", 2),
        ("s SATISFIABLE\nv {right} 5000 0", 2),
        ("", 2),
        ("s UNKNOWN", 3),
    ],
)
def test_decode_checks_what_it_is_told(tmp_path, output, exit_status):
    satdoku.encode(EASY, tmp_path / "f.cnf")
    stdin = output.format(right=model_of(EASY), wrong=model_of(MEDIUM))
    assert cli("decode", tmp_path / "f.cnf", "-", stdin=stdin).returncode == exit_status


def test_a_stored_formula_still_decodes():
    stored = ROOT / "tests" / "stored"
    assert satdoku.decode(stored / "formula-1.cnf", stored / "formula-1.model").status == "solved"


def test_refusals(tmp_path):
    (tmp_path / "other.cnf").write_text("p cnf 1 1\n1 0\n")
    assert cli("decode", tmp_path / "other.cnf", "-", stdin="SAT\n1 0").returncode == 2
    assert cli("encode", EASY, "-e", "native").returncode == 2
    assert cli("encode", CLASHING, "--unique").returncode == 1
