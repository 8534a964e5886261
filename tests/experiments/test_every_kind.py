"""What holds for every experiment."""

import csv
import io
import json

import polars as pl
import pytest
import tomli_w

import shithead
from shithead.api.result import RESULTS
from tests.experiments.kinds import COMMANDS, EVERY_KIND, SMALL_DEAL, figures_of, play
from tests.marks import slow_among

every_kind = pytest.mark.parametrize("kind", EVERY_KIND)
RATES = {"loss_rate", "loss_low", "loss_high", "win_rate"}
DIFFERENCE = {"diff", "diff_low", "diff_high"}


def test_no_kind_is_left_out():
    assert {play(kind, games=1).kind for kind in EVERY_KIND} == RESULTS.keys() - {"review", "puzzles"}  # no tallies


@pytest.mark.parametrize("kind", slow_among(EVERY_KIND, "swap", "tune", "learn", "guide"))
def test_any_number_of_jobs_gives_the_same_figures(kind):
    alone = play(kind, games=1237)
    assert alone.games == 1237 or kind in ("tune", "learn")  # which count the games of their search
    assert figures_of(play(kind, games=1237, jobs=3)) == figures_of(alone)
    assert figures_of(play(kind, games=1237, seed=2)) | {"seed": 1} != figures_of(alone)


@pytest.mark.parametrize("kind", slow_among(EVERY_KIND, "learn"))
@pytest.mark.parametrize(
    "options",
    [{"games": 1}, {"games": 2}, {"games": 9, "rules": {"max_turns": 1}}, {"games": 1, "with_": "first-wins"}],
    ids=["one game", "two games", "none finished", "first wins"],
)
def test_tiny_runs_are_shown_and_stored(tmp_path, kind, options):
    result = play(kind, out=tmp_path, **options)
    assert json.loads(result.to_json())["games"] == options["games"] or kind in ("tune", "learn")
    assert not {"nan", "inf"} & set(repr(result).replace("%", " ").split())
    assert "None" not in repr(result)
    assert figures_of(shithead.load(tmp_path)) == figures_of(result)


@every_kind
def test_first_wins_has_no_loss_figures(kind):
    result = play(kind, with_="first-wins")
    frames = [frame for frame in result.tables.values() if "loss_rate" in frame.columns]
    if "effects" in result.tables:
        frames = [result.effects.filter(measure="loss_rate").select(loss_rate="diff")]
    assert frames
    for frame in frames:
        assert (frame["loss_rate"].null_count(), frame["loss_rate"].dtype) == (len(frame), pl.Float64)
    assert "loses" not in " ".join(result.findings)


def test_unfinished_games_are_warned_of_and_lost_by_all_who_hold_cards():
    result = shithead.run(strategies="lowest", games=50, seed=1, rules={"max_turns": 5})
    assert (result.unfinished, result.mean_turns, result.median_turns) == (50, None, None)
    assert result.strategies.select("loss_rate", "win_rate").row(0) == (1, 0)
    assert "50 of 50 games (100.00%) were unfinished" in result.warnings[0]


@pytest.mark.parametrize(
    ("kind", "table", "stem"),
    [
        ("run", "strategies", "loss"),
        ("compare", "candidates", "diff"),
        ("grid", "cells", "diff"),
        ("combined", "effects", "diff"),
        ("tournament", "matrix", "loss"),
    ],
)
def test_precision_stops_soon_after_the_intervals_are_tight_enough(kind, table, stem):
    precision = 1 if kind == "run" else 3
    result = play(kind, ("lowest", "hasty"), precision=precision)
    rows = result.tables[table].drop_nulls("strategy") if table == "effects" else result.tables[table]
    assert 0.7 * precision < 100 * (rows[f"{stem}_high"] - rows[f"{stem}_low"]).max() / 2 <= precision
    assert result.games % 1000 == 0
    assert result.tables[table].equals(play(kind, ("lowest", "hasty"), precision=precision, jobs=2).tables[table])


def test_games_and_precision_exclude_each_other(sim):
    refused = sim("run", "--games", 10, "--precision", 1)
    assert (refused.code, refused.out) == (2, "")
    assert "not both" in refused.err


def test_the_fixed_json_keys(sim):
    run, compare, impact = (
        json.loads(sim(*COMMANDS[kind], "-n", 50, "--format", "json").out) for kind in ("run", "compare", "impact")
    )
    assert run.keys() >= {"games", "seed", "unfinished", "mean_turns", "mean_pickups", "games_per_second"}
    for table, key in (("strategies", "name"), ("seats", "seat"), ("from_lead", "offset")):
        assert all(row.keys() >= RATES | {key} for row in run[table])
    assert [row["offset"] for row in run["from_lead"]] == [0, 1, 2, 3]
    assert compare["baseline"] == "lowest"
    assert all(row.keys() >= DIFFERENCE | {"name", "loss_rate"} for row in compare["candidates"])
    assert all(row.keys() >= DIFFERENCE | {"rule", "measure", "strategy", "base", "value"} for row in impact["effects"])


@pytest.mark.parametrize("kind", slow_among(EVERY_KIND, "learn", "guide"))
def test_csv_is_the_main_table(sim, tmp_path, kind):
    (tmp_path / "small.toml").write_text(tomli_w.dumps(SMALL_DEAL))
    printed = sim(*EVERY_KIND[kind], "-n", 300, "--seed", 1, "--format", "csv").out
    main = next(iter(play(kind).tables.values())).to_dicts()
    as_text = [{key: "" if value is None else str(value) for key, value in row.items()} for row in main]
    assert list(csv.DictReader(io.StringIO(printed))) == as_text
