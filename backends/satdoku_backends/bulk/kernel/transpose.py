"""Bounded rows and planes: each 64x64 block of bits is transposed in place."""

import numpy as np

from satdoku_backends.bulk.kernel.vectors import (
    Pointer,
    Vector,
    compiled,
    inlined,
    load,
    splat,
    store,
)
from satdoku_backends.bulk.layout import GRID_WORDS

# For each stage, the lower half of every group of 64, 32, ... 2 bits.
_LOWER_HALVES = np.array(
    [sum(1 << bit for bit in range(64) if not bit & 32 >> stage) for stage in range(6)]
)


@inlined
def _swap(a: Vector, b: Vector, stage: int) -> tuple[Vector, Vector]:
    """Exchange the upper halves of a's groups with the lower halves of b's."""
    shift = splat(32 >> stage)
    difference = ((a >> shift) ^ b) & splat(_LOWER_HALVES[stage])
    return a ^ (difference << shift), b ^ difference


@inlined
def _four(state: Pointer, at: int, step: int) -> tuple[Vector, Vector, Vector, Vector]:
    return (
        load(state, at),
        load(state, at + step),
        load(state, at + 2 * step),
        load(state, at + 3 * step),
    )


@inlined
def _two_stages(
    state: Pointer, at: int, step: int, stage: int, a: Vector, b: Vector, c: Vector, d: Vector
) -> None:
    (a, c), (b, d) = _swap(a, c, stage), _swap(b, d, stage)
    (a, b), (c, d) = _swap(a, b, stage + 1), _swap(c, d, stage + 1)
    store(state, at, a)
    store(state, at + step, b)
    store(state, at + 2 * step, c)
    store(state, at + 3 * step, d)


@inlined
def _three_stages(state: Pointer, at: int, step: int, stage: int) -> None:
    """Eight vectors are as many as stay in registers."""
    a, b, c, d = _four(state, at, step)
    e, f, g, h = _four(state, at + 4 * step, step)
    (a, e), (b, f) = _swap(a, e, stage), _swap(b, f, stage)
    (c, g), (d, h) = _swap(c, g, stage), _swap(d, h, stage)
    _two_stages(state, at, step, stage + 1, a, b, c, d)
    _two_stages(state, at + 4 * step, step, stage + 1, e, f, g, h)


@compiled
def transpose(state: Pointer) -> None:
    for block in range(0, 64 * GRID_WORDS, 64):
        for at in range(8):
            _three_stages(state, block + at, 8, 0)
        for at in range(8):
            _three_stages(state, block + 8 * at, 1, 3)
