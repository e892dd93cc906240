"""Asking the processor for memory ahead of its use, where a kernel knows what it will read."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

_READ, _KEEP, _DATA = 0, 3, 1
"""The arguments of `llvm.prefetch`."""


def prefetch(array: NDArray[Any], index: int) -> None:
    """Start to load `array[index]`. It changes no result, and any index is safe."""


@overload(prefetch, jit_options={"_nrt": False, "forceinline": True})
def _compiled(array, index):  # type: ignore[no-untyped-def]
    return lambda array, index: _instruction(array, index)


@intrinsic  # type: ignore[untyped-decorator]
def _instruction(_: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _: Any, values: Any) -> None:
        view = context.make_array(array)(context, builder, values[0])
        offset = builder.mul(values[1], builder.extract_value(view.strides, 0))
        address = cgutils.pointer_add(builder, view.data, offset, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, *map(cgutils.int32_t, (_READ, _KEEP, _DATA))])

    return types.void(array, types.intp), generate
