"""How the learned players play."""

import io
import random
from itertools import pairwise

import numpy as np
import pytest

import shithead
from shithead import Game, InputError, load_rules, load_strategy
from shithead.sim.cards import packed, unpacked
from shithead.sim.encoding import encode_rules
from shithead.sim.files import DATA
from shithead.sim.kernel.layout import IMAGINED, REAL, new_workspace
from shithead.sim.kernel.policies.look_ahead_policy import imagine_fitting_deal
from shithead.sim.kernel.policies.playout_policy import recall
from shithead.sim.records.positions import deck_in
from shithead.strategies.learned.folding import fold
from tests.marks import slow

from ..engine.insides import compiled
from ..reference.random_tables import random_more_rules

QUICK_MASTER = load_strategy("expert", name="master", network={"look_ahead": 4})
QUICK_GRANDMASTER = load_strategy("champion", name="grandmaster", network={"look_ahead": 4, "search": 100})


def loss_rate(player, field="lowest", games=1500, **table):
    result = shithead.run(strategies=[player, field], games=games, seed=1, **table)
    return result.strategies["loss_rate"][0]


def test_the_expert_is_small():
    assert (DATA / "expert.safetensors").stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("rules", "field", "players", "most"),
    [("classic", "lowest", 2, 0.23), ("classic", "sharp", 4, 0.15), ("online", "lowest", 4, 0.14)],
)
def test_the_expert_is_strong(rules, field, players, most):
    assert loss_rate("expert", field, rules=rules, players=players) < most


def test_the_levels_are_in_order():
    rates = [loss_rate(level, players=2) for level in ("easy", "medium", "hard", "expert")]
    assert all(worse > better for worse, better in pairwise(rates))


def test_a_table_of_experts_finishes_and_knows_its_chances():
    assert shithead.run(strategies="expert", players=2, games=500, seed=1).unfinished == 0
    deals = (Game.deal(seed=1, game=number, strategies="expert") for number in range(1, 101))
    assert np.mean([min(game.chances("expert").values()) for game in deals]) == pytest.approx(0.25, abs=0.04)


@pytest.mark.parametrize(
    ("player", "games"),
    [("easy", 150), (QUICK_MASTER, 15), (QUICK_GRANDMASTER, 30), *slow((QUICK_MASTER, 150))],
    ids=["easy", "master", "grandmaster", "long"],
)
def test_any_number_of_jobs_gives_the_same_games(player, games):
    one, three = (shithead.run(strategies=[player, "lowest"], games=games, seed=4, jobs=jobs) for jobs in (1, 3))
    assert one.lengths.equals(three.lengths)
    assert one.seats.equals(three.seats)


def with_hidden_cards_dealt_again(game, rng):
    """Unlike a position, this keeps what the others have been seen to do."""
    twin = game.copy()
    state, deck = twin._state, deck_in(twin._state)
    players = state["players"][: state["seats"]]
    places = [*range(state["stock_at"], state["stock_end"])]
    places += [each["face_down_at"] + card for each in players for card in range(each["face_down_size"])]
    others = [each for seat, each in enumerate(players) if seat != twin.seat]
    hidden = [deck[place] for place in places] + [
        card for each in others for card in unpacked(each["hand"] - each["known"])
    ]
    rng.shuffle(hidden)
    for place in places:
        deck[place] = hidden.pop()
    for each in others:
        each["hand"] = each["known"] + packed([hidden.pop() for _ in unpacked(each["hand"] - each["known"])])
        each["dealt"] = each["hand"] + each["face_up"]
        each["chosen_up"] = packed(rng.sample(unpacked(each["dealt"]), len(unpacked(each["face_up"]))))
    state["deck"][1 : len(deck) + 1] = np.cumsum([packed([card]) for card in deck])
    return twin


