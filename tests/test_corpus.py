"""Public puzzle sets with known answers."""

from itertools import islice

import pytest

import satdoku
from satdoku.model.geometry import Box
from satdoku.plugins import Batch
from satdoku_backends.presolve import rounds
from support import CORPUS, cli, line_of, records, statuses

pytestmark = pytest.mark.corpus
SEVENTEEN = CORPUS / "classic" / "17-clue.txt"


@pytest.mark.parametrize(("name", "count"), [("17-clue", 49151), ("hard-375", 375), ("top95", 95)])
def test_every_puzzle_is_unique(name, count):
    outcome = cli("check", CORPUS / "classic" / f"{name}.txt", "--format", "jsonl")
    assert (outcome.returncode, statuses(outcome)) == (0, ["unique"] * count)


@pytest.mark.parametrize(
    "options", [[], ["--no-presolve"], ["-e", "triad", "--cross-check", "all"]]
)
def test_every_count_is_right(options):
    path = CORPUS / "classic" / "counts.txt"
    found = records(cli("count", path, "--format", "jsonl", *options))
    for record, line in zip(found, path.read_text().splitlines(), strict=True):
        _, count, *solution = line.split(":")
        assert (record["count"], record["exact"], record["warnings"]) == (int(count), True, [])
        assert solution in ([], [line_of(record["solution"] or ())])


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *(
            (name, "unique")
            for name in ("gecode-16", "grid-81", "grid-100", "sparse-10", "sparse-12-box-2x6")
        ),
        *((name, "unique") for name in ("sparse-15", "sparse-16", "sparse-25")),
        ("grid-64", "multiple"),
    ],
)
def test_large_grids(name, status):
    assert {result.status for result in satdoku.check_many(CORPUS / "large" / f"{name}.txt")} == {
        status
    }


def test_singles_and_locked_candidates_settle_the_known_number(monkeypatch):
    monkeypatch.setattr(rounds, "PROBE_ROUNDS", 0)
    batch = Batch.of(*satdoku.read(SEVENTEEN))
    assert (
        len(rounds.presolve(Box(3, 3), batch.givens, batch.candidates).candidates) == 49151 - 37373
    )


def test_the_techniques_and_unit_propagation_finish_the_same_puzzles():
    sample = list(islice(satdoku.read(SEVENTEEN), 0, None, 2000))
    rows = satdoku.compare(
        sample, encodings="minimal,extended,triad", backends="glucose4", probing=False
    ).rows

    def by_propagation(encoding):
        return [bool(row.unit_propagation) for row in rows if row.encoding == encoding]

    def by_techniques(names):
        return [satdoku.explain(puzzle, techniques=names).finished for puzzle in sample]

    assert not any(by_propagation("minimal"))
    assert by_propagation("extended") == by_techniques("singles")
    assert by_propagation("triad") == by_techniques("singles,locked-candidates")
    assert 0 < sum(by_propagation("extended")) < sum(by_propagation("triad")) < len(sample)
