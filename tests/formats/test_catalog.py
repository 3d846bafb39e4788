"""Every row of the table of formats names a reader and writers that work, and is all they need."""

import io
import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

import satdoku
from satdoku.formats import ReadOptions, catalog, read_text
from satdoku.formats.catalog import FORMATS, OUTPUT_FORMS, Capacity, Format, OutputForm, Takes, load
from satdoku.formats.sources import read_stream
from satdoku.formats.writers import form_for, write_puzzles

LINE = "1..4..1..1..4..2"
(PUZZLE,) = read_text(LINE)


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
def test_a_row_is_whole(format):
    functions = format.reader, format.claims, *(form.writer for form in format.outputs)
    assert all(callable(load(name)) for name in functions if name)
    assert re.compile(format.sign) and re.compile(format.code)
    assert bool(format.code) == (format.takes is Takes.CODE)
    assert format.claims or format.takes not in (Takes.TEXT, Takes.LINE)
    for name in format.name, *format.aliases.split():
        assert ReadOptions(name.upper()).format == format.name
    for suffix in format.suffixes.split():
        (missing,) = satdoku.read(f"no-1{suffix}", on_error="keep")
        assert "no such file" in missing.message


@pytest.mark.parametrize(
    ("format", "form"),
    [pytest.param(format, form, id=form.name) for format in FORMATS for form in format.outputs],
)
def test_what_a_row_writes_is_read_back(format, form):
    if form.name == "parquet":
        pytest.importorskip("pyarrow")
    assert all(form_for(None, f"out{suffix}") == form.name for suffix in form.suffixes.split())
    assert set(form.suffixes.split()) <= set(format.suffixes.split())
    stream = io.TextIOWrapper(io.BytesIO(), write_through=True)
    puzzle = replace(PUZZLE, rules=PUZZLE.rules[:2]) if form.name == "pls" else PUZZLE
    write_puzzles([puzzle], stream, form.name)
    for name in None, "link" if form.holds is Capacity.LINK else format.name:
        stream.buffer.seek(0)
        assert list(read_stream(stream.buffer, "", ReadOptions(name))) == [puzzle]


def test_a_module_and_a_row_make_a_format(monkeypatch):
    def read(document):
        cells = document.text().removeprefix("backwards ")[::-1]
        yield document.attempt(1, document.builder.from_symbols, cells)

    def write(puzzles, stream):
        stream.writelines(f"backwards {satdoku.convert(each).strip()[::-1]}" for each in puzzles)

    form = OutputForm("backwards", "backwards:write")
    row = Format("backwards", "", "backwards:read", sign="^backwards ", outputs=(form,))
    module = SimpleNamespace(read=read, write=write)
    monkeypatch.setitem(sys.modules, "satdoku.formats.backwards", module)
    monkeypatch.setattr(catalog, "FORMATS", (*FORMATS, row))
    monkeypatch.setitem(OUTPUT_FORMS, form.name, form)
    text = satdoku.convert(LINE, "backwards")
    assert text == f"backwards {LINE[::-1]}"
    assert list(read_text(text)) == list(read_text(text, ReadOptions("backwards"))) == [PUZZLE]
