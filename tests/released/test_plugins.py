"""A plugin that was written against a release goes on working."""

import os

import pytest

from support import AMBIGUOUS, CLASHING, EASY, THIRD, cli, install, lines, records, statuses

OURS = ["-e", "plain", "-b", "oneshot"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    points = "[satdoku.encoders]\nplain = outside_plugin:PlainEncoder\n"
    points += "[satdoku.backends]\noneshot = outside_plugin:OneShotBackend\n"
    site = install(tmp_path_factory.mktemp("site"), "released/outside_plugin.py", points)
    return {**os.environ, "PYTHONPATH": site}


@pytest.mark.parametrize("pair", [OURS, OURS[:2], OURS[2:]], ids=" ".join)
def test_it_gives_every_verdict(installed, pair):
    batch = lines(EASY, AMBIGUOUS, CLASHING)
    outcome = cli("check", "-", *pair, "--format", "jsonl", stdin=batch, env=installed)
    assert statuses(outcome) == ["unique", "multiple", "none"]


def test_it_counts_diagnoses_and_is_compared(installed):
    def record(*arguments):
        return records(cli(*arguments, "--format", "jsonl", env=installed))[0]

    assert record("count", "1234" + "0" * 12, *OURS)["count"] == 12
    assert ["r1c1", 7] in record("diagnose", "5" + THIRD[1:], *OURS)["repairs"]
    assert record("compare", EASY, *OURS, "--cross-check", "none")["status"] == "unique"
