import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from support import CHROMIUM, CORPUS, install

NO_BROWSER = "the page was not tested: install chromium, or set SATDOKU_CHROMIUM to a browser"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    # Under `&` or nohup these are ignored, and the programs that tests stop would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if os.name != "nt":
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_runtest_setup(item):
    if item.get_closest_marker("corpus") and not CORPUS.is_dir():
        pytest.skip("the public puzzle sets are absent; set SATDOKU_CORPUS to their folder")
    if item.get_closest_marker("browser") and CHROMIUM is None:
        pytest.skip(NO_BROWSER)


def pytest_terminal_summary(terminalreporter):
    if any(NO_BROWSER in str(each.longrepr) for each in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(f"note: {NO_BROWSER}")


_ENTRY_POINTS = """
[satdoku.encoders]
honest = planted:Honest
strict = planted:TooStrict
loose = planted:TooLoose
[satdoku.backends]
faulty = planted:Faulty
broken = planted:Missing
[satdoku.bulk]
backtracking = planted:Backtracking
"""


@pytest.fixture(scope="session")
def compiled_search():
    """For tests of long runs, which would otherwise go on without it if they came first."""
    from satdoku_backends.bulk.machine_code import kernel

    kernel()


@pytest.fixture(scope="session")
def planted(tmp_path_factory):
    """An environment in which tests/plugins/planted.py is installed."""
    site = tmp_path_factory.mktemp("plugin")
    return {**os.environ, "PYTHONPATH": install(site, "plugins/planted.py", _ENTRY_POINTS)}
