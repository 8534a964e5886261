"""The two builds of the kernel, and calling their entries."""

import ctypes
import logging
import os
import threading
import weakref
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..kernel.builds import FEATURES, Features
from ..kernel.entries import BUILDS
from ..kernel.layout import DESK, Workspace
from . import keys
from .cache import cached, unpacked_file
from .signatures import PREFIX, Parameter, parameters_of

SHIPPED = Path(__file__).parent / "bitcode"
_loading = threading.Lock()


def bitcode_name(build: str) -> str:
    return f"{build}-{keys.meaning_key()}.bc"


def compiled(build: str) -> bytes:
    from .compiler import bitcode_of

    return bytes(bitcode_of(*BUILDS[build]))


def _from_source(build: str, why: str) -> bytes:
    logging.getLogger("shithead").warning(f"{why}, so it is being compiled from its source. That takes a minute or so.")
    return compiled(build)


def bitcode(build: str) -> bytes:
    """What ships, unless that is stale or cannot be loaded."""
    from .machine_code import can_load, toolchain

    name, why = bitcode_name(build), "The engine has been edited, or its bitcode is missing or damaged"
    if shipped := unpacked_file(SHIPPED / f"{name}.gz"):
        if can_load(shipped):
            return shipped
        why = "This version of llvmlite cannot load the engine's bitcode"
    return cached(f"{build}-{keys.digest(name, toolchain())}.bc", partial(_from_source, build, why))


@cache
def _symbols(build: str) -> Callable[[str], int]:
    from .machine_code import host, loaded, object_file, toolchain

    def fitted() -> bytes:
        portable = bitcode(build)
        logging.getLogger("shithead").info("Fitting the engine to this processor. That happens once, in a few seconds.")
        return object_file(portable, host())

    return loaded(cached(f"{build}-{keys.digest(keys.text_key(), toolchain())}.o", fitted))


def _in_c(parameter: Parameter, array: Any) -> tuple[int, ...]:
    """Compiled code checks nothing, so an array of the wrong kind must not reach it."""
    name, dtype, dimensions = parameter
    is_desk = array.dtype == DESK and dtype == Workspace.dtype
    if not (
        (array.dtype == dtype or is_desk)
        and array.flags.c_contiguous
        and (array.ndim == dimensions if dimensions else array.size)
    ):
        raise TypeError(f"{name} is not a contiguous array of the kind that the kernel takes")
    return array.ctypes.data, *array.shape[:dimensions]


class _Entry:
    """It runs without the GIL. A struct is given as an array that begins with it."""

    def __init__(self, function: Callable[..., int], parameters: list[Parameter], kept: object = None) -> None:
        self._function, self._parameters, self._kept = function, parameters, kept
        # Finding an address is slow, so each parameter remembers the last array, without keeping it alive.
        self._last: list[Any] = [None if each.is_number else (object, ()) for each in parameters]

    def _flat(self, arguments: tuple[Any, ...]) -> list[Any]:
        flat: list[Any] = []
        for place, value in enumerate(arguments):
            if (last := self._last[place]) and last[0]() is not value:
                last = self._last[place] = weakref.ref(value), _in_c(self._parameters[place], value)
            flat += last[1] if last else (value,)
        return flat

    def __call__(self, *arguments: Any) -> int:
        return self._function(*self._flat(arguments)) if arguments else self._function()

    def given(self, *arguments: Any) -> Callable[..., int]:
        function = partial(self._function, *self._flat(arguments))
        return _Entry(function, self._parameters[len(arguments) :], (self._kept, arguments))


@cache
def _entry(entry: Callable[..., Any], build: str) -> Callable[..., int]:
    if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
        from .interpreter import interpreted

        return partial(interpreted, entry)
    kinds: list[Any] = []
    for each in parameters_of(entry):
        number = ctypes.c_double if each.dtype.kind == "f" else ctypes.c_int64
        kinds += [number] if each.is_number else [ctypes.c_void_p, *[ctypes.c_int64] * each.dimensions]
    with _loading:  # or threads that start together would each load their own
        address = _symbols(build)(PREFIX + entry.__name__)
    return _Entry(ctypes.CFUNCTYPE(ctypes.c_int64, *kinds)(address), parameters_of(entry))


def native(entry: Callable[..., Any], features: Features = FEATURES) -> Callable[..., int]:
    """An entry as machine code, from the smaller build if that has the features. The first call loads a whole build."""
    return _entry(entry, "full" if features else "lean")


def bound(entry: Callable[..., Any], *arguments: Any) -> Callable[..., int]:
    """An entry with its first arguments given, which makes each call quicker."""
    function = _entry(entry, "full")
    return function.given(*arguments) if isinstance(function, _Entry) else partial(function, *arguments)
