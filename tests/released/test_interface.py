"""Every name, argument, flag and entry point of a release is still there. More may be added."""

import json
from pathlib import Path

import pytest

from released.interface import describe

RELEASES = sorted(Path(__file__).parent.glob("interface-*.json"))


def accepts_every_call(released, current):
    in_order = [each for each in released if each[1] != "KEYWORD_ONLY"]
    by_name = {each[0]: each for each in current}
    names = {each[0] for each in released}
    return (
        [each[:2] for each in current[: len(in_order)]] == [each[:2] for each in in_order]
        and all(name in by_name for name in names)
        and all(by_name[name][2:] == default for name, _, *default in released if default)
        and all(default or "VAR" in kind for name, kind, *default in current if name not in names)
    )


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_the_interface_of_a_release_is_kept(release):
    released, current = json.loads(release.read_text(encoding="utf-8")), describe()
    assert [name for name in released if name not in current] == []
    assert [
        name for name in released if not accepts_every_call(released[name], current[name])
    ] == []


A, B = ["a", "POSITIONAL_OR_KEYWORD"], ["b", "POSITIONAL_OR_KEYWORD", "1"]


@pytest.mark.parametrize(
    ("current", "compatible"),
    [
        ([A, B, ["c", "KEYWORD_ONLY", "0"]], True),
        ([[*A, "0"], B], True),
        ([A, B, ["c", "KEYWORD_ONLY"]], False),
        ([A], False),
        ([B, A], False),
        ([A, [*B[:2], "2"]], False),
        ([A, ["b", "KEYWORD_ONLY", "1"]], False),
    ],
)
def test_a_break_would_be_noticed(current, compatible):
    assert accepts_every_call([A, B], current) == compatible
