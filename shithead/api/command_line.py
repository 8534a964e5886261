"""The command line that would repeat a call."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from numbers import Number
from typing import Any

from ..analysis.study import Row
from ..errors import InputError, flag_name
from ..play.lineup import as_items
from ..reports.shell import command_line, path_word
from ..sim.files import names_a_file
from ..sim.rules.loader import load_rules
from ..sim.rules.schema import Rules
from ..strategies.lookup import load_strategy

_BUILT_IN_NAME = re.compile(r"[\w ,=+-]+")  # and so no file's, which trying it would open


class _NoCommandError(Exception):
    """No command line can give this argument."""


def _name_of(value: Any) -> str:
    """The name of rules or a strategy, if loading that name gives them back."""
    value = value() if isinstance(value, type) else value
    if _BUILT_IN_NAME.fullmatch(name := getattr(value, "name", "")):
        preset, *house_rules = name.split(" + ")
        with suppress(InputError):
            if value == (load_rules(preset, house_rules) if isinstance(value, Rules) else load_strategy(name)):
                return name
    raise _NoCommandError


def _as_word(value: object) -> str:
    if isinstance(value, str | Number):
        return path_word(str(value))
    if isinstance(value, os.PathLike):
        return path_word(value) if names_a_file(os.fspath(value)) else f"./{os.fspath(value)}"
    if " + " in (name := _name_of(value)):  # only --rules can be given house rules
        raise _NoCommandError
    return name


def _operands(values: object) -> list[str]:
    if isinstance(values, tuple) and any(isinstance(value, Iterator) for value in values):
        raise _NoCommandError  # the experiment has used it up
    return [_as_word(value) for value in as_items(values)]


def _flag_words(name: str, value: object) -> list[str]:
    flag = flag_name(name)
    if isinstance(value, bool):
        return [flag] if value else []
    if name == "players":
        return [flag, ",".join(map(str, as_items(value)))]
    if isinstance(value, Rules):
        preset, *house_rules = _name_of(value).split(" + ")
        return [flag, preset, *_flag_words("with_", house_rules)]
    return [word for item in as_items(value) for word in (flag, _as_word(item))]


def printed_command(name: str, operands: object, given: Row, settled: Row) -> str:
    """What would be typed for a call, with the seed and any settled arguments in the place of those given."""
    try:
        flags = [word for pair in (given | settled).items() for word in _flag_words(*pair)]
        return command_line(["sim", name, *_operands(operands), *flags])
    except _NoCommandError:
        return f"shithead.{name} in Python, with seed {settled['seed']} and objects that no command can name"
