"""The machine instructions that stand in for a few functions of `bits`. numba's own do not compile for CUDA."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from . import bits

_BIT = ir.IntType(1)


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


INTRINSICS: dict[object, Any] = {
    bits.trailing_zeros: _of_one_value(types.int64, lambda builder, word: builder.cttz(word, _BIT(1))),
    bits.leading_zeros: _of_one_value(types.int64, lambda builder, word: builder.ctlz(word, _BIT(1))),
    bits.either: intrinsic(_select),
    bits.rarely: _expecting(0),
    bits.usually: _expecting(1),
}
