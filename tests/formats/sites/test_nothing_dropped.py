"""Whatever is put into a readable variant, the result says so, unless it is a title or comment."""

import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import satdoku
from formats.sites.test_meanings import FPUZZLES, ISS
from formats.sites.test_readers import CAGED, KILLER, PACKED, fpuzzles, pack
from satdoku import InputError, Puzzle
from satdoku.formats.toml import write_toml
from support import EASY
from variant_samples import SMALL

UNKNOWN = st.sampled_from(["wormhole", "doubler", "antiQueen"])
VALUES = st.sampled_from([True, 3, "R1C1", ["R1C1", "R1C2"], [{"cells": ["R1C1"]}]])
WRAPPINGS = st.sampled_from(
    [
        str,
        lambda text: f"https://f-puzzles.com/?load={pack(text)}",
        lambda text: f"https://sudokupad.app/fpuzzles{pack(text)}",
    ]
)
ISS_WRAPPINGS = st.sampled_from(
    [str, lambda text: f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={quote(text)}"]
)


def told(text):
    """The error that reading gives, or what it leaves unread."""
    try:
        return " ".join(each for puzzle in satdoku.read(text) for each in puzzle.unread)
    except InputError as error:
        return str(error)


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            yield from objects_in(inner)


@given(st.sampled_from(FPUZZLES), UNKNOWN, VALUES, WRAPPINGS, st.data())
def test_an_unknown_fpuzzles_field_is_named(case, name, value, wrap, data):
    document = json.loads(fpuzzles(9, **case[0]))
    # Most objects are cells, so one row of them stands for all.
    places = [document, *objects_in({**document, "grid": document["grid"][0][:2]})]
    places = [each for each in places if each is document or "grid" not in each]
    data.draw(st.sampled_from(places))[name] = value
    said = told(wrap(json.dumps(document)))
    assert name in said or "cage drawn" in said


@given(st.sampled_from(ISS), UNKNOWN, ISS_WRAPPINGS, st.data())
def test_an_unknown_iss_argument_or_type_is_told(case, name, wrap, data):
    text = f".Shape~9x9{case[0]}"
    at = data.draw(st.sampled_from([at for at, c in enumerate(f"{text}.") if c in "~."][1:]))
    joint = data.draw(st.sampled_from("~."))
    assert told(wrap(f"{text[:at]}{joint}{name}{text[at:]}")) not in ("", told(wrap(text)))


@given(st.sampled_from(SMALL), UNKNOWN, VALUES.filter(lambda v: "{" not in str(v)), st.data())
def test_an_unknown_toml_key_is_named(rule, name, value, data):
    text = write_toml(Puzzle.blank(4).with_rules(rule).with_candidates({"r1c1": [1, 2]}))
    entry = f"{name} = {json.dumps(value)}"
    spoilt = [
        text.replace("size =", f"{entry}\nsize ="),
        text.replace("{ type", f"{{ {entry}, type"),
        f"{text}{entry}\n",
        f"{text}[{name}]\n",
        f"{text}[[{name}]]\n{entry}\n",
    ]
    assert name in told(data.draw(st.sampled_from(spoilt)))


TOML = write_toml(Puzzle.blank(4).with_rules(SMALL[0]))
ISS_TEXT = ".Shape~9x9\n.Cage~3~R1C1~R1C2\n.Pair~A~_name"
FILES = {"toml": TOML, "iss": ISS_TEXT, "json": CAGED, "grid and iss": f"{EASY}\n\n.AntiKing"}
BLOCKS = [
    "wormhole: r1c1 r1c2",
    "https://puzz.link/p?sudoku/4/4/1u",
    f"https://f-puzzles.com/?load={PACKED}",
    fpuzzles(antiking=True),
    TOML,
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
@pytest.mark.parametrize("kind", FILES)
def test_another_block_is_read_or_told(kind, block, gap):
    for text in FILES[kind] + gap + block, block + gap + FILES[kind]:
        assert told(text) or len(list(satdoku.read(text))) == 2, text


@pytest.mark.parametrize("text", [f"{EASY}\n\n{EASY[::-1]}", f"{KILLER}\n\n{KILLER[::-1]}"])
def test_two_grids_in_one_iss_text_are_told(text):
    assert told(f"{text}\n\n.AntiKing")


def test_a_tag_excuses_only_a_drawing_that_rules_cover():
    drawing = {"lines": [["R1C1", "R2C1", "R3C1"]], "fromConstraint": "Wormhole"}
    assert "line at r1c1" in told(fpuzzles(odd=[{"cell": "R1C1"}], line=[drawing]))


@pytest.mark.parametrize(
    "text",
    [
        f"# By me\n{TOML}# The end\n",
        TOML.replace("size", 'title = "Wormhole"\nsize'),
        "# By me\n.Shape~4x4\n# A cage\n.Cage~3~R1C1~R1C2",
        fpuzzles(title="Wormhole", author="Me", comment="Easy", remarks="None", antiking=True),
    ],
    ids=range(4),
)
def test_titles_and_comments_pass_quietly(text):
    assert told(text) == ""
