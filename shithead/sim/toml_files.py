"""Reading a TOML file as people type it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ..errors import InputError
from .files import read_text
from .words import CURLY_QUOTE

MAX_LINE = 10_000

# Strings and comments are matched first so that they are left alone. An unclosed string matches too, or the rest
# of the text would be scanned again from each quote in it.
_LOOSE_TOML = re.compile(
    r'"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n])*"?'
    r"|'{3}.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*"
    r"|(?P<flag>\b(?i:true|false)\b)|(?P<space>\xa0)|(?P<number>\b\d\w{200})"
    r"|(?P<before>(?:^[ \t]*+\[*|[{,])[ \t]*)(?P<words>[\w-]+(?: [\w-]+)+)(?=[ \t]*[=\].])",
    re.DOTALL | re.MULTILINE,
)


def _tidied(match: re.Match[str]) -> str:
    """TOML forbids things that people type or paste: `True`, a space inside a bare key, a no-break space."""
    if match["number"]:
        raise InputError(f"the number {match[0][:20]}... is far too long")
    if match["space"]:
        return " "
    if match["words"]:
        return match["before"] + match["words"].replace(" ", "_")
    return match[0].lower() if match["flag"] else match[0]


def _remedy(line: str) -> str:
    if re.match(r"---|- |[^=:]*:", line):
        return 'This looks like YAML; write key = "value" instead'
    if CURLY_QUOTE.search(line):
        return 'Change its curly quotes to straight ones, as in key = "value"'
    if re.search(r"(?i)=\s*(yes|no)\b", line):
        return "Write true or false"
    return 'Write each key once, as key = "value"'


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if not text.strip():
        raise InputError("the file is empty")
    if re.match(r"[\s\[]*\{", text):
        raise InputError('this looks like JSON, but must be TOML. Write each key on its own line, as key = "value"')
    lines = text.split("\n")
    if max(map(len, lines)) > MAX_LINE:
        raise InputError(f"a line is over the limit of {MAX_LINE:,} characters")
    strict = _LOOSE_TOML.sub(_tidied, text)
    try:
        return tomllib.loads(strict, parse_float=str)  # as a float, 1.000 could not be told from 1
    except RecursionError:
        raise InputError("its brackets are nested too deeply") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = (lines[int(at[1]) - 1] if at else text.rstrip().rpartition("\n")[2]).strip()
        raise InputError(f"not valid TOML: {error}: {line[:80]!r}. {_remedy(line)}") from None
