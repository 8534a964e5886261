"""The machine instructions that stand in for a few of the kernel's functions. numba's own do not compile for CUDA."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..kernel import bits
from ..kernel.entries.wording import OVERRUN, copy_run
from ..kernel.game.knowledge import copy_table
from ..kernel.layout import TableState

_BIT, _BYTE = ir.IntType(1), ir.IntType(8)


def _of_one_value(kind: Any, emit: Callable[[Any, Any], Any]) -> Any:
    def typed(typing_context: Any, value: Any) -> Any:
        return kind(kind), lambda context, builder, signature, arguments: emit(builder, *arguments)

    return intrinsic(typed)


def _expecting(outcome: int) -> Any:
    def emit(builder: Any, test: Any) -> Any:
        expect = builder.module.declare_intrinsic("llvm.expect", [_BIT], ir.FunctionType(_BIT, [_BIT, _BIT]))
        return builder.call(expect, [test, _BIT(outcome)])

    return _of_one_value(types.boolean, emit)


def _select(typing_context: Any, test: Any, if_true: Any, if_false: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        chosen = builder.select(*arguments)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.int64(types.boolean, types.int64, types.int64), generate


def _prefetch(typing_context: Any, struct: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, word = builder.gep(builder.bitcast(arguments[0], _BYTE.as_pointer()), arguments[1:]), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, word, word, word])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), [pointer, *map(word, (0, 3, 1))])
        return context.get_dummy_value()

    return types.none(struct, types.int64), generate


def _byte_for_each(typing_context: Any, cards: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        eight_bytes, lane = ir.VectorType(ir.IntType(8), 8), ir.IntType(32)
        pairs = builder.bitcast(arguments[0], eight_bytes)
        even, odd = builder.and_(pairs, eight_bytes([15] * 8)), builder.lshr(pairs, eight_bytes([4] * 8))
        in_turn = ir.VectorType(lane, 16)([rank // 2 + 8 * (rank % 2) for rank in range(16)])
        words = builder.bitcast(builder.shuffle_vector(even, odd, in_turn), ir.VectorType(ir.IntType(64), 2))
        halves = [builder.extract_element(words, lane(half)) for half in range(2)]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(types.int64, 2)(types.int64), generate


def _copy(context: Any, builder: Any, source: Any, target: Any, length: int, alignment: int) -> Any:
    cgutils.raw_memcpy(builder, target, source, ir.IntType(64)(length), 1, alignment)
    return context.get_dummy_value()


def _copy_table(typing_context: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _copy(context, builder, arguments[0], arguments[1], TableState.dtype.itemsize, 8)

    return types.none(source, target), generate


def _copy_run(typing_context: Any, source: Any, start: Any, target: Any, place: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = [context.make_array(signature.args[at])(context, builder, arguments[at]).data for at in (0, 2)]
        return _copy(
            context, builder, builder.gep(data[0], [arguments[1]]), builder.gep(data[1], [arguments[3]]), OVERRUN, 1
        )

    return types.none(source, types.int64, target, types.int64), generate


INTRINSICS: dict[object, Any] = {
    bits.trailing_zeros: _of_one_value(types.int64, lambda builder, word: builder.cttz(word, _BIT(1))),
    bits.leading_zeros: _of_one_value(types.int64, lambda builder, word: builder.ctlz(word, _BIT(1))),
    bits.either: intrinsic(_select),
    bits.prefetch: intrinsic(_prefetch),
    bits.byte_for_each: intrinsic(_byte_for_each),
    copy_table: intrinsic(_copy_table),
    copy_run: intrinsic(_copy_run),
    bits.rarely: _expecting(0),
    bits.usually: _expecting(1),
}
