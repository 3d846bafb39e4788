import gzip
import io
import subprocess
import tracemalloc
import zipfile
from random import Random

import numpy as np
import pytest

import satdoku
from support import EASY, HARD, MEDIUM, SATDOKU, classic, cli, records

PUZZLES = [classic(line) for line in (EASY, MEDIUM, HARD)]
FLAT = np.array([list(puzzle.givens) for puzzle in PUZZLES])


def saved(*arrays, save=np.save, **named):
    file = io.BytesIO()
    save(file, *arrays, **named)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "p").write_bytes(data)
        entries = satdoku.read(tmp_path / "p", on_error="keep", **options)
        return [getattr(entry, "message", entry) for entry in entries]

    return read


LAYOUTS = {
    "flat": FLAT,
    "square": FLAT.reshape(-1, 9, 9).astype(np.uint8),
    "with a channel": FLAT.reshape(-1, 9, 9, 1),
    "channel first": FLAT.reshape(-1, 1, 9, 9),
    "by columns": np.asfortranarray(FLAT),
    "square by columns": np.asfortranarray(FLAT.reshape(-1, 9, 9)),
    "big-endian": FLAT.astype(">i2"),
    "floats": FLAT.astype(np.float16),
    "NaN": np.where(FLAT, FLAT, np.nan),
    "-1": np.where(FLAT, FLAT, -1),
    "strings": np.array([EASY, MEDIUM, HARD]),
    "bytes": np.array([EASY, MEDIUM, HARD], "S"),
    "characters": FLAT.astype("U1"),
    "single bytes": FLAT.astype("S1"),
}


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(read, layout, save):
    assert read(saved(LAYOUTS[layout], save=save)) == PUZZLES


@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 81), (1, 9, 9)])
@pytest.mark.parametrize("save", [np.save, np.savez])
def test_one_puzzle(read, shape, save):
    assert read(saved(FLAT[0].reshape(shape), save=save)) == PUZZLES[:1]


@pytest.mark.parametrize("count", [9, 81, 82, 5000])
@pytest.mark.parametrize("order", "CF")
def test_any_number_of_rows(read, count, order):
    rows = np.array(FLAT[np.arange(count) % 3], order=order)
    assert read(saved(rows)) == (PUZZLES * count)[:count]


@pytest.mark.parametrize("size", [4, 6, 16])
def test_other_sizes(read, size):
    puzzles = satdoku.generate(2, size=size, fill=0.6, seed=1)
    grids = np.array([list(puzzle.givens) for puzzle in puzzles]).reshape(2, size, size)
    assert read(saved(grids)) == read(saved(grids.reshape(2, -1))) == puzzles
    assert read(saved(grids[0])) == puzzles[:1]


@pytest.mark.parametrize("cell", [10, 257, -2, 1.5, np.inf])
def test_a_bad_cell_costs_its_row(read, cell):
    rows = FLAT.astype(type(cell))
    rows[1, 10] = cell
    first, fault, last = read(saved(rows))
    assert [first, last] == PUZZLES[::2]
    assert "p:2: " in fault and "r2c2" in fault


def test_the_arrays_of_an_archive_are_columns(tmp_path):
    answers = [list(satdoku.solve(EASY).solution.cells)] * 3
    np.savez(tmp_path / "p.npz", solutions=answers, quizzes=FLAT, id=[7, 8, 9], seed=4)
    results = list(satdoku.check_many(tmp_path / "p.npz"))
    assert [each.puzzle for each in results] == PUZZLES
    assert [each.id for each in results] == [7, 8, 9]
    assert [bool(each.warnings) for each in results] == [False, True, True]


def test_two_arrays_of_puzzles_need_a_choice(read):
    data = saved(save=np.savez, train=FLAT, test=FLAT[:2])
    assert "'train', 'test'; choose" in read(data)[0]
    assert read(data, column="test") == PUZZLES[:2]
    assert "no array is called 'other'" in read(data, column="other")[0]


class Telltale:
    def __reduce__(self):
        return pytest.fail, ("a pickle was loaded",)


def with_shape(shape, descr="<i8"):
    file = io.BytesIO()
    header = {"descr": descr, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(np.array([Telltale()])), "pickled"),
        (saved(save=np.savez, puzzles=np.array([Telltale()])), "pickled"),
        (saved(np.zeros((2, 9, 9, 9), int)), "(2, 9, 9, 9)"),
        (saved(np.zeros((2, 81, 9), int)), "(2, 81, 9)"),
        (saved(np.zeros((2, 162), int)), "(2, 162)"),
        (saved(FLAT > 0), "of bool"),
        (saved(FLAT[:0]), "is empty"),
        (saved(np.zeros(3, [("a", int)])), "save numbers or strings"),
        (with_shape((10**15, 81)), "cut off after 0 of"),
        (with_shape((10**18, 0)), "is empty"),
        (with_shape((2, 10**10)), "the limit"),
        (with_shape((2,), "<U100000000"), "the limit"),
        (with_shape((-1, 81)), "damaged"),
        (saved(np.zeros((30_000, 81)), save=np.savez_compressed), "the limit"),
        (saved(FLAT, save=np.savez)[:400], "NumPy file is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(read, data, cause):
    (message,) = read(data)
    assert cause in message


def test_the_rows_before_a_cut_are_read(read):
    *puzzles, message = read(saved(FLAT)[:-5])
    assert puzzles == PUZZLES[:2]
    assert "cut off after 2 of 3 rows" in message


def test_an_archive_of_other_files_is_still_refused(read):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("puzzles.txt", EASY)
    assert "unpack it" in read(file.getvalue())[0]


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
def test_damage_never_raises(read, save):
    random, data = Random(1), saved(FLAT.astype(np.uint8), save=save)
    for _ in range(300):
        damaged = bytearray(data)
        damaged[random.randrange(len(data))] = random.randrange(256)
        assert read(damaged)


def test_gzipped_and_from_a_pipe(read):
    assert read(gzip.compress(saved(FLAT, save=np.savez))) == PUZZLES
    printed = subprocess.check_output([*SATDOKU, "convert", "-"], input=saved(FLAT))
    assert list(satdoku.read(printed.decode())) == PUZZLES


def test_a_large_file_is_not_loaded_whole(tmp_path):
    np.save(tmp_path / "p.npy", np.tile(FLAT, (30_000, 1)))
    tracemalloc.start()
    try:
        assert next(satdoku.read(tmp_path / "p.npy")) == PUZZLES[0]
        assert tracemalloc.get_traced_memory()[1] < (tmp_path / "p.npy").stat().st_size / 4
    finally:
        tracemalloc.stop()


def test_an_empty_grid_in_an_archive(tmp_path):
    np.savez(tmp_path / "p.npz", np.zeros((9, 9), int))
    (record,) = records(cli("check", tmp_path / "p.npz", "--format", "jsonl"))
    assert record["status"] == "multiple"
