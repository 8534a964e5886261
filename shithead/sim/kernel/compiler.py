"""How kernel functions are compiled and cached."""

import contextlib
import hashlib
import logging
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.registry import CPUDispatcher

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing in the kernel allocates or raises, so it needs no reference counts and no checks for division by zero.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def kernel_digest() -> str:
    """Differs between any two kernels whose compiled code could."""
    sources = [path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.rglob("*.py"))]
    return hashlib.sha256(repr((sources, numba.config.BOUNDSCHECK)).encode()).hexdigest()[:16]


class _Step(CPUDispatcher):  # type: ignore[misc]
    """numba would compile a function afresh for every constant passed to it. Once is enough."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template([numba.types.unliteral(arg) for arg in args], kws)


def _step(function: Function, **inlining: object) -> Function:
    options = {"nopython": True, "no_cpython_wrapper": True, **inlining, **_OPTIONS}
    return cast(Function, _Step(function, targetoptions=options))


def inlined(function: Function) -> Function:
    """A small step, melted into its callers."""
    return _step(function, forceinline=True)


def compiled(function: Function) -> Function:
    """A large or rare step, which the compiler may keep apart."""
    return _step(function, forceinline=False)


def spliced(function: Function) -> Function:
    """A thin layer over large steps. Compiled only as part of its caller, it does not optimise them all over again."""
    return _step(function, inline="always")


def _load_unless_damaged(disk: Any, load: Callable[..., Any], *key: object) -> Any:
    try:
        return load(*key)
    except Exception:  # a power cut can leave a file cut short, which numba would trip over for ever
        disk.flush()
        return None


def cached(function: Function, jit: Callable[[Function], Any]) -> Any:
    """`jit(function)`, with its compiled code kept on disk."""
    # numba names the cache after the function and notices edits to its file only, not to its callees.
    function.__qualname__ += f"_{kernel_digest()}"
    dispatcher = jit(function)
    with contextlib.suppress(RuntimeError):  # nowhere to write: compile at every start instead
        dispatcher.enable_caching()
        disk = dispatcher._cache
        disk.load_overload = partial(_load_unless_damaged, disk, disk.load_overload)
    return dispatcher


def entry(function: Function) -> Function:
    """A function that Python calls. It runs without the GIL and is cached on disk."""
    return cast(Function, cached(function, numba.njit(nogil=True, **_OPTIONS)))


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__qualname__.endswith(kernel_digest()):
            logging.getLogger("shithead").info(
                "Compiling the engine for this command. That happens once, and takes up to half a minute."
            )

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
