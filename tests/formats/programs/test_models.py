"""MiniZinc, AMPL and ASP."""

import pytest

from formats.exports import FILES, LAYOUT, ampl, triples
from formats.spellings import code, one, outcomes, refusal, sample, solved
from satdoku.variants import Jigsaw

CELLS, OTHER = sample(), sample(9, 1)
REGIONS = [int(label) for label in LAYOUT]
BOXES = [cell // 27 * 3 + cell % 9 // 3 + 1 for cell in range(81)]
CAGE_MAP = [cell // 3 + 1 for cell in range(81)]
TABLES = {
    "dzn": lambda name, cells: code(cells, f"{name} = [", "| %s\n", "|];\n"),
    "ampl": lambda name, cells: ampl(cells, f"param {name} :"),
    "asp": lambda name, cells: triples(cells, name + "({},{},{}).\n"),
}
DZN, AMPL, ASP = (write("g", CELLS) for write in TABLES.values())


@pytest.mark.parametrize("write", TABLES.values(), ids=TABLES)
class TestSecondTable:
    def test_regions_make_a_jigsaw(self, write):
        for text in (
            write("g", CELLS) + write("r", REGIONS),
            write("r", REGIONS) + write("g", CELLS),
        ):
            assert (list(one(text).givens), one(text).rules[-1]) == (CELLS, Jigsaw(LAYOUT))
        assert one(write("g", CELLS) + write("square", BOXES)).is_classic

    def test_a_solution_is_a_claim(self, write):
        assert list(one(write("sol", solved()) + write("g", CELLS)).claim.solution) == solved()

    def test_any_other_is_refused(self, write):
        for name, cells in (("cage", CAGE_MAP), ("more", CAGE_MAP), ("more", OTHER)):
            assert "TOML" in refusal(write("g", CELLS) + write(name, cells))
        assert "TOML" in refusal(write("cages", OTHER))

    def test_numbered_names_are_several_puzzles(self, write):
        assert outcomes(write("p1", CELLS) + write("p2", OTHER)) == [CELLS, OTHER]

    @pytest.mark.parametrize("size", [4, 6, 16])
    def test_other_sizes(self, write, size):
        assert outcomes(write("g", sample(size, share=0.8))) == [sample(size, share=0.8)]


def test_a_stated_size_and_box_are_used():
    assert one("#const n=9.\nx(1,1,1). x(4,4,4).").size == 9
    assert one("#const n=3.\nx(1,1,1).").size == 9
    assert one("box_rows = 3; box_cols = 2;\n" + TABLES["dzn"]("g", sample(6))).box == (3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FILES["dzn array2d"](CELLS).replace("n = 9", "n = 16"), "whose side is 16"),
        ("n = 16;\n" + DZN, "another size"),
        (DZN.replace(", 0", "", 1), "row 1 of 9 has 8 cells"),
        (DZN.replace(", 0", ",, 0", 1), "two commas"),
        (DZN.replace(", 0", ", a", 1), "'a'"),
        (DZN + "sums = [3, 7, 11];", "TOML"),
        (AMPL.replace(" .", "", 1), "a label and 9 values"),
        (AMPL.replace(AMPL.splitlines(True)[3], ""), "is one missing"),
        (ampl(CELLS, "param g default 5 :"), "no blank"),
        ("let x[1,2,3] := 1;\nlet x[2,2,4] := 1;", "a script"),
        (ASP + "g(1,1,1). g(1,1,2).", "r1c1 is given two values"),
        (ASP + "g(1,a,1).", "not every fact"),
        (ASP + "cage(1,15).", "TOML"),
        *((f"{start}\n{ASP}", "full stop") for start in ("Monday", "#show g/3", "a(X) :- b(X)")),
        (ASP[:-2] + "\n#show g/3.", "full stop"),
        ("x(1,1,1). x(7,7,7).", "--box"),
    ],
    ids=lambda text: text[-14:],
)
def test_refusal(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (DZN + "constraint alldifferent([x[i, i] | i in 1..9]);", "x[i, i]"),
        (DZN + "diagonal = true;", "diagonal = true"),
        ('include "more.mzn";\n' + DZN, "more.mzn"),
        (DZN + "solve maximize x[1, 1];", "maximize"),
        ("var x{1..9}, binary;\ns.t. a: x[1] = 1;\ndata;\n" + AMPL, "x[1] = 1"),
        (AMPL + "set CORNERS := 1 9 73 81;", "CORNERS"),
        (":- g(X,X,N), g(Y,Y,N), X < Y.\n" + ASP, "X < Y"),
        (ASP[:-2], "cut off"),
        (AMPL[:-2], "cut off"),
        (ASP + "knights.", "'knights'"),
    ],
    ids=lambda text: text[-14:],
)
def test_what_may_restrict_the_grid_is_unread(text, doubt):
    assert list(one(text).givens) == CELLS and doubt in " ".join(one(text).reading.unread)


@pytest.mark.parametrize(
    "text",
    [
        'include "globals.mzn";\n' + DZN + 'solve satisfy;\noutput ["done"];',
        "data;\n" + AMPL + "solve;\ndisplay g;\nend;",
        ASP + "val(1..9).\n#show g/3.",
    ],
    ids=TABLES,
)
def test_what_restricts_nothing_is_passed_over(text):
    assert not one(text).unread


@pytest.mark.parametrize("text", ["% A killer\n" + DZN, "# A killer\n" + AMPL, ASP + "% killer"])
def test_a_comment_names_a_rule(text):
    assert (one(text).reading.names, one(text).reading.unread) == (("killer",), ())
