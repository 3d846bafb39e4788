"""A slow pipe's puzzles are given up as they arrive, and what follows them at once is still joined."""

import gzip
import io
import json
import subprocess
import sys
from queue import SimpleQueue

import pytest

from formats.exports import LINES
from formats.spellings import REPEATABLE, line, read, rows_of, sample, solved
from satdoku.formats import ReadOptions, pipes
from satdoku.formats.sources import read_stream

CELLS = sample()
P, SOLUTION = line(CELLS), line(solved())
KILLER = "3<7<B<F<9" + "^^^^^^^^^" + "j<<<<<<<<" * 7
ONE_LINE = {name: write(CELLS) for name, write in (REPEATABLE | LINES).items()}
ONE_LINE = {name: text.rstrip("\n") for name, text in ONE_LINE.items() if "\n" not in text.rstrip()}
# An assignment is source code, of which the next line may be a part.
del ONE_LINE["assigned"], ONE_LINE["python"], ONE_LINE["leetcode"], ONE_LINE["matlab line"]
del ONE_LINE["numpy scalars"]
ONE_LINE |= {"killer": KILLER, "4x4": "1..4..1..1..4..2", "16x16": line(sample(16))}


class Slow(io.RawIOBase):
    """A pipe whose writer is the test. The long timeout is only there to end a hang."""

    def __init__(self, text, encoding="utf-8"):
        self.chunks = SimpleQueue()
        self.chunks.put(text.encode(encoding))

    def read(self, size):
        return self.chunks.get(timeout=20)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(pipes, "PAUSE_MILLISECONDS", 1)


@pytest.mark.parametrize("name", ONE_LINE)
def test_each_line_is_read_before_the_next_is_sent(name, impatient):
    text = ONE_LINE[name] + "\n"
    pipe = Slow(text)
    entries = read_stream(pipe, "pipe")
    for more in (text, text, ""):
        assert [next(entries)] == read(text)
        pipe.chunks.put(more.encode())
    assert list(entries) == []


@pytest.mark.parametrize(
    ("text", "encoding", "format"),
    [
        (f"id,puzzle\r\n7,{P}\r\n", "utf-8-sig", None),
        (f"Größe\r\n{P}\r\n", "cp1252", None),
        (f"{P}\r\n", "utf-16", None),
        (f"{P}\n", "utf-8", "line"),
        (f"{KILLER}\n", "utf-8", "killer"),
        (json.dumps(rows_of(CELLS)) + "\n", "utf-8", "json"),
    ],
)
def test_a_first_puzzle_is_not_held_back(text, encoding, format, impatient):
    pipe = Slow(text, encoding)
    assert [next(read_stream(pipe, "pipe", ReadOptions(format)))] == read(text)
    pipe.chunks.put(b"")


def test_a_gzipped_pipe_streams(impatient):
    pipe = Slow("")
    pipe.chunks.get()
    with gzip.open(packed := io.BytesIO(), "wt") as file:
        print(P, file=file, flush=True)
        pipe.chunks.put(sent := packed.getvalue())
        entries = read_stream(pipe, "pipe")
        assert [next(entries)] == read(P)
        print(P, file=file)
    for rest in packed.getvalue()[len(sent) :], gzip.compress(P.encode()), b"", b"":
        pipe.chunks.put(rest)
    assert list(entries) == read(P) * 2


def test_what_follows_within_the_pause_is_joined(monkeypatch):
    monkeypatch.setattr(pipes, "PAUSE_MILLISECONDS", 20_000)
    pipe = Slow(f"{P}\n")
    for text in (f"{SOLUTION}\n", "There are 2 solutions to the puzzle.\n", ""):
        pipe.chunks.put(text.encode())
    assert [each.claim[:2] for each in read_stream(pipe, "pipe")] == [(bytes(solved()), 2)]


def test_the_pause_is_a_fifth_of_a_second(monkeypatch):
    waits = []
    monkeypatch.setattr(pipes.Thread, "join", lambda thread, seconds: waits.append(seconds))
    pipes.Lookahead(iter([])).has_paused()
    assert waits == [0.2]


@pytest.mark.parametrize("rules", [".Thermo~R1C1~R1C2", "11 r1c1 r1c2", "Rules: anti-king"])
def test_rules_that_come_too_late_are_an_error(rules, impatient):
    pipe = Slow(f"{P}\n")
    entries = read_stream(pipe, "pipe")
    next(entries)
    pipe.chunks.put(f"{rules}\n".encode())
    assert "pipe:1 is already answered" in next(entries).message
    pipe.chunks.put(b"")


def test_a_program_ends_cleanly_while_its_pipe_is_open():
    program = (
        "import sys, satdoku; sys.stdin.buffer.readline(); print(next(satdoku.read('-')).size)"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe) as process:
        process.stdin.write(f"skipped\n{P}\n".encode())
        process.stdin.flush()
        assert process.wait(timeout=120) == 0
        assert process.stdout.read().strip() == b"9"


def test_a_pause_is_noticed_after_an_item_that_came_while_nobody_waited(impatient):
    items = SimpleQueue()
    pipe = pipes.Lookahead(iter(items.get, None))
    assert pipe.has_paused()
    items.put("line")
    pipe._thread.join()
    assert next(iter(pipe)) == "line" and pipe.has_paused()
    items.put(None)
