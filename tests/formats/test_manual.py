"""The examples of docs/formats.md do what it says."""

import doctest
import re
import shlex

import pytest

from formats.spellings import outcomes
from satdoku.formats import FORMATS
from support import ROOT, cli

MANUAL = ROOT / "docs" / "formats.md"
TEXT = MANUAL.read_text(encoding="utf-8")
CELLS = [1, 0, 0, 4, 0, 0, 1, 0, 0, 1, 0, 0, 4, 0, 0, 2]
EXAMPLES = re.findall(r"(?m)^\| [^|]+ \| `(\w+)` \| (`.*`) \|$", TEXT)


@pytest.mark.parametrize(("name", "cell"), EXAMPLES)
def test_example_of_the_table(name, cell):
    text = "\n".join(part.strip("`") for part in cell.split("<br>")).replace("\\|", "|")
    assert outcomes(text, format=name) == [CELLS]
    assert name == "sukaku" or outcomes(text) == [CELLS]


def test_the_table_has_every_format():
    assert len(EXAMPLES) >= 15
    assert all(f"`{format.name}`" in TEXT for format in FORMATS)


@pytest.mark.parametrize(("command", "output"), re.findall(r"\$ satdoku (.*)\n([^$`]*)", TEXT))
def test_command(command, output):
    outcome = cli(*shlex.split(command))
    assert outcome.stderr + outcome.stdout == output


def test_python():
    outcome = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
