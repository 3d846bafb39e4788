"""What a user is shown of a link that was read in part, and how they finish it."""

import json
import re
import tomllib
from xml.etree import ElementTree

import pytest

import satdoku
from satdoku import InputError
from satdoku.formats.sites.lzstring import unpack
from satdoku.web.boards import board_of
from satdoku.web.request import address_of, puzzle_at
from support import ROOT, STORED, cli

FILE = ROOT / "instances" / "guides" / "link.txt"
PUZZLE = next(satdoku.read(FILE))
GREEN = "#67f067"


def read(text):
    return next(satdoku.read(text))


def with_more(**keys):
    packed = re.sub("%(..)", lambda code: chr(int(code[1], 16)), FILE.read_text().strip())
    return read(json.dumps(json.loads(unpack(packed.partition("/scl")[2])) | keys))


def test_the_rules_are_listed_for_people_alone():
    meaning = PUZZLE.rules[-1].meaning(PUZZLE.geometry)
    for command in "solve", "check":
        outcome = cli(command, FILE)
        assert meaning in outcome.stderr and meaning not in outcome.stdout
    for arguments in [FILE, "--format", "jsonl"], [FILE, FILE], [STORED / "puzzle-3-drawings.toml"]:
        outcome = cli("check", *arguments)
        assert meaning not in outcome.stdout + outcome.stderr


def test_a_file_is_finished_by_the_steps_that_it_gives():
    text = satdoku.convert(PUZZLE, "toml")
    assert re.search(r"increase from the bulb.*\n.*\"thermometer\"", text.partition("rules = [")[2])
    assert read(text) == PUZZLE and satdoku.check(text).status == "unknown"
    with pytest.raises(InputError, match="palindrome"):
        read(text := text.replace("# { type", "{ type"))
    text = text.replace('"?"', '"palindrome"')
    assert satdoku.check(text).status == "unknown"
    finished = re.sub(r'(?m)^  "the .*\n', "", text)
    assert satdoku.check(finished).status == "unique"
    assert GREEN in satdoku.render(text) and GREEN not in satdoku.render(finished)


def test_drawings_survive_records_the_address_and_later_releases():
    copies = [
        read(satdoku.convert(PUZZLE, "jsonl")),
        puzzle_at(address_of(PUZZLE)),
        read(STORED / "puzzle-3-drawings.toml"),
    ]
    assert [satdoku.render(each) for each in copies] == [satdoku.render(PUZZLE)] * 3
    assert GREEN in board_of(copies[1])["picture"]["svg"]
    assert "drawings" not in satdoku.convert(PUZZLE, "toml", as_read=True)


def test_drawings_past_the_listed_entries_survive():
    marks = [
        {"center": [-1, at / 10], "width": 1, "height": 1, "text": str(at)} for at in range(70)
    ]
    puzzle = with_more(overlays=marks)
    kept = read(satdoku.convert(puzzle, "toml")).reading.drawings
    assert len(kept) == len(puzzle.reading.drawings) > len(puzzle.unread)


def test_a_setters_text_stays_text():
    words = 'x"]\n[[rules]]\rtype = "parity"\x7f\x1b</text><script>{0}&'
    marks = [{"center": [3.5, 0.5], "width": 0.5, "height": 0.5, "text": words, "angle": 9}]
    puzzle = with_more(overlays=marks, metadata={"rules": f"Good\x0bluck! {words}"})
    text = satdoku.convert(puzzle, "toml")
    assert tomllib.loads(text)["rules"] == []
    assert read(text).unread == puzzle.unread and text.replace("\n", "").isprintable()
    picture = ElementTree.fromstring(satdoku.render(read(text)))
    assert not [each for each in picture.iter() if "script" in each.tag]


@pytest.mark.parametrize(
    "old, new",
    [
        (GREEN, '#000000\\" onload=\\"x'),
        ('"line"', '"blob"'),
        ("[1.5, 1.5]", "[nan, 1]"),
        ("[1.5, 1.5]", "[1]"),
    ],
)
def test_a_damaged_drawing_is_refused(old, new):
    with pytest.raises(InputError, match="drawings"):
        read(satdoku.convert(PUZZLE, "toml").replace(old, new))
