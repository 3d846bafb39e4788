import json
import os
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import satdoku
import satdoku.variants
from satdoku.compare.plan import shuffled
from satdoku.dedupe.deduplicator import _DigestSet
from support import CORPUS, EASY, HARD, MEDIUM, classic, cli, line_of, lines


def twin(line, seed=1):
    return line_of(shuffled(classic(line), Random(seed)).givens)


def dotted(*puzzles):
    return lines(*puzzles).replace("0", ".")


def test_the_first_of_each_class_is_kept_as_it_was(tmp_path):
    (tmp_path / "a").write_text(lines(twin(EASY), HARD, EASY, HARD))
    (tmp_path / "b").write_text(lines(twin(HARD), MEDIUM))
    outcome = cli("dedupe", "a", "b", cwd=tmp_path)
    assert (outcome.returncode, outcome.stdout) == (0, dotted(twin(EASY), HARD, MEDIUM))
    assert outcome.stderr.startswith("6 puzzles in ")
    assert outcome.stderr.endswith(": 3 kept, 3 dropped as repeats\n")
    outcome = cli("dedupe", "a", "--against", "b", cwd=tmp_path)
    assert outcome.stdout == dotted(twin(EASY))
    assert outcome.stderr.endswith("1 kept, 1 dropped as repeats, 2 dropped as found in b\n")
    found = satdoku.dedupe([tmp_path / "a", str(tmp_path / "b")], against=[twin(MEDIUM)])
    assert (found.kept, found.repeats, found.in_other, found.errors) == (2, 3, 1, [])
    assert found.puzzles == [classic(twin(EASY)), classic(HARD)]


def test_an_output_with_nothing_kept_is_empty_and_not_stale(tmp_path):
    (output := tmp_path / "out.txt").write_text("old")
    assert cli("dedupe", EASY, "--against", twin(EASY), "-o", output).returncode == 0
    assert output.read_text() == ""


@pytest.mark.parametrize("arguments", [["gone.txt"], [EASY, "--against", "gone.txt"]])
def test_a_missing_file_leaves_the_output_alone(tmp_path, arguments):
    (output := tmp_path / "out.txt").write_text("old")
    outcome = cli("dedupe", *arguments, "-o", output)
    assert (outcome.returncode, output.read_text()) == (2, "old")
    with pytest.raises(satdoku.InputError, match=r"gone\.txt: no such file"):
        satdoku.dedupe(arguments[0], against=(arguments[2:] or [None])[0], output=output)
    assert output.read_text() == "old"


def test_the_other_input_is_not_overwritten(tmp_path):
    (other := tmp_path / "test.txt").write_text(EASY)
    assert "also an input" in cli("dedupe", HARD, "--against", other, "-o", other).stderr


@pytest.mark.parametrize("command", [["dedupe"], ["convert", "--canonical"]])
def test_other_puzzles_are_refused_and_the_rest_go_on(command):
    easy = classic(EASY)
    others = [
        satdoku.Puzzle.blank(16),
        easy.with_rules(satdoku.variants.AntiMove("knight")),
        easy.with_candidates({"r1c1": [7, 8]}),
    ]
    text = satdoku.convert([*others, easy], "jsonl") + lines("{}", json.dumps({"puzzle": HARD}))
    outcome = cli(*command, "-", stdin=text)
    assert (outcome.returncode, len(outcome.stdout.split())) == (2, 2)
    causes = ["is 16x16", "has other rules", "restricts candidates"]
    for number, cause in enumerate(causes, 1):
        error = outcome.stderr.splitlines()[number]
        assert error.startswith(f"error: <stdin>:{number}: only a classic")
        assert error.endswith(cause)
    assert len(satdoku.dedupe([*others, easy]).errors) == 3
    with pytest.raises(satdoku.InputError, match="only a classic"):
        satdoku.convert(others[1], canonical=True)


def test_twins_convert_to_one_string_and_keep_their_ids():
    puzzles = [replace(classic(twin(HARD, seed)), id=seed) for seed in range(3)]
    records = list(map(json.loads, satdoku.convert(puzzles, "jsonl", canonical=True).splitlines()))
    assert [record["id"] for record in records] == [0, 1, 2]
    assert {record["puzzle"] for record in records} == {
        cli("convert", HARD, "--canonical").stdout[:-1]
    }


def test_without_numba_a_long_run_gives_the_same_and_says_so_once(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError")
    text = lines(*(twin(line, seed) for seed in range(40) for line in (EASY, MEDIUM, HARD)))
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    outcome = cli("convert", "-", "--canonical", stdin=text, env=env)
    assert outcome.stdout == satdoku.convert([EASY, MEDIUM, HARD], canonical=True) * 40
    assert outcome.stderr.count("note:") == outcome.stderr.count("[fast]") == 1
    assert cli("convert", EASY, "--canonical", env=env).stderr == ""


def test_the_set_of_digests_agrees_with_a_set():
    random, digests, plain = Random(1), _DigestSet(), set()
    for _ in range(200):
        # NumPy strips zero bytes from the end of a string.
        keys = [
            bytes(random.choices(b"\0\1\xff", k=7)) + bytes(9) for _ in range(random.randrange(30))
        ]
        new = [key not in plain and not plain.add(key) for key in keys]
        assert digests.add(np.frombuffer(b"".join(keys), "S16")).tolist() == new


@pytest.mark.corpus
def test_three_shuffled_copies_of_the_17_clue_puzzles_come_out_as_one():
    pytest.importorskip("numba")
    random, puzzles = Random(1), list(satdoku.read(CORPUS / "classic" / "17-clue.txt"))[::5]
    found = satdoku.dedupe(shuffled(puzzle, random) for puzzle in puzzles * 3)
    assert (found.kept, found.repeats) == (len(puzzles), 2 * len(puzzles))
