"""Coverage-guided fuzzing of the readers. It needs `pip install atheris`, and is not part of CI.

    mkdir corpus && python fuzz/readers.py corpus tests/formats/samples -max_total_time=600

Any bytes must give puzzles or faults, never an exception, and each puzzle must survive being
written as JSON Lines. Copy what this finds into a test under tests/formats.
"""

import importlib
import io
import json
import pkgutil
import sys

import atheris

with atheris.instrument_imports(include=["satdoku.formats"]):
    from satdoku import formats
    from satdoku.formats.sources import read_stream
    from satdoku.model.puzzle import Puzzle

    # The readers load on first use, which would be too late to instrument them.
    for module in pkgutil.walk_packages(formats.__path__, "satdoku.formats."):
        importlib.import_module(module.name)

_OPTIONS = [
    *[formats.ReadOptions()] * 40,
    *(formats.ReadOptions(format=format.name) for format in formats.FORMATS),
    formats.ReadOptions(box="3x2"),
    formats.ReadOptions(alphabet="0-8"),
    formats.ReadOptions(alphabet="0-9a-f"),
    formats.ReadOptions(column="2"),
    formats.ReadOptions(column="grid"),
]


def read_anything(data: bytes) -> None:
    options = _OPTIONS[len(data) % len(_OPTIONS)]
    entries = list(read_stream(io.BytesIO(data), "input", options))
    assert entries
    for entry in entries[:3]:
        if isinstance(entry, Puzzle):
            again = list(formats.read_text(json.dumps(formats.puzzle_record(entry))))
            assert again == [entry], again
        else:
            assert entry.message.startswith("input"), entry


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-timeout=10", "-max_len=4000"], read_anything)
    atheris.Fuzz()
