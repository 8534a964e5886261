"""The errors that users can cause, each with a message fit to print as it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_ON_COMMAND_LINE = ContextVar("on_command_line", default=False)
_SINGULAR = {"strategies": "strategy", "others": "other"}  # a list is given by repeating its flag


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause and, where there is one, the remedy."""


class IllegalMoveError(InputError):
    """A well-formed move, or a record of moves, breaks the rules."""


@contextmanager
def naming_flags() -> Iterator[None]:
    """Messages made inside speak of the command line's flags."""
    token = _ON_COMMAND_LINE.set(True)
    try:
        yield
    finally:
        _ON_COMMAND_LINE.reset(token)


def flag_name(name: str) -> str:
    """The command line's spelling of a Python argument."""
    return "--" + _SINGULAR.get(name, name).rstrip("_").replace("_", "-")


def flag(name: str, value: object = None) -> str:
    """An argument as this caller writes it: `players=3` and `overwrite=True`, or `--players 3` and `--overwrite`.

    Call it as the message is made, never at import. A stored warning has readers of both kinds, so it uses plain words.
    """
    if not _ON_COMMAND_LINE.get():
        return f"{name}=" if value is None else f"{name}={value!r}"
    if value is None or value is True:
        return flag_name(name)
    return f'{flag_name(name)} "{value}"' if " " in str(value) else f"{flag_name(name)} {value}"


@contextmanager
def located(where: object) -> Iterator[None]:
    """Put the file, key or flag in front of any input error raised inside, and word a file's failure likewise."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{where}: {error}") from None
    except UnicodeDecodeError:
        raise InputError(f"{where}: this is not UTF-8 text; save it as UTF-8") from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{where}: {error.strerror or error}") from None
