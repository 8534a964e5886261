from collections import Counter
from itertools import combinations

import pytest

import shithead
from shithead.analysis.experiments.tournament import cycles_in, mixed_tables
from tests.experiments.kinds import play


@pytest.mark.parametrize("players", [2, 3, 4, 5, 8])
@pytest.mark.parametrize("strategies", [2, 3, 5, 9, 13, 20])
def test_at_mixed_tables_all_sit_equally_often_and_every_pair_meets(strategies, players):
    tables = mixed_tables(strategies, players)
    seats = Counter(strategy for table in tables for strategy in table)
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    meetings = [met[pair] for pair in combinations(range(strategies), 2)]
    assert {len(table) for table in tables} == {players}
    assert (len(seats), len(set(seats.values()))) == (strategies, 1)
    assert min(meetings) >= max(1, max(meetings) - 2)


def test_the_matrix_is_one_of_each_among_each_other():
    result = play("tournament")
    compared = shithead.compare("lowest", "hasty", against="random", games=300, seed=1).candidates
    assert len(result.matrix) == 6
    assert result.matrix.filter(name="hasty", field="random")["win_rate"].item() == (
        compared.filter(name="hasty")["win_rate"].item()
    )


def test_the_rankings_are_means_over_the_seats_of_the_mixed_tables():
    result = play("tournament", games=1000)
    for table, rate in (("loss_ranking", "loss_rate"), ("win_ranking", "win_rate")):
        assert result.tables[table]["name"].to_list() == ["lowest", "hasty", "random"]
        for name, value in result.tables[table].select("name", rate).rows():
            rows = result.mixed.filter(name=name)
            assert value == pytest.approx((rows[rate] * rows["seats"]).sum() / rows["seats"].sum())
    assert result.cycles == []


def test_all_who_are_level_with_the_best_are_named():
    result = shithead.tournament([{"name": name} for name in ("ann", "bob", "cat")], "random", games=300, seed=1)
    claim = result.findings[0].partition("(")[0]
    assert all(words in claim for words in ("too close to call", "ann", "bob", "cat")) and "random" not in claim


def test_a_real_cycle_is_named():
    """Each shows its sign in its face-up cards, and throws the game to the sign that beats it."""
    signs = {"rock": "3 4 5 6", "paper": "7 8 9 J", "scissors": "Q K A 2"}
    beaten_by = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
    strategies = [
        {
            "name": name,
            "swap": {"order": sign},
            "pickup": [{"do": "pickup", "when": f"next_player.face_up.count('{signs[beaten_by[name]]}') >= 2"}],
        }
        for name, sign in signs.items()
    ]
    result = shithead.tournament(strategies, players=2, rules={"hand": 6, "max_turns": 300}, games=500, seed=1)
    (cycle,) = result.cycles
    assert [beaten_by[name] for name in cycle] == [cycle[-1], *cycle[:-1]]
    assert "rock-paper-scissors cycle: " in result.findings[-1]


def test_a_pecking_order_has_no_cycle():
    assert cycles_in(set(combinations("abcd", 2))) == []
