"""`sim advise`: typed and recorded positions, what is stored, and refusals."""

import json
import shlex
from collections import Counter

import pytest

import shithead
from shithead import Game
from tests.marks import slow
from tests.reference.rules import PRESETS, all_cards

TYPED = {"hand": "4 4 10", "up": "K A 2", "pile": "5 9 Q"}


def test_three_flags_are_enough_and_the_rest_is_said_to_be_assumed(sim):
    done = sim("advise", "--hand", "4 4 10", "--up", "K A 2", "--pile", "5 9 Q", "-n", 2000, "--seed", 1)
    assert done.code == 0
    assert max(map(len, done.out.splitlines())) <= 80
    for words in (
        "pickup",
        "plays as champion",
        "network judges",
        "dealt at random",
        "other players 1, 2 and 3",
        "the other 13 cards",
    ):
        assert words in " ".join(done.out.split())


@pytest.mark.parametrize("others", [None, ["J J 9", "up=8 Q A, known=3 3, hand=5"]])
def test_the_figures_do_not_depend_on_jobs(others):
    position = TYPED | {"pile": "3", "others": others}
    one, three = (shithead.advise(**position, games=1100, seed=3, jobs=jobs) for jobs in (1, 3))
    assert one.to_dict()["moves"] == three.to_dict()["moves"]


def test_a_row_that_is_left_out_is_the_highest_of_the_unseen_cards():
    in_play = Counter(["A", "A", "K", "3", "4", "5", "6", "Q", "7"])
    gone = list((Counter(all_cards(PRESETS["classic"])) - in_play).elements())
    position = {"hand": "6 Q", "down": 0, "pile": "7", "gone": gone, "games": 500, "seed": 1, "policy": "expert"}
    named, left_out = (shithead.advise(**position, others=[other]) for other in ("up=A A K, hand=0", "hand=0"))
    assert left_out.moves.equals(named.moves)


def test_precision_stops_on_the_widest_difference():
    rows = shithead.advise(**TYPED, others=["J J 9"], policy="lowest", precision=1.5, seed=1).to_dict()["moves"]
    assert 0.01 < (rows[-1]["from_best_high"] - rows[-1]["from_best_low"]) / 2 <= 0.015


def test_the_opening_move_is_bound_where_the_rules_say_so():
    advice = shithead.advise(hand="4 4 10", opening=True, rules={"lead_plays_lowest": True}, games=10, seed=1)
    assert set(advice.moves["move"]) == {"4", "4 4"}


@pytest.mark.parametrize("rules", ["classic", "idiot", {"jokers": 2, "starter_card": True, "lead_plays_lowest": True}])
def test_a_recorded_move_has_the_legal_moves_of_its_game(tmp_path, rules):
    path = tmp_path / "games.jsonl"
    shithead.run(games=2, seed=4, rules=rules, records=path)
    record = json.loads(path.read_text().splitlines()[1])
    for before in [*range(0, len(record["moves"]), 11), len(record["moves"]) - 1]:
        advice = shithead.advise(path, game=2, move=before + 1, rules=rules, games=5, seed=1)
        assert set(advice.moves["move"]) == set(Game.from_record(record, moves=before, rules=rules).legal_moves())
        assert advice.played == record["moves"][before][1].partition(" +")[0]
        assert "really played" in advice.findings[1]


def test_a_stored_result_reruns_and_reports_without_its_record(sim, tmp_path):
    sim("run", "-n", 1, "--seed", 4, "--records", "games.jsonl")
    assert sim("advise", "games.jsonl", "--move", 9, "-n", 500, "--seed", 1, "--out", "advice").code == 0
    (tmp_path / "games.jsonl").unlink()
    assert "Every stored figure reproduces" in sim("rerun", "advice").err
    assert sim("report", "advice", "-o", "advice.html").code == 0
    assert "What was assumed" in (tmp_path / "advice.html").read_text()


