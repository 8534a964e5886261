"""Sums in conditions, and the word for a position that has come round before."""

import pytest

import shithead
from shithead import Game, InputError, load_rules
from shithead.strategies import copies, hand, next_player, pile, stock
from shithead.strategies.language.parser import read_condition

from ..reference import game as reference
from ..reference.rules import PRESETS, patched

WHEN_REPEATED = shithead.load_strategy({"play": [{"when": "repeated"}]})


def holds(game, when):
    return game.suggest({"play": [{"when": when}]}).reason.startswith("play clause")


@pytest.mark.parametrize(
    ("text", "python"),
    [
        ("hand.size > next_player.hand.size + 2", hand.size > next_player.hand.size + 2),
        ("hand.size-next-player.hand.size>=1", hand.size - next_player.hand.size >= 1),
        ("10 - pile.count(K A)*2 != stock.size-1", 10 - 2 * pile.count("K A") != stock.size - 1),
        ("2 * hand.size - pile.size - 1 == 0", hand.size * 2 - (pile.size + 1) == 0),
    ],
)
def test_text_and_python_say_the_same(text, python):
    assert read_condition(text) == python == read_condition(str(python))


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("hand.size > next_player.hand.size + 2", True),
        ("hand.size > next_player.hand.size + 3", False),
        ("2 * pile.size == 4 and pile.size + 1 == 3", True),
        ("hand.size + pile.size == 2", False),
        ("pile.size + hand.size - 3 * next_player.hand.size == 3", True),
        ("100 * hand.size > 162", True),
    ],
)
def test_sums_are_worked_out(when, expected):
    assert holds(Game.from_position(["5 6 7 8", "9"], pile="3 4"), when) == expected


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("hand.size / 2 > 1", "no division"),
        ("hand.size * pile.size > 1", "only by a plain number"),
        ("copies + 1 > 2", "differs from rank to rank"),
        ("hand.size + wild > 2", "goes between numbers"),
        ("hand.size > 1 + 2", "as one number"),
        ("hand.size + > 2", "expected a number"),
        ("hand.size + 2", "compare hand.size"),
        ("hand.size" + " + pile.size" * 8 + " > 1", "at most 8 parts"),
    ],
)
def test_what_cannot_be_said(when, message):
    with pytest.raises(InputError, match=message):
        read_condition(when)


def test_python_refuses_likewise():
    for bad in (lambda: hand.size + copies, lambda: hand.size / 2, lambda: hand.size + 0.5):
        with pytest.raises(InputError):
            bad()


def test_repeated_holds_where_the_reference_says(tmp_path):
    rules = patched(PRESETS["classic"], "seven-lower") | {"max_turns": 300}
    table = {"rules": load_rules(rules), "strategies": "lowest", "seed": 1}
    games, seen = shithead.run(**table, games=1000, per_game=True, out=tmp_path).per_game, set()
    for number in games.filter(finished=False)["game"][:3]:
        game = Game.deal(**table, game=number)
        plain = reference.Game(rules, game.record())
        while not game.over:
            if any(move.split()[0] not in ("pickup", "flip") for move in game.legal_moves()):
                assert game.suggest(WHEN_REPEATED).reason.startswith("play clause") == plain.repeated
                seen.add(plain.repeated)
            plain.apply(game.play().move)
    assert seen == {False, True}


def test_varying_play_when_repeated_ends_the_circles_and_changes_no_other_game(tmp_path):
    varies = {"base": "lowest", "name": "lowest", "play": [{"do": "random", "when": "repeated"}]}
    fixed, varied = (
        shithead.run(strategies=each, with_="seven-lower", games=3000, seed=1, per_game=True, out=tmp_path / name)
        for name, each in (("fixed", "lowest"), ("varied", varies))
    )
    assert fixed.unfinished >= 10 and varied.unfinished <= fixed.unfinished / 5
    ended = fixed.per_game["finished"]
    assert fixed.per_game.filter(ended).equals(varied.per_game.filter(ended))
