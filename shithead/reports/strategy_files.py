"""What a search found, as a file: a strategy to play, or a table to read."""

import json
from collections.abc import Callable
from functools import partial

from ..analysis.study import Study, parts_of
from ..strategies.language.swaps import SwapChart
from ..strategies.lookup import load_strategy
from ..strategies.writer import strategy_as_python, strategy_as_toml
from .render.csv import as_csv
from .scales import POINTS
from .text import printable


def _made_by(study: Study) -> str:
    return f"# Made by: {printable(study.command)}\n" + ("# It was interrupted.\n" if study.partial else "")


def _chart_as_toml(study: Study, name: str) -> str:
    summary = study.summary
    description = (
        f"Plays as {summary['strategy']}, with a swap chart learned for {summary['players']} players under "
        f"{study.rules.name}, against {summary['against']}."
    )
    chart = SwapChart([f"{row['face_up']} / {row['hand']}" for row in study.tables["chart"]])
    strategy = load_strategy(study.arguments["strategy"], name=name, description=description, swap=chart)
    return _made_by(study) + strategy_as_toml(strategy, short=True)


def _tuned_as_toml(study: Study, name: str) -> str:
    notes = {
        row["part"] if row["number"] is None else int(row["number"]): f"Worth {POINTS.of(row, 'worth')} points."
        for row in study.tables["worth"]
    }
    return _made_by(study) + strategy_as_toml(load_strategy(study.summary["tuned"], name=name), notes, short=True)


def _tuned_as_python(study: Study, name: str) -> str:
    return _made_by(study) + strategy_as_python(load_strategy(study.summary["tuned"], name=name))


def _of_guide(write: Callable[[Study, str], str], study: Study, name: str) -> str:
    """A guide that was interrupted before its tuning has nothing to write."""
    return write(parts_of(study)["tune"], name) if "tune" in study.summary["parts"] else ""


def _puzzles_as_lines(study: Study, name: str) -> str:
    puzzles = zip(study.tables["puzzles"], study.summary["positions"], strict=True)
    return "".join(f"{json.dumps(row | details | {'rules': study.arguments['rules']})}\n" for row, details in puzzles)


# By kind of experiment and ending: the text for a study, under a name.
WRITERS: dict[str, dict[str, Callable[[Study, str], str]]] = {
    "swap-chart": {".toml": _chart_as_toml, ".csv": lambda study, name: as_csv(study.tables["chart"])},
    "puzzles": {".jsonl": _puzzles_as_lines},
    "tune": {".toml": _tuned_as_toml, ".py": _tuned_as_python},
    "guide": {".toml": partial(_of_guide, _tuned_as_toml), ".py": partial(_of_guide, _tuned_as_python)},
}
