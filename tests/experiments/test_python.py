"""Results as Python objects, and the examples."""

import runpy
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from matplotlib.figure import Figure

import shithead
from tests.experiments.kinds import COMMANDS, play
from tests.reports.reading import html_tables, html_text

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize("kind", COMMANDS)
def test_tables_are_polars_frames_that_convert_and_display(kind):
    result = play(kind, games=50)
    for name, frame in result.tables.items():
        assert isinstance(getattr(result, name), pl.DataFrame) and name in dir(result)
        converted = result.to_pandas(name)
        assert isinstance(converted, pd.DataFrame)
        assert (list(converted), len(converted)) == (frame.columns, len(frame))
    assert html_tables(result._repr_html_())
    assert result.findings[0] in html_text(result._repr_html_())


def test_plot_gives_the_reports_charts():
    assert [type(figure).__mro__.count(Figure) for figure in play("run").plot()] == [1, 1, 1]


def test_rows_convert_to_pandas(tmp_path):
    assert play("run", per_game=True, out=tmp_path).to_pandas("per_game").shape == (300, 26)


def test_a_table_that_is_not_there_is_named():
    result = play("run")
    with pytest.raises(shithead.InputError, match="Did you mean 'seats'"):
        result.to_pandas("seat")
    assert not hasattr(result, "per_game")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("careful.py", ["compare", "lowest", f"{EXAMPLES}/careful.py:Careful"]),
        ("thrifty.toml", ["compare", "lowest", EXAMPLES / "thrifty.toml"]),
        ("kitchen_table.toml", ["impact", EXAMPLES / "kitchen_table.toml"]),
    ],
)
def test_the_example_files_work(sim, name, command):
    finished = sim(*command, "-n", 300, "--seed", 1)
    assert finished.code == 0
    assert Path(name).stem.replace("_", " ") in finished.out.lower()
    assert "NEVER" not in finished.out


def test_the_example_analysis_runs(monkeypatch, capsys):
    monkeypatch.syspath_prepend(EXAMPLES)
    games = runpy.run_path(str(EXAMPLES / "analysis.py"))["games"]
    assert len(games) == 20_000
    assert "kitchen table" in capsys.readouterr().out


ADVICE = {
    "tune": lambda: shithead.tune(games=100, seed=1),
    "swap": lambda: shithead.swap("3 3 7 K A 10", games=20, seed=1),
    "chart": lambda: shithead.swap(chart=True, rules={"hand": 2, "face_up": 1}, games=20, seed=1),
    "advise": lambda: shithead.advise(hand="4 4 10", games=20, seed=1),
    "guide": lambda: shithead.guide(games=20, seed=1),
}


@pytest.mark.parametrize("kind", [*COMMANDS, *ADVICE])
def test_the_manual_names_every_table_column_and_summary_key(kind):
    manual = (EXAMPLES.parent / "docs/formats.md").read_text(encoding="utf-8")
    result = ADVICE[kind]() if kind in ADVICE else play(kind, games=20)
    keys = result.summary if kind == "guide" else result.to_dict()  # its tables are named after its parts
    names = {*keys, *(column for frame in result.tables.values() for column in frame.columns)}
    stems = {name for name in names if not name.endswith(("_low", "_high"))}
    assert [name for name in stems if f"`{name}`" not in manual and f"`{name}±`" not in manual] == []
