"""The command line that would repeat a call."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..analysis.inputs import as_items
from ..analysis.study import Row


def _as_typed(value: object) -> str:
    """An object that has no spelling on the command line is shown as the file that it could be written to."""
    if isinstance(value, str | int | float | os.PathLike):
        return str(value)
    name = (
        value.get("name", "custom")
        if isinstance(value, Mapping)
        else getattr(value, "name", getattr(value, "__name__", ""))
    )
    return f"{name}.toml"


def given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


@dataclass(frozen=True)
class Command:
    name: str
    positional: object
    arguments: Mapping[str, object]

    def __call__(self, settled: Row) -> str:
        """What would be typed for it, with any arguments that the experiment settled in the place of those given."""
        words = ["sim", self.name, *map(_as_typed, as_items(self.positional))]
        for name, value in {**self.arguments, **settled}.items():
            flag = "--" + {"strategies": "strategy"}.get(name, name).rstrip("_").replace("_", "-")
            if isinstance(value, bool):
                words += [flag] * value
            elif name == "players":
                words += [flag, ",".join(map(str, as_items(value)))]
            else:
                words += [word for item in as_items(value) for word in (flag, _as_typed(item))]
        return shlex.join(words)
