"""Bytes become the text that was saved, wherever the chunks end."""

import subprocess
import sys

import ftfy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.spellings import framed, line, one, outcomes, read, refusal, sample
from satdoku.formats.decoding import CHUNK, decoded_texts, opening, text_of

CELLS = sample()
P = line(CELLS)
TITLE = "Rätsel – 1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    text = f"{TITLE}\n{framed(CELLS, '·')}".replace("\n", end)
    puzzle = one(text.encode(encoding))
    assert (list(puzzle.givens), puzzle.id, puzzle.source) == (CELLS, TITLE, "<text>:3")
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_wide_text_in_either_byte_order(encoding, mark):
    puzzle = one(f"{mark}Rätsel\r\n{framed(CELLS, '·')}".encode(encoding))
    assert (list(puzzle.givens), puzzle.id, puzzle.source) == (CELLS, "Rätsel", "<text>:3")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("length", [1, 2, 3, 5, 8])
def test_a_chunk_may_end_anywhere(encoding, length):
    # In UTF-16 these hold the bytes of LF and CR, and the last takes two code units.
    lines = ["上＊不", "", "│ 1 │ 🙂", P]
    data = ("\ufeff" + "\r\n".join(lines)).encode(encoding)
    chunks = (data[at : at + length] for at in range(0, len(data), length))
    assert [line for text in decoded_texts(*opening(chunks)) for line in text.splitlines()] == lines


@pytest.mark.parametrize("first", ["plain", "Größe"])
def test_windows_1252_may_first_show_after_many_chunks(first):
    count = 2 * CHUNK // len(P)
    data = f"{first}\n" + f"{P}\n" * count
    entries = read(data.encode() + f"{TITLE}\n{line(CELLS, '·')}\n".encode("cp1252"))
    assert [list(entry.givens) for entry in entries] == [CELLS] * (count + 1)
    assert (entries[0].id, entries[-1].id) == (first, TITLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_that_was_added_to_in_another_encoding(encoding):
    assert outcomes(f"{P}\r\n".encode() + f"{P}\r\n{P}\r\n".encode(encoding)) == [CELLS] * 3


def test_cut_off_utf_16_keeps_its_whole_lines():
    puzzle, fault = outcomes(f"{P}\n{P}".encode("utf-16")[:-1])
    assert puzzle == CELLS and "column 81" in fault


def test_a_hole_in_a_file_is_not_padding():
    *puzzles, fault = outcomes(f"{P}\n".encode() * 9 + bytes(4))
    assert puzzles == [CELLS] * 9 and ":10: " in fault
    assert outcomes(f"{P}\n".encode() + bytes(3)) == [CELLS]
    assert "binary" in refusal(bytes(100))


@given(st.lists(st.sampled_from(b"\xff\xfe\xef\xbb\xbf\xed\xa0\xb0\xc0\x80\xd8\x00\n1")).map(bytes))
def test_any_bytes_give_text_that_can_be_written(data):
    assert text_of(data).encode().decode() == text_of(data)


@given(st.text(st.characters(min_codepoint=1, max_codepoint=127)))
def test_ascii_reads_as_ftfy_would_read_it(text):
    assert text_of(text.encode()) == ftfy.guess_bytes(text.encode())[0]


def test_an_argument_or_an_ascii_file_does_not_import_ftfy(tmp_path):
    (tmp_path / "a").write_text(P)
    program = "import sys, satdoku; [*satdoku.read(sys.argv[1])]; print('ftfy' in sys.modules)"
    for source in (P, tmp_path / "a"):
        assert subprocess.check_output([sys.executable, "-c", program, source]).strip() == b"False"
