"""What plain text says beside its givens reaches the puzzles that it concerns."""

import random

import pytest

import satdoku
from formats.exports import triples
from formats.spellings import line, one, outcomes, packed, read, refusal, sample, solved, table
from satdoku.model.puzzle import Puzzle
from satdoku.variants import Jigsaw

CELLS = sample()
P, Q = line(CELLS), line(sample(9, 1))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"# anti-king\n{P}", "anti-king"),
        ("Killer Sudoku 5\n" + packed(CELLS), "Killer"),
        (f"{P} X", "X"),
        (f"{P} # x", "x"),
        (f"(Hyper) {P}", "Hyper"),
        (f"{P}\n# Windoku", "Windoku"),
        (packed(CELLS).replace("\n", " # anti-knight\n", 1), "anti-knight"),
        ("# Windoku\n" + triples(CELLS, "{} {} {}\n"), "Windoku"),
        ("# Windoku\n" + "123456789" * 81, "Windoku"),
    ],
    ids=lambda text: text[:12],
)
def test_a_title_or_comment_names_a_rule(text, name):
    reading = one(text).reading
    assert (reading.names, reading.unread, reading.warnings) == ((name,), (), ())


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("P\n# Anti-knight\nP\n", [0, 1]),
        ("P\nP\nP\nP\n# Anti-knight\nP\nP\nP\n# Classic\nP\n", [0, 0, 0, 0, 1, 1, 1, 0]),
        ("# Anti-knight\n# First\nP\n# Second\nP\n", [1, 1]),
        ("P\nP # Anti-knight\nP\n", [0, 1, 0]),
    ],
)
def test_a_name_holds_for_the_puzzles_that_it_stands_over(text, named):
    assert [len(each.reading.names) for each in read(text.replace("P", P))] == named


@pytest.mark.parametrize(
    "rule",
    [
        "Neighbours must not be consecutive.",
        "# The corners are all even",
        "Rules: see 4",
        "No 5 may touch a 6.",
        "The sum of the corners is 20.",
        "# constraint: r1c1 = 5",
    ],
)
def test_a_stated_rule_is_unread(rule):
    for text in (f"{rule}\n{P}", f"{packed(CELLS)}{rule}", f"{P} {rule}"):
        assert rule.strip("# ") in " ".join(one(text).reading.unread)


@pytest.mark.parametrize(
    "comment", ["numbers should be read row by row", "digits may be entered in any order"]
)
def test_a_comment_on_the_file_is_no_rule(comment):
    assert not one(f"# {comment}\n{P}").unread


def test_a_short_line_among_longer_ones_may_be_cut():
    cut = "1.1." + "." * 12
    assert [bool(each.reading.unread) for each in read(f"{cut}\n{P}\n{cut}")] == [1, 0, 1]
    assert not any(each.reading.unread for each in read(f"{P}\n# 4x4\n{line(sample(4))}"))


def test_a_list_that_starts_with_a_small_grid_has_mixed_sizes():
    assert not any(each.unread for each in read(f"{line(sample(4))}\n{P}\n1.1.{'.' * 12}"))


def patches(size, seed):
    """Connected regions, as stretches of a random path through all the cells."""
    chance = random.Random(seed)
    path = [(r if c % 2 else size - 1 - r, c) for c in range(size) for r in range(size)]
    for _ in range(seed * size):
        (r, c), path = path[-1], path
        near = [at for at, (y, x) in enumerate(path[:-1]) if abs(y - r) + abs(x - c) == 1]
        at = chance.choice(near) + 1
        path = (path[:at] + path[at:][::-1])[::-1]
    return [path.index(divmod(cell, size)) // size + 1 for cell in range(size**2)]


@pytest.mark.parametrize("size", [4, 5, 6, 7, 8, 9, 10, 11, 12, 16])
def test_a_jigsaw_is_read_however_its_regions_lie(size):
    givens = [cell + 1 if cell < size - 1 else 0 for cell in range(size**2)]
    for seed in range(1, 9):
        labels = patches(size, seed)
        puzzle = one(f"{size} {size}\n{table(givens, '-')}{table(labels)}")
        regions = Jigsaw(labels).groups(puzzle.geometry)
        assert set(puzzle.rules[-1].groups(puzzle.geometry)) == set(regions)
        assert (list(puzzle.givens), puzzle.reading.unread) == (givens, ())


@pytest.mark.parametrize(("size", "box"), [(12, (3, 4)), (15, (3, 5)), (27, (3, 9))])
def test_a_large_grid_with_small_digits_may_be_overlapping_grids(size, box):
    text = table([cell if cell <= 9 else 0 for cell in sample(size)], "-")
    assert "--box" in one(text).reading.unread[0]
    assert not one(text, box=box).reading.unread
    assert not one(table(sample(size), "-")).reading.unread


@pytest.mark.parametrize("values", [range(16), range(3), (1, 2, 4)], ids=str)
@pytest.mark.parametrize("between", ["", "\n"])
def test_no_puzzle_is_clean_beside_a_map_of_marks(values, between):
    marks = table(random.Random(1).choices(values, k=36), "0")
    for text in (table(sample(6), "-") + between + marks, marks + between + table(sample(6), "-")):
        assert all(each.reading.unread for each in read(text) if isinstance(each, Puzzle))


@pytest.mark.parametrize(
    "write",
    [
        lambda form: triples(CELLS, form.replace(",", " ") + "\n"),
        lambda form: "clues = [\n" + triples(CELLS, f"({form}),\n") + "]",
        lambda form: triples(CELLS, f"x({form}).\n"),
    ],
)
def test_triples_with_the_value_first(write):
    text = write("{2},{0},{1}")
    (entry,) = read(text)
    assert "--from value-first" in (getattr(entry, "message", None) or entry.reading.unread[0])
    told = one(text, format="value-first")
    assert (list(told.givens), told.reading.unread) == (CELLS, ())
    assert not one(write("{0},{1},{2}")).reading.unread


def test_triples_that_may_count_from_0():
    inner = [0 if 0 in divmod(at, 9) else cell for at, cell in enumerate(solved())]
    text = "".join(f"{at // 9} {at % 9} {cell}\n" for at, cell in enumerate(inner) if cell)
    assert one(text).reading.unread and not one(text, format="triples").reading.unread


@pytest.mark.parametrize("width", [27, 45, 64, 80])
def test_a_wrapped_line_is_named(width):
    text = "\n".join(P[at : at + width] for at in range(0, 81, width))
    assert "wrapped" in refusal(text)


def test_a_wrapped_line_costs_only_itself():
    first, fault, last = outcomes(f"1: {Q}\n2: {P[:45]}\n    {P[45:]}\n3: {P}")
    assert "wrapped" in fault and (first, last) == (sample(9, 1), CELLS)


def test_dimacs_is_named():
    assert "DIMACS" in refusal("c a formula\np cnf 3 2\n1 -2 0\n2 3 0\n")


def test_what_is_written_raises_no_doubt():
    low = [cell if cell <= 9 else 0 for cell in sample(12)]
    puzzles = [
        one(P),
        one(line(sample(4))),
        one(P),
        one(line(sample(4))),
        one(table(low), box=(3, 4)),
    ]
    assert [each.unread for each in read(satdoku.convert(puzzles, "line"))] == [()] * 5
