"""Bytes become the text that was saved, wherever the chunks end."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.spellings import framed, line, one, outcomes, refusal, sample
from satdoku.formats.decoding import CHUNK, decoded_texts, opening, text_of, unzipped
from support import cli, records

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
def test_wide_text_in_either_byte_order(encoding):
    assert "byte-order mark" in refusal(f"{P}\n".encode(encoding))
    puzzle = one(f"\ufeffRätsel\r\n{framed(CELLS, '·')}".encode(encoding))
    assert (list(puzzle.givens), puzzle.id, puzzle.source) == (CELLS, "Rätsel", "<text>:3")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("length", [1, 2, 3, 5, 8])
def test_a_chunk_may_end_anywhere(encoding, length):
    # In UTF-16 these hold the bytes of LF and CR, and the last takes two code units.
    lines = ["上＊不", "", "│ 1 │ 🙂", P]
    data = ("\ufeff" + "\r\n".join(lines)).encode(encoding)
    chunks = (data[at : at + length] for at in range(0, len(data), length))
    assert [line for text in decoded_texts(*opening(chunks)) for line in text.splitlines()] == lines


@pytest.mark.parametrize("title", ["№ 5", "€5", "数独", "ÄÖÜß", "Ã©"])
def test_utf_8_is_never_taken_for_another_encoding(title):
    assert one(f"{title}\n{framed(CELLS)}".encode()).id == title


def test_another_encoding_after_the_first_chunk_changes_no_cell():
    start = f"# {'-' * 100_000}\n{P}\n" * (count := CHUNK // 100_000 + 1)
    *puzzles, fault = outcomes(f"{start}{TITLE}\n{P}\n{line(CELLS, '·')}\n".encode("cp1252"))
    assert puzzles == [CELLS] * (count + 1) and isinstance(fault, str)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
@pytest.mark.parametrize("count", [1, 100])
def test_what_was_added_in_another_encoding_is_an_error(encoding, count):
    *puzzles, fault = outcomes(f"{P}\r\n".encode() * count + f"{P}".encode(encoding))
    assert puzzles in ([], [CELLS] * count) and isinstance(fault, str)


def test_files_with_byte_order_marks_may_be_joined():
    assert outcomes(f'{{"puzzle": "{P}"}}\n'.encode("utf-8-sig") * 3) == [CELLS] * 3


@pytest.mark.parametrize("length", [1, 2, 7, 1000])
def test_gzip_members_may_be_cut_anywhere(length):
    data = gzip.compress(b"one") + gzip.compress(b"two") + bytes(9)
    chunks = (data[at : at + length] for at in range(0, len(data), length))
    assert b"".join(unzipped(opening(chunks)[1])) == b"onetwo"


def test_cut_off_utf_16_keeps_its_whole_lines():
    puzzle, fault = outcomes(f"{P}\n{P}".encode("utf-16")[:-1])
    assert puzzle == CELLS and "column 81" in fault


def test_a_hole_in_a_file_is_not_padding():
    *puzzles, fault = outcomes(f"{P}\n".encode() * 9 + bytes(4))
    assert puzzles == [CELLS] * 9 and ":10: " in fault
    assert "binary" in refusal(bytes(100))


@given(st.lists(st.sampled_from(b"\xff\xfe\xef\xbb\xbf\xed\xa0\xb0\xc0\x80\xd8\x00\n1")).map(bytes))
def test_any_bytes_give_text_that_can_be_written(data):
    assert text_of(data).encode().decode() == text_of(data)


def test_a_late_byte_that_does_not_fit_is_told_of_in_its_record(tmp_path):
    padding = f"1,{P},{'a' * (CHUNK // 3 + 1)}\n" * 3
    text = f"id,puzzle,source\n{padding}René,{P},a\n2,{P},café\n3,{P},a\n"
    (tmp_path / "late.csv").write_text(text, encoding="cp1252")
    for options, told in ([], [1, 0, 0]), (["--keep-columns"], [1, 1, 0]):
        found = records(cli("check", "late.csv", "--format", "jsonl", *options, cwd=tmp_path))
        assert [len(each["warnings"]) for each in found] == [0, 0, 0, *told]
    assert "Ren\ufffd" in cli("convert", "late.csv", "--to", "csv", cwd=tmp_path).stdout
