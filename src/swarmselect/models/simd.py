"""Sixteen-lane vectors for Numba kernels.

LLVM maps them to whatever registers the CPU has. Every operation is exact or rounded as IEEE 754
prescribes, lane by lane, so a kernel gives the same bits on any CPU. The usual operators work on
vectors, and a scalar beside a vector is repeated in every lane. Nothing checks bounds.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from swarmselect.private import get_or_insert_function


def _has_avx512() -> bool:
    """Whether the CPU that Numba compiles for has it. Numba's cache tells CPUs apart likewise."""
    if config.CPU_FEATURES is not None:
        return "+avx512f" in config.CPU_FEATURES
    return bool(config.ENABLE_AVX and binding.get_host_cpu_features().get("avx512f"))


LANES = 16
# The float32 vectors that a loop can add to without spilling them: half of all registers. AVX-512
# has room for 32 vectors, and AVX2 and ARM's NEON for 8. This changes the speed, but no result.
SUMS = 16 if _has_avx512() else 4
_INDEX = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = element
        super().__init__(f"Vector({element})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, LANES))


def _widen(context: Any, builder: Any, value: Any, given: Any, vector: Vector) -> Any:
    """`value` as a vector: itself, or a scalar in every lane."""
    if isinstance(given, Vector):
        return value
    blank = context.get_value_type(vector)(ir.Undefined)
    scalar = context.cast(builder, value, given, vector.element)
    first = builder.insert_element(blank, scalar, _INDEX(0))
    return builder.shuffle_vector(first, blank, ir.VectorType(_INDEX, LANES)([0] * LANES))


def _operands(context: Any, builder: Any, values: Any, given: Any) -> list[Any]:
    vector = _common(*given)
    return [_widen(context, builder, *pair, vector) for pair in zip(values, given, strict=True)]


def _common(*given: Any) -> Any:
    """The one vector type among the arguments, or None."""
    vectors = {kind for kind in given if isinstance(kind, Vector)}
    return vectors.pop() if len(vectors) == 1 else None


def _is_float(vector: Vector) -> bool:
    return isinstance(vector.element, types.Float)


def _call(builder: Any, name: str, vector: Vector, result: Any, values: list[Any]) -> Any:
    """Call one of LLVM's own functions on vectors."""
    suffix = f"v{LANES}{'f' if _is_float(vector) else 'i'}{vector.element.bitwidth}"
    kind = ir.FunctionType(result, [value.type for value in values])
    function = get_or_insert_function(builder.module, kind, f"llvm.{name}.{suffix}")
    return builder.call(function, values)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = signature.args[0]
    data = context.make_array(array)(context, builder, values[0]).data
    pointer = context.get_value_type(Vector(array.dtype)).as_pointer()
    return builder.bitcast(builder.gep(data, [values[1]]), pointer)


@intrinsic
def never_inline(_: Any) -> Any:
    """Keep the calling function out of its callers, which shortens their compilation."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.function.attributes.add("noinline")

    return types.void(), emit


@intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    """`array.flat[start : start + LANES]` of a C-contiguous array."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values), align=1)

    return Vector(array.dtype)(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    """Write a vector where `load` would read it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values), align=1)

    return types.void(array, types.intp, Vector(array.dtype)), emit


@intrinsic
def item(_: Any, array: Any, index: Any) -> Any:
    """`array.flat[index]`, without the cost of allowing a negative index."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        return builder.load(builder.gep(data, [values[1]]))

    return array.dtype(array, types.intp), emit


@intrinsic
def sqrt(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, "sqrt", vector, values[0].type, list(values))

    return vector(vector), emit


@intrinsic
def gather(_: Any, array: Any, start: Any, offsets: Any) -> Any:
    """`array.flat[start + offsets]`, for a vector of 64-bit offsets."""
    result = Vector(array.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])
        vector = context.get_value_type(result)(ir.Undefined)
        for lane in map(_INDEX, range(LANES)):
            address = builder.gep(data, [builder.extract_element(values[2], lane)])
            vector = builder.insert_element(vector, builder.load(address), lane)
        return vector

    return result(array, types.intp, Vector(types.int64)), emit


@intrinsic
def splat(_: Any, scalar: Any) -> Any:
    """A scalar in every lane."""
    vector = Vector(scalar)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _widen(context, builder, values[0], scalar, vector)

    return vector(scalar), emit


@intrinsic
def view(_: Any, vector: Any, dtype: Any) -> Any:
    """The same bits as another element type of the same width."""
    result = Vector(dtype.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(result))

    return result(vector, dtype), emit


@intrinsic
def where(_: Any, condition: Any, a: Any, b: Any) -> Any:
    """`a` in the lanes where `condition` holds, else `b`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(values[0], *_operands(context, builder, values[1:], (a, b)))

    return _common(a, b)(condition, a, b), emit


@intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, rounded once."""
    vector = _common(a, b, c)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = _operands(context, builder, values, (a, b, c))
        return _call(builder, "fma", vector, operands[0].type, operands)

    return vector(a, b, c), emit


@intrinsic(prefer_literal=True)
def zeros(_: Any, count: Any) -> Any:
    """A tuple of a constant number of float32 vectors, for `add_squares`."""
    result = types.UniTuple(Vector(types.float32), count.literal_value)
    return result(count), lambda context, *_: context.get_constant_null(result)


@intrinsic
def add_squares(_: Any, sums: Any, vector: Any, array: Any, start: Any) -> Any:
    """`sums[i] + (vector - array.flat[start + i]) ** 2` for each vector of a tuple."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = builder.gep(context.make_array(array)(context, builder, values[2]).data, [values[3]])
        results = []
        for i in range(len(sums)):
            scalar = builder.load(builder.gep(data, [_INDEX(i)]))
            gap = builder.fsub(values[1], _widen(context, builder, scalar, array.dtype, vector))
            operands = [gap, gap, builder.extract_value(values[0], i)]
            results.append(_call(builder, "fma", vector, gap.type, operands))
        return context.make_tuple(builder, sums, results)

    return sums(sums, vector, array, types.intp), emit


@intrinsic
def bits(_: Any, condition: Any) -> Any:
    """A comparison's lanes as the bits of an integer: zero if it holds in none."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.zext(builder.bitcast(values[0], ir.IntType(LANES)), ir.IntType(64))

    return types.int64(condition), emit


@intrinsic
def from_bits(_: Any, integer: Any) -> Any:
    """The comparison that `bits` turned into this integer."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        wide = context.cast(builder, values[0], integer, types.int64)
        flags = builder.trunc(wide, ir.IntType(LANES))
        return builder.bitcast(flags, ir.VectorType(ir.IntType(1), LANES))

    return Vector(types.boolean)(integer), emit


@intrinsic
def lane_numbers(_: Any) -> Any:
    """0, 1, ..., 15 as 32-bit integers."""
    return Vector(types.int32)(), lambda *_: _lanes(range(LANES))


@intrinsic
def convert(_: Any, vector: Any, dtype: Any) -> Any:
    """Floats rounded or widened to another float type."""
    result = Vector(dtype.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cast = builder.fpext if dtype.dtype.bitwidth > vector.element.bitwidth else builder.fptrunc
        return cast(values[0], context.get_value_type(result))

    return result(vector, dtype), emit


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of a float vector's lanes: the upper half is added to the lower until one is left."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        sums = values[0]
        for half in (8, 4, 2, 1):
            upper = builder.shuffle_vector(sums, sums, _lanes(n ^ half for n in range(LANES)))
            sums = builder.fadd(sums, upper)
        return builder.extract_element(sums, _INDEX(0))

    return vector.element(vector), emit


@intrinsic
def columns(_: Any, array: Any, start: Any, stride: Any) -> Any:
    """The first 8 columns of 16 rows that are `stride` apart, as a tuple of vectors."""
    result = types.UniTuple(Vector(array.dtype), 8)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def row(n: int) -> Any:
            at = builder.add(values[1], builder.mul(values[2], values[2].type(n)))
            half = ir.VectorType(context.get_value_type(array.dtype), 8).as_pointer()
            address = _address(context, builder, signature, (values[0], at))
            return builder.load(builder.bitcast(address, half), align=1)

        rows = [builder.shuffle_vector(row(n), row(n + 8), _lanes(range(LANES))) for n in range(8)]
        # Each round swaps one bit of row and column, within halves: AVX2 is slow across them.
        for bit in (1, 2, 4):
            low = _lanes(n - bit + LANES if n & bit else n for n in range(LANES))
            high = _lanes(n + LANES if n & bit else n + bit for n in range(LANES))
            rows = [
                builder.shuffle_vector(rows[n & ~bit], rows[n | bit], high if n & bit else low)
                for n in range(8)
            ]
        return context.make_tuple(builder, result, rows)

    return result(array, types.intp, types.intp), emit


def _lanes(numbers: Iterable[int]) -> Any:
    return ir.VectorType(_INDEX, LANES)(list(numbers))


def _reduction(name: str) -> Any:
    def reduce(_: Any, vector: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            full_name = f"vector.reduce.{'f' if _is_float(vector) else 's'}{name}"
            return _call(builder, full_name, vector, values[0].type.element, list(values))

        return vector.element(vector), emit

    return intrinsic(reduce)


smallest = _reduction("min")  # of a vector's lanes
largest = _reduction("max")


def _compare(builder: Any, vector: Vector, symbol: str, a: Any, b: Any) -> Any:
    return (builder.fcmp_ordered if _is_float(vector) else builder.icmp_signed)(symbol, a, b)


def _define(functions: list[Any], build: Callable[..., Any], result: Any = None) -> None:
    """Make each of Python's two-argument `functions` work lane by lane.

    Numba's `overload` would compile a function for each pair of operand types, which takes seconds.
    """

    def typer(a: Any, b: Any) -> Any:
        return _common(a, b) and (result or _common(a, b))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        given = signature.args
        return build(builder, _common(*given), *_operands(context, builder, values, given))

    for function in functions:
        type_callable(function)(lambda _: typer)
        for operands in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
            lower_builtin(function, *operands)(emit)


def _arithmetic(name: str, on_floats: str, on_integers: str) -> None:
    def build(builder: Any, vector: Vector, a: Any, b: Any) -> Any:
        return getattr(builder, on_floats if _is_float(vector) else on_integers)(a, b)

    _define([getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")], build)


def _comparison(function: Any, symbol: str) -> None:
    def build(builder: Any, vector: Vector, a: Any, b: Any) -> Any:
        return _compare(builder, vector, symbol, a, b)

    _define([function], build, Vector(types.boolean))


def _extreme(symbol: str) -> Any:
    def extreme(_: Any, a: Any, b: Any) -> Any:
        vector = _common(a, b)

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            x, y = _operands(context, builder, values, (a, b))
            return builder.select(_compare(builder, vector, symbol, x, y), x, y)

        return vector(a, b), emit

    return intrinsic(extreme)


minimum = _extreme("<")  # of two vectors, lane by lane
maximum = _extreme(">")

_arithmetic("add", "fadd", "add")
_arithmetic("sub", "fsub", "sub")
_arithmetic("mul", "fmul", "mul")
_arithmetic("truediv", "fdiv", "sdiv")
_arithmetic("and", "and_", "and_")
_arithmetic("or", "or_", "or_")
_arithmetic("lshift", "shl", "shl")
_arithmetic("rshift", "ashr", "ashr")
_comparison(operator.lt, "<")
_comparison(operator.le, "<=")
_comparison(operator.gt, ">")
_comparison(operator.ge, ">=")
_comparison(operator.eq, "==")
_comparison(operator.ne, "!=")
