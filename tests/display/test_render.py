from dataclasses import replace
from xml.etree import ElementTree

import pytest

import satdoku
from satdoku.display.svg.picture import BLAMED
from support import AMBIGUOUS, CLASHING, EASY, classic, cli


def texts(svg):
    return [
        node.text for node in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")
    ]


def digits(svg):
    return "".join(text for text in texts(svg) if text.isdigit())


def test_each_view_shows_its_digits(tmp_path):
    assert digits(cli("render", EASY).stdout) == EASY.replace("0", "")
    cli("render", EASY, "--show", "solution", "-o", tmp_path / "a.svg")
    assert digits((tmp_path / "a.svg").read_text()).startswith("739842516548")
    for show in ("candidates", "diagnosis"):
        assert digits(satdoku.render(AMBIGUOUS, show=show)).startswith("349618572782359461416")
    assert satdoku.render(CLASHING, show="diagnosis").count(BLAMED) == 3


def test_puzzles_and_results_draw_themselves():
    puzzle = classic(EASY)
    for subject in (
        puzzle,
        satdoku.solve(puzzle),
        satdoku.count(puzzle),
        satdoku.diagnose(puzzle),
        satdoku.explain(puzzle, hint=True),
    ):
        assert len(digits(subject._repr_svg_())) >= len(EASY.replace("0", ""))


def test_a_title_stays_text():
    svg = satdoku.render(replace(classic(EASY), id="<script>&\0"))
    assert "<script>&\\x00" in texts(svg)


def test_a_large_grid():
    (puzzle,) = satdoku.generate(size=100, fill=0.5, seed=1)
    assert len(texts(satdoku.render(puzzle))) == 5000


def test_refusals(tmp_path):
    assert cli("render", EASY, "-o", tmp_path / "a.jpg").returncode == 2
    with pytest.raises(satdoku.UsageError):
        satdoku.render(EASY, show="everything")
