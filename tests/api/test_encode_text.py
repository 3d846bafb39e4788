import re
from collections import Counter

import pytest
from pysat.solvers import Solver

import satdoku
from satdoku import Puzzle
from satdoku.model.geometry import Geometry
from satdoku.plugins import ClauseEncoder
from satdoku.variants import Arrow, Cage, Formula, Outside, Sum, Thermometer
from satdoku_encoders.cnf.at_most_one import SCHEMES
from variant_samples import SMALL

CLUES = Cage("r1c2 r2c3 r3c2", 7), Sum("r1c1 r2c3 r3c2", 3, [2, -1, 1]), Arrow("r4c4", "r3c3 r3c4")
SIX = Puzzle.blank(6).with_givens({"r1c1": 2}).with_candidates({"r2c2": [1, 3]})
FAMILIES = ["minimal", "efficient", "optimized", "linked", "triad", "order", "log"]


def parsed(text):
    """The clauses under each heading, as lists of words; and the number of each name."""
    _, *sections, table = text.split("\n\n")
    numbers = {name: int(n) for n, name in map(str.split, table.splitlines()[1:])}
    assert sorted(numbers.values()) == list(range(1, len(table.splitlines())))
    groups = {}
    for section in sections:
        heading, *lines = section.splitlines()
        origin, count = re.fullmatch(r"# (.*): ([\d,]+) \(.*\)", heading).groups()
        assert int(count.replace(",", "")) == len(lines)
        groups[origin] = [[] if line == "false" else line.split(" or ") for line in lines]
    return groups, numbers


def clauses_of(text):
    groups, numbers = parsed(text)
    numbers |= {f"not {name}": -number for name, number in numbers.items()}
    return [tuple(map(numbers.get, clause)) for group in groups.values() for clause in group]


def assert_same_as_dimacs(puzzle, **options):
    lines = satdoku.encode(puzzle, **options).splitlines()
    dimacs = [tuple(map(int, line.split()[:-1])) for line in lines if line[0] not in "cp"]
    text = satdoku.encode(puzzle, format="text", **options)
    assert Counter(clauses_of(text)) == Counter(dimacs)
    return text


@pytest.mark.parametrize("encoding", [*FAMILIES, *(f"extended:{each}" for each in SCHEMES)])
def test_the_text_is_the_formula_of_dimacs(encoding):
    assert "helper#" not in assert_same_as_dimacs(SIX.with_rules(*CLUES), encoding=encoding)


@pytest.mark.parametrize("encoding", ["linked", "log:graph"])
def test_so_it_is_for_every_rule(encoding):
    assert_same_as_dimacs(Puzzle.blank(4).with_rules(*SMALL), encoding=encoding)


def test_the_forbidden_solution_has_a_heading():
    text = assert_same_as_dimacs(Puzzle.blank(4), unique=True)
    assert len(parsed(text)[0]["the forbidden solution"]) == 1


@pytest.mark.parametrize("encoding", ["extended", "linked", "order", "triad"])
def test_clauses_stand_under_their_house_or_clue(encoding):
    twins = Thermometer("r1c1 r1c2"), Thermometer("r1c1 r2c1")
    puzzle = Puzzle.blank(6).with_rules(*twins)
    groups, _ = parsed(satdoku.encode(puzzle, format="text", encoding=encoding))
    cells = {origin: set(re.findall(r"r\dc\d", str(group))) for origin, group in groups.items()}
    assert cells["cell r2c3"] == {"r2c3"}
    assert cells["row 2"] == {f"r2c{at}" for at in range(1, 7)}
    assert cells["column 5"] == {f"r{at}c5" for at in range(1, 7)}
    box = cells["the box at r3c4" if encoding == "triad" else "box 4"]
    assert box == {f"r{row}c{column}" for row in (3, 4) for column in (4, 5, 6)}
    assert cells[twins[0].describe()] == {"r1c1", "r1c2"}
    assert cells[f"{twins[1].describe()}, no. 2"] == {"r1c1", "r2c1"}


def total_of(text):
    def product(match):
        return str(int(match[1]) * total_of(match[2]))

    return sum(map(int, re.sub(r"(-?\d+)\*\((.*?)\)", product, text).split("+")))


def truth_of(name, values):
    """None for a kind of name that is not worked out here."""
    name = re.sub(r"r\dc\d", lambda cell: str(values[cell[0]]), name)
    if re.fullmatch(r"(?:any|among)\(([\d=,]*)\)|(\d=\d)", name):
        return bool(re.search(r"(\d)=\1", name))
    if match := re.fullmatch(r"digits\((.*)\)=\{(.*)\}", name):
        return sorted(match[1]) == sorted(match[2])
    match = re.fullmatch(r"([-+*()\d]+)>=(-?\d+)", name)
    return match and total_of(match[1]) >= int(match[2])


@pytest.mark.parametrize(
    "encoding", ["linked:ladder", "extended:commander:totalizer", "triad:bitwise"]
)
def test_a_name_is_true_of_a_solution_just_when_its_variable_is(encoding):
    clues = Sum("r1c2 r1c3 r1c4", 7), CLUES[1], Outside("sandwich", "left", 5, 3)
    puzzle = Puzzle.blank(Geometry(6, 6, range(6))).with_rules(*clues)
    text = satdoku.encode(puzzle, format="text", encoding=encoding)
    _, numbers = parsed(text)
    with Solver(name="minisat22", bootstrap_with=clauses_of(text)) as solver:
        assert solver.solve()
        true = set(solver.get_model())
    held = (name.split("=") for name, number in numbers.items() if number in true)
    values = {each[0]: int(each[1]) for each in held if re.fullmatch(r"r\dc\d", each[0])}
    truths = {name: truth_of(name.partition("#")[0], values) for name in numbers}
    checked = {name: truth for name, truth in truths.items() if truth is not None}
    assert checked == {name: numbers[name] in true for name in checked}
    assert len(checked) > 0.7 * len(numbers)


def test_native_constraints_are_written():
    text = satdoku.encode(Puzzle.blank(4), format="text", encoding="native")
    row = text.partition("# row 2: 8 ")[2].partition("#")[0]
    assert "at most 1 of r2c1=3, r2c2=3, r2c3=3, r2c4=3\n" in row


def test_a_plugin_has_its_cells_named():
    class Own(ClauseEncoder):
        def clauses(self, variables):
            yield [variables.holds(1, 3), -variables.new()]

    assert "r1c2=3 or not helper#65\n" in assert_same_as_dimacs(Puzzle.blank(4), encoding=Own())


def test_a_rule_s_words_stay_in_its_heading(monkeypatch):
    monkeypatch.setattr(Formula, "describe", lambda rule: "a\nr1c1=1\x1b[2J")
    text = assert_same_as_dimacs(Puzzle.blank(4).with_rules(Formula("r1c1 > r1c2")))
    assert "# a\\nr1c1=1\\x1b[2J: " in text


def test_a_cp_encoding_is_refused():
    with pytest.raises(satdoku.UsageError, match="alldiff"):
        satdoku.encode(SIX, format="text", encoding="alldiff")
