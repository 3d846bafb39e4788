"""Public puzzles with known answers, and our own. benchmarks/variants.py runs all of them."""

import json
from contextlib import suppress
from dataclasses import replace

import pytest

import satdoku
from satdoku.engine.checks import fault_in
from satdoku.formats.catalog import load
from satdoku.formats.toml import reader as toml
from satdoku.formats.toml import write_toml
from satdoku.formats.whole_texts import format_of_text
from satdoku.model.puzzle import Reading
from satdoku.reference.search import search
from support import CORPUS, ROOT


def entries(*names):
    paths = (CORPUS / "variants" / f"{name}.jsonl" for name in names)
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def read(entry):
    format = format_of_text(entry["puzzle"])
    return format and load(format.reader)(entry["puzzle"])


@pytest.mark.corpus
def test_every_puzzle_is_read_and_allows_its_recorded_solution():
    for entry in entries("fpuzzles", "iss"):
        if (puzzle := read(entry)) is None:
            assert "pencilmark" in entry["id"], "only classic puzzles may go unclaimed"
            continue
        assert toml.read(write_toml(puzzle)) == puzzle, entry["id"]
        if solution := entry.get("solution"):
            assert all(rule.holds(solution, puzzle.size) for rule in puzzle.rules), entry["id"]


@pytest.mark.corpus
def test_edge_cases_have_the_counts_of_their_source_programs():
    cases = entries("meanings")
    counts = {each["id"]: len(search(read(each)).solutions) for each in cases}
    assert counts == {each["id"]: each["count"] for each in cases}


@pytest.mark.corpus
def test_a_quick_slice_gives_the_recorded_answers():
    quick = [
        e for e in entries("fpuzzles", "iss") if (e.get("iss_ms", 0) or 0) < 10 and e["count"] == 1
    ]
    quick = [entry for entry in quick if "pencilmark" not in entry["id"]][::3]
    texts = [entry["puzzle"] for entry in quick]
    results = satdoku.check_many(texts, cross_check="none", jobs=1, as_read=True)
    for entry, result in zip(quick, results, strict=True):
        assert result.status == "unique", entry["id"]
        assert result.record()["solution"] == entry["solution"], entry["id"]


@pytest.mark.corpus
def test_other_shapes_and_rules_allow_their_recorded_solutions():
    for entry in entries("iss-beyond"):
        puzzle = read(entry)
        assert toml.read(write_toml(puzzle)) == puzzle, entry["id"]
        if entry.get("solution") and len(puzzle.givens) <= 100:
            names = map(puzzle.geometry.name, puzzle.geometry.grid_cells)
            filled = puzzle.with_givens(dict(zip(names, entry["solution"], strict=True)))
            assert satdoku.solve(filled, any=True, cross_check="none").solution, entry["id"]


@pytest.mark.corpus
def test_sudokumaker_links_allow_their_recorded_solutions():
    for entry in entries("sudokumaker"):
        if entry["obstacle"]:
            with pytest.raises(satdoku.InputError):
                read(entry)
        elif entry["count"] == 1:
            puzzle = read(entry)
            cells = [value - puzzle.geometry.offset for value in entry["solution"]]
            assert fault_in(puzzle, bytes(cells)) is None, entry["id"]


@pytest.mark.corpus
@pytest.mark.parametrize("form", ["sudokupad", "sudokumaker", "iss"])
def test_a_written_link_is_wholly_understood(form):
    written = 0
    for entry in entries("fpuzzles", "iss", "sudokumaker")[::3]:
        with suppress(satdoku.InputError, satdoku.UsageError):
            (puzzle,) = satdoku.read(entry["puzzle"])
            bare = replace(puzzle, id=None, reading=Reading(fog=puzzle.reading.fog))
            again = next(satdoku.read(satdoku.convert(bare, form), on_error="keep"))
            assert (again.unread, again.reading.fog) == ((), puzzle.reading.fog), entry["id"]
            written += 1
    assert written > 60


OWN = sorted((ROOT / "instances" / "variants").glob("*.toml"))


@pytest.mark.parametrize("path", OWN, ids=lambda path: path.stem)
def test_our_own_puzzles_are_unique_by_both_solvers(path):
    result = satdoku.check(path, jobs=1)
    assert (result.status, result.checked, result.warnings) == (
        "unique",
        ("rules", "propagation"),
        (),
    )
    assert search(result.puzzle).solutions == [result.solution.cells]
