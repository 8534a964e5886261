"""The champion and the grandmaster are strong, and these tests can tell when they are not."""

import json
import random
import shutil
from functools import cache

import numpy as np
import pytest

import shithead
from shithead import Game, InputError, Strategy, load_rules, load_strategy
from shithead.analysis.store import shipped_weights as kept
from shithead.play.game import boards_of
from shithead.play.judge import Budget, Judge
from shithead.sim.files import DATA
from shithead.strategies.learned.network import Network
from shithead.strategies.learned.weights import Weights, shipped_weights, write_weights

from ..reference.cards import without
from ..reference.rules import CLASSIC, all_cards
from .test_players import QUICK_GRANDMASTER, loss_rate, with_hidden_cards_dealt_again

CHAMPION = shipped_weights("champion")
HIGH_CARDS_SKIP = {"powers": {"K": "skip", "A": "skip"}}


def spoiled(stage):
    """The champion with one stage's last layer shuffled."""
    last = CHAMPION.tensors["last"].copy()
    np.random.default_rng(1).shuffle(last[stage])
    return Strategy(name="spoiled", network=Network(Weights(CHAMPION.tensors | {"last": last})))


def ending_of(size, seed):
    rng = random.Random(seed)
    cards = rng.sample(all_cards(CLASSIC), size)
    rest, downs = iter(cards), [rng.choice([0, 0, 1, 2]) for _ in range(2)]
    face_down = [[next(rest) for _ in range(count)] for count in downs]
    hands = [[next(rest), next(rest)], [next(rest)]]
    for card in rest:
        rng.choice(hands).append(card)
    return Game.from_position(hands, known=hands, face_down=face_down, gone=without(all_cards(CLASSIC), cards))


@cache
def solved_endings():
    """Those in which the choice matters, and that nobody can stall, with each move's true chance."""
    found = []
    for seed in range(500):
        boards = boards_of(game := ending_of(9, seed))
        moves = Judge(load_strategy("champion")).ending(boards, boards.legal(), Budget(2**19, 0, 0)).moves
        truth = dict(zip(game.legal_moves(), (each.losing for each in moves), strict=True))
        if len(set(truth.values())) > 1 and all(each.losing == each.at_best for each in moves):
            found.append((game, truth))
    assert len(found) > 150
    return found


def cost_of_a_move(player):
    return np.mean([truth[game.suggest(player).move] - min(truth.values()) for game, truth in solved_endings()])


def test_the_champion_is_small():
    assert (DATA / "champion.safetensors").stat().st_size < 8_000_000


@pytest.mark.parametrize(
    ("rules", "field", "players", "most"),
    [
        ("classic", "expert", 2, 0.41),
        ("classic", "lowest", 2, 0.21),
        ("online", "lowest", 4, 0.12),
        (HIGH_CARDS_SKIP, "lowest", 2, 0.42),
    ],
)
def test_the_champion_is_strong(rules, field, players, most):
    assert loss_rate("champion", field, rules=rules, players=players) < most


@pytest.mark.parametrize("stage", [2, 3], ids=["with a stock", "the ending"])
def test_a_spoiled_champion_is_not(stage):
    assert loss_rate(spoiled(stage), "expert", 400, players=2) > 0.41


def test_endings_cost_the_champion_little_and_the_grandmaster_nothing():
    assert cost_of_a_move("grandmaster") < 0.001
    assert cost_of_a_move("champion") < 0.04 < cost_of_a_move(spoiled(3))


def test_the_grandmaster_solves_an_ending_of_twelve_cards_that_a_search_finds_too_close():
    hands, face_down = ["4 5 5 5 8 8 8", ""], ["5", "8 4 6"]
    gone = without(all_cards(CLASSIC), " ".join(hands + face_down).split())
    game = Game.from_position(hands, known=hands, face_down=face_down, gone=gone)
    assert game.suggest("grandmaster").move == "5"
    assert game.chances(depth="normal")["5"] == pytest.approx(7 / 24)


