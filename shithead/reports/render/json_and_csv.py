"""A study as JSON and as CSV."""

import csv
import io
import json

from ...analysis.study import Row, Study
from ..text import printable

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def as_dict(study: Study) -> Row:
    rules = study.arguments["rules"]["name"]
    about = {"kind": study.kind, "seed": study.seed, "rules": rules, "partial": study.partial}
    return about | study.summary | study.tables | {"warnings": study.warnings}


def as_json(study: Study) -> str:
    return json.dumps(as_dict(study), indent=1, allow_nan=False) + "\n"


def main_table(study: Study) -> str:
    """The name of the first table that has rows."""
    return next((name for name, rows in study.tables.items() if rows), next(iter(study.tables)))


def _escaped(value: object) -> object:
    """Terminals obey control characters, and spreadsheets run formulas unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    return f"'{printable(value)}" if value.startswith(_FORMULA_SIGNS) else printable(value)


def as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _escaped(value) for key, value in row.items()} for row in rows)
    return text.getvalue()
