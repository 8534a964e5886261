"""One source, compiled with only the features that a build has. Importing the kernel does not import numba.

A function of the kernel is inlined into its callers unless it is marked otherwise.
"""

import dis
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, TypeVar

from .layout import Array

Function = TypeVar("Function", bound=Callable[..., Any])
Features = frozenset[str]

# The features. Each is a constant in a build, so code behind one that is off is not even compiled.
EXTENDED: bool = True  # the rules need more than the lean build; see `encoding`
PLAYOUTS: bool = True  # a strategy at the table uses them
LEARNED: bool = True  # a strategy at the table uses a network
LOOKS_AHEAD: bool = True  # and one of those tries its moves out
SEARCHES: bool = True  # or solves and searches endings, which no GPU can
WATCHED: bool = True  # the game notes what each decision did, and the order of the pile
FEATURES = frozenset({"EXTENDED", "PLAYOUTS", "LEARNED", "LOOKS_AHEAD", "SEARCHES", "WATCHED"})
IMAGINING = frozenset({"PLAYOUTS", "LOOKS_AHEAD", "SEARCHES"})  # those of players who imagine games of their own
# The fields of a plan that ask for them.
_ASKED_FOR_BY = {"PLAYOUTS": "playout_terms", "LEARNED": "learned", "LOOKS_AHEAD": "look_ahead", "SEARCHES": "search"}


def features_for(rules: Array, plans: Array) -> Features:
    wanted = {name: plans[field].any() for name, field in _ASKED_FOR_BY.items()} | {"EXTENDED": rules["extended"].any()}
    return frozenset(name for name in wanted if wanted[name])


def outlined(function: Function) -> Function:
    """A large or rare step, which is kept out of its callers."""
    vars(function)["options"] = {"forceinline": False}
    return function


def unwatched(function: Function) -> Function:
    """A step that plays many moves, and so notes none of them in any build."""
    vars(function)["without"] = {"WATCHED"}
    return function


def in_floats(function: Function) -> Function:
    """An outlined step whose sums may be taken in any order."""
    vars(function)["options"] = {"forceinline": False, "fastmath": True}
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
