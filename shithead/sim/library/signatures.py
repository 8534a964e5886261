"""The C signature of an entry, from its annotations.

A number is passed as 64 bits and a struct as a pointer. An array is a pointer and then its extents, and is contiguous.
An entry returns a 64-bit integer.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import numpy as np

PREFIX = "shithead_"  # of each entry's symbol


class Parameter(NamedTuple):
    name: str
    dtype: np.dtype[Any]
    dimensions: int

    @property
    def is_number(self) -> bool:
        return not self.dimensions and not self.dtype.names


def _parameter(name: str, hint: Any) -> Parameter:
    if get_origin(hint) is Annotated:
        _, element, dimensions = get_args(hint)
        return Parameter(name, np.dtype(element), dimensions)
    if get_origin(hint) is list:
        return Parameter(name, get_args(hint)[0].dtype, 1)
    return Parameter(name, np.dtype({int: np.int64, float: np.float64}.get(hint, hint)), 0)


@cache
def parameters_of(entry: Callable[..., Any]) -> list[Parameter]:
    return [_parameter(name, hint) for name, hint in entry.__annotations__.items() if name != "return"]
