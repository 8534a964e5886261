"""The tuner, and the strategy that it made for classic."""

import json
import shlex

import pytest

import shithead
from shithead.sim.files import DATA
from shithead.strategies.lookup import built_in
from shithead.strategies.strategy import play_alike
from shithead.strategies.tuner.parts import main_parts
from tests.experiments.kinds import figures_of
from tests.interrupting import ctrl_c_at

RIVALS = [name for name in built_in() if name not in ("sharp", "playout")]


@pytest.mark.parametrize("rival", RIVALS)
def test_sharp_loses_less_than_its_share_among_any_other_built_in(rival):
    result = shithead.compare("sharp", rival, against=rival, players=(2, 4), games=10_000, seed=11)
    highs = dict(result.candidates.filter(name="sharp").select("players", "loss_high").rows())
    assert highs[2] < (0.38 if rival == "lowest" else 0.5)
    assert highs[4] < (0.20 if rival == "lowest" else 0.25)


def test_sharp_names_the_command_that_made_it():
    assert (DATA / "strategies/sharp.toml").read_text(encoding="utf-8").startswith("# Made by: sim tune --games")


def test_a_short_search_beats_lowest_on_deals_of_its_own_and_again_from_its_file(tmp_path):
    result = shithead.tune(rules="online", games="1.5M", seed=1, output=tmp_path / "mine.toml")
    tuned, lowest = result.candidates.to_dicts()
    assert (lowest["name"], lowest["diff"]) == ("lowest", 0)
    assert tuned["diff_high"] < -0.02

    written = shithead.load_strategy(tmp_path / "mine.toml")
    assert written.name == "mine"
    assert play_alike(written, shithead.load_strategy(result.tuned))
    assert len(result.worth) == len(main_parts(written)) > 0
    again = shithead.compare("lowest", written, rules="online", games=50_000, seed=2).candidates.row(0, named=True)
    assert again["diff"] == pytest.approx(tuned["diff"], abs=0.015)


def test_a_search_by_the_clock_records_a_command_that_repeats_it(sim, tmp_path):
    first = json.loads(sim("tune", "--minutes", 0.01, "-p", 2, "--out", "search", "--format", "json").out)
    command = shlex.split((tmp_path / "tuned.toml").read_text(encoding="utf-8").splitlines()[0].partition("sim ")[2])
    assert "--minutes" not in command
    assert figures_of(json.loads(sim(*command, "--format", "json").out)) == figures_of(first)
    assert (tmp_path / "tuned-2.toml").exists()  # the first file was left alone
    assert shithead.rerun("search").reproduced


def test_ctrl_c_keeps_the_best_so_far_and_the_same_command_carries_on(tmp_path, monkeypatch):
    arguments = {"games": "600k", "players": 2, "seed": 3}
    kept = {"out": tmp_path / "search", "output": tmp_path / "mine.py"}
    with ctrl_c_at(monkeypatch, "Searching", after_games=55_000) as stop:
        shithead.tune(**arguments, **kept)
    assert stop.value.result.partial
    assert stop.value.result.candidates["diff_high"][0] < 0
    assert play_alike(shithead.load_strategy(kept["output"]), shithead.load_strategy(stop.value.result.tuned))
    assert shithead.rerun(kept["out"]).reproduced
    assert figures_of(shithead.tune(**arguments, **kept)) == figures_of(shithead.tune(**arguments))


@pytest.mark.parametrize("stage", ["Trimming", "Measuring"])
def test_a_search_stopped_in_a_later_step_ends_as_an_undisturbed_one(tmp_path, monkeypatch, stage):
    arguments = {"games": 130_000, "players": 2, "seed": 1}
    with ctrl_c_at(monkeypatch, stage):
        shithead.tune(**arguments, out=tmp_path)
    assert figures_of(shithead.tune(**arguments, out=tmp_path)) == figures_of(shithead.tune(**arguments))


def test_a_search_whose_minutes_were_spent_does_not_search_again(tmp_path, monkeypatch):
    arguments = {"minutes": 0.01, "players": 2, "seed": 1, "out": tmp_path}
    with ctrl_c_at(monkeypatch, "Measuring") as stop:
        shithead.tune(**arguments)
    resumed = shithead.tune(**arguments)
    assert (resumed.search_games, resumed.tuned) == (stop.value.result.search_games, stop.value.result.tuned)


def test_a_file_edited_after_ctrl_c_is_not_replaced(tmp_path, monkeypatch):
    arguments = {"games": "100k", "seed": 3, "out": tmp_path / "search", "output": tmp_path / "mine.toml"}
    with ctrl_c_at(monkeypatch, "Searching"):
        shithead.tune(**arguments)
    arguments["output"].write_text('name = "edited"', encoding="utf-8")
    with pytest.raises(shithead.InputError, match="already exists"):
        shithead.tune(**arguments)


def test_under_first_wins_it_searches_for_wins():
    result = shithead.tune(with_="first-wins", games="600k", players=2, seed=1)
    assert (result.measure, result.candidates["loss_rate"][0]) == ("win_rate", None)
    assert result.candidates["diff_low"][0] > 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--minutes", 1, "--games", 1000], "not both"),
        (["--minutes", 0], "--minutes"),
        (["-o", "mine.txt"], "must end in .toml or .py"),
        (["-o", "nowhere/mine.toml"], "there is no folder"),
    ],
)
def test_what_is_refused_before_any_search(sim, flags, message):
    refused = sim("tune", *flags)
    assert (refused.code, refused.out) == (2, "")
    assert message in refused.err
