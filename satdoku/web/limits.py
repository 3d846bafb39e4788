"""What one request may take. docs/serve.md states these."""

from satdoku.errors import InputError
from satdoku.model.geometry import Geometry

MAX_BODY_BYTES = 2_000_000
MAX_PICTURE_BODY = 30_000_000
MAX_EXPORT_BYTES = 50_000_000
# Cells a side, and values.
MAX_SIDE = 49
# Above so many values, pencil marks are too many to draw and too small to read.
MAX_PENCIL_MARKS = 25
MAX_PUZZLES_OFFERED = 100
MAX_PAIRS = 12
# A browser opens six connections to a server, for all its tabs. One is kept for edits.
MAX_SOLVING_JOBS = 5
MAX_EDITING_JOBS = 4

EDIT_SECONDS = 10.0
# After that, no further short link of a list is fetched.
FETCH_SECONDS = 30.0
VERDICT_SECONDS = 30.0
# For each of the candidates and the diagnosis.
DETAIL_SECONDS = 20.0
# For explaining, generating and exporting.
LONG_SECONDS = 60.0
# For one run of a comparison, and for all of them.
RUN_SECONDS = 3.0
COMPARE_SECONDS = 240.0


def require_size(geometry: Geometry) -> None:
    if max(geometry.rows, geometry.columns, geometry.digit_count) > MAX_SIDE:
        raise InputError(
            f"the page takes up to {MAX_SIDE} cells a side and {MAX_SIDE} values, and this is "
            f"{geometry.describe()}; the command line takes it"
        )
