import json
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import satdoku
from satdoku.contracts.formula import Cnf
from satdoku.engine.defaults import named_pair
from satdoku.prove.drup import Propagator, proof_fault
from satdoku.prove.evidence import make_evidence
from satdoku.variants import Thermometer
from support import (
    AMBIGUOUS,
    CLASHING,
    EASY,
    HARD,
    IMPOSSIBLE,
    ROOT,
    classic,
    cli,
    line_of,
    records,
)

STORED = sorted((ROOT / "tests" / "stored").glob("certificate-*"))
CLAUSES = st.lists(st.lists(st.integers(-5, 5).filter(bool), min_size=1, max_size=4), max_size=16)


@pytest.mark.parametrize(
    ("puzzle", "status"),
    [(EASY, "unique"), (HARD, "unique"), (IMPOSSIBLE, "none"), (CLASHING, "none")],
)
def test_a_certificate_is_accepted(tmp_path, puzzle, status):
    assert cli("prove", puzzle, "-o", tmp_path / "c").returncode == (status == "none")
    outcome = cli("verify", tmp_path / "c", "--format", "jsonl")
    assert (outcome.returncode, records(outcome)[0]["status"]) == (0, status)
    assert (tmp_path / "c" / "proof.lrat").read_text().splitlines()[-1].split()[1] == "0"


def test_other_kinds_of_puzzle(tmp_path):
    for puzzle in (
        line_of(satdoku.solve(EASY).solution.cells),
        satdoku.solve(AMBIGUOUS).puzzle.with_candidates({"r2c7": [4, 5]}),
        *satdoku.generate(box="3x2", seed=1),
        *satdoku.generate(size=36, seed=1),
    ):
        proof = satdoku.prove(puzzle, tmp_path)
        assert satdoku.verify(tmp_path).solution == proof.solution is not None


@pytest.mark.parametrize("folder", STORED, ids=lambda folder: folder.name)
def test_stored_certificates_still_verify(folder):
    assert satdoku.verify(folder).error is None


def test_an_ambiguous_puzzle_gets_none(tmp_path):
    assert cli("prove", AMBIGUOUS, "-o", tmp_path / "c").returncode == 1
    assert not (tmp_path / "c").exists()


def edit(**changes):
    return lambda text: json.dumps(json.loads(text) | changes)


def first_half(text):
    lines = text.splitlines(keepends=True)
    return "".join(lines[: len(lines) // 2])


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("certificate.json", lambda text: text.replace('"1..2', '"4..2')),
        ("certificate.json", lambda text: text.replace('"1..2', '"...2')),
        ("certificate.json", lambda text: text.replace("[1, ", "[2, ")),
        ("certificate.json", edit(solution=[1000] * 81)),
        ("certificate.json", edit(solution=[1])),
        ("certificate.json", edit(status="none")),
        ("certificate.json", edit(status="none", solution=None)),
        ("certificate.json", edit(encoding="minimal")),
        ("certificate.json", edit(puzzle=None)),
        ("certificate.json", first_half),
        ("formula.cnf", lambda text: text + "1 0\n-1 0\n"),
        ("formula.cnf", lambda text: text.replace("-1 -2 0", "-1 2 0", 1)),
        ("proof.lrat", first_half),
        ("proof.lrat", lambda text: first_half(text) + "0\n"),
        ("proof.lrat", lambda text: "0\n"),
        ("proof.lrat", lambda text: ""),
        ("proof.lrat", lambda text: "99999 0\n" + text),
        ("proof.lrat", lambda text: "d\n" + text),
    ],
)
def test_any_change_is_rejected(tmp_path, name, change):
    satdoku.prove(HARD, tmp_path)
    text = (tmp_path / name).read_text()
    assert change(text) != text
    (tmp_path / name).write_text(change(text))
    verification = satdoku.verify(tmp_path)
    assert (bool(verification), verification.status, verification.exit_status) == (
        False,
        "error",
        1,
    )


@pytest.mark.parametrize(
    "spoil",
    [
        lambda puzzle: puzzle.with_givens({"r1c1": 2}),
        lambda puzzle: puzzle.with_candidates({"r1c1": [2, 3]}),
        lambda puzzle: puzzle.with_rules(Thermometer(["r1c2", "r1c1"])),
    ],
    ids=["given", "candidate", "rule"],
)
def test_a_true_proof_does_not_pass_off_a_false_solution(tmp_path, spoil):
    grid = "1234341221434321"
    puzzle = spoil(classic("." + grid[1:]))
    assert satdoku.prove(puzzle, tmp_path).status == "none"
    encoding = json.loads((tmp_path / "certificate.json").read_text())["encoding"]
    solution = bytes(map(int, grid))
    evidence = make_evidence(puzzle, named_pair(encoding, "glucose4"), solution)
    (tmp_path / "formula.cnf").write_text(evidence.dimacs)
    (tmp_path / "proof.lrat").write_text(evidence.proof)
    summary = tmp_path / "certificate.json"
    summary.write_text(edit(status="unique", solution=list(solution))(summary.read_text()))
    assert satdoku.verify(tmp_path).error.startswith(f"{tmp_path}: the solution ")


def test_a_missing_file_is_rejected_and_a_missing_folder_is_bad_input(tmp_path):
    assert cli("verify", tmp_path).returncode == 2
    satdoku.prove(EASY, tmp_path)
    (tmp_path / "proof.lrat").unlink()
    assert cli("verify", tmp_path).returncode == 1


def is_satisfiable(clauses):
    return any(
        all(
            any((literal > 0) == values[abs(literal) - 1] for literal in clause)
            for clause in clauses
        )
        for values in product([False, True], repeat=5)
    )


@settings(max_examples=300)
@given(CLAUSES, CLAUSES)
def test_no_proof_refutes_a_satisfiable_formula(clauses, lemmas):
    kept = []
    for lemma in lemmas:
        line = " ".join(map(str, [*lemma, 0]))
        if "line" not in (proof_fault(Cnf(5, clauses), [*kept, line]) or ""):
            assert not is_satisfiable([*clauses, *([-literal] for literal in lemma)])
            kept += [line, f"d {line}"] if len(kept) % 3 else [line]
    if proof_fault(Cnf(5, clauses), kept) is None:
        assert not is_satisfiable(clauses)


@settings(max_examples=300)
@given(CLAUSES, st.lists(st.integers(-5, 5).filter(bool), max_size=3))
def test_propagation_equals_its_definition(clauses, probes):
    propagator = Propagator(Cnf(5, clauses))
    for probe in probes:
        true = {probe}
        for clause in clauses * 11:
            left = {literal for literal in clause if -literal not in true}
            if len(left) <= 1:
                true |= left or set(clause)
        followed = propagator.try_out([probe])
        if any(-literal in true for literal in true):
            assert followed is None
        else:
            assert {*followed, *(x for x in range(-5, 6) if propagator.is_true[x])} == true
