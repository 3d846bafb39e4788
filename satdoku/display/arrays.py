"""The text of many results at once.

Each group's text is made once, by whatever writes a single result, with markers for what varies.
The markers are then replaced array-wide. So a format is spelled in only one place.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from satdoku.engine.verdicts import Alike, Verdicts
from satdoku.model.geometry import Geometry
from satdoku.model.grading import GradedResult
from satdoku.model.grid import Grid
from satdoku.model.result import Result

Writer = Callable[[Sequence[Result]], str]

_LINE, _ID = "9081726354453627180", "7069584736473859607"
_SHARE = "0.918273645546"
_GRIDS = Grid(bytes([1] * 81), Geometry.square(9)), Grid(bytes([2] * 81), Geometry.square(9))
_MARKERS = re.compile(f"({_LINE}|{_ID}|{_SHARE}|1(?:,? ?1){{80}}|2(?:,? ?2){{80}})")


def text_of(results: Sequence[Result], write: Writer) -> str:
    """Equal to `write(results)`. That may show a solution as digits, bare or as a JSON list."""
    if not isinstance(results, Verdicts) or _MARKERS.search(results.puzzles.name or ""):
        return write(list(results))
    texts = [(group.positions, _rows(results, group, write)) for group in results.groups]
    if len(texts) == 1:
        rows = texts[0][1]
    else:
        rows = np.zeros((len(results), max(text.shape[1] for _, text in texts)), np.uint8)
        for positions, text in texts:
            rows[positions, : text.shape[1]] = text
    data = rows.tobytes()
    return (data.translate(None, b"\0") if 0 in data else data).decode(errors="surrogatepass")


def _bytes_of(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(errors="surrogatepass"), np.uint8)


def _rows(results: Verdicts, group: Alike, write: Writer) -> NDArray[np.uint8]:
    """The text of each member, with zero bytes where it is shorter than the longest."""
    if len(group.positions) == 1:
        return _bytes_of(write([results.result(group, 0)]))[None]
    parts = list(_parts(results, group, write))
    rows = np.empty((len(group.positions), sum(part.shape[-1] for part in parts)), np.uint8)
    start = 0
    for part in parts:
        rows[:, start : start + part.shape[-1]] = part
        start += part.shape[-1]
    return rows


def _parts(results: Verdicts, group: Alike, write: Writer) -> Iterator[NDArray[np.uint8]]:
    puzzles, like = results.puzzles, group.like
    marked = replace(
        like,
        source=None if puzzles.name is None else f"{puzzles.name}:{_LINE}",
        id=None if puzzles.ids is None else int(_ID) if puzzles.has_integer_ids else _ID,
        solution=None if like.solution is None else _GRIDS[0],
        other_solution=None if like.other_solution is None else _GRIDS[1],
    )
    if (shares := results.shares_of(group)) is not None:
        marked = GradedResult.extending(
            marked, answer=like.record()["answer"], cells_right=float(_SHARE)
        )
    for at, part in enumerate(_MARKERS.split(write([marked]))):
        if at % 2 == 0:
            yield _bytes_of(part)
        elif part == _LINE:
            yield _decimal(puzzles.first_line + group.positions)
        elif part == _ID and puzzles.ids is not None:
            yield puzzles.ids[group.positions]
        elif part == _SHARE and shares is not None:
            kinds, numbers = np.unique(shares, return_inverse=True)
            texts = np.array(list(map(repr, kinds.tolist())), "S")
            yield texts.view(np.uint8).reshape(len(kinds), -1)[numbers]
        elif ", " in part:
            spaced = np.tile(_bytes_of(part), (len(group.positions), 1))
            spaced[:, ::3] = group.solutions[:, int(part[0]) - 1] + ord("0")
            yield spaced
        elif "," in part:
            digits = group.solutions[:, int(part[0]) - 1].astype("<u2", order="C")
            digits += ord("0") + (ord(",") << 8)
            yield digits.view(np.uint8)[:, :-1]
        else:
            yield group.solutions[:, int(part[0]) - 1] + ord("0")


def _decimal(ascending: NDArray[np.intp]) -> NDArray[np.uint8]:
    digits = np.empty((len(str(ascending[-1])), len(ascending)), np.uint8)
    for row in digits[::-1]:
        rest = ascending // 10
        row[:] = (ascending - 10 * rest + ord("0")) * (ascending > 0)
        ascending = rest
    return digits.T
