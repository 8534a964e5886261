"""`layers` in LLVM's portable vectors. From its loops, numba keeps the sums in memory and multiplies in 32 bits."""

import inspect
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.cpu import CPUContext
from numba.extending import intrinsic

from ..codes import MOST_ACTIVE, SECOND_WIDTH, WEIGHT_BITS, WIDTH
from ..kernel.network import layers

_SHORT, _INT = ir.IntType(16), ir.IntType(32)
_SUMS = ir.VectorType(_INT, 32)  # LLVM splits a vector well only if its length is a power of two
_RUN = WIDTH // 2  # so much of the first layer stays in the registers of any processor


def _at(builder: Any, data: Any, kind: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(data, kind.as_pointer()), [_INT(index) if isinstance(index, int) else index])


def _run_at(builder: Any, data: Any, kind: Any, index: Any) -> Any:
    """A vector's elements from this one on. Its own size may be padded, so it is no measure of an array."""
    return builder.bitcast(_at(builder, data, kind.element, index), kind.as_pointer())


def _add_rows(builder: Any, sums: Any, rows: Any, added: Any, adding: Any, removed: Any, removing: Any) -> None:
    for run in range(0, WIDTH, _RUN):
        places = {start: _run_at(builder, sums, _SUMS, start) for start in range(run, run + _RUN, _SUMS.count)}
        totals = {start: cgutils.alloca_once_value(builder, builder.load(places[start], align=4)) for start in places}
        for indexes, count, combine in ((added, adding, builder.add), (removed, removing, builder.sub)):
            with cgutils.for_range(builder, count) as loop:
                number = builder.zext(builder.load(builder.gep(indexes, [loop.index])), count.type)
                row = _at(builder, rows, _INT, builder.mul(number, number.type(WIDTH)))
                for start, total in totals.items():
                    weights = builder.load(_run_at(builder, row, _SUMS, start), align=4)
                    builder.store(combine(builder.load(total), weights), total)
        for start, total in totals.items():
            builder.store(builder.load(total), places[start], align=4)


def _second_layer(builder: Any, sums: Any, weights: Any, stage: Any, totals: Any) -> None:
    """A plain sum of products, which LLVM makes `pmaddwd` on x86 and `smlal` on ARM."""
    wide, narrow = ir.VectorType(_INT, 64), ir.VectorType(_SHORT, 64)
    low, high, active = wide([0] * wide.count), wide([MOST_ACTIVE << WEIGHT_BITS] * wide.count), {}
    for start in range(0, WIDTH, wide.count):
        level = builder.load(_run_at(builder, sums, wide, start), align=4)
        level = builder.select(builder.icmp_signed("<", level, high), level, high)
        active[start] = builder.select(builder.icmp_signed(">", level, low), level, low)
    total = builder.module.declare_intrinsic(
        f"llvm.vector.reduce.add.v{wide.count}i32", (), ir.FunctionType(_INT, [wide])
    )
    with cgutils.for_range(builder, stage.type(SECOND_WIDTH)) as loop:
        row = builder.mul(builder.add(builder.mul(stage, stage.type(SECOND_WIDTH)), loop.index), stage.type(WIDTH))
        products = []
        for start, levels in active.items():
            weight = builder.load(_run_at(builder, weights, narrow, builder.add(row, row.type(start))), align=2)
            products.append(builder.mul(levels, builder.sext(weight, wide)))
        builder.store(builder.call(total, [reduce(builder.add, products)]), builder.gep(totals, [loop.index]))


def _in_place_of(plain: Callable[..., None], emit: Callable[..., None]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        if not isinstance(context, CPUContext):
            return context.compile_internal(builder, plain, signature, arguments)
        values = (
            context.make_array(kind)(context, builder, value).data if isinstance(kind, types.Array) else value
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        emit(builder, *values)
        return context.get_dummy_value()

    def typed(typing_context: Any, *kinds: Any) -> Any:
        return types.none(*kinds), generate

    parameters = [inspect.Parameter("typing_context", 1), *inspect.signature(plain).parameters.values()]  # type: ignore[arg-type]
    vars(typed)["__signature__"] = inspect.Signature(parameters)
    return intrinsic(typed)


VECTORS: dict[object, Any] = {
    layers.add_rows: _in_place_of(layers.add_rows, _add_rows),
    layers.second_layer: _in_place_of(layers.second_layer, _second_layer),
}
