"""The tuner, and the strategy that it made for classic."""

import json
import shlex
from pathlib import Path

import pytest

import shithead
from shithead.analysis.experiments.tune.arena import Arena
from shithead.analysis.experiments.tune.trimming import trim
from shithead.analysis.rates import headline_rate
from shithead.analysis.session import Session
from shithead.sim.engines.threads import Threads
from shithead.sim.files import DATA
from shithead.strategies.strategy import play_alike
from shithead.strategies.tuner.parts import main_parts
from tests.experiments.kinds import figures_of
from tests.interrupting import ctrl_c_at
from tests.marks import slow

RIVALS = ["random", "hasty", "hoarder", "lowest", "miser", "blocker", "counter"]
QUICK = {"against": "lowest"}


@pytest.mark.parametrize("rival", RIVALS)
def test_sharp_loses_less_than_its_share_among_the_simpler_built_ins(rival):
    result = shithead.compare("sharp", rival, against=rival, players=(2, 4), games=10_000, seed=11)
    highs = dict(result.candidates.filter(name="sharp").select("players", "loss_high").rows())
    assert highs[2] < (0.38 if rival == "lowest" else 0.5)
    assert highs[4] < (0.20 if rival == "lowest" else 0.25)


def test_sharp_names_the_command_that_made_it():
    assert (DATA / "strategies/sharp.toml").read_text(encoding="utf-8").startswith("# Made by: sim tune --games")


@pytest.mark.slow
def test_a_short_search_beats_lowest_on_deals_of_its_own_and_again_from_its_file(tmp_path):
    result = shithead.tune(rules="online", games="1.5M", seed=1, output=tmp_path / "mine.toml", **QUICK)
    tuned, lowest = result.candidates.to_dicts()
    assert (lowest["name"], lowest["diff"]) == ("lowest", 0)
    assert tuned["diff_high"] < -0.02

    written = shithead.load_strategy(tmp_path / "mine.toml")
    assert written.name == "mine"
    assert play_alike(written, shithead.load_strategy(result.tuned))
    assert len(result.worth) == len(main_parts(written)) > 0
    again = shithead.compare("lowest", written, rules="online", games=50_000, seed=2).candidates.row(0, named=True)
    assert again["diff"] == pytest.approx(tuned["diff"], abs=0.015)


@pytest.mark.slow
def test_a_search_by_the_clock_records_a_command_that_repeats_it(sim, tmp_path):
    first = json.loads(
        sim("tune", "--minutes", 0.01, "-p", 2, "--against", "lowest", "--out", "search", "--format", "json").out
    )
    command = shlex.split((tmp_path / "tuned.toml").read_text(encoding="utf-8").splitlines()[0].partition("sim ")[2])
    assert "--minutes" not in command
    assert figures_of(json.loads(sim(*command, "--format", "json").out)) == figures_of(first)
    assert (tmp_path / "tuned-2.toml").exists()  # the first file was left alone
    assert shithead.rerun("search").reproduced


@pytest.mark.slow
def test_ctrl_c_keeps_the_best_so_far_and_the_same_command_carries_on(tmp_path, monkeypatch):
    arguments = {"games": "270k", "players": 2, "seed": 3, **QUICK}
    kept = {"out": tmp_path / "search", "output": tmp_path / "mine.py"}
    with ctrl_c_at(monkeypatch, "Searching", after_games=100_000) as stop:
        shithead.tune(**arguments, **kept)
    assert stop.value.result.partial
    assert stop.value.result.candidates["diff_high"][0] < 0
    assert play_alike(shithead.load_strategy(kept["output"]), shithead.load_strategy(stop.value.result.tuned))
    assert shithead.rerun(kept["out"]).reproduced
    assert figures_of(shithead.tune(**arguments, **kept)) == figures_of(shithead.tune(**arguments))


@pytest.mark.parametrize("stage", [*slow("Trimming"), "Measuring"])
def test_a_search_stopped_in_a_later_step_ends_as_an_undisturbed_one(tmp_path, monkeypatch, stage):
    arguments = {"games": 130_000, "players": 2, "seed": 1, **QUICK}
    with ctrl_c_at(monkeypatch, stage):
        shithead.tune(**arguments, out=tmp_path)
    assert figures_of(shithead.tune(**arguments, out=tmp_path)) == figures_of(shithead.tune(**arguments))


@pytest.mark.slow
def test_a_search_whose_minutes_were_spent_does_not_search_again(tmp_path, monkeypatch):
    arguments = {"minutes": 0.01, "players": 2, "seed": 1, "out": tmp_path, **QUICK}
    with ctrl_c_at(monkeypatch, "Measuring") as stop:
        shithead.tune(**arguments)
    resumed = shithead.tune(**arguments)
    assert (resumed.search_games, resumed.tuned) == (stop.value.result.search_games, stop.value.result.tuned)


