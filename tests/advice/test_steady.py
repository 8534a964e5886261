"""The readable strategy that is sound under every preset."""

import pytest

import shithead
from shithead.sim.rules.loader import presets


@pytest.mark.parametrize("preset", presets())
def test_it_loses_less_than_its_share_among_lowest(preset):
    result = shithead.compare("lowest", "steady", rules=preset, players=(2, 3, 4, 5), games=5000, seed=21)
    for players, high in result.candidates.filter(name="steady").select("players", "loss_high").rows():
        assert high < 1 / players


@pytest.mark.parametrize("preset", presets())
def test_a_table_of_it_finishes_its_games(preset):
    for players in (2, 4):
        assert shithead.run(strategies="steady", rules=preset, players=players, games=10_000, seed=22).unfinished <= 1


def test_two_of_it_finish_where_two_sharp_go_round_in_circles():
    sharp, steady = (shithead.run(strategies=name, players=2, games=3000, seed=23) for name in ("sharp", "steady"))
    assert sharp.unfinished > 10 and steady.unfinished == 0


def test_a_newcomers_first_run_prints_no_warning(sim):
    finished = sim("run", "--games", "200k", "--seed", 24)
    assert "steady" in finished.out and "Warning" not in finished.err
