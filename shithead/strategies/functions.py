"""The part of a strategy that is a Python function, and what a stored result keeps of it."""

import functools
import hashlib
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from ..errors import InputError, flag
from ..sim.words import quoted, read_flag, read_keys

P = ParamSpec("P")
R = TypeVar("R")

_STORED: dict[str, Callable[[object], Any]] = {"name": str, "file": str, "sha256": str}
_STORED |= {"batched": read_flag, "exchanges": read_flag}


@dataclass(frozen=True)
class Function:
    """A strategy's function. One read from a stored result has no `call`, so it can be described but not played."""

    name: str
    file: str = ""  # if it was named as FILE.py:name
    sha256: str = ""  # of that file, or else of its own source
    batched: bool = False
    exchanges: bool = True  # or else the strategy's `swap` does
    call: Callable[..., Any] | None = field(default=None, compare=False)
    identity: object = field(default=None, hash=False)  # none from a file, which may be run twice for one table

    @property
    def source(self) -> str:
        return f"{self.file}:{self.name}" if self.file else self.name

    @property
    def as_typed(self) -> str:
        """How a command would name it."""
        return f"{self.file or 'FILE.py'}:{self.name}"

    def required(self) -> Callable[..., Any]:
        if self.call is None:
            raise InputError(
                f"it needs the Python function {self.source}, and no code is run unless you name it; "
                f"give the function again, as in {flag('strategies', self.as_typed)}"
            )
        return self.call


def batched(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a strategy as `choose(observations, legal) -> actions`, with a row for each of many games, as in `Games`."""

    @functools.wraps(function, updated=())
    def marked(*arguments: P.args, **keywords: P.kwargs) -> R:
        return function(*arguments, **keywords)

    vars(marked)["batched"] = True
    return marked


def _innermost(call: Any) -> Any:
    """The function or class in which a decorated, partial or callable thing was written."""
    call = inspect.unwrap(call)
    if isinstance(call, functools.partial):
        return _innermost(call.func)
    return call if inspect.isroutine(call) else type(call)


def _source_of(call: Callable[..., Any]) -> bytes:
    try:
        return inspect.getsource(_innermost(call)).encode(errors="replace")
    except (OSError, TypeError):  # typed at a prompt, or built in
        return bytes(getattr(getattr(_innermost(call), "__code__", None), "co_code", b""))


def extras_taken(call: Callable[..., Any], **offered: object) -> dict[str, object]:
    """The `offered` keyword arguments that `call` names among its parameters, after the first two."""
    try:
        later = list(inspect.signature(call).parameters)[2:]
    except ValueError:  # some that are built in have no signature
        return {}
    return {name: value for name, value in offered.items() if name in later}


def function_of(call: Callable[..., Any], file: Path | None = None, name: str = "") -> Function:
    is_batched = getattr(call, "batched", False) is True
    name = name or _innermost(call).__name__.strip("<>")
    extras = extras_taken(call, rules=None, **({"moves": None} if is_batched else {}))
    try:
        inspect.signature(call).bind(None, None, **extras)
    except TypeError as error:
        form = "(observations, legal)" if is_batched else "(view, moves)"
        raise InputError(f"{name} is called as {name}{form}, which fails: {error}") from None
    except ValueError:
        pass
    digest = hashlib.sha256(file.read_bytes() if file else _source_of(call)).hexdigest()
    return Function(name, str(file or ""), digest, is_batched, call=call, identity=None if file else call)


def read_function(value: object) -> Function | None:
    if value is None or isinstance(value, Function):
        return value
    if callable(value):
        return function_of(value)
    if not isinstance(value, Mapping) or "name" not in value:
        raise InputError(f"expected a Python function, not {quoted(value)}; name one in a file as FILE.py:function")
    return Function(**{key: _STORED[key](item) for key, item in read_keys(value, _STORED).items()})


def function_as_dict(function: Function) -> dict[str, Any]:
    return {key: getattr(function, key) for key in _STORED}
