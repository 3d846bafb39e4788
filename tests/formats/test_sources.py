"""Files, folders and streams, and the limits on them."""

import gzip
import io
import json
import subprocess
import sys
from itertools import islice

import pytest

import satdoku
from formats.spellings import line, outcomes, refusal, sample, workbook
from satdoku.formats import input_files, read_input, to_puzzle
from satdoku.formats.sources import read_stream

CELLS = sample()
P = line(CELLS)


class Drip(io.RawIOBase):
    """An endless pipe that gives a line at a time."""

    def __init__(self, first, rest):
        self.first, self.rest, self.served = first, rest, 0

    def read(self, size):
        self.served += 1
        return f"{self.first if self.served == 1 else self.rest}\r\n".encode()


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        ("# a comment", P),
        ("# a comment", f"{P} ED=1.2/1.2"),
        ("# a comment", "1..2....3..1.4.."),
        ("puzzle,rating", f"{P},1"),
        ("", json.dumps({"puzzle": P})),
    ],
)
def test_a_stream_is_read_with_little_look_ahead(first, rest):
    pipe = Drip(first, rest)
    for count, puzzle in enumerate(islice(read_stream(pipe, "pipe"), 50), 1):
        assert puzzle.source == f"pipe:{count + 1}"
        assert pipe.served <= count + 4


def test_a_folder_is_read_in_order_and_past_a_bad_file(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "c.gz").write_bytes(
        gzip.compress(P[:9].encode()) + gzip.compress(P[9:].encode())
    )
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n")
    (tmp_path / ".hidden").write_text(P)
    picture, puzzle = read_input(tmp_path)
    assert "damaged" in picture.message and list(puzzle.givens) == CELLS
    assert input_files(tmp_path) == [tmp_path / "a.png", tmp_path / "b" / "c.gz"]
    assert (input_files(P), input_files("-")) == ([], None)


@pytest.mark.parametrize("name", ["missing.txt", "puzzles", "a/b", "/absent/1", "1.sdk", "17-clue"])
def test_a_missing_file_is_called_so(name):
    assert [entry.message for entry in read_input(name)] == [f"{name}: no such file"]


def test_cut_off_gzip_keeps_its_whole_lines():
    *puzzles, fault = outcomes(gzip.compress(f"{P}\n".encode() * 5)[:-8])
    assert puzzles == [CELLS] * 5 and "cut off" in fault


FAR_CELL = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: bytes(range(256)) * 9, "binary"),
        (lambda: b"1" * 17_000_000, "longer than the limit"),
        (lambda: "." * 40_000, "limit of 144x144"),
        (lambda: "1 " * 200_000, "limit of 144x144"),
        (lambda: ("0 " * 300 + "\n") * 300, "limit of 144x144"),
        (lambda: json.dumps({"puzzle": [[0] * 150] * 150}), "limit of 144x144"),
        (lambda: "\n" * 20_000, "10,000 lines"),
        (lambda: " " * 400_000 + "x", "too few"),
        (lambda: "title" + " " * 400_000 + "!", "no puzzle"),
        (lambda: gzip.compress(b"0" * 9_000_000), "grows over 500 times"),
        (lambda: '{"a":' * 50_000, "nested"),
        (lambda: '{"a":' * 50 + "1" + "}" * 50, "nested"),
        (lambda: "a = " + "[" * 50 + "1", "nested"),
        (lambda: "<opensudoku>" + "<a>" * 50, "nested"),
        (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><opensudoku/>', "entities are refused"),
        (lambda: workbook(FAR_CELL), "2,000,000 cells"),
        (lambda: workbook([[1]], extra=bytes(51_000_000)), "50,000,000 bytes"),
    ],
)
def test_limits(make, message):
    assert message in refusal(make())


def test_read_raises_or_keeps():
    text = f"{P}\n{P[:80]}\n{P}"
    puzzles = satdoku.read(text)
    assert list(next(puzzles).givens) == CELLS
    with pytest.raises(satdoku.InputError, match=":2: column 81"):
        next(puzzles)
    assert len(list(satdoku.read(text, on_error="keep"))) == 3
    with pytest.raises(satdoku.InputError, match="a second puzzle"):
        to_puzzle(f"{P}\n{P}")


def test_one_line_loads_no_other_reader():
    program = f"import sys, satdoku.formats as f; list(f.read_input('{P}')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    unwanted = {"csv", "json", "gzip", "pyexpat", "numpy", "satdoku.formats.sites"}
    assert not unwanted & set(loaded)
