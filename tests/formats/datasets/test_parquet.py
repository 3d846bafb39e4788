import sys
from random import Random

import numpy as np
import pytest

import satdoku
from support import EASY, HARD, MEDIUM, ROOT, classic, line_of

arrow = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

LINES = [EASY, MEDIUM, HARD]
PUZZLES = list(map(classic, LINES))
FLAT = np.array([list(puzzle.givens) for puzzle in PUZZLES])
SOLUTIONS = ["123456789" * 9, "987654321" * 9]


@pytest.fixture
def read(tmp_path):
    def read(columns, **options):
        parquet.write_table(arrow.table(columns), tmp_path / "p", row_group_size=2)
        entries = satdoku.read(tmp_path / "p", on_error="keep", **options)
        return [getattr(entry, "message", entry) for entry in entries]

    return read


LAYOUTS = {
    "strings": {"rating": [1.5, 2, 3], "quizzes": LINES},
    "the only column": {"text": LINES},
    "the only column of grids": {"n": [1, 2, 3], "x": LINES},
    "a dotted name": {"a": [{"b": 1}] * 3, "a.b": LINES},
    "dictionary": {"puzzle": arrow.array(LINES).dictionary_encode()},
    "large strings": {"puzzle": arrow.array(LINES, arrow.large_string())},
    "binary text": {"puzzle": [line.encode() for line in LINES]},
    "binary cells": {"puzzle": [puzzle.givens for puzzle in PUZZLES]},
    "lists": {"puzzle": FLAT.tolist()},
    "fixed lists": {"puzzle": arrow.array(FLAT.tolist(), arrow.list_(arrow.int8(), 81))},
    "rows": {"puzzle": FLAT.reshape(-1, 9, 9).tolist()},
    "floats": {"puzzle": FLAT.astype(float).tolist()},
    "null for a blank": {"puzzle": [[cell or None for cell in row] for row in FLAT.tolist()]},
    "rows as strings": {"puzzle": [[x[at : at + 9] for at in range(0, 81, 9)] for x in LINES]},
    "tensors": {"puzzle": arrow.FixedShapeTensorArray.from_numpy_ndarray(FLAT.reshape(-1, 9, 9))},
    "a cell a column": {str(at): FLAT[:, at] for at in range(81)}
    | {"__index_level_0__": [4, 5, 9]},
    "null cells": {f"c{at}": [int(x) or None for x in FLAT[:, at]] for at in range(81)},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout):
    assert read(LAYOUTS[layout]) == PUZZLES


@pytest.mark.parametrize("as_lists", [False, True])
def test_ids_and_solutions(read, as_lists):
    answers = [np.reshape(list(map(int, x)), (9, 9)).tolist() for x in SOLUTIONS]
    table = {"answer": answers if as_lists else SOLUTIONS, "id": [7, None], "question": LINES[:2]}
    puzzles = read(table)
    assert puzzles == PUZZLES[:2]
    assert [puzzle.id for puzzle in puzzles] == [7, None]
    assert [line_of(puzzle.claim.solution) for puzzle in puzzles] == SOLUTIONS


def test_a_bad_row_costs_one_entry(read):
    first, null, short, last = read({"puzzle": [EASY, None, EASY[1:], HARD]})
    assert [first, last] == PUZZLES[::2]
    assert "p:2: the column 'puzzle' is empty" in null
    assert "p:3: " in short and "80 cells" in short
    rows = FLAT.reshape(-1, 9, 9).tolist()
    rows[1][1].append(rows[1][2].pop(0))
    first, ragged, last = read({"puzzle": rows})
    assert [first, last] == PUZZLES[::2] and "p:2: " in ragged


def test_choosing_the_column(read):
    table = {"train": LINES, "test": LINES[::-1]}
    assert "'train' and 'test' each hold puzzles" in read(table)[0]
    assert read(table, column="test") == read(table, column="2") == PUZZLES[::-1]
    assert "no column is called 'x'" in read(table, column="x")[0]
    assert "no column seems to hold puzzles" in read({"a": [1], "solution": SOLUTIONS[:1]})[0]
    assert "it is empty" in read({"puzzle": arrow.array([], arrow.string())})[0]


def test_rules_are_not_dropped(read):
    cages = [[{"cells": [1, 2], "sum": 3}], [], None]
    refusal, *others = read({"puzzle": LINES, "cages": cages})
    assert "'cages' seems to hold rules" in refusal
    assert others == PUZZLES[1:]


def test_damage_never_raises(tmp_path):
    path, random = tmp_path / "p.parquet", Random(1)
    parquet.write_table(arrow.table({"id": [1, 2, 3], "puzzle": LINES}), path)
    data = path.read_bytes()
    for _ in range(300):
        damaged = bytearray(data)
        damaged[random.randrange(len(data))] = random.randrange(256)
        path.write_bytes(damaged)
        assert list(satdoku.read(path, on_error="keep"))
    path.write_bytes(data[:-20])
    with pytest.raises(satdoku.InputError, match="Parquet file is damaged"):
        list(satdoku.read(path))


