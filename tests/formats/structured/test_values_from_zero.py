"""Whether a set's values run from 0 is decided for the set, since a full grid cannot show it."""

import io
import json

import pytest

from formats.spellings import outcomes, rows_of, sample, solved

FULL, PUZZLE = solved(9, 1), sample()
NO_ONES = [0 if cell == 1 else cell for cell in PUZZLE]


def parquet(grids):
    arrow, file = pytest.importorskip("pyarrow"), io.BytesIO()
    pytest.importorskip("pyarrow.parquet").write_table(arrow.table({"puzzle": grids}), file)
    return file.getvalue()


FORMS = {
    "json lines": lambda grids: "".join(json.dumps({"puzzle": each}) + "\n" for each in grids),
    "json": lambda grids: json.dumps([{"puzzle": each} for each in grids], indent=1),
    "list": json.dumps,
    "csv": lambda grids: "id,puzzle\n" + "".join(f'7,"{each}"\n' for each in grids),
    "parquet": parquet,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("shape", [list, rows_of])
@pytest.mark.parametrize("grids", [[PUZZLE, FULL, NO_ONES], [FULL] * 5 + [NO_ONES, PUZZLE]])
def test_every_grid_of_a_set_counts_alike(form, shape, grids):
    from_zero = [shape([cell - 1 for cell in grid]) for grid in grids]
    assert outcomes(FORMS[form](from_zero)) == grids


@pytest.mark.parametrize("form", FORMS)
def test_without_a_sign_0_is_a_blank(form):
    grids = [[cell % 9 for cell in FULL], PUZZLE]
    assert outcomes(FORMS[form](grids)) == grids
