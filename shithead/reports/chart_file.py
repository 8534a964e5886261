"""A learned swap chart as a file: a strategy to play, or a table to read."""

from pathlib import Path

from ..analysis.study import Study
from ..sim.files import write_text
from ..strategies.loading import load_strategy
from ..strategies.swaps import SwapChart
from ..strategies.writing import strategy_as_toml
from .data_formats import as_csv

CHART_ENDINGS = (".toml", ".csv")


def _as_strategy(study: Study, name: str) -> str:
    summary = study.summary
    description = (
        f"Plays as {summary['strategy']}, with a swap chart learned for {summary['players']} players under "
        f"{study.arguments['rules']['name']}, against {summary['against']}."
    )
    chart = SwapChart([f"{row['face_up']} / {row['hand']}" for row in study.tables["chart"]])
    strategy = load_strategy(study.arguments["strategy"], name=name, description=description, swap=chart)
    return strategy_as_toml(strategy, short=True)


def write_chart(study: Study, path: Path) -> None:
    write_text(path, as_csv(study.tables["chart"]) if path.suffix.lower() == ".csv" else _as_strategy(study, path.stem))