def test_what_is_written_reads_back(tmp_path):
    puzzles = [
        *satdoku.read(f'{{"id": 7, "puzzle": "{EASY}"}}'),
        *satdoku.read(ROOT / "instances" / "variants" / "first-steps.toml"),
        PUZZLES[1].with_candidates({"r1c1": [1, 6]}),
        *satdoku.generate(box="3x2", seed=1),
        *satdoku.generate(size=16, fill=0.5, seed=1),
    ]
    for start in range(len(puzzles)):
        satdoku.convert(puzzles[start:], output=tmp_path / "p.parquet")
        again = list(satdoku.read(tmp_path / "p.parquet"))
        assert [(x.domains(), x.rules) for x in again] == [
            (x.domains(), x.rules) for x in puzzles[start:]
        ]


def test_it_needs_a_file_and_the_extra(tmp_path, monkeypatch):
    with pytest.raises(satdoku.UsageError, match="write it to a file"):
        satdoku.convert(EASY, "parquet")
    satdoku.convert(EASY, output=tmp_path / "p.parquet")
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(satdoku.InputError, match=r"\[parquet\]"):
        list(satdoku.read(tmp_path / "p.parquet"))
    with pytest.raises(satdoku.UsageError, match=r"\[parquet\]"):
        satdoku.convert(EASY, output=tmp_path / "q.parquet")


KEPT = {
    "ordered": arrow.DictionaryArray.from_arrays(
        arrow.array([2, None, 0], "int8"), ["easy", "medium", "hard"], ordered=True
    ),
    "fine": arrow.array([123456789123, None, 1], arrow.time64("ns")),
    "far": arrow.array([3_000_000, 0, None], arrow.date32()),
    "nested": arrow.array([[3_000_000], None, []], arrow.list_(arrow.date32())),
    "nothing": arrow.nulls(3),
    "tensor": LAYOUTS["tensors"]["puzzle"],
}


@pytest.mark.parametrize("name", KEPT)
def test_kept_columns_come_back_as_they_were(tmp_path, name):
    source, output = tmp_path / "in.parquet", tmp_path / "out.parquet"
    parquet.write_table(arrow.table({"puzzle": LINES, name: KEPT[name]}), source)
    assert [each.unread for each in satdoku.read(source)] == [()] * 3
    satdoku.convert(source, output=output, keep_columns=True)
    before, after = (parquet.read_table(each)[name].combine_chunks() for each in (source, output))
    assert after.equals(before)
    assert satdoku.convert(source, "jsonl", keep_columns=True).count(name) == 3


def test_kept_arrays_keep_their_types(tmp_path):
    when = np.array(["2024-03-15T10:20:30.123456789", "NaT", "2020"], "M8[ns]")
    np.savez(tmp_path / "in.npz", quizzes=FLAT, when=when, level=np.int8([1, 2, 3]))
    assert [each.unread for each in satdoku.read(tmp_path / "in.npz")] == [()] * 3
    satdoku.convert(tmp_path / "in.npz", output=tmp_path / "out.parquet", keep_columns=True)
    table = parquet.read_table(tmp_path / "out.parquet")
    assert table["when"].to_numpy().tobytes() == when.tobytes() and table["level"].type == "int8"


def test_a_tensor_is_read_as_arrow_means_it(read):
    grids = np.ascontiguousarray(FLAT.reshape(-1, 9, 9).swapaxes(1, 2)).swapaxes(1, 2)
    tensors = arrow.FixedShapeTensorArray.from_numpy_ndarray(grids)
    assert tensors.type.permutation == [1, 0] and read({"puzzle": tensors}) == PUZZLES
    for value in (arrow.table({"puzzle": tensors}), tensors):
        assert [each.puzzle for each in satdoku.check_many(value)] == PUZZLES


@pytest.mark.parametrize("values", [LINES, FLAT.tolist(), FLAT.reshape(-1, 9, 9).tolist()])
def test_a_column_of_arrow_is_read(values):
    column = arrow.table({"puzzle": [*values, None]})["puzzle"]
    assert [each.puzzle for each in satdoku.check_many(column)] == [*PUZZLES, None]


def test_a_dask_frame_is_refused():
    frame = pytest.importorskip("dask.dataframe").from_dict({"puzzle": LINES}, npartitions=1)
    with pytest.raises(satdoku.UsageError, match="compute"):
        list(satdoku.check_many(frame))


@pytest.mark.parametrize("wrap", [str, lambda text: [{"a": "b", "content": text}]])
def test_a_text_that_is_stored_once_does_not_fill_the_memory(tmp_path, wrap):
    from satdoku.formats.datasets.parquet import ParquetTable

    parquet.write_table(
        arrow.table({"a": [wrap("x"), *[wrap("y" * 100_000)] * 200]}), tmp_path / "p"
    )
    with (tmp_path / "p").open("rb") as file:
        assert len(next(ParquetTable(file).batches([0], 4096))[0]) < 100


def test_values_from_0_with_blanks_of_minus_1(tmp_path):
    solutions = satdoku.check_array(FLAT).solutions.astype(int)
    # The last has no blank to show how it is numbered.
    grids = np.vstack([FLAT, solutions[:1]]) - 1
    np.save(tmp_path / "p.npy", grids)
    expected = [*PUZZLES, classic(line_of(solutions[0].tolist()))]
    assert list(satdoku.read(tmp_path / "p.npy")) == expected
    assert [each.puzzle for each in satdoku.check_many(grids)] == expected
    assert satdoku.check(grids[0].tolist()).puzzle == PUZZLES[0]
    assert (satdoku.check_array(grids).solutions == solutions[[0, 1, 2, 0]] - 1).all()
