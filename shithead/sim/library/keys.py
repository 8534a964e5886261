"""Telling one kernel from another, so that no stale code is ever run."""

import ast
import hashlib
from functools import cache
from pathlib import Path

from ..rules.powers import POWERS
from ..rules.schema import SETTINGS

_SIM = Path(__file__).parents[1]
_COMPILING = ("compiler", "floats", "intrinsics", "machine_code", "signatures", "vectors")
_PATHS = sorted((_SIM / "kernel").rglob("*.py"), key=Path.as_posix)
_PATHS += [_SIM / "codes.py", *(_SIM / "library" / f"{name}.py" for name in _COMPILING)]
_SOURCES = [path.read_text(encoding="utf-8") for path in _PATHS]  # now, as they are imported: a later edit is not run


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _declarations() -> object:
    """What the kernel takes from the rules' own modules."""
    return [(key, setting.choices) for key, setting in SETTINGS.items()], list(POWERS)


def _meaning(node: object) -> object:
    """A syntax tree without its docstrings, or the empty parts that one Python has and another lacks."""
    if isinstance(node, ast.Constant):
        return repr(node.value)
    if isinstance(node, ast.JoinedStr):
        return "f", _meaning([part for part in node.values if getattr(part, "value", None) != ""])
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return None
    if isinstance(node, ast.AST):
        fields = [(name, _meaning(value)) for name, value in ast.iter_fields(node)]
        return type(node).__name__, [(name, value) for name, value in fields if value]
    return [*filter(None, map(_meaning, node))] if isinstance(node, list) else node


@cache
def text_key() -> str:
    """Quick to find, and changed by any edit."""
    return digest(_SOURCES, _declarations())


@cache
def meaning_key() -> str:
    """The same for two kernels that differ only in their comments, docstrings and layout."""
    return digest([_meaning(ast.parse(source)) for source in _SOURCES], _declarations())
