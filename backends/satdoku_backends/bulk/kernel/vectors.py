"""A vector type for Numba. Left to itself, LLVM does not vectorise the kernel's loops."""

import operator
from collections.abc import Callable, MutableSequence
from typing import Any, TypeAlias, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, models, overload, register_model

from satdoku_backends.bulk.layout import VECTOR_WORDS

# To a type checker a vector is a wide integer, and a pointer is a list.
Vector: TypeAlias = int
Pointer: TypeAlias = MutableSequence[int]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS = {
    "error_model": "numpy",
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
    "_nrt": False,
}


def compiled(function: _Function) -> _Function:
    return cast(_Function, njit(**_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    return cast(_Function, njit(forceinline=True, **_OPTIONS)(function))


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Vector")


_vector = _VectorType()
_VECTOR_IR = ir.VectorType(ir.IntType(64), VECTOR_WORDS)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR_IR)


def _instruction(signature: Any, emit: Callable[..., Any]) -> tuple[Any, Callable[..., Any]]:
    """What Numba wants of an intrinsic. `emit` takes the IR builder and the arguments."""
    return signature, lambda context, builder, _, arguments: emit(builder, *arguments)


def _address(builder: Any, pointer: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(pointer, _VECTOR_IR.as_pointer()), [index])


@intrinsic
def _load(_: Any, pointer: Any, index: Any) -> Any:
    def emit(builder: Any, pointer: Any, index: Any) -> Any:
        return builder.load(_address(builder, pointer, index), align=8)

    return _instruction(_vector(pointer, types.int64), emit)


@intrinsic
def _store(_: Any, pointer: Any, index: Any, value: Any) -> Any:
    def emit(builder: Any, pointer: Any, index: Any, value: Any) -> None:
        builder.store(value, _address(builder, pointer, index), align=8)

    return _instruction(types.none(pointer, types.int64, _vector), emit)


@intrinsic
def _splat(_: Any, word: Any) -> Any:
    def emit(builder: Any, word: Any) -> Any:
        first = builder.insert_element(_VECTOR_IR(None), word, ir.IntType(32)(0))
        zeros = ir.VectorType(ir.IntType(32), VECTOR_WORDS)(None)
        return builder.shuffle_vector(first, first, zeros)

    return _instruction(_vector(types.int64), emit)


@intrinsic
def _trailing_zeros(_: Any, word: Any) -> Any:
    def emit(builder: Any, word: Any) -> Any:
        return builder.cttz(word, ir.IntType(1)(0))

    return _instruction(types.int64(types.int64), emit)


# Their index counts vectors, not words.
load: Callable[[Pointer, int], Vector] = _load
store: Callable[[Pointer, int, Vector], None] = _store
# The same word in every part of a vector.
splat: Callable[[int], Vector] = _splat
trailing_zeros: Callable[[int], int] = _trailing_zeros


def _define(instruction: str, *operators: Callable[..., Any]) -> None:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        return _instruction(_vector(_vector, _vector), getattr(ir.IRBuilder, instruction))

    for each in operators:
        overload(each)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _vector else None)


_define("and_", operator.and_, operator.iand)
_define("or_", operator.or_, operator.ior)
_define("xor", operator.xor, operator.ixor)
_define("shl", operator.lshift)
_define("lshr", operator.rshift)
overload(operator.invert)(lambda a: (lambda a: a ^ splat(-1)) if a == _vector else None)
