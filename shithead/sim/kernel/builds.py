"""One source, compiled with only the features that a table uses. Importing the kernel does not import numba.

A function of the kernel is inlined into its callers unless it is marked otherwise.
"""

import dis
import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

from .layout import ARM, Array

Function = TypeVar("Function", bound=Callable[..., Any])
Features = frozenset[str]

# The features. Each is a constant in a build, so code behind one that is off is not even compiled.
EXTENDED: bool = True  # the rules need more than the basic build; see `encoding`
PLAYOUTS: bool = True  # a strategy at the table uses them
LEARNED: bool = True  # a strategy at the table uses a network
LOOKS_AHEAD: bool = True  # and one of those tries its moves out
WATCHED: bool = True  # the game notes what each decision did, and the order of the pile
FEATURES = frozenset({"EXTENDED", "PLAYOUTS", "LEARNED", "LOOKS_AHEAD", "WATCHED"})
_ASKED_FOR_BY = {"PLAYOUTS": "playout_terms", "LEARNED": "learned", "LOOKS_AHEAD": "look_ahead"}  # fields of a plan


def features_for(rules: Array, *plans: Array, watched: bool = False) -> Features:
    wanted = {name: any(each[field].any() for each in plans) for name, field in _ASKED_FOR_BY.items()}
    wanted |= {"EXTENDED": rules["extended"].any(), "WATCHED": watched}
    return frozenset(name for name in FEATURES if wanted[name])


def outlined(function: Function) -> Function:
    """A large or rare step, which is kept out of its callers."""
    vars(function)["outlined"] = True
    return function


@cache
def steps_called_by(function: Callable[..., Any]) -> dict[str, FunctionType]:
    names = (each.argval for each in dis.get_instructions(function) if each.opname == "LOAD_GLOBAL")
    found = {name: function.__globals__.get(name) for name in names}
    return {name: step for name, step in found.items() if isinstance(step, FunctionType)}


@cache
def names_read_by(function: Callable[..., Any]) -> frozenset[str]:
    """Every field and constant that a function or one of its steps names."""
    return frozenset(function.__code__.co_names).union(*map(names_read_by, steps_called_by(function).values()))


@cache
def kernel_digest() -> str:
    """Differs between any two kernels whose compiled code could."""
    kernel = Path(__file__).parent
    paths = [*sorted(kernel.rglob("*.py")), kernel.parent / "rules" / "schema.py"]
    sources = [path.read_text(encoding="utf-8") for path in paths]
    return hashlib.sha256(repr((sources, ARM)).encode()).hexdigest()[:16]


def build(entry: Function, features: Features) -> Function:
    """An entry point, compiled when it is first called. It runs without the GIL and is cached on disk."""
    from .compiler import compile_entry

    return cast(Function, compile_entry(entry, features & names_read_by(entry)))
