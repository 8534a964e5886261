"""How the command line shows results, notices and errors, and with what exit code."""

import contextlib
import errno
import functools
import io
import json
import logging
import os
import sys
from collections.abc import Callable, Iterator
from inspect import Parameter
from typing import Annotated, Any, TextIO, cast

from .api.arguments import Flag
from .api.result import Interrupted, Page, Result, UnsavedError
from .errors import IllegalMoveError, InputError, naming_flags
from .reports.text import printable
from .sim.files import unwinding_at_signals
from .sim.words import listed, read_name

ILLEGAL, BAD_INPUT, INTERRUPTED = 1, 2, 130
_FORMAT = Flag("table|json|csv", "How to print the result; a table if left out.")
FORMAT = Parameter("format", Parameter.KEYWORD_ONLY, annotation=Annotated[str, _FORMAT])


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


class _Notices(logging.Handler):
    """Prints each message once."""

    def __init__(self) -> None:
        super().__init__()
        self._tell_once = functools.cache(tell)

    def emit(self, record: logging.LogRecord) -> None:
        self._tell_once(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


def _show(outcome: object, format: str, output: object = None) -> None:
    if isinstance(outcome, Page):
        for warning in outcome.warnings:
            tell(f"Warning: {warning}")
        if format == "table":
            outcome.show()
        else:
            sys.stdout.write(getattr(outcome, f"to_{format}")())
    elif isinstance(outcome, dict) and output is None:
        print(json.dumps(outcome, indent=1))
    if written := listed(outcome.written) if isinstance(outcome, Result) else output:
        tell(f"Wrote {written}")


def printing(function: Callable[..., object]) -> Callable[..., None]:
    """The function as a command, which prints what it returns, even in part, and names the files that it wrote."""

    def command(*operands: str, format: str = "table", **arguments: object) -> None:
        format = read_name(format, ("table", "json", "csv"), "--format")
        try:
            outcome = function(*operands, **arguments)
        except Interrupted as stop:
            _show(stop.result, format)
            sys.exit(INTERRUPTED)
        except UnsavedError as error:
            with contextlib.suppress(SystemExit):  # a closed pipe must not hide the error
                _show(error.result, format)
            raise
        _show(outcome, format, arguments.get("output"))
        if isinstance(outcome, Result) and "reproduced" in outcome.summary:
            if not outcome.reproduced:
                sys.exit(ILLEGAL)
            tell("Every stored figure reproduces.")

    return command


class _Stream:
    """A standard stream that deals with its own failure, which rich or typer would turn into exit code 1."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._holds_results = stream, stream is sys.stdout  # a lost notice stops nothing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _give_up(self, error: OSError) -> None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # or Python would complain again as it exits
        # A reader such as `head` may have seen enough, which Windows reports as EINVAL.
        if self._holds_results and error.errno not in (errno.EPIPE, errno.EINVAL):
            tell(f"Error: cannot write to standard output: {error.strerror}")
            sys.exit(BAD_INPUT)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
            if self._holds_results:
                sys.exit(0)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)


@contextlib.contextmanager
def exit_on_error() -> Iterator[None]:
    """UTF-8 out, notices on standard error, and a message in the place of a traceback."""
    with naming_flags(), unwinding_at_signals(), contextlib.ExitStack() as stack:
        for stream, redirect in (sys.stdout, contextlib.redirect_stdout), (sys.stderr, contextlib.redirect_stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
                stack.enter_context(redirect(cast(TextIO, _Stream(stream))))
        logger, notices = logging.getLogger("shithead"), _Notices()
        logger.setLevel(logging.INFO)
        logger.addHandler(notices)
        stack.callback(logger.removeHandler, notices)
        try:
            try:
                yield
            finally:
                sys.stdout.flush()
        except InputError as error:
            illegal = isinstance(error, IllegalMoveError)
            tell(f"{'Illegal' if illegal else 'Error'}: {error}")
            sys.exit(ILLEGAL if illegal else BAD_INPUT)
