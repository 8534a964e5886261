"""Why one move is better than another."""

import random

import pytest

import shithead
from shithead import Game
from shithead.analysis.experiments.review.game_review import Verdict
from shithead.play.game import boards_of
from shithead.play.judge import Judge
from shithead.play.reasons import why_better
from shithead.sim.records.notation import read_move
from tests.engine.test_hidden_cards import reshuffled
from tests.experiments.test_real_tables_everywhere import PUB


def why(game, better, worse):
    boards = boards_of(game)
    return why_better(boards, read_move(better, boards.pack), read_move(worse, boards.pack))


def duel(mine, theirs, pile, **more):
    return Game.from_position([mine, theirs], known=[mine, theirs], pile=pile, **more)


DOWN = {"face_down": ["3", "4"]}


@pytest.mark.parametrize(
    ("game", "better", "worse", "words"),
    [
        (duel("5 5", "9", "4"), "5 5", "5", "It takes you out."),
        (duel("5 10", "9", "4"), "10", "5", "It gives you another turn at once, and you go out on the five."),
        (duel("5 8 K", "6", "4"), "K", "5", "After the five, the next player goes out on their six."),
        (duel("5 8 K", "6 7", "4"), "8", "5", "The next player cannot follow the eight, and is stuck with a pile of 2"),
        (duel("5 6 7", "9 K", "7 7 7"), "7", "pickup", "It makes four of a kind, which burns the pile and gives you"),
        (
            duel("5 5 6", "5 5 K", "4", **DOWN),
            "6",
            "5 5",
            "After the fives, the next player would make four of a kind.",
        ),
        (duel("4 9 2", "5 A", "8", **DOWN), "9", "2", "Keep the two: it is your only answer to their ace."),
        (duel("4 5 10", "3 6", "7"), "pickup", "10", "Taking the pile saves your ten."),
        (
            duel("9 K", "J A", "3 5"),
            "9",
            "pickup",
            "The pile is not worth taking: you would have to get rid of the three",
        ),
        (duel("4 4 A", "9 K", "3"), "4 4", "4", "Lay the fours together"),
        (duel("4 8 A", "5 J", "3"), "8", "4", "It keeps the next player's five stuck"),
        (duel("4 8 A", "9 J", "3"), "4", "8", "Get rid of the four while you can"),
    ],
)
def test_a_reason_names_what_differs(game, better, worse, words):
    assert why(game, better, worse).startswith(words)


def test_the_odds_of_a_flip_count_every_unseen_card():
    game = Game.from_position(["5 K", ""], face_down=["", "9"], pile="4")
    # Of the 49: three kings and the aces, twos and tens; and all but the threes and the three fours.
    assert why(game, "K", "5").endswith("15 of the 49 unseen cards would go on the king, and 42 on the five.")


def test_where_nothing_plain_differs_there_is_no_reason():
    assert why(duel("7 8 A", "J K", "3"), "8", "7") is None


@pytest.mark.parametrize(
    ("game", "better", "worse", "false"),
    [
        (duel("joker 5", "9 K", "4", with_="joker-any"), "joker=A", "joker=5", "for later"),
        (duel("K K K K 4", "9 A", "5"), "K", "K K K K", "same job"),
        (duel("10 10 4 5", "9 K", "6"), "10 10", "10", "another turn"),
        (Game.from_position(["5 6 joker", "9 K"], pile="4", with_="joker-duel"), "joker", "5", "another turn"),
        (duel("2 5", "9 K", "4", with_="no-wild-finish"), "5", "2", "answer"),
        (duel("2 4", "A 3 3", "A"), "pickup", "2", "only answer"),
        (duel("5 K A", "6 7 8", "4", stock="3 9", with_="chance-card"), "K", "5", "stuck with"),
        (Game.from_position(["", "9"], face_up=["4 4 5", ""], pile="K"), "pickup 4", "pickup 4 4", "with the pile"),
    ],
)
def test_a_reason_is_not_given_where_a_rule_makes_it_false(game, better, worse, false):
    assert false not in (why(game, better, worse) or "")


def test_a_burn_by_a_stand_in_is_not_called_four_of_a_kind():
    game = duel("4 5 joker", "6 K", "A", with_="joker-any", rules={"jokers": 2})
    assert "four of a kind" not in why(game, "joker=10", "pickup")


@pytest.mark.parametrize("rules", ["classic", "online", PUB], ids=["classic", "online", "pub"])
def test_reshuffling_hidden_cards_never_changes_a_reason(rules):
    found, rng = 0, random.Random(1)
    for number in range(1, 3):
        game = Game.deal(seed=3, game=number, players=3, rules=rules, strategies="medium")
        while not game.over and game.turns < 150:
            if len(moves := game.legal_moves()) > 1 and game.seat not in game.finish:
                pairs, other = (
                    [(moves[0], moves[-1]), (moves[-1], moves[0]), (moves[1], moves[0])],
                    reshuffled(game, rng),
                )
                reasons = [why(game, *pair) for pair in pairs]
                assert reasons == [why(other, *pair) for pair in pairs]
                found += any(reasons)
            game.play()
    assert found > 30


def test_most_of_mediums_blunders_get_a_reason():
    judge, reasons = Judge(shithead.load_strategy("champion")), []
    for number in range(1, 13):
        game = Game.deal(seed=2, game=number, strategies="medium")
        while not game.over:
            move, chances = game.suggest().move, game.chances()
            if chances[move] > min(chances.values()) + 0.03:
                verdict = Verdict.on(game, move, judge, "quick")
                reasons += [verdict.why] * (verdict.mark == "blunder")
            game.apply(move)
    assert len(reasons) >= 15
    assert sum(map(bool, reasons)) >= 2 / 3 * len(reasons)


def test_advice_says_why_only_of_a_move_that_is_shown_to_be_worse():
    advice = shithead.advise(hand="4 5 10", down=0, pile="7", others="known=3 6, hand=2, down=0")
    assert (advice.why_not, advice.moves["why"].to_list()) == ("10", [None, advice.why])
    assert "Why not 10? Taking the pile saves your ten." in advice.findings
    close = shithead.advise(hand="4 9 10", pile="7", games=4, seed=1)
    assert close.moves.filter(close.moves["from_best_low"] <= 0)["why"].null_count() > 1


def test_a_review_says_why_of_its_marked_moves_alone():
    game = Game.deal(seed=2, players=2, strategies=["easy", "steady"])
    while not game.over:
        game.play()
    review = shithead.review(game, depth="quick")
    told = review.moves.drop_nulls("why")
    assert len(told) and told["mark"].null_count() == 0
    assert any(reason in repr(review).replace("\n  ", " ").replace("\n", " ") for reason in told["why"])
