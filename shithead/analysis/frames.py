"""Rows as polars frames."""

import polars as pl

from .study import Row

_TEXT_COLUMNS = {"strategy", "note"}


def frame_of(rows: list[Row]) -> pl.DataFrame:
    """A column that is all null, such as a loss rate under `first-wins`, keeps the type that it would have had."""
    frame = pl.DataFrame(rows, infer_schema_length=None)
    empty = [name for name, kind in frame.schema.items() if kind == pl.Null]
    return frame.cast({name: pl.String if name in _TEXT_COLUMNS else pl.Float64 for name in empty})
