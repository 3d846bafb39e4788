"""The readers do what was recorded. recording.py says how to record a deliberate change."""

import pytest

from formats.recording import families, outcomes, recorded

RECORDED = recorded()


def test_every_family_is_recorded():
    assert list(RECORDED) == list(families())


@pytest.mark.parametrize("kind", ["spelling", "sizes", "sample", "saved", "export"])
def test_files_read_as_recorded(kind, tmp_path):
    changes = [
        f"{name}\n  was {old}\n  now {new}"
        for name, files in families().items()
        if name.startswith(kind)
        for old, new in zip(RECORDED[name], outcomes(files, tmp_path), strict=True)
        if old != new
    ]
    assert not changes, "\n".join(changes[:20])
