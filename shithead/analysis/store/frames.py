"""Rows as polars frames."""

import polars as pl

from ..estimates import Estimate
from ..study import Row

_TEXT_COLUMNS = {
    "strategy",
    "note",
    "length",
    "skill",
    "mark",
    "method",
    "why",
    "label",
    "level",
    "level_low",
    "level_high",
}


def _estimates(*names: str) -> Row:
    return {key: float for name in names for key in Estimate().columns(name)}


# The columns of each table that can be left with no row to name them.
COLUMNS: dict[str, Row] = {
    "advice": {"advice": str, "instead_of": str, "came_up": bool, "verdict": str} | _estimates("diff"),
    "against_weak": _estimates("loss_rate", "win_rate", "from_best"),
    "assumptions": {"note": str},
    "best_line": {"yours": bool, "move": str},
    "candidates": {"name": str, "players": int} | _estimates("loss_rate", "win_rate", "diff") | {"unfinished": int},
    "clauses": {"name": str, "players": int, "axis": str, "clause": str, "fired": int, "per_game": float},
    "combinations": {"rule": str} | _estimates("skill_gap", "mean_turns", "skill_for_length", "diff", "stall_rate"),
    "effects": {"rule": str, "measure": str, "strategy": str} | _estimates("base", "value", "diff"),
    "interactions": {"rule": str, "measure": str, "strategy": str} | _estimates("together", "sum", "diff"),
    "lengths": {"turns": int, "games": int},
    "levels": {"level": str} | _estimates("decision_cost"),
    "loss_ranking": {"rank": int, "name": str} | _estimates("loss_rate", "from_above", "from_best"),
    "over_steady": {"field": str, "games": int} | _estimates("gain"),
    "puzzles": {"number": int, "grade": str, "answer": str, "tempting": str}
    | {"chance": float, "tempting_chance": float, "why": str},
    "rules_of_thumb": {"note": str, "share": float},
    "verdicts": {"rule": str, "length": str, "skill": str} | _estimates("stall_rate"),
    "worth": {"part": str, "number": int, "clause": str} | _estimates("worth"),
}
COLUMNS["good_play"] = COLUMNS["candidates"] | {"against": str}


def frame_of(table: str, rows: list[Row]) -> pl.DataFrame:
    """A column that is all null, such as a loss rate under `first-wins`, keeps the type that it would have had."""
    if not rows:
        return pl.DataFrame(schema=COLUMNS.get(table) or COLUMNS.get(table.partition("_")[2]))  # a guide's PART_TABLE
    frame = pl.DataFrame(rows, infer_schema_length=None)
    empty = [name for name, kind in frame.schema.items() if kind == pl.Null]
    frame = frame.cast({name: pl.String if name in _TEXT_COLUMNS else pl.Float64 for name in empty if name != "line"})
    return frame.cast({"line": pl.List(pl.String)}) if "line" in frame.columns else frame
