"""The runs of floats in `gradients`, as LLVM's portable vectors."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from ..kernel.network import gradients

_FAST = ("fast",)


class _Floats(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        self.vector = ir.VectorType(ir.FloatType(), count)
        super().__init__(f"Floats({count})")


@register_model(_Floats)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Floats) -> None:
        super().__init__(manager, kind, kind.vector)


def _place(context: Any, builder: Any, signature: Any, arguments: Any, vector: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer())


def _load(typing_context: Any, array: Any, start: Any, count: Any) -> Any:
    """`count`, which is a constant, floats from the place `start` in an array's memory."""
    kind = _Floats(count.literal_value)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_place(context, builder, signature, arguments, kind.vector), align=4)

    return kind(array, types.int64, count), generate


def _store(typing_context: Any, array: Any, start: Any, floats: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _place(context, builder, signature, arguments, floats.vector), align=4)
        return context.get_dummy_value()

    return types.none(array, types.int64, floats), generate


def _plus(typing_context: Any, floats: Any, factor: Any, others: Any) -> Any:
    """`floats + factor * others`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(floats.vector(ir.Undefined), arguments[1], ir.IntType(32)(0))
        factors = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), floats.vector.count)(None))
        return builder.fadd(arguments[0], builder.fmul(factors, arguments[2], flags=_FAST), flags=_FAST)

    return floats(floats, types.float32, others), generate


def _dot(typing_context: Any, floats: Any, others: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        one, name = ir.FloatType(), f"llvm.vector.reduce.fadd.v{floats.vector.count}f32"
        total = builder.module.declare_intrinsic(name, (), ir.FunctionType(one, [one, floats.vector]))
        return builder.call(total, [one(0), builder.fmul(*arguments, flags=_FAST)], fastmath=_FAST)

    return types.float32(floats, others), generate


_TWINS = {gradients.load: _load, gradients.store: _store, gradients.plus: _plus, gradients.dot: _dot}
FLOATS: dict[object, Any] = {plain: intrinsic(prefer_literal=True)(twin) for plain, twin in _TWINS.items()}
