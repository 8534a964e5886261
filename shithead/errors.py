"""The errors that users can cause, each with a message fit to print as it is."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause and, where there is one, the remedy."""


class IllegalMoveError(InputError):
    """A well-formed move, or a record of moves, breaks the rules."""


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
