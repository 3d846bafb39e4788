"""What is written reads back the same, or is refused."""

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import satdoku
from formats.spellings import SAMPLES, line, one, packed, read, rows_of, sample, solved
from satdoku.formats import format_line, read_input
from satdoku.model.geometry import box_shapes
from satdoku.model.puzzle import Puzzle
from satdoku.rules.houses import classic_rules
from satdoku.variants import Geometry
from support import cli

FORMS = ["line", "grid", "sdk", "csv", "jsonl", "matlab"]
P = line(sample())


@st.composite
def puzzles(draw):
    size = draw(st.sampled_from([4, 4, 6, 6, 9, 9, 12, 16]))
    cells = sample(size, draw(st.integers(0, 3)), draw(st.sampled_from([0, 0.2, 0.5, 1])))
    rules = classic_rules(size, draw(st.sampled_from(box_shapes(size))))
    id = draw(st.sampled_from([None, 7, "=1+1", '3x2, "hard"\n', "solution"]))
    return Puzzle(Geometry.square(size), bytes(cells), rules, id=id)


@pytest.mark.parametrize("form", FORMS)
@given(batch=st.lists(puzzles(), min_size=1, max_size=4))
def test_round_trip(form, batch):
    assert read(satdoku.convert(batch, form)) == batch


@pytest.mark.parametrize("form", FORMS)
def test_samples_survive_or_are_refused_for_their_candidates(form):
    for path in sorted(set(SAMPLES.glob("[a-z]*")) - {SAMPLES / "expected.json"}):
        if path.name.startswith("candidates") and form in ("sdk", "matlab"):
            with pytest.raises(satdoku.UsageError, match="would lose the puzzle's candidates"):
                satdoku.convert(path, form)
        else:
            assert read(satdoku.convert(path, form)) == list(read_input(path)), path.name


@pytest.mark.parametrize("form", [*FORMS, "toml"])
def test_rules_are_kept_or_refused(form):
    puzzle = one(".AntiKnight")
    if form in ("jsonl", "toml"):
        assert read(satdoku.convert(puzzle, form)) == [puzzle]
    else:
        with pytest.raises(satdoku.UsageError, match="would lose the puzzle's rules"):
            satdoku.convert(puzzle, form)


@pytest.mark.parametrize("size", [4, 9, 16])
def test_a_record_keeps_any_candidates(size):
    puzzle = Puzzle.blank(size).with_givens({"r1c1": 1}).with_candidates({"r1c2": [2, 3]})
    assert read(satdoku.convert(puzzle, "jsonl")) == [puzzle]


def test_many_sparse_small_puzzles_do_not_become_one_grid():
    assert read(satdoku.convert([Puzzle.blank(4)] * 16)) == [Puzzle.blank(4)] * 16


@pytest.mark.parametrize("sizes", [(4, 16), (16, 4), (6, 12, 16, 25)])
def test_lines_of_symbols_and_of_numbers_are_kept_apart(sizes):
    batch = [
        Puzzle(Geometry.square(size), bytes(sample(size)), classic_rules(size)) for size in sizes
    ]
    assert read(satdoku.convert(batch, "line")) == batch


@pytest.mark.parametrize("alphabet", [None, "0123456789abcdef", "ABCDEFGHIJKLMNOP"])
def test_a_formatted_line_reads_back(alphabet):
    for cells in (sample(16), solved(16)):
        assert list(one(format_line(bytes(cells), alphabet)).givens) == cells


def test_the_command_goes_on_past_a_bad_line(tmp_path):
    outcome = cli("convert", "-", "-o", tmp_path / "out.csv", stdin=f"{P[:80]}\n{P}\n")
    assert outcome.returncode == 2 and "<stdin>:1: column 81" in outcome.stderr
    assert (tmp_path / "out.csv").read_text() == f"id,puzzle,box\n,{P},3x3\n"


@pytest.mark.parametrize("source", [".AntiKnight", "missing.txt"])
def test_a_failure_leaves_the_old_output(tmp_path, source):
    (tmp_path / "out").write_text("old")
    assert cli("convert", source, "--to", "sdk", "-o", tmp_path / "out").returncode == 2
    assert (tmp_path / "out").read_text() == "old"


@pytest.mark.parametrize("form", ["grid", "sdk", "csv", "jsonl", "matlab", "toml"])
@pytest.mark.parametrize(
    "id",
    [
        "Killer X",
        "cages",
        "puzzle",
        "# 1",
        "r1c1 r1c2",
        "ate",
        "a = [1, 2]",
        "https://puzz.link/p?sudoku/4/4/v",
        P,
    ],
)
def test_any_id_reads_back(form, id):
    puzzle = Puzzle(Geometry.square(9), bytes(sample()), classic_rules(9), id=id)
    again = one(satdoku.convert(puzzle, form))
    assert (again, again.id) == (puzzle, id)


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_a_list_of_puzzles_in_any_form(size):
    cells = sample(size)
    text, puzzle = line(cells), one(line(cells))
    for batch in (
        [text] * 2,
        (text, puzzle),
        [cells] * 2,
        [rows_of(cells)] * 3,
        numpy.array([cells] * 2),
    ):
        assert read(satdoku.convert(batch)) == [puzzle] * len(batch)
    assert read(satdoku.convert(packed(cells).split())) == [puzzle]
