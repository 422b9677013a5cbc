"""Two more operations on the vectors of `simd`."""

from typing import Any

from numba import types
from numba.extending import intrinsic

from swarmselect.scoring.simd import Vector, _call, _widen


@intrinsic
def repeat(_: Any, array: Any, index: Any) -> Any:
    """`array.flat[index]` in every lane, without the test for a negative index."""
    vector = Vector(array.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        scalar = builder.load(builder.gep(data, [values[1]]))
        return _widen(context, builder, scalar, array.dtype, vector)

    return vector(array, types.intp), emit


@intrinsic
def sqrt(_: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, "sqrt", vector, values[0].type, list(values))

    return vector(vector), emit
