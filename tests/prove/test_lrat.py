import json
import shutil
from itertools import combinations
from random import Random

import pytest

import satdoku
from satdoku.contracts import Cnf, Unsat
from satdoku.contracts.registry import all_backends, find_backend
from satdoku.prove.drup import proof_fault
from satdoku.prove.hints import Hinter, trimmed
from satdoku.prove.lrat import lrat_fault
from support import EASY, HARD, ROOT, line_of

SQUARE = Cnf(2, [(1, 2), (1, -2), (-1, 2), (-1, -2)])


def own_proof(cnf):
    lines = find_backend("cadical195").load().lrat(cnf)
    return None if lines is None else list(trimmed(cnf, lines))


def converted_proof(cnf, backend="glucose4"):
    with find_backend(backend).load().open(cnf, proof=True) as solver:
        solver.solve()
        hinter = Hinter(cnf)
        if proof_fault(cnf, solver.proof(), hinter):
            return None
    return list(trimmed(cnf, hinter.lines))


def pigeons(holes):
    seats = [[holes * bird + hole + 1 for hole in range(holes)] for bird in range(holes + 1)]
    apart = [(-a, -b) for hole in zip(*seats, strict=True) for a, b in combinations(hole, 2)]
    return Cnf(holes * (holes + 1), [*seats, *apart])


@pytest.mark.parametrize("name", [each.name for each in all_backends() if each.abilities.proofs])
def test_the_drup_of_each_backend_becomes_lrat(name):
    assert lrat_fault(pigeons(5), converted_proof(pigeons(5), name)) is None


@pytest.mark.parametrize("write", [own_proof, converted_proof])
def test_formulas_with_units_repeats_and_tautologies_get_proofs(write):
    random, refuted = Random(1), 0
    for _ in range(200):
        lengths = random.choices([1, 2, 3, 4], [1, 4, 60, 10], k=80)
        clauses = [
            [random.choice([-1, 1]) * random.randint(1, 14) for _ in range(n)] for n in lengths
        ]
        cnf = Cnf(14, clauses)
        with find_backend("minisat22").load().open(cnf) as solver:
            is_unsatisfiable = isinstance(solver.solve(), Unsat)
        lines = write(cnf)
        assert (lines is not None) == is_unsatisfiable
        if is_unsatisfiable:
            refuted += 1
            assert lrat_fault(cnf, lines) is None
    assert 50 < refuted < 190


def tampered(lines, random):
    at = random.randrange(len(lines))
    words = lines[at].split()
    zero = words.index("0")
    literal, hint = random.randrange(zero), random.randrange(zero + 1, len(words) - 1)
    changes = [
        [],
        words[:-1],
        [*words[: zero + 1], "0"],
        [*words[:hint], *words[hint + 1 :]],
        [*words[:hint], words[0], *words[hint + 1 :]],
        [*words[:hint], f"-{words[hint]}", *words[hint + 1 :]],
        [*words[:literal], str(-int(words[literal])), *words[literal + 1 :]],
        [*words[:literal], *words[literal + 1 :]],
    ]
    return [*lines[:at], " ".join(random.choice(changes)), *lines[at + 1 :]]


@pytest.mark.parametrize("write", [own_proof, converted_proof])
def test_every_tampered_proof_is_rejected(write):
    cnf, random = pigeons(4), Random(2)
    lines = write(cnf)
    assert lrat_fault(cnf, lines) is None
    for _ in range(1000):
        assert lrat_fault(cnf, tampered(lines, random))
    # Without any one of its clauses the formula is satisfiable.
    for at in range(len(cnf.clauses)):
        assert lrat_fault(Cnf(20, [*cnf.clauses[:at], (1, -1), *cnf.clauses[at + 1 :]]), lines)


@pytest.mark.parametrize(
    ("proof", "is_valid"),
    [
        ("5 1 0 1 2 0;6 0 5 3 4 0", True),
        ("c remark;5 1 0 1 2 0;;5 d 1 2 0;9 0 5 3 4 0", True),
        ("5 1 0 1 2 0;5 d 3 0;6 0 5 3 4 0", False),
        ("4 1 0 1 2 0;6 0 4 3 4 0", False),
        ("5 1 3 0 1 2 0;6 1 0 1 2 0;7 0 6 3 4 0", False),
        ("5 1 -0 0 1 2 0;6 1 0 1 2 0;7 0 6 3 4 0", False),
        ("5 1 0 1 2 0", False),
        ("5 0 1 3 4 0", False),
        ("5 0 0", False),
        ("5 0", False),
        ("0", False),
    ],
)
def test_the_format(proof, is_valid):
    assert (lrat_fault(SQUARE, proof.split(";")) is None) == is_valid


@pytest.mark.parametrize("backend", ["cadical195", "cadical195:seed=3", "lingeling"])
def test_a_backend_gives_version_2(tmp_path, backend):
    # A full grid's formula has an empty clause.
    for puzzle in (HARD, line_of(satdoku.solve(EASY).solution.cells)):
        satdoku.prove(puzzle, tmp_path, backend=backend)
        assert json.loads((tmp_path / "certificate.json").read_text())["version"] == 2
        assert satdoku.verify(tmp_path).status == "unique"


def test_version_1_is_still_checked(tmp_path):
    satdoku.prove(HARD, tmp_path)
    summary = json.loads((path := tmp_path / "certificate.json").read_text())
    path.write_text(json.dumps(summary | {"version": 1}))
    lemmas = [line.partition(" ")[2] for line in (tmp_path / "proof.lrat").read_text().splitlines()]
    drup = [" ".join(words[: words.index("0") + 1]) for words in map(str.split, lemmas)]
    for lines, is_valid in ((drup, True), (["0"], False)):
        (tmp_path / "proof.drup").write_text("\n".join(lines))
        assert satdoku.verify(tmp_path).accepted == is_valid


@pytest.mark.parametrize("version", [3, [2], None])
def test_an_unknown_version_is_bad_input(tmp_path, version):
    shutil.copytree(ROOT / "tests" / "stored" / "certificate-2", tmp_path, dirs_exist_ok=True)
    summary = json.loads((path := tmp_path / "certificate.json").read_text())
    path.write_text(json.dumps(summary | {"version": version}))
    with pytest.raises(satdoku.InputError):
        satdoku.verify(tmp_path)