def test_the_stored_command_and_arguments_both_give_the_same_advice(sim, tmp_path):
    first = shithead.advise(hand=[4, 4, 10], others=[{"up": ["K", "A", 2]}], players=3, games=300, out="advice")
    command = shlex.split(json.loads((tmp_path / "advice/manifest.json").read_text())["command"])
    assert json.loads(sim(*command[1:], "--format", "json").out)["moves"] == first.to_dict()["moves"]
    assert shithead.rerun("advice").reproduced


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("", "give your cards"),
        ("--hand '4 4 4' --pile '4 4'", "5 cards of rank 4"),
        ("--hand '4 5 joker'", "has none"),
        ("--hand '4 5 X'", "--hand: unknown rank"),
        ("--hand '4 5 6' --pile '3 10'", "cannot lie on the pile"),
        ("--hand '4 5 6' --pile '3 3 3 3'", "would have burned"),
        ("--hand '4 5 6' --up '2 3 4 5'", "4 cards face up"),
        ("--hand '4 5' --stock 5", "while the stock lasts"),
        ("--hand '4 5 6' --stock 40", "needs 76 cards"),
        ("--hand 4 --up K --down 1", "face-down cards are not played"),
        ("--hand '' --down 0", "no cards"),
        ("--hand '4 5 6' --other 'known=3 3, hand=1'", "other player 1: 2 known cards"),
        ("--hand '4 5 6' --other 'hnad=1'", "Did you mean 'hand'"),
        ("--hand '4 5 6' --other K --other A -p 2", "do not fit"),
        ("--hand '4 5 6' --depth bottomless", "--depth"),
        ("--hand '4 5 6' --move 3", "file of records"),
        ("--hand '4 5 6' --device cuda", "--device"),
        ("games.jsonl", "--move N"),
        ("games.jsonl --move 1 --hand 4", "leave out --hand"),
        ("games.jsonl --move 1 --game 2", "no game 2"),
        ("games.jsonl --move 9", "--move: must be from 1 to 2"),
        ("games.jsonl --move 2", "over after 1 move"),
    ],
)
def test_refusals(sim, tmp_path, arguments, reason):
    deal = [{"hand": hand, "up": "", "down": ""} for hand in "34"]
    (tmp_path / "games.jsonl").write_text(json.dumps({"deal": deal, "stock": "", "lead": 0, "moves": [[0, "3"]]}))
    done = sim("advise", *shlex.split(arguments))
    assert (done.code, done.out) == (2, "")
    assert reason in done.err


@pytest.mark.parametrize(("rules", "warned"), [("classic", True), ("online", False)])
def test_a_record_that_breaks_the_rules_later_is_warned_of(sim, rules, warned):
    sim("run", "-n", 1, "--seed", 1, "--rules", "online", "--records", "on.jsonl")
    done = sim("advise", "on.jsonl", "--move", 1, "--rules", rules, "-n", 5, "--seed", 1, "--out", "advice")
    assert (done.code, f"this record is illegal under {rules}" in done.err) == (0, warned)
    assert len(shithead.rerun("advice").warnings) == warned


def test_a_game_is_advised_as_its_record_is(tmp_path):
    game = shithead.Game.deal(seed=2, rules="online")
    for _ in range(9):
        game.play()
    path = tmp_path / "game.jsonl"
    path.write_text(json.dumps(game.record()))
    effort = {"games": 200, "seed": 1}
    of_game = shithead.advise(game, out=tmp_path / "out", **effort)
    assert of_game.moves.equals(shithead.advise(path, move=10, rules="online", **effort).moves)
    assert shithead.rerun(tmp_path / "out").reproduced
    with pytest.raises(shithead.InputError, match="leave out rules="):
        shithead.advise(game, rules="classic")


@pytest.mark.parametrize(("deal", "games"), [("swap", 300), *slow(("swap", 3000), ("choose", 3000))])
def test_an_exchange_is_advised(deal, games, tmp_path):
    game = shithead.Game.deal(seed=3, rules={"deal": deal}, exchanging=2)
    result = shithead.advise(game, games=games, seed=1, out=tmp_path)
    moves, worst = result.moves["move"].to_list(), game.suggest("lowest,swap=reverse").move
    assert sorted(moves) == sorted(game.legal_moves())
    assert moves.index(game.suggest("lowest").move) < len(moves) / 2 < moves.index(worst)
    assert shithead.rerun(tmp_path).reproduced


def test_a_drawn_match_is_advised():
    game = shithead.Game.from_position(["5", "4 4"], stock="5", rules={"hand": 1, "drawn_match": True})
    game.apply("5")
    assert dict(shithead.advise(game, games=50, seed=1).moves.select("move", "loss_rate").rows())["+ 5"] == 0
