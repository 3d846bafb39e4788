import ast
from importlib.metadata import distribution

import pytest

import satdoku
from satdoku import Puzzle
from satdoku.contracts.registry import all_backends, all_encoders
from satdoku.engine.defaults import choose_pair, fits
from satdoku.plugins import Kind, find_backend
from support import EASY, ROOT

BLANK = Puzzle.blank(4)
BACKENDS = [backend.name for backend in all_backends() if backend.name != "exec"]


def test_the_core_names_solvers_in_one_file():
    # The others are also plain words, which the core has its own uses for.
    plain = {"minimal", "native", "order", "log", "boolean", "presolve", "bulk", "satdoku"}
    names = {point.name for point in distribution("satdoku").entry_points} - plain
    naming = {
        path.name
        for path in (ROOT / "satdoku").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and str(node.value).partition(":")[0] in names
    }
    assert naming == {"defaults.py"}


def test_one_name_picks_a_partner():
    for encoder in all_encoders():
        assert fits(encoder, choose_pair(BLANK, encoder.name, None).backend.load())
    for name in BACKENDS:
        assert fits(choose_pair(BLANK, None, name).encoder.load(), find_backend(name).load())
    assert choose_pair(BLANK, None, "cpsat").encoder.load().kind is Kind.CP
    assert choose_pair(Puzzle.blank(25), None, None).encoder.name == "optimized"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            {"encoding": "alldiff", "backend": "glucose4"},
            "alldiff runs on .*cpsat.*takes.*extended",
        ),
        ({"encoding": "native", "backend": "minisatep"}, "native runs on .*minicard"),
        ({"encoding": "nonsense"}, "choose from.*extended"),
        ({"encoding": "extended:nonsense"}, "choose from.*commander"),
        ({"backend": "minisatgh"}, "choose from.*minisat-gh"),
        ({"backend": "exec:no-such-program"}, "not found"),
        ({"backend": "exec"}, "needs a command"),
        ({"timeout": 0}, "more than 0"),
        ({"timeout": float("nan")}, "more than 0"),
        ({"cross_check": "some"}, "auto, all or none"),
        ({"jobs": 0}, "at least 1"),
    ],
)
def test_what_cannot_work_is_refused(options, message):
    with pytest.raises(satdoku.UsageError, match=message):
        satdoku.solve(EASY, **options)