def test_search_alone_comes_near_the_truth_and_knows_how_near():
    judge, gaps, errors = Judge(load_strategy("champion")), [], []
    for game, truth in solved_endings():
        method, moves = judge.ending(boards_of(game), boards_of(game).legal(), Budget(0, 4096, 0))
        assert method == "searched"
        gaps += [abs(each.losing - true) for each, true in zip(moves, truth.values(), strict=True)]
        errors += [each.error for each in moves]
    assert np.mean(gaps) < 0.01
    assert np.mean(errors) < 0.08
    assert np.mean(np.array(gaps) <= errors) > 0.95


def test_the_grandmaster_wins_a_won_ending_and_does_not_go_round_in_circles():
    won = [game.copy() for game, truth in solved_endings() if not min(truth.values())]
    for game in won[:40]:
        while not game.over:
            game.play("grandmaster")
        assert game.losers == [1]
        assert game.turns < 200


def test_a_search_whose_best_line_is_a_circle_rules_nothing_out():
    judge, circles = Judge(load_strategy("champion")), []
    for seed in (143, 240):  # in these, both players would rather stall
        boards = boards_of(ending_of(9, seed))
        exact, found = (
            judge.ending(boards, boards.legal(), Budget(*room, 0)).moves for room in ((2**19, 0), (0, 4096))
        )
        circles += [each for true, each in zip(exact, found, strict=True) if true.losing - true.at_best == 1]
    assert [each.error >= 0.5 for each in circles] == [True] * 3


def test_the_face_down_cards_never_change_a_move_in_an_ending():
    reasons = set()
    for seed in range(30):
        game = ending_of(8 + seed % 12, seed)
        twin = with_hidden_cards_dealt_again(game, random.Random(seed))
        assert twin.suggest(QUICK_GRANDMASTER) == game.suggest(QUICK_GRANDMASTER)
        assert twin.chances(depth="quick") == game.chances(depth="quick")
        reasons.add(game.suggest(QUICK_GRANDMASTER).reason)
    assert reasons >= {"the best, with the ending solved", "the best when it searches the ending"}


def test_a_lack_is_forgotten_once_it_is_disproved():
    game = Game.from_position(["9 4 4 K", "3 5 Q"], face_down=["A", "A"], pile="7")
    rival = game._state["players"][1]
    game.apply("9"), game.apply("pickup")
    assert rival["lacking"] == rival["passed_over"] != 0
    game.apply("4"), game.apply("Q")
    assert rival["lacking"] == 0 != rival["passed_over"]


@pytest.mark.parametrize("search", [5, 20_000, -1, "deep"])
def test_a_search_of_no_sensible_size_is_refused(search):
    with pytest.raises(InputError, match="search"):
        load_strategy("champion", network={"search": search})


def test_a_stored_result_reruns_with_its_own_champion_after_a_better_one_ships(tmp_path, monkeypatch):
    earlier, folder = spoiled(3).network.weights, tmp_path / "result"
    write_weights(earlier, tmp_path / kept.FILE)
    with monkeypatch.context() as release:
        release.setattr(kept, "DATA", tmp_path)
        release.setitem(vars(CHAMPION), "tensors", earlier.tensors)
        release.setitem(vars(CHAMPION), "digest", earlier.digest)
        stored = shithead.run(strategies=["champion", "lowest"], players=2, games=100, seed=1, out=folder)
    assert json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["champion"] == earlier.digest
    assert (folder / "manifest.json").stat().st_size < 100_000
    assert not shithead.run(strategies=["champion", "lowest"], players=2, games=100, seed=1).lengths.equals(
        stored.lengths
    )
    assert shithead.rerun(folder).reproduced

    shithead.run(games=10, out=shutil.copytree(folder, tmp_path / "copy"), overwrite=True)
    assert not (tmp_path / "copy" / kept.FILE).exists()

    write_weights(CHAMPION, folder / kept.FILE)
    with pytest.raises(InputError, match="not the player that this result was made with"):
        shithead.load(folder)


def test_a_network_that_is_out_of_its_depth_says_so():
    def warnings(player, rules):
        found = shithead.advise(hand="4 9 K", pile="5", policy=player, rules=rules, games=10, seed=1).warnings
        return [each for each in found if "out of its depth" in each and "sim learn" in each]

    assert len(warnings("expert", HIGH_CARDS_SKIP)) == 1
    assert not warnings("champion", HIGH_CARDS_SKIP)
    assert not warnings("expert", load_rules("classic", "seven-lower"))
