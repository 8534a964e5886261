"""`layers` in LLVM's portable vectors. From its loops, numba keeps the sums in memory and multiplies in 32 bits."""

import inspect
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.cpu import CPUContext
from numba.extending import intrinsic

from ..codes import MOST_ACTIVE, SECOND_WIDTH, WEIGHT_BITS, WIDTH
from . import layers

_SHORT, _INT = ir.IntType(16), ir.IntType(32)
_LANES = 16
_SHORTS = ir.VectorType(_SHORT, _LANES)


def _at(builder: Any, data: Any, kind: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(data, kind.as_pointer()), [_INT(index) if isinstance(index, int) else index])


def _row(builder: Any, data: Any, index: Any) -> Any:
    return _at(builder, data, _SHORT, builder.mul(index, index.type(WIDTH)))


def _add_rows(builder: Any, sums: Any, rows: Any, added: Any, adding: Any, removed: Any, removing: Any) -> None:
    places = [_at(builder, sums, _SHORTS, part) for part in range(WIDTH // _LANES)]
    totals = [cgutils.alloca_once_value(builder, builder.load(place, align=2)) for place in places]
    for indexes, count, combine in ((added, adding, builder.add), (removed, removing, builder.sub)):
        with cgutils.for_range(builder, count) as loop:
            row = _row(builder, rows, builder.zext(builder.load(builder.gep(indexes, [loop.index])), count.type))
            for part, total in enumerate(totals):
                weights = builder.load(_at(builder, row, _SHORTS, part), align=2)
                builder.store(combine(builder.load(total), weights), total)
    for place, total in zip(places, totals, strict=True):
        builder.store(builder.load(total), place, align=2)


def _add_lanes(builder: Any, left: Any, right: Any, first: list[int], apart: int) -> Any:
    picks = (ir.VectorType(_INT, len(first))([lane + shift for lane in first]) for shift in (0, apart))
    return builder.add(*(builder.shuffle_vector(left, right, pick) for pick in picks))


def _second_layer(builder: Any, sums: Any, weights: Any, stage: Any, totals: Any) -> None:
    low, high, wide = _SHORTS([0] * _LANES), _SHORTS([MOST_ACTIVE << WEIGHT_BITS] * _LANES), ir.VectorType(_INT, _LANES)
    active, first = [], builder.mul(stage, stage.type(SECOND_WIDTH))
    for part in range(WIDTH // _LANES):
        level = builder.load(_at(builder, sums, _SHORTS, part), align=2)
        level = builder.select(builder.icmp_signed("<", level, high), level, high)
        active.append(builder.sext(builder.select(builder.icmp_signed(">", level, low), level, low), wide))
    for group in range(SECOND_WIDTH // 8):
        dots: list[Any] = []
        for second in range(8 * group, 8 * group + 8):
            row, dot = _row(builder, weights, builder.add(first, stage.type(second))), None
            for part, levels in enumerate(active):
                weight = builder.load(_at(builder, row, _SHORTS, part), align=2)
                products = builder.mul(levels, builder.sext(weight, wide))
                pairs = _add_lanes(builder, products, products, list(range(0, _LANES, 2)), 1)  # one `pmaddwd`
                dot = builder.add(dot, pairs) if dot else pairs
            dots.append(dot)
        for lanes, apart in [([0, 2, 8, 10, 4, 6, 12, 14], 1)] * 2 + [([0, 1, 2, 3, 8, 9, 10, 11], 4)]:
            dots = [
                _add_lanes(builder, left, right, lanes, apart)
                for left, right in zip(dots[::2], dots[1::2], strict=True)
            ]
        builder.store(dots[0], _at(builder, totals, dots[0].type, group), align=4)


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
