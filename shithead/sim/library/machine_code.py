"""From bitcode to an object file for one processor, and from that to functions in this process."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm

_engines: list[Any] = []  # which own the memory of the code


class Target(NamedTuple):
    triple: str
    processor: str = ""
    features: str = ""

    def machine(self) -> Any:
        """With the options that numba uses, which are known to load wherever it runs."""
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        target = llvm.Target.from_triple(self.triple)
        relocation = "static" if target.name.startswith("x86") else "default"
        return target.create_target_machine(self.processor, self.features, 3, relocation, jit=True)


@cache
def host() -> Target:
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # as on Apple silicon, where the processor's name says it all
        features = ""
    return Target(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)


def toolchain() -> object:
    """All that an object file depends on, apart from its bitcode."""
    return host(), llvmlite.__version__


def can_load(bitcode: bytes) -> bool:
    """An LLVM reads the bitcode of older ones, but not always of newer."""
    try:
        return llvm.parse_bitcode(bitcode, llvm.create_context()) is not None
    except RuntimeError:
        return False


def module_for(bitcode: bytes, target: Target) -> Any:
    module = llvm.parse_bitcode(bitcode, llvm.create_context())
    module.triple, module.data_layout = target.triple, str(target.machine().target_data)
    return module


def object_file(bitcode: bytes, target: Target) -> bytes:
    return bytes(target.machine().emit_object(module_for(bitcode, target)))


def loaded(code: bytes) -> Callable[[str], int]:
    """The address of each of its symbols."""
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), host().machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return lambda symbol: int(engine.get_function_address(symbol))
