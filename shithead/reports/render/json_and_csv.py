"""A study as JSON and as CSV."""

import csv
import io
import json

from ...analysis.study import Row, Study
from ..text import printable

_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def as_dict(study: Study) -> Row:
    about = {
        "kind": study.kind,
        "seed": study.seed,
        "rules": study.arguments["rules"]["name"],
        "partial": study.partial,
    }
    return about | study.summary | study.tables | {"warnings": study.warnings}


def as_json(study: Study) -> str:
    return json.dumps(as_dict(study), indent=1, allow_nan=False) + "\n"


def main_table(study: Study) -> str:
    """The name of the first table that has rows."""
    return next((name for name, rows in study.tables.items() if rows), next(iter(study.tables)))


def _inert(value: object) -> object:
    """A terminal would obey controls, and a spreadsheet run text that starts like a formula but for an apostrophe."""
    return "'" * value.startswith(_FORMULA_SIGNS) + printable(value) if isinstance(value, str) else value


def as_csv(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in row.items()} for row in rows)
    return text.getvalue()
