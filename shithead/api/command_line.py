"""The command line that would repeat a call."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Number
from typing import Any

from ..analysis.study import Row
from ..errors import InputError
from ..play.lineup import as_items
from ..reports.shell import command_line, path_word
from ..sim.files import names_a_file
from ..sim.rules.loader import load_rules
from ..sim.rules.schema import Rules
from ..strategies.lookup import load_strategy

_BUILT_IN_NAME = re.compile(r"[\w ,=+-]+")  # and so no file's, which trying it would open


class _UntypableError(Exception):
    """No command line can give this argument."""


def _name_of(value: Any) -> str:
    """The name of rules or a strategy, if loading that name gives them back."""
    value = value() if isinstance(value, type) else value
    if _BUILT_IN_NAME.fullmatch(name := getattr(value, "name", "")):
        preset, *house_rules = name.split(" + ")
        with suppress(InputError):
            if value == (load_rules(preset, house_rules) if isinstance(value, Rules) else load_strategy(name)):
                return name
    raise _UntypableError


def _as_typed(value: object) -> str:
    if isinstance(value, str | Number):
        return path_word(str(value))
    if isinstance(value, os.PathLike):
        return path_word(value) if names_a_file(os.fspath(value)) else f"./{os.fspath(value)}"
    if " + " in (name := _name_of(value)):  # only --rules can be given house rules
        raise _UntypableError
    return name


def _operands(values: object) -> list[str]:
    if isinstance(values, tuple) and any(isinstance(value, Iterator) for value in values):
        raise _UntypableError  # the experiment has used it up
    return [_as_typed(value) for value in as_items(values)]


def given(**arguments: Any) -> dict[str, Any]:
    """An iterator becomes a list, since both the experiment and its command read it."""
    return {
        name: list(value) if isinstance(value, Iterator) else value
        for name, value in arguments.items()
        if value is not None
    }


def _flag_words(name: str, value: object) -> list[str]:
    flag = "--" + {"strategies": "strategy"}.get(name, name).rstrip("_").replace("_", "-")
    if isinstance(value, bool):
        return [flag] * value
    if name == "players":
        return [flag, ",".join(map(str, as_items(value)))]
    if isinstance(value, Rules):
        preset, *house_rules = _name_of(value).split(" + ")
        return [flag, preset, *_flag_words("with_", house_rules)]
    return [word for item in as_items(value) for word in (flag, _as_typed(item))]


@dataclass(frozen=True)
class Command:
    name: str
    positional: object
    arguments: Mapping[str, object]

    def __call__(self, settled: Row) -> str:
        """What would be typed for it, with the seed and any arguments that were settled in the place of those given."""
        try:
            flags = [word for pair in {**self.arguments, **settled}.items() for word in _flag_words(*pair)]
            return command_line(["sim", self.name, *_operands(self.positional), *flags])
        except _UntypableError:
            return f"shithead.{self.name} in Python, with seed {settled['seed']} and objects that no command can name"
