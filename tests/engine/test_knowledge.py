"""A game, a record, notes and the stored arguments of advice all give one account of what a player knows."""

import json
import random

import pytest

import shithead
from shithead import Game, InputError, load_rules
from shithead.analysis.experiments.advise.advise import Advise
from shithead.play.game import boards_of
from shithead.sim.codes import NO_RANK

from ..learned.test_players import with_hidden_cards_dealt_again
from ..review.games import with_places_hidden

PUB = load_rules({"pickup_for_flip": True}, ["jump-in", "joker-duel", "stacking", "seven-calls", "layer-leads"])
TABLES = pytest.mark.parametrize(
    "rules", [load_rules(), PUB, load_rules("online", ["joker-any", "any-run"])], ids=["classic", "pub", "joker"]
)
OF_TABLE = "phase seat turns allowed must_lay pile top top_run uppermost run laid matchable unnamed called_lower"
OF_TABLE += " last_layer attacker chanced gone players_in clockwise repeated positions_noted positions"
OF_PLAYERS = "hand hand_size face_up known face_down_size passed_over lacking"


def known(boards, seat):
    knowledge = boards.knowledge(seat)
    game = knowledge["game"]
    facts = {name: game[name].tolist() for name in OF_TABLE.split()} | {"unseen": knowledge["unseen"]}
    facts |= {name: game["players"][name].tolist() for name in OF_PLAYERS.split()}
    return facts | {
        "stock": game["stock_end"] - game["stock_at"],
        "order": list(game["pile_order"][: game["pile_size"]]),
    }


def decisions(rules, every, seed=2):
    game = Game.deal(seed=seed, rules=rules, players=3, strategies=["expert", "steady", "random"])
    while not game.over and game.turns < 150:
        if (game.turns % every == 1 or game.phase != "turn") and not game.view().seats[game.seat].out:
            yield game
        game.play()


@TABLES
def test_it_holds_no_hidden_card(rules):
    for game in decisions(rules, 3):
        twin = with_hidden_cards_dealt_again(game, random.Random(0))
        ours, theirs = (boards_of(each).knowledge(game.seat) for each in (game, twin))
        assert not ours["game"]["deck"].any() and not ours["game"]["stream"]
        theirs["game"]["players"]["chosen_up"] = ours["game"]["players"]["chosen_up"]  # the twin's are made up
        assert ours.tobytes() == theirs.tobytes()
        for seat, player in enumerate(ours["game"]["players"]):
            assert seat == game.seat or player["hand"] - player["known"] in (0, 1 << 4 * NO_RANK)


@TABLES
def test_advice_loses_none_of_it_even_when_stored(rules, monkeypatch):
    read, seen, remembered = Advise.read, [], 0
    monkeypatch.setattr(Advise, "read", lambda advise, given: (read(advise, given), seen.append(advise))[0])
    for game in decisions(rules, 9):
        shithead.advise(game, games=2, policy="lowest")
        expected = known(boards_of(game), game.seat)
        assert known(seen[-1]._trials.boards, game.seat) == expected
        assert json.loads(json.dumps(seen[-1].asked)) == seen[-1].asked
        remembered += any(expected["passed_over"]) and expected["known"][game.seat] != 0
    assert remembered


@TABLES
def test_notes_give_what_the_whole_record_does(rules):
    compared = 0
    for game in decisions(rules, 4):
        if game.phase == "turn":
            notes, seat = with_places_hidden(game.record(), game.seat), game.seat
            whole, noted = Game.from_record(game.record()), Game.from_record(notes)
            if whole.phase == "turn":  # otherwise someone has yet to pass, which notes cannot know
                assert "?" in json.dumps(notes["deal"]) or game.turns > 40
                assert known(boards_of(noted), seat) == known(boards_of(whole), seat)
                assert (noted.view(), noted.legal_moves()) == (whole.view(), whole.legal_moves())
                assert (noted.chances(), noted.suggest("master")) == (whole.chances(), whole.suggest("master"))
                compared += 1
    assert compared > 8


def test_advice_from_notes_is_that_from_the_record(tmp_path):
    game = Game.deal(seed=5, players=2, strategies="steady")
    while game.turns < 20:
        game.play()
    notes = with_places_hidden(game.record(), game.seat)
    (path := tmp_path / "notes.json").write_text(json.dumps(notes), encoding="utf-8")
    expected = shithead.advise(game, games=200, seed=1).moves
    assert shithead.advise(Game.from_record(notes), games=200, seed=1).moves.equals(expected)
    assert shithead.advise(path, move=21, games=200, seed=1).moves.equals(expected)
    assert Game.from_record(Game.from_record(notes).record()).view() == game.view()


def test_a_hand_that_was_not_written_down_is_refused_by_name():
    deal = [{"hand": "3 4 5", "up": "K K A", "down": "? ? ?"}, {"hand": "? ? ?", "up": "Q Q 2", "down": "? ? ?"}]
    game = Game.from_record({"deal": deal, "stock": "...", "lead": 0, "moves": [[0, "3", "9"]]})
    assert game.view(0).hand == ("4", "5", "9")
    for ask in (game.view, game.legal_moves, game.suggest, game.chances, game.play, lambda: shithead.advise(game)):
        with pytest.raises(InputError, match=r"a \? in the hand of seat 1"):
            ask()


def test_a_game_cut_off_does_not_show_who_could_have_jumped():
    rules = {"out_of_turn": "matches", "max_turns": 1}
    games = [Game.from_position(["6 9", "K", hand], rules=rules) for hand in ("6 4", "5 4")]
    assert len({(game.apply("6"), game.view(0))[1] for game in games}) == 1
