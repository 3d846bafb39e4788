import os
import subprocess
import sys
import zipfile

import pytest
from hypothesis import HealthCheck, settings

from support import CORPUS, ROOT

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
def planted(tmp_path_factory):
    """An environment in which tests/plugins is installed, by pip, from a wheel."""
    folder = tmp_path_factory.mktemp("plugin")
    wheel = folder / "planted-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.write(ROOT / "tests" / "plugins" / "planted.py", "planted.py")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: planted\nVersion: 1\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "entry_points.txt": _ENTRY_POINTS,
            "RECORD": "",
        }.items():
            archive.writestr(f"planted-1.dist-info/{name}", text)
    install = ["install", "--quiet", "--no-index", "--target", folder / "site", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    return {**os.environ, "PYTHONPATH": str(folder / "site")}
