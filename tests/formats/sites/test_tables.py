"""One row of a site's table serves its reader, its writer and its detection."""

import json
import subprocess
import sys
from dataclasses import fields

import pytest

import satdoku
from satdoku import Puzzle
from satdoku.formats.sites.fpuzzles import table as fpuzzles
from satdoku.formats.sites.iss import clues
from satdoku.formats.sites.iss import table as iss
from satdoku.formats.sites.sudokumaker import table as sudokumaker
from satdoku.formats.sites.tables import Template
from satdoku.reference.search import search
from satdoku.variants import RULES, CountDistinct, SequenceLine, ValueIndexer
from support import STORED

LINE = "r1c1 r2c2 r2c3"


@pytest.mark.parametrize("table", [fpuzzles.KEYS, iss.TYPES, sudokumaker.TYPES])
def test_every_row_names_a_rule_and_its_fields(table):
    known = {kind.name: {field.name for field in fields(kind)} for kind in RULES}
    assert all(row.rule.fixed.keys() <= known[row.rule.name] for row in table.values())


def test_a_plain_row_of_iss_fixes_every_field_that_is_not_written():
    written = {clues.switch: 0, clues.on_line: 1, clues.on_cells: 1, clues.with_number: 2}
    rows = [row for row in iss.TYPES.values() if row.read in written]
    assert [len(row.rule.open_fields) for row in rows] == [written[row.read] for row in rows]


def test_a_line_is_one_row_of_fpuzzles(monkeypatch):
    twin = fpuzzles.Twin("Sequence", "#808080", 0.2)
    row = fpuzzles.Key(Template("sequence-line"), "A thin line rises or falls evenly.", twin)
    monkeypatch.setitem(fpuzzles.KEYS, "sequenceline", row)
    puzzle = Puzzle.blank(4).with_rules(SequenceLine(LINE))
    (read,) = satdoku.read(satdoku.convert(puzzle, "sudokupad"))
    assert (read.rules, read.unread) == (puzzle.rules, ())
    with pytest.raises(satdoku.InputError, match="f-puzzles"):
        next(satdoku.read(json.dumps({"grid": [[0] * 4] * 4, "sequenceline": []})))


def test_a_line_is_one_row_of_iss(monkeypatch):
    row = iss.IssType(clues.on_line, Template("sequence-line"))
    monkeypatch.setitem(iss.TYPES, "Sequence", row)
    puzzle = Puzzle.blank(4).with_rules(SequenceLine(LINE))
    assert next(satdoku.read(satdoku.convert(puzzle, "iss"))).rules == puzzle.rules


@pytest.mark.parametrize(("kind", "field"), [(ValueIndexer, "lines"), (CountDistinct, "cells")])
def test_a_line_or_a_set_of_cells_is_one_row_of_sudokumaker(monkeypatch, kind, field):
    monkeypatch.setitem(
        sudokumaker.TYPES, 499, sudokumaker.Type("clue", Template(kind.name), field)
    )
    puzzle = Puzzle.blank(4).with_rules(kind(LINE))
    assert next(satdoku.read(satdoku.convert(puzzle, "sudokumaker"))).rules == puzzle.rules


def test_a_plain_json_grid_loads_no_reader_of_a_site():
    script = (
        "import json, sys, satdoku;"
        "assert next(satdoku.read(json.dumps({'grid': [[1, 0, 0, 0]] + [[0] * 4] * 3}))).givens[0];"
        "assert not [name for name in sys.modules if name.endswith(('.draft', '.variants'))]"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_stored_links_are_understood_whole():
    for line in (STORED / "links-1.jsonl").read_text().splitlines():
        stored = json.loads(line)
        (puzzle,) = satdoku.read(stored["toml"])
        for link in stored["links"]:
            (read,) = satdoku.read(link)
            assert not (read.unread or read.reading.warnings), link
            if read.rules != puzzle.rules:
                assert sorted(search(read).solutions) == sorted(search(puzzle).solutions), link
