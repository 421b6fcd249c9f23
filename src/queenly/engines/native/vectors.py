"""A 64-byte vector for kernels, written in LLVM's generic vector IR.

LLVM lowers it to whatever the processor has: AVX-512, AVX2, SSE or NEON. Positions count
elements of the array that is passed, and nothing here checks a bound.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from queenly.engines.native.jit import helper

BYTES = 64
WORDS = BYTES // 8
BITS = BYTES * 8

Array = NDArray[Any]


class Vector(Protocol):
    """`&` works bit by bit. `+` works byte by byte, and sticks at 255."""

    def __and__(self, other: "Vector") -> "Vector": ...
    def __add__(self, other: "Vector") -> "Vector": ...


class VectorType(types.Type):  # type: ignore[misc]
    pass


_VECTOR = VectorType("Vector")
_BYTES = ir.VectorType(ir.IntType(8), BYTES)
register_model(VectorType)(lambda manager, type_: models.PrimitiveModel(manager, type_, _BYTES))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, *values)` callable from kernels. An array arrives as its pointer."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = [
                context.make_array(type_)(context, builder, value).data
                if isinstance(type_, types.Array)
                else context.cast(builder, value, type_, types.int64)
                if isinstance(type_, types.Integer)
                else value
                for type_, value in zip(signature.args, args, strict=True)
            ]
            value = emit(builder, *values)
            return context.get_dummy_value() if result == types.void else value

        def typer(*arguments: Any) -> Any:
            return result

        parameters = list(inspect.signature(emit).parameters.values())[1:]
        typer.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        type_callable(emit)(lambda _: typer)
        lower_builtin(emit, types.VarArg(types.Any))(lower)
        return emit

    return define


def _pointer(builder: Any, array: Any, at: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), vector.as_pointer())


def _call(builder: Any, name: str, *values: Any) -> Any:
    signature = ir.FunctionType(_BYTES, [_BYTES] * len(values))
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{BYTES}i8")
    return builder.call(function, values)


def _shuffle(builder: Any, a: Any, b: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(picks))(picks))


def _as_bits(builder: Any, flags: Any) -> Any:
    bits = builder.bitcast(flags, ir.IntType(flags.type.count))
    return builder.zext(bits, ir.IntType(64))


def _operator(symbol: Any, emit: Callable[..., Any]) -> None:
    type_callable(symbol)(lambda _: lambda a, b: _VECTOR if a == b == _VECTOR else None)
    lower_builtin(symbol, VectorType, VectorType)(lambda _, builder, __, args: emit(builder, *args))


_operator(operator.and_, lambda builder, a, b: builder.and_(a, b))
_operator(operator.add, lambda builder, a, b: _call(builder, "uadd.sat", a, b))


@_instruction(_VECTOR)
def zeros(builder: Any) -> Any:
    """zeros(): a vector with no bit set."""
    return _BYTES(None)


@_instruction(_VECTOR)
def load(builder: Any, array: Any, at: Any) -> Any:
    """load(array, at): the 64 bytes from that element on."""
    return builder.load(_pointer(builder, array, at, _BYTES), align=1)


@_instruction(types.void)
def store(builder: Any, array: Any, at: Any, vector: Any) -> None:
    """store(array, at, vector)"""
    builder.store(vector, _pointer(builder, array, at, _BYTES), align=1)


@_instruction(_VECTOR)
def byte_counts(builder: Any, vector: Any) -> Any:
    """byte_counts(vector): how many bits each byte has set."""
    return _call(builder, "ctpop", vector)


@_instruction(types.int64)
def full_bytes(builder: Any, vector: Any) -> Any:
    """full_bytes(vector): a bit for each byte, set if the byte is 255."""
    return _as_bits(builder, builder.icmp_unsigned("==", vector, _BYTES([255] * BYTES)))


@_instruction(types.int64)
def nonzero_words(builder: Any, vector: Any) -> Any:
    """nonzero_words(vector): a bit for each 64-bit word, set if the word is not 0."""
    words = ir.VectorType(ir.IntType(64), WORDS)
    return _as_bits(
        builder, builder.icmp_unsigned("!=", builder.bitcast(vector, words), words(None))
    )


def _zip_halves(builder: Any, a: Any, b: Any, half: int) -> Any:
    picks = [i // 16 * 16 + 8 * half + i % 16 // 2 + i % 2 * BYTES for i in range(BYTES)]
    return _shuffle(builder, a, b, picks)


@_instruction(_VECTOR)
def zip_low(builder: Any, a: Any, b: Any) -> Any:
    """zip_low(a, b): in each 16 bytes, the first eight of a and of b, alternating."""
    return _zip_halves(builder, a, b, 0)


@_instruction(_VECTOR)
def zip_high(builder: Any, a: Any, b: Any) -> Any:
    """zip_high(a, b): the same for the last eight."""
    return _zip_halves(builder, a, b, 1)


def _widened(builder: Any, source: Any, at: Any, like: Any, count: int) -> Any:
    narrow = ir.VectorType(source.type.pointee, count)
    loaded = builder.load(_pointer(builder, source, at, narrow), align=1)
    return builder.zext(loaded, ir.VectorType(like.type.pointee, count))


@_instruction(types.void)
def add_sixteen(builder: Any, target: Any, to: Any, source: Any, at: Any) -> None:
    """add_sixteen(target, to, source, at): target[to : to + 16] += source[at : at + 16]"""
    addend = _widened(builder, source, at, target, 16)
    place = _pointer(builder, target, to, addend.type)
    builder.store(builder.add(builder.load(place, align=1), addend), place, align=1)


@_instruction(types.void)
def increment(builder: Any, array: Any, at: Any) -> None:
    """increment(array, at): add 1 to one element, by its flat position."""
    place = builder.gep(array, [at])
    builder.store(builder.add(builder.load(place), array.type.pointee(1)), place)


@_instruction(types.void)
def add_row_products(
    builder: Any, sums: Any, a: Any, a_at: Any, a_width: Any, b: Any, b_at: Any, b_width: Any
) -> None:
    """sums[i] += row i of A times column i of B, for the 8 × 8 squares at `a_at` and `b_at`."""

    def square(matrix: Any, at: Any, width: Any) -> list[Any]:
        row = ir.VectorType(matrix.type.pointee, 8)
        places = (builder.add(at, builder.mul(width, width.type(i))) for i in range(8))
        return [builder.load(_pointer(builder, matrix, place, row), align=1) for place in places]

    rows, wide = square(a, a_at, a_width), ir.VectorType(sums.type.pointee, 8)
    for side in 1, 2, 4:  # transpose: swap the corners of each 2 × 2, each 4 × 4, then the whole
        for i in (i for i in range(8) if not i & side):
            upper = [j + 8 - side if j & side else j for j in range(8)]
            pair = rows[i], rows[i + side]
            rows[i] = _shuffle(builder, *pair, upper)
            rows[i + side] = _shuffle(builder, *pair, [pick + side for pick in upper])
    place = builder.bitcast(sums, wide.as_pointer())
    total = builder.load(place, align=1)
    for x, y in zip(rows, square(b, b_at, b_width), strict=True):
        total = builder.add(total, builder.mul(builder.zext(x, wide), builder.zext(y, wide)))
    builder.store(total, place, align=1)


@_instruction(types.void)
def copy_sixteen_bytes(builder: Any, target: Any, to: Any, source: Any, at: Any) -> None:
    """copy_sixteen_bytes(target, to, source, at)"""
    short = ir.VectorType(ir.IntType(8), 16)
    copied = builder.load(_pointer(builder, source, at, short), align=1)
    builder.store(copied, _pointer(builder, target, to, short), align=1)


@_instruction(types.int64)
def item(builder: Any, array: Any, at: Any) -> Any:
    """item(array, at): one unsigned element, by its flat position, with no test of the sign."""
    return builder.zext(builder.load(builder.gep(array, [at])), ir.IntType(64))


@helper
def aligned(words: int) -> Array:
    """Room for so many words, starting on a cache line: a vector that straddles two is slow."""
    room = np.empty(words + WORDS, np.int64)
    first = -np.int64(room.ctypes.data) % BYTES // 8
    return room[first : first + words]