@pytest.mark.slow
def test_under_any_rules_they_decide_legally_and_see_no_hidden_card():
    phases = set()
    for seed in range(60):
        rng = random.Random(seed)
        rules, players = random_more_rules(rng)
        game = Game.deal(seed=seed, rules=rules, players=players, strategies="medium", exchanging=range(players))
        while not game.over and game.turns < 150:
            if game.turns % 5 == 0 or game.phase != "turn":
                twin = with_hidden_cards_dealt_again(game, rng)
                assert twin.chances() == game.chances()
                assert twin.chances(depth="quick") == game.chances(depth="quick")
                for player in (QUICK_MASTER, QUICK_GRANDMASTER):
                    suggested = game.suggest(player)
                    assert twin.suggest(player) == suggested
                    assert suggested.move in game.legal_moves()
                phases.add(game.phase)
            game.play()
    assert phases == {"exchange", "stack", "turn", "match", "call", "target", "answer", "jump"}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_slip_is_never_absurd(level):
    slips, most = 0, load_strategy(level).network.slips
    for number in range(1, 11):
        game = Game.deal(seed=2, game=number, strategies=level, players=2)
        while not game.over:
            chances, move = game.chances("expert"), game.play().move
            best, played = min(chances.values()), chances[move]
            slips += played > best
            assert played == best or (best and np.log(played / (1 - played) * (1 - best) / best) <= most)
            assert played == best or not move.startswith("pickup") or all("pickup" in each for each in chances)
    assert slips


def test_the_master_finds_a_forced_win():
    """Each ten burns and moves again, so the 3 goes out last. Laid now, it lets the rival out."""
    game = Game.from_position(["3 10 10", "4"], known=["3 10 10", "4"], pile="3", gone=rest_of("3 10 10 4 3"))
    assert game.suggest("master").move.startswith("10")


def rest_of(cards):
    pack = [rank for rank in "2 3 4 5 6 7 8 9 10 J Q K A".split() for _ in range(4)]  # noqa: SIM905
    for card in cards.split():
        pack.remove(card)
    return pack


def _imagine(workspace, rules, nets, hands):
    for index in range(len(hands)):
        recall(workspace[0], rules[0])
        imagine_fitting_deal(workspace[0], rules[0], nets[0], 0)
        hands[index] = workspace[0].boards[IMAGINED].game.players[1].hand


@pytest.mark.parametrize("player", ["expert", "champion"])
def test_imagined_hands_mostly_fit_a_pile_that_was_taken(player):
    game = Game.from_position(["9 4 K", "3 5 6"], face_down=["A", "A"], stock="7 8", pile="7")
    game.apply("9"), game.apply("pickup")
    hands = np.zeros(2000, np.int64)
    workspace = new_workspace()
    workspace["boards"][0, REAL] = game._boards.array[0]
    compiled(_imagine)(
        workspace, encode_rules(game.rules), fold(load_strategy(player).network.weights, game.rules), hands
    )
    hidden = [set(unpacked(hand - game._state["players"][1]["known"])) for hand in hands.tolist()]
    assert 0.72 < np.mean([cards <= set(range(1, 7)) for cards in hidden]) < 0.85  # 3 to 8
    assert game.view().seats[1].known == ("7", "9")


def test_a_declared_axis_is_taken_from_the_network():
    def pickups_by_choice(player):
        count = 0
        for number in range(1, 6):
            game = Game.deal(seed=1, game=number, strategies=player, players=2)
            while not game.over:
                could_lay = not game.legal_moves()[0].startswith(("pickup", "flip"))
                count += game.play().move.startswith("pickup") and could_lay
        return count

    assert pickups_by_choice("expert,pickup=never") == 0 < pickups_by_choice("expert")
    rows = {
        name: [Game.deal(seed=1, game=number, strategies=name).view().seats[0].face_up for number in range(1, 9)]
        for name in ("lowest", "expert", "expert,swap=by-order", "lowest,swap=expert")
    }
    assert rows["expert,swap=by-order"] == rows["lowest"] != rows["expert"] == rows["lowest,swap=expert"]
    game = Game.from_position(["3 10 K", "4 5"], face_down=["6", "7"], stock="8 8 8")
    assert (game.suggest("expert,tens=at-once").move, game.suggest("lowest,swap=expert").move) == ("10", "3")


def test_replay_shows_each_moves_chance_of_losing():
    shithead.replay(seed=1, players=2, strategies=["expert", "lowest"], file=(told := io.StringIO()))
    moves = [line for line in told.getvalue().splitlines() if "(expert) [" in line]
    assert moves
    assert all("(loses " in line and "%" in line for line in moves)


def test_only_a_network_gives_chances():
    with pytest.raises(InputError, match="sharp has no network"):
        Game.deal(seed=1).chances("sharp")
    assert Game.from_position(["5", "4"], rules=load_rules()).chances() == {"5": 0}
