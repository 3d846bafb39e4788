"""Every flag and name that the user's manual shows exists."""

import builtins
import inspect
import pkgutil
import re
from functools import cache, reduce

import pytest

import satdoku
from satdoku import plugins, variants
from satdoku.cli import commands
from satdoku.rules.language.syntax import FUNCTIONS
from satdoku.rules.sketch import Sketch
from satdoku_encoders import primitives
from support import ROOT, cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES.remove(ROOT / "docs" / "architecture.md")
COMMANDS = [module.name for module in pkgutil.iter_modules(commands.__path__)]
MODULES = primitives, satdoku, plugins, variants
PUBLIC = {name: getattr(each, name) for each in MODULES for name in dir(each)}
# Words of other programs and of Python's libraries.
FOREIGN = {"--in", "--out", "Path", "NaN", "SudokuX", "Indexing", "PairX", "Sandwich"}
FOREIGN |= {"allDifferent", "bd", "jigmap", "shape"}
# Helpers in a formula for reading.
FOREIGN |= {"among", "crusts", "fit", "less", "like", "tied"}
_FENCED = re.compile(r"^```.*?^```$", re.MULTILINE | re.DOTALL)
_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def spans(text):
    return re.findall(r"`([^`]+)`", _FENCED.sub("", text))


@cache
def flags_of(*command):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("typer.rich_utils.MAX_WIDTH", 400)
        patch.setenv("COLUMNS", "400")
        return set(re.findall(r"--[a-z][a-z-]*(?=.*│$)", cli(*command, "--help").stdout, re.M))


def unknown_flags(text):
    everywhere = flags_of().union(*map(flags_of, COMMANDS))
    lines = re.findall(r"\bsatdoku ([^|#\n]*)", "".join(_FENCED.findall(text)))
    for words in (*spans(text), *lines):
        first = words.removeprefix("satdoku ").partition(" ")[0]
        known = flags_of(first) if first in COMMANDS else everywhere
        yield from set(_FLAG.findall(words)) - known - FOREIGN


def members(thing):
    return {*dir(thing), *getattr(thing, "__dataclass_fields__", ())}


@cache
def known_words():
    """The public names, with their classes' members and their functions' parameters."""
    words = {*PUBLIC, *dir(builtins), *members(Sketch), "exact_sizes", *FUNCTIONS}
    for each in PUBLIC.values():
        if inspect.isclass(each):
            words |= members(each)
        for function in (each, *getattr(each, "__dict__", {}).values()):
            if inspect.isfunction(function):
                words.update(inspect.signature(function).parameters)
    return words


def unknown_names(text):
    """Classes with their members, calls and keywords. Other words may be keys or values."""
    for span in spans(text):
        if match := re.fullmatch(r"(?:satdoku\.(\w[\w.]*)|([A-Z][a-z][\w.]*))(\(.*\))?", span):
            first, *rest = (match[1] or match[2]).split(".")
            if first in FOREIGN or hasattr(builtins, first) or f"\nclass {first}(" in text:
                continue
            owner = reduce(lambda at, name: getattr(at, name, None), rest[:-1], PUBLIC.get(first))
            if owner is None or not members(owner).issuperset(rest[-1:]):
                yield span
        elif match := re.fullmatch(r'(\w+)(?:\(.*\)|=(?:True|False|".*")?)', span):
            yield from [] if match[1] in known_words() | FOREIGN else [span]


@each_page
def test_every_flag_exists(page):
    assert list(unknown_flags(page.read_text(encoding="utf-8"))) == []


@each_page
def test_every_name_exists(page):
    assert list(unknown_names(page.read_text(encoding="utf-8"))) == []


def test_every_command_has_a_function():
    assert [name for name in COMMANDS if not callable(PUBLIC.get(name))] == []


def test_planted_mistakes_are_found():
    text = "`--no-such`, `solve --grade`, `--grade`\n```sh\nsatdoku list --resume\n```"
    assert list(unknown_flags(text)) == ["--no-such", "--grade", "--resume"]
    wrong = ["Puzle", "Puzzle.on", "satdoku.plugins.Nothing", "to_polars()", "fast=True"]
    assert list(unknown_names(" ".join(f"`{each}`" for each in ["Puzzle.blank", *wrong]))) == wrong
