"""Finding a strategy: `NAME`, `FILE.toml`, `FILE.safetensors` or `FILE.py:Class`, with any `,axis=choice`."""

import inspect
import os
import re
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import InputError, flag, located
from ..sim.files import DATA, names_a_file, suggesting_files, user_path
from ..sim.rules.schema import SETTINGS
from ..sim.toml_files import read_toml
from ..sim.words import MAX_NAME, folded, listed, quoted, read_keys, read_name, refuse_repeats
from .builtin import CLASSES, LEARNED
from .catalogue import AXES, CATALOGUE
from .functions import function_of
from .learned.network import Network
from .learned.weights import ENDING, read_weights
from .strategy import READERS, Playouts, Strategy, varied

StrategyLike = str | os.PathLike[str] | Mapping[str, Any] | Strategy | type[Strategy] | Callable[..., Any]

_MAY_RUN_CODE = ContextVar("may_run_code", default=True)
_CHANGE = re.compile(r",([\w\s-]+)=")
_PYTHON_FILE = re.compile(r"(.*\.py)(?::(.*))?", re.IGNORECASE | re.DOTALL)


@cache
def built_in() -> dict[str, Strategy]:
    strategies: list[Strategy] = [kind() for kind in CLASSES]
    strategies[-1:-1] = [Strategy(**read_toml(path)) for path in sorted((DATA / "strategies").glob("*.toml"))]
    return {strategy.name: strategy for strategy in [*strategies, *(kind() for kind in LEARNED)]}


def _named(name: object) -> Strategy:
    return built_in()[read_name(name, built_in(), "strategy")]


def _from_table(table: Mapping[str, Any], name: str) -> Strategy:
    """A table names built-in strategies only, so that reading one never opens another file or runs code."""
    if settings := [key for key in table if folded(key) in map(folded, {*SETTINGS, "powers", "attack"} - {*READERS})]:
        raise InputError(f"{settings[0]} belongs in a rule file, which is given with {flag('rules')}")
    keys = read_keys(table, ("base", *READERS))
    with located("base"):
        base = _named(keys.pop("base", "lowest"))
    if isinstance(keys.get("playouts"), Mapping):
        with located("playouts"):
            playouts = read_keys(keys["playouts"], ("deals", "policy", "when"))
            policy = playouts.pop("policy", "lowest")
            with located("policy"):
                if isinstance(policy, Mapping) and "playouts" in map(folded, policy):
                    raise InputError("must be a strategy that uses no playouts itself")
                policy = _from_table(policy, "policy") if isinstance(policy, Mapping) else _named(policy)
            keys["playouts"] = Playouts(policy=policy, **playouts)
    return varied(base, **{"name": name, "description": ""} | keys)


def _from_function(call: Callable[..., Any], path: Path | None = None, name: str = "") -> Strategy:
    function, words = function_of(call, path, name), call.__doc__ if inspect.isroutine(call) else None
    return Strategy(name=function.name, description=(words or "").strip().partition("\n\n")[0], function=function)


@contextmanager
def running_no_code() -> Iterator[None]:
    """For reading a stored result, which may have come from anyone."""
    token = _MAY_RUN_CODE.set(False)
    try:
        yield
    finally:
        _MAY_RUN_CODE.reset(token)


def _from_python(path: Path, class_name: str | None) -> Strategy:
    if not _MAY_RUN_CODE.get():
        raise InputError("a stored result holds its strategies whole, so a Python file that it names is not run")
    path.stat()
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # it may import a module beside it, even in the middle of a game
    try:
        defined = runpy.run_path(str(path), run_name="_strategy_file")
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"line {lines[-1]}: {cause}" if lines else str(cause)) from None
    classes = {
        name: value
        for name, value in defined.items()
        if isinstance(value, type) and issubclass(value, Strategy) and value.__module__ == "_strategy_file"
    }
    functions = {name: value for name, value in defined.items() if callable(value) and not isinstance(value, type)}
    own = [name for name, value in functions.items() if getattr(value, "__module__", "") == "_strategy_file"]
    if class_name in functions:  # which may have been imported, or be a model
        return _from_function(functions[class_name], path, class_name)
    if not (classes or own):
        raise InputError("it defines no subclass of Strategy, and no function")
    offered = [name for name in classes or own if not name.startswith("_")] or list(classes or own)
    if not class_name and len(offered) > 1:
        raise InputError(f"it defines {listed(offered)}; choose one, as in {path.name}:{offered[0]}")
    name = read_name(class_name or offered[0], [*own, *classes], "class or function" if own else "class")
    return classes[name]() if name in classes else _from_function(functions[name], path, name)


def _from_source(source: str | os.PathLike[str]) -> Strategy:
    if not names_a_file(source):
        with suggesting_files(source, ".toml", ".py", ENDING):
            return _named(source)
    python = _PYTHON_FILE.fullmatch(os.fspath(source))
    path = user_path(python[1] if python else source)
    with located(path):
        if path.suffix.lower() == ENDING:
            return Strategy(name=path.stem, network=Network(read_weights(path)))
        return _from_python(path, python[2]) if python else _from_table(read_toml(path), path.stem)


def _with_choice(strategy: Strategy, axis: str, choice: str) -> Strategy:
    """The choice is one from the catalogue, or another strategy's, which is how a swap chart is borrowed."""
    borrows = folded(choice) not in CATALOGUE[axis] and (names_a_file(choice) or folded(choice) in built_in())
    if borrows:
        lender = _from_source(choice)
        if lender.function:
            raise InputError(f"{lender.name} is a Python function, and has no {axis} to borrow")
        choice, changes = lender.name, {axis: getattr(lender, axis)}
        if lender.network and axis in lender.network.decides:
            theirs = lender.network
            if (mine := strategy.network) and (mine.weights, mine.when) != (theirs.weights, theirs.when):
                raise InputError(f"{strategy.name} and {lender.name} have different networks, which cannot be mixed")
            network = strategy.network or lender.network.deciding([axis])
            changes["network"] = network.deciding([*network.decides, axis])
    else:
        choice = read_name(choice, CATALOGUE[axis], f"{axis} choice")
        changes = {axis: choice}
    name = f"{strategy.name},{axis}={choice}"[:MAX_NAME]
    return varied(strategy, name=name, description="", **changes)


def _from_text(text: str) -> Strategy:
    source, *rest = map(str.strip, _CHANGE.split(text))
    strategy = _from_source(source)
    axes = [read_name(axis, AXES, "axis") for axis in rest[::2]]
    refuse_repeats(zip(axes, rest[::2], strict=True))
    for axis, choice in zip(axes, rest[1::2], strict=True):
        strategy = _with_choice(strategy, axis, choice)
    return strategy


def load_strategy(strategy: StrategyLike, **changes: Any) -> Strategy:
    """A strategy from its name, file, class, function, or a dict with a file's keys. Keywords replace attributes."""
    if isinstance(strategy, str):
        strategy = _from_text(strategy)
    elif isinstance(strategy, os.PathLike):
        strategy = _from_source(strategy)
    elif isinstance(strategy, Mapping):
        strategy = _from_table(strategy, "custom")
    elif isinstance(strategy, type) and issubclass(strategy, Strategy):
        strategy = strategy()
    elif callable(strategy) and not isinstance(strategy, type):
        strategy = _from_function(strategy)
    elif not isinstance(strategy, Strategy):
        raise InputError(f"expected a strategy's name, file or class, or a function, not {quoted(strategy)}")
    return varied(strategy, **changes) if changes else strategy
