"""A plugin that was written against a release goes on working."""

import os
import shutil
from pathlib import Path

import pytest

from support import AMBIGUOUS, CLASHING, EASY, THIRD, cli, lines, records, statuses

OURS = ["-e", "plain", "-b", "oneshot"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    shutil.copy(Path(__file__).with_name("outside_plugin.py"), site)
    info = site / "outside-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: outside\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[satdoku.encoders]\nplain = outside_plugin:PlainEncoder\n"
        "[satdoku.backends]\noneshot = outside_plugin:OneShotBackend\n"
    )
    return {**os.environ, "PYTHONPATH": str(site)}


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
