"""Runs the examples in the manual.

A `python` block runs as part of its page's script, or as a doctest if it has prompts. In a
`console` block each `$` line runs in a scratch folder, and must print the lines below it, with
`...` for any text and any padding between columns. It must also succeed, unless `$ echo $?`
follows with its exit status.
`sh` blocks install things or start servers, and are not run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES += sorted((ROOT / "instances").rglob("README.md"))
DOCTEST = """
import doctest as _doctest
_test = _doctest.DocTestParser().get_doctest({!r}, globals(), "example", None, 0)
assert not _doctest.DocTestRunner(optionflags=_doctest.ELLIPSIS).run(_test).failed
"""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    having = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize(
        "page", having, ids=[str(page.relative_to(ROOT)) for page in having]
    )


def run_in(folder, command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "PATH": path, "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
    )


def shows(expected, printed):
    # A table's columns are as wide as the times that were measured.
    expected, printed = (re.sub(r" {2,}", "  ", text.strip()) for text in (expected, printed))
    return re.fullmatch(".*".join(map(re.escape, expected.split("..."))), printed, re.DOTALL)


@pytest.fixture
def scratch(tmp_path):
    shutil.copytree(ROOT / "instances", tmp_path / "instances")
    return tmp_path


@pages_with("python")
def test_python_examples(page, scratch):
    parts = [DOCTEST.format(block) if ">>>" in block else block for block in blocks(page, "python")]
    (scratch / "example.py").write_text("\n".join(parts))
    outcome = run_in(scratch, [sys.executable, "example.py"])
    assert outcome.returncode == 0, outcome.stdout


@pages_with("console")
def test_console_examples(page, scratch):
    for block in blocks(page, "console"):
        if "cadical " in block and not shutil.which("cadical"):
            continue
        for example in re.split(r"^\$ (?!echo \$\?)", block, flags=re.MULTILINE)[1:]:
            example, _, status = example.partition("$ echo $?\n")
            command, _, expected = example.partition("\n")
            outcome = run_in(scratch, ["bash", "-c", command])
            assert shows(expected, outcome.stdout), f"{command}\n{outcome.stdout}"
            assert outcome.returncode == int(status or 0), command


def test_only_the_padding_of_a_table_may_differ():
    assert shows("ms  ratio\n...", "ms   ratio\n1  0.0988")
    assert not shows("ms  ratio\n...", "ms   rank\n1  0.0988")
    assert not shows("ms  ratio", "ms ratio")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
