"""Reading with arrays gives exactly what the ordinary readers give."""

import gzip
import io
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satdoku.formats import ReadOptions, pipes
from satdoku.formats.datasets import layouts, stretches
from satdoku.formats.sources import read_stream
from satdoku.model.arrays import PuzzleArray
from satdoku.model.puzzle import Unreadable

SOLUTION = "349618572782359641651742389273895164195476238864231957527164893918523764436987125"
LAYOUT = "111222333" * 3 + "444555666" * 3 + "777888999" * 3
# A header, and a line in which p is the puzzle, s its solution, n a number and h a hash.
STYLES = [
    ("", "{p}"),
    ("{count}", "{p}"),
    ("", "{p},{s}"),
    ("", "{p} {r}"),
    ("", "{h} {p}  {r}"),
    ("", "{n};{p};{s}"),
    ("quizzes,solutions", "{p},{s}"),
    ("id,puzzle,solution,clues,difficulty", "{n},{p},{s},24,{r}"),
    ("source\tquestion\tanswer\trating", "set_{h}\t{p}\t{s}\t{n}"),
    ("puzzle;note;name", "{p};some words;{h}"),
    ("puzzle,level,mark", "{p},easy,{r}"),
    ("puzzle,rules", "{p},"),
    ("puzzle,count", "{p},1"),
    ("puzzle", "{p}"),
]
ODD_LINES = [
    *("", " ", "# a comment", "# boxes 2x3", "# 9x9", "Killer", "# anti-knight", "Grid 07", "12"),
    *("Solution:", "{s}", "solution {s}", "There are 3 solutions to the puzzle.", "[state]"),
    *("{p}:1:{s}", "{p},{s}", "{p} diagonal", "{p},killer", '"{p}', '"{p}","{s}"', '"', "{p} "),
    *(
        "{p},killer,1.0",
        "{p},easy,r1c1",
        "{p};anti-knight;{h}",
        "{n},{p},{s},1 2 3,{r}",
        "Rules: r1c1",
    ),
    *(LAYOUT, "{p}," + LAYOUT, "." * 81, "0" * 81, "-" * 81, "1" + "." * 35, "1.3.4..2........"),
    *(".Cage~3~R1C1~R1C2", "é{p}", "\ufeff{p}", "{p}\x0c", "\x1a", "123456789", "." + SOLUTION[1:]),
]


def file_of(random, style, odds):
    header, template = style
    blank, count = random.choice(".0"), random.randint(20, 70)

    def filled(line):
        cells = "".join(blank if random.random() < 0.6 else digit for digit in SOLUTION)
        number, rating = random.randint(1, 120), f"{random.uniform(1, 9.9):.1f}"
        hashed = f"{random.getrandbits(48):012x}"
        return line.format(p=cells, s=SOLUTION, n=number, r=rating, h=hashed, count=count)

    lines = [filled(header)] if header else []
    for _ in range(count):
        line = filled(template)
        if random.random() < odds:
            lines.append(filled(random.choice(ODD_LINES)))
        elif random.random() < odds:
            at = random.choice([0, random.randrange(len(line)), len(line) - 1])
            stray = random.choice(["", "11", *"0.x-_#=' ,;\t\"ae9:/\0é\r"])
            line = line[:at] + stray + line[at + 1 :]
        lines.append(line)
    return random.choice(["\n", "\r\n", "\r"]).join([*lines, ""][: len(lines) + count % 2])


class Pipe(io.RawIOBase):
    """Delivers a few bytes at a time. With an even number, it passes for a file."""

    def __init__(self, data, most):
        self.rest, self.most = io.BytesIO(data), most

    def seekable(self):
        return self.most % 2 == 0

    def tell(self):
        return self.rest.tell()

    def read(self, size):
        return self.rest.read(min(size, self.most))


def read(data, arrays, most=1 << 20, **options):
    """Every field of every entry, and how many came in arrays."""
    entries, in_arrays = [], 0
    for entry in read_stream(Pipe(data, most), "in", ReadOptions(arrays=arrays, **options)):
        if isinstance(entry, PuzzleArray):
            entries += map(entry.puzzle, range(len(entry)))
            in_arrays += len(entry)
        else:
            entries.append(entry)
    return [
        each if isinstance(each, Unreadable) else each.__reduce__() for each in entries
    ], in_arrays


@pytest.fixture(scope="module", autouse=True)
def short_stretches():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stretches, "FEWEST_LINES", 2)
        patch.setattr(layouts, "FEWEST_LINES", 2)
        # A busy machine must not pass for a pause.
        patch.setattr(pipes, "PAUSE_MILLISECONDS", 60_000)
        yield


@settings(max_examples=400)
@given(
    seed=st.integers(),
    style=st.sampled_from(STYLES),
    odds=st.sampled_from([0.02, 0.1]),
    encoding=st.sampled_from(["utf-8", "utf-8", "utf-8-sig", "utf-16"]),
    pack=st.sampled_from([bytes, bytes, gzip.compress]),
    most=st.sampled_from([1 << 20, 1 << 20, 3001, 2000, 997]),
    options=st.sampled_from(
        [{}] * 6 + [{"format": "line"}, {"column": "2"}, {"alphabet": "987654321"}, {"box": "3x3"}]
    ),
)
def test_any_file_is_read_the_same(seed, style, odds, encoding, pack, most, options):
    data = pack(file_of(Random(seed), style, odds).encode(encoding))
    assert read(data, True, most, **options)[0] == read(data, False, most, **options)[0]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("style", STYLES[:5] + STYLES[6:11])
def test_a_clean_file_comes_as_arrays(style, line_end):
    text = line_end.join([*file_of(Random(5), style, odds=0).splitlines(), ""])
    entries, in_arrays = read(text.encode(), True)
    assert not any(isinstance(each, Unreadable) for each in entries)
    assert in_arrays >= len(entries) - 10 > 10


@pytest.mark.parametrize("style", STYLES)
def test_a_pipe_that_pauses_after_every_piece_is_read_the_same(monkeypatch, style):
    monkeypatch.setattr(pipes.Lookahead, "has_paused", lambda pipe: not pipe.held)
    data = file_of(Random(7), style, odds=0.05).encode()
    assert read(data, True, 1501)[0] == read(data, False, 1501)[0]