def test_a_file_edited_after_ctrl_c_is_not_replaced(tmp_path, monkeypatch):
    arguments = {"games": 1000, "seed": 3, "out": tmp_path / "search", "output": tmp_path / "mine.toml", **QUICK}
    with pytest.MonkeyPatch.context() as patch, ctrl_c_at(monkeypatch, "Searching"):
        patch.setattr("shithead.analysis.experiments.tune.tune.GAMES_AFTER_CTRL_C", 1000)
        shithead.tune(**arguments)
    arguments["output"].write_text('name = "edited"', encoding="utf-8")
    with pytest.raises(shithead.InputError, match="already exists"):
        shithead.tune(**arguments)


def test_by_default_it_fits_a_mixed_field_and_reports_on_each(tmp_path):
    result = shithead.tune(games=10_000, players=(3, 4), seed=1, out=tmp_path)
    tables = [(name, size) for name in ("lowest", "steady", "champion") for size in (3, 4)]
    assert result.candidates.filter(name="tuned").select("against", "players").rows() == tables
    assert result.findings[-1].startswith("With 4 players among champion, the tuned strategy loses")
    assert shithead.rerun(tmp_path).reproduced


def test_a_strategy_for_another_field_is_measured_among_experts_too():
    result = shithead.tune(games=10_000, players=2, against="hasty", seed=1)
    assert result.good_play.select("name", "against").rows() == [("tuned", "expert"), ("lowest", "expert")]
    assert result.good_play["loss_low"].min() > 0.5 > result.candidates["loss_high"].max()
    assert result.findings[1].startswith("Among expert, the tuned strategy loses")


def arena_of(*field, rules="classic", size=4, penalises_stalls=False):
    opponents = [*map(shithead.load_strategy, field)]
    return Arena(Session(1, Threads(1)), shithead.load_rules(rules), opponents, [size], penalises_stalls)


def test_a_cost_is_the_weighted_mean_over_the_field_and_a_slow_opponent_plays_fewer_games():
    candidates = [shithead.load_strategy(name) for name in ("lowest", "hasty")]
    trial = arena_of("expert", "lowest").play(candidates, 3200, "Trying")
    quick, slow = trial.stages
    among_lowest, among_expert = (headline_rate(sums, 1).value - headline_rate(sums, 0).value for sums in (quick, slow))
    assert (quick.deals, slow.deals) == (3200, 200)
    assert trial.cost(1).value == pytest.approx(0.8 * among_lowest + 0.2 * among_expert)


def test_trimming_keeps_one_of_two_clauses_that_stand_in_for_each_other():
    twice = [{"do": "singly", "when": f"rank >= Q and {idle}"} for idle in ("players >= 2", "hand.size < 60")]
    trimmed = trim(arena_of("lowest", size=2), shithead.load_strategy({"play": twice}), 200_000)
    assert [str(clause) for clause in trimmed.play] == ["Lay just one copy of a card that is a queen or higher."]


@pytest.mark.parametrize("penalises_stalls", [False, True])
def test_a_clause_that_only_ends_circles_is_kept_because_they_cost(penalises_stalls):
    varies = shithead.load_strategy({"play": [{"do": "random", "when": "repeated"}]})
    arena = arena_of("random", rules={"powers": {"7": "lower"}}, penalises_stalls=penalises_stalls)
    assert len(trim(arena, varies, 120_000).play) == penalises_stalls


def test_a_result_stored_before_circling_counted_still_reproduces():
    assert shithead.rerun(Path(__file__).parents[1] / "experiments/stored/tune").reproduced


@pytest.mark.slow
def test_under_first_wins_it_searches_for_wins():
    result = shithead.tune(with_="first-wins", games="270k", players=2, seed=1, **QUICK)
    assert (result.measure, result.candidates["loss_rate"][0]) == ("win_rate", None)
    assert result.candidates["diff_low"][0] > 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--minutes", 1, "--games", 1000], "not both"),
        (["--against", "lowest", "--against", "stedy"], "Did you mean 'steady'"),
        (["--minutes", 0], "--minutes"),
        (["-o", "mine.txt"], "must end in .toml or .py"),
        (["-o", "nowhere/mine.toml"], "there is no folder"),
    ],
)
def test_what_is_refused_before_any_search(sim, flags, message):
    refused = sim("tune", *flags)
    assert (refused.code, refused.out) == (2, "")
    assert message in refused.err
