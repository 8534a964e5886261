"""From the kernel's source to portable bitcode, with numba."""

from collections.abc import Callable, Iterable
from functools import cache
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.np.arrayobj import populate_array

from ..kernel.builds import FEATURES, Features, names_read_by, steps_called_by
from .floats import FLOATS
from .intrinsics import INTRINSICS
from .machine_code import Target
from .signatures import PREFIX, Parameter, parameters_of
from .vectors import VECTORS

# Nothing in the kernel allocates or raises, so it needs no reference counts and no checks for division by zero.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Loops are vectorised as for AVX2. The result names no processor's instructions, and so serves any.
_OPTIMISED_FOR = Target("x86_64-unknown-linux-gnu", "x86-64-v3")
_NEVER_WRITTEN = "arg.rules", "arg.plan", "arg.plans.4", "arg.net"  # so a store to a game need not reload them
_WORD, _BYTES = ir.IntType(64), ir.IntType(8).as_pointer()


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    """Unoptimised code to link into a caller. Left alone, numba would make machine code of each step at each depth."""

    def _skip(self, *arguments: object) -> None:
        pass

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if function.blocks and "alwaysinline" not in function.attributes:
                if any(argument.name in ("arg.game", "arg.rules", "arg.work") for argument in function.args):
                    function.attributes.add("noinline")  # or LLVM would put a rare step with one caller in a hot loop
                for argument in function.args:
                    if argument.name in _NEVER_WRITTEN:
                        argument.add_attribute("noalias")
        super().add_ir_module(module)

    _optimize_functions = _optimize_final_module = _skip

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _StepCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: FunctionType) -> Any:
        context = self.state.targetctx = self.state.targetctx.subtarget()
        self.state.library = _LinkedOnly(context.codegen(), function.__qualname__)
        context.get_executable = lambda *_: [].copy  # numba files a step under a builtin, which nobody calls
        return super().compile_extra(function)


class _Step(CPUDispatcher):  # type: ignore[misc]
    """numba would compile a function afresh for every constant passed to it. Once is enough."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template([numba.types.unliteral(arg) for arg in args], kws)


def specialised(function: Callable[..., Any], features: Features) -> FunctionType:
    """A copy of a function in which the features are constants, and whose steps are compiled likewise."""
    features -= vars(function).get("without", set())
    steps = {name: _step(step, features & names_read_by(step)) for name, step in steps_called_by(function).items()}
    copy = FunctionType(function.__code__, function.__globals__ | steps | {name: name in features for name in FEATURES})
    # Symbols are named by this.
    copy.__qualname__ = "_".join([function.__name__, str(function.__code__.co_firstlineno), *sorted(features)])
    return copy


@cache
def _step(function: FunctionType, features: Features) -> Any:
    options = {"nopython": True, "no_cpython_wrapper": True, "forceinline": True, **OPTIONS}
    return (INTRINSICS | VECTORS | FLOATS).get(function) or _Step(
        specialised(function, features),
        targetoptions=options | vars(function).get("options", {}),
        pipeline_class=_StepCompiler,
    )


def _numba_type(parameter: Parameter) -> Any:
    element = numba.from_dtype(parameter.dtype)
    return numba.types.Array(element, parameter.dimensions, "C") if parameter.dimensions else element


def _array(context: Any, builder: Any, kind: Any, data: Any, shape: list[Any]) -> Any:
    array, strides = (
        context.make_array(kind)(context, builder),
        [_WORD(numba.np.numpy_support.as_dtype(kind.dtype).itemsize)],
    )
    for extent in shape[:0:-1]:
        strides.insert(0, builder.mul(extent, strides[0]))
    populate_array(array, builder.bitcast(data, array.data.type), shape, strides, strides[-1], None)
    return array._getvalue()


def _with_c_signature(entry: Callable[..., Any], features: Features) -> Any:
    """A module with the entry and all of its steps."""
    step, parameters = _step(entry, features & names_read_by(entry)), parameters_of(entry)
    kinds = tuple(map(_numba_type, parameters))
    step.compile(kinds)
    compiled = step.overloads[kinds]
    context, in_c = compiled.target_context, []
    for each, kind in zip(parameters, kinds, strict=True):
        in_c += [_BYTES, *[_WORD] * each.dimensions] if each.dimensions else [context.get_value_type(kind)]
    function = ir.Function(context.create_module(entry.__name__), ir.FunctionType(_WORD, in_c), PREFIX + entry.__name__)
    builder, given = ir.IRBuilder(function.append_basic_block()), iter(function.args)
    values = [
        _array(context, builder, kind, next(given), [next(given) for _ in range(each.dimensions)])
        if each.dimensions
        else next(given)
        for each, kind in zip(parameters, kinds, strict=True)
    ]
    _, result = context.call_internal_no_propagate(builder, compiled.fndesc, compiled.signature, values)
    builder.ret(result if result.type == _WORD else _WORD(0))
    module = llvm.parse_assembly(cgutils.normalize_ir_text(str(function.module)))
    module.link_in(compiled.library._get_module_for_linking(), preserve=True)
    return module


@global_compiler_lock  # type: ignore[untyped-decorator]
def bitcode_of(features: Features, entries: Iterable[Callable[..., Any]]) -> bytes:
    module, *others = (_with_c_signature(entry, features) for entry in entries)
    for other in others:
        module.link_in(other)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and not value.name.startswith(PREFIX):
            value.linkage = "internal"
    machine = _OPTIMISED_FOR.machine()
    module.triple, module.data_layout = _OPTIMISED_FOR.triple, str(machine.target_data)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(module.as_bitcode())
