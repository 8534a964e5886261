"""Running the kernel as plain Python, under NUMBA_DISABLE_JIT=1, so that a debugger can step through it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .signatures import parameters_of


def _as_compiled(value: Any) -> Any:
    """Compiled code widens small integers as it reads them, and reaches a struct's fields as attributes."""
    if isinstance(value, np.void) or (isinstance(value, np.ndarray) and value.dtype.kind != "f"):
        return _Memory(value)
    return np.int64(value) if isinstance(value, int | np.integer) and not isinstance(value, np.uint64) else value


class _Memory:
    """A struct, or an array of structs or of integers."""

    data: Any

    def __init__(self, data: Any) -> None:
        vars(self).update(data=data, shape=data.shape)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, key: Any) -> Any:
        return _as_compiled(self.data[key])

    def __setitem__(self, key: Any, value: Any) -> None:
        is_wide = isinstance(value, int) and value >= 2**63
        self.data[key] = value.data if isinstance(value, _Memory) else value - 2**64 if is_wide else value

    __getattr__, __setattr__ = __getitem__, __setitem__


def interpreted(entry: Callable[..., Any], *arguments: Any) -> int:
    values = [
        value if each.dimensions or each.is_number else value[0]
        for each, value in zip(parameters_of(entry), arguments, strict=True)
    ]
    with np.errstate(over="ignore"):  # hashes and random streams wrap round
        return int(entry(*map(_as_compiled, values)) or 0)
