"""How the command line shows results, notices and errors, and with what exit code."""

import contextlib
import functools
import io
import logging
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import shithead

from .flags import FOR_EXPERIMENTS, Flag, with_flags
from .reports.text import printable
from .sim.files import unused_name
from .sim.words import listed, read_name

if TYPE_CHECKING:
    from .api.results import Page, Result

ILLEGAL, BAD_INPUT, INTERRUPTED = 1, 2, 130


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


class _Notices(logging.Handler):
    """Says each thing once."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = "Warning: " * (record.levelno >= logging.WARNING) + record.getMessage()
        if message not in self._said:
            self._said.add(message)
            tell(message)


def show(page: "Page", format: str = "table", written: str | None = None) -> None:
    for warning in page.warnings:
        tell(f"Warning: {warning}")
    if format == "table":
        page.show()
    else:
        sys.stdout.write(getattr(page, f"to_{format}")())
    if written:
        tell(f"Wrote {written}")


def experiment(
    *own: Flag, without: tuple[str, ...] = (), writes: tuple[str, str] | None = None
) -> Callable[[Callable[..., "Result"]], Callable[..., None]]:
    """Give a command its own flags and those that experiments share, and print the result that it returns.

    `writes` is the flag for a file that it always leaves, and the name to use when none is given.
    """

    def decorate(command: Callable[..., "Result"]) -> Callable[..., None]:
        @functools.wraps(command)
        def printing(*, format: str = "table", **arguments: Any) -> None:
            format = read_name(format, ("table", "json", "csv"), "--format")
            if writes:
                arguments.setdefault(writes[0], unused_name(writes[1]))
            try:
                result = command(**arguments)
            except shithead.Interrupted as stop:
                show(stop.result, format, listed(stop.result.written))
                sys.exit(INTERRUPTED)
            show(result, format, listed(result.written))
            if result.summary.get("reproduced"):
                tell("Every stored figure reproduces.")
            elif "reproduced" in result.summary:
                sys.exit(ILLEGAL)

        taken = {*without, *(flag.name for flag in own)}
        shared = (flag for flag in FOR_EXPERIMENTS if flag.name not in taken)
        return with_flags(*own, *shared)(printing)

    return decorate


@contextlib.contextmanager
def command_line_manners() -> Iterator[None]:
    """UTF-8 out, notices on standard error, and a message in the place of a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    logger, notices = logging.getLogger("shithead"), _Notices()
    logger.setLevel(logging.INFO)
    logger.addHandler(notices)
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except shithead.InputError as error:
        illegal = isinstance(error, shithead.IllegalMoveError)
        tell(f"{'Illegal' if illegal else 'Error'}: {error}")
        sys.exit(ILLEGAL if illegal else BAD_INPUT)
    except (BrokenPipeError, SystemExit) as stop:
        # Rich and typer turn a broken pipe into exit code 1, which here means an illegal game or a failed rerun.
        if not isinstance(stop, BrokenPipeError) and not isinstance(stop.__context__, BrokenPipeError):
            raise
        # The reader, such as `head`, has seen enough. Python would otherwise complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        logger.removeHandler(notices)
