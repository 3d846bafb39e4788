import json
import re
from dataclasses import replace
from itertools import islice
from math import inf
from pathlib import Path

import numpy as np
import pytest

import satdoku
from satdoku.explain.passes import grade_alone
from support import EASY, HARD, IMPOSSIBLE, SMALL, classic, cli, lines

pdfium = pytest.importorskip("pypdfium2")
pytest.importorskip("vl_convert")

INSTANCES = Path(__file__).parents[2] / "instances"
EXTREME = "8.5..1.9..4....83.1..4......5.63.7.........4...91..3...3.....577...9..2...82....."


def first(name):
    return next(satdoku.read(INSTANCES / name))


def texts(path):
    with pdfium.PdfDocument(path) as book:
        return [page.get_textpage().get_text_range() for page in book]


def test_puzzles_are_numbered_and_graded_and_the_solutions_start_a_page_at_the_back(tmp_path):
    (tmp_path / "in.txt").write_text(lines(*[EASY] * 5))
    options = "--per-page", 4, "--solutions", "--paper", "Letter"
    assert cli("render", "in.txt", "-o", "b.pdf", *options, cwd=tmp_path).returncode == 0
    one, two, back = texts(tmp_path / "b.pdf")
    assert re.findall(r"(\d) easy", one + two) == list("12345")
    assert re.findall(r"Solution (\d)", one + two + back) == list("12345")
    givens = 81 - classic(EASY).givens.count(0)
    # Beside the givens there are the puzzle's number, "1 to 9" and the page's number.
    assert sum(map(str.isdigit, two)) == givens + 4
    assert sum(map(str.isdigit, back)) == 5 * 82 + 1
    with pdfium.PdfDocument(tmp_path / "b.pdf") as book:
        assert book.get_page_size(0) == (612, 792)
        assert pdfium.raw.FPDF_PAGEOBJ_IMAGE not in {x.type for x in book[0].get_objects()}


def test_several_puzzles_make_a_book_unasked_and_one_makes_a_picture(tmp_path):
    satdoku.render([classic(SMALL)] * 7, tmp_path / "b.pdf")
    assert len(texts(tmp_path / "b.pdf")) == 2
    satdoku.render(SMALL, tmp_path / "b.pdf")
    assert "easy" not in texts(tmp_path / "b.pdf")[0]
    satdoku.render(SMALL, tmp_path / "b.pdf", per_page=1)
    assert "easy" in texts(tmp_path / "b.pdf")[0]


def test_long_rules_make_a_row_taller_before_a_puzzle_takes_the_whole_width(tmp_path):
    easy = classic(EASY)
    wordy = replace(easy, reading=easy.reading._replace(rules_text="Some long words. " * 25))
    satdoku.render([wordy] * 8, tmp_path / "b.pdf", per_page=6)
    assert [page.count("easy") for page in texts(tmp_path / "b.pdf")] == [4, 4]


def test_no_text_is_cut_or_overlaps_and_titles_stay_text(tmp_path):
    words = [f"w{number}x" for number in range(1300)]
    small, title = classic(SMALL), "Судоку </text><b>&amp;"
    wordy = replace(small, reading=small.reading._replace(rules_text=" ".join(words)))
    puzzles = [replace(small, id=title), first("variants/first-steps.toml"), wordy, small]
    satdoku.render(puzzles, tmp_path / "b.pdf")
    whole = " ".join(texts(tmp_path / "b.pdf"))
    assert re.findall(r"w\d+x", whole) == words
    assert f"1. {title}" in whole and "Thermometer: digits rise" in whole
    with pdfium.PdfDocument(tmp_path / "b.pdf") as book:
        for page in book:
            text, (width, height) = page.get_textpage(), page.get_size()
            boxes = [text.get_rect(at) for at in range(0, text.count_rects(), 5)]
            assert all(min(x, y, width - right, height - top) > 18 for x, y, right, top in boxes)
            lows, highs = np.array(boxes)[:, :2], np.array(boxes)[:, 2:]
            shared = np.minimum(highs, highs[:, None]) - np.maximum(lows, lows[:, None])
            # Kerning lets neighbouring letters share a little.
            assert not np.triu((shared > 1).all(axis=2), 1).any()


@pytest.mark.parametrize(
    ("record", "status"),
    [
        ({"puzzle": "." * 81}, 2),
        ({"puzzle": IMPOSSIBLE}, 2),
        ({"puzzle": "123"}, 2),
        ({"puzzle": HARD, "rules": "Digits on the blue line must be prime."}, 3),
    ],
)
def test_a_puzzle_that_is_not_known_to_be_unique_stops_it_by_name(tmp_path, record, status):
    (tmp_path / "in.jsonl").write_text(lines(json.dumps({"puzzle": EASY}), json.dumps(record)))
    (tmp_path / "b.pdf").write_text("old")
    outcome = cli("render", "in.jsonl", "-o", "b.pdf", cwd=tmp_path)
    assert (outcome.returncode, (tmp_path / "b.pdf").read_text()) == (status, "old")
    assert "in.jsonl:2" in outcome.stderr


@pytest.mark.parametrize(
    "options",
    [{"per_page": 0}, {"per_page": 13}, {"paper": "a9"}, {"show": "solution"}, {"output": None}],
)
def test_options_that_make_no_book_are_refused(tmp_path, options):
    with pytest.raises(satdoku.UsageError):
        satdoku.render(SMALL, **{"output": tmp_path / "b.pdf", "solutions": True} | options)
    assert not list(tmp_path.iterdir())


def test_the_grade_is_that_of_explain():
    puzzles = [*islice(satdoku.read(INSTANCES / "9x9-proper.txt"), 12), classic(EXTREME)]
    puzzles.append(first("variants/first-steps.toml"))
    grades = [grade_alone(each, inf) for each in puzzles]
    assert grades == [satdoku.explain(each).grade for each in puzzles]
    assert {"easy", "extreme"} < set(grades)
