"""Compiling the kernel's functions with numba, and keeping the result on disk."""

import contextlib
import logging
import threading
from collections.abc import Callable
from functools import cache, partial
from types import FunctionType
from typing import Any

import numba
from numba.core import event
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from .builds import FEATURES, Features, kernel_digest, names_read_by, steps_called_by
from .intrinsics import INTRINSICS
from .network.vectors import VECTORS

# Nothing in the kernel allocates or raises, so it needs no reference counts and no checks for division by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_building = threading.RLock()


class _LinkedOnly(JITCodeLibrary):  # type: ignore[misc]
    """Unoptimised code to link into a caller. Left alone, numba would make machine code of each step at each depth."""

    def _skip(self, *arguments: object) -> None:
        pass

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
    steps = {name: _step(step, features & names_read_by(step)) for name, step in steps_called_by(function).items()}
    copy = FunctionType(function.__code__, function.__globals__ | steps | {name: name in features for name in FEATURES})
    # Symbols and cache files are named by this.
    copy.__qualname__ = "_".join([function.__name__, str(function.__code__.co_firstlineno), *sorted(features)])
    return copy


@cache
def _step(function: FunctionType, features: Features) -> Any:
    options = {
        "nopython": True,
        "no_cpython_wrapper": True,
        "forceinline": "outlined" not in vars(function),
        **_OPTIONS,
    }
    return (INTRINSICS | VECTORS).get(function) or _Step(
        specialised(function, features), targetoptions=options, pipeline_class=_StepCompiler
    )


def _load_unless_damaged(disk: Any, load: Callable[..., Any], *key: object) -> Any:
    try:
        return load(*key)
    except Exception:  # a power cut can leave a file cut short, which numba would trip over for ever
        disk.flush()
        return None


def cached(function: Callable[..., Any], jit: Callable[..., Any]) -> Any:
    """`jit(function)`, with its compiled code kept on disk."""
    # numba names the cache after the function and notices edits to its file only, not to its callees.
    function.__qualname__ += f"_{numba.config.BOUNDSCHECK or 0}_{kernel_digest()}"
    dispatcher = jit(function)
    with contextlib.suppress(RuntimeError):  # nowhere to write: compile at every start instead
        dispatcher.enable_caching()
        disk = dispatcher._cache
        disk.load_overload = partial(_load_unless_damaged, disk, disk.load_overload)
    return dispatcher


@cache
def _entry(function: Callable[..., Any], features: Features) -> Any:
    return cached(specialised(function, features), numba.njit(nogil=True, **_OPTIONS))


def compile_entry(function: Callable[..., Any], features: Features) -> Any:
    with _building:  # or threads that start together would each compile their own
        return _entry(function, features)


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__qualname__.endswith(kernel_digest()):
            logging.getLogger("shithead").info(
                "Compiling the engine for this command. That happens once, and takes up to a minute."
            )

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
