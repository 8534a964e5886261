"""Command lines that this machine's shell, and then `sim`, read as they were meant."""

import os
import re
import shlex
import sys
from collections.abc import Iterable


def _quoted_for_windows(word: str) -> str:
    """cmd.exe knows only double quotes, and `subprocess.list2cmdline` leaves its & | < > ^ bare."""
    return word if re.fullmatch(r"[\w.:/\\-]+", word) else '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def path_word(path: str | os.PathLike[str]) -> str:
    """A path that will not be taken for a flag."""
    return re.sub("^-", "./-", os.fspath(path))
