import pytest
from hypothesis import HealthCheck, settings
from support import CORPUS

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("corpus") and not CORPUS.is_dir():
        pytest.skip("the public puzzle sets are absent; set SATDOKU_CORPUS to their folder")
