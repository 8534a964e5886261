"""A table as CSV."""

import csv
import io
from typing import Any

from ..text import printable

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def _escaped(value: object) -> object:
    """Terminals obey control characters, and spreadsheets run formulas unless an apostrophe comes first."""
    value = ", ".join(value) if isinstance(value, list) else value
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if value.startswith(_FORMULA_SIGNS) else printable(value)


def as_csv(rows: list[dict[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _escaped(value) for key, value in row.items()} for row in rows)
    return text.getvalue()
