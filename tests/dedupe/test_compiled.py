"""Numba's cache is a pickle and machine code, so it is used only if it can be trusted."""

import importlib.util
import sys

import numpy as np
import pytest

from satdoku.dedupe import canonical
from support import posix_only

numba = pytest.importorskip("numba")


@pytest.fixture
def is_loaded(tmp_path, monkeypatch):
    """Whether a new run takes the cached code. The search is one that compiles in a moment."""
    (source := tmp_path / "source" / "minlex.py").parent.mkdir()
    source.write_text("def least_grids(lines, least):\n    return len(lines)\n")
    spec = importlib.util.spec_from_file_location("tiny_minlex", source)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    monkeypatch.setitem(sys.modules, spec.name, module)
    monkeypatch.setattr(canonical, "minlex", module)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))

    def run():
        search = canonical.compiled_least_grids.__wrapped__()
        assert search(*np.zeros((2, 3, 9), np.int64)) == 3
        return bool(search.stats.cache_hits)

    assert not run() and run()
    return run


@pytest.mark.parametrize("suffix", ["nbi", "nbc", "sha256"])
def test_a_damaged_cache_is_compiled_again(is_loaded, tmp_path, suffix):
    (path,) = tmp_path.glob(f"cache/*/*.{suffix}")
    path.write_bytes(path.read_bytes()[:20])
    assert not is_loaded() and is_loaded()


@posix_only
@pytest.mark.parametrize("folder", ["cache", "cache/*"])
def test_a_cache_that_others_can_write_is_not_loaded(is_loaded, tmp_path, folder):
    next(tmp_path.glob(folder)).chmod(0o777)
    assert not is_loaded()
