"""How strategies stack, call, aim, answer, jump, flip and take cards with the pile."""

import pytest

import shithead
from shithead import Game, InputError, load_rules, load_strategy
from shithead.reports.sections.compare_section import _WAYS
from shithead.sim.codes import LESSER_DECISIONS
from shithead.strategies import Strategy, pile, rank
from shithead.strategies.catalogue import CATALOGUE
from shithead.strategies.language.decisions import DECISIONS
from shithead.strategies.lookup import built_in
from shithead.strategies.tuner.search_space import FAMILIES, SearchSpace

EVERYTHING = load_rules(
    {"pickup_for_flip": True, "face_up_pickup": "optional"}, ["jump-in", "joker-duel", "stacking", "seven-calls"]
)
NEWER = load_rules(
    {"powers": {"8": "choose-direction", "A": "wild give-pile"}, "attack": {"target": "chosen-or-nobody"}},
    ["joker-any", "fours-go-anywhere"],
)
AXES = [axis for axis in CATALOGUE if axis in DECISIONS]


def rules_for(axis):
    return NEWER if axis in LESSER_DECISIONS else EVERYTHING


def asked(axis):
    """A position in which the actor must make this decision."""
    if axis == "stack":
        deal = [{"hand": hand, "up": "5 K K", "down": "3 4 6"} for hand in ("5 9 A", "7 7 7")]
        return Game.from_record({"deal": deal, "stock": "Q Q", "lead": 1, "moves": []}, rules=EVERYTHING)
    table, moves = {
        "call": ({"hands": ["7 9", "4"]}, ["7"]),
        "target": ({"hands": ["joker 4", "5 5", "6", "8 8 8", "9 9"]}, ["joker"]),
        "answer": ({"hands": ["joker 4", "joker 9"], "pile": "5 6"}, ["joker"]),
        "jump": ({"hands": ["2 4", "7", "2 2 9"]}, ["2"]),
        "flip": ({"hands": ["", "4"], "face_down": ["5", ""], "pile": "A"}, []),
        "take_copies": ({"hands": ["", "4"], "face_up": ["5 5 9", ""], "pile": "A"}, []),
        "joker": ({"hands": ["2 joker", "4"], "pile": "K", "stock": "5"}, []),
        "joker_as": ({"hands": ["", "4"], "face_down": ["joker 4", ""], "pile": "Q"}, ["flip"]),
        "joker_with": ({"hands": ["9 joker", "4"], "pile": "9 9", "stock": "5"}, []),
        "fours": ({"hands": ["4 4 4 4 K", "5"], "pile": "Q"}, []),
        "direction": ({"hands": ["8 9", "4", "5 5"]}, ["8"]),
        "nobody": ({"hands": ["A 9", "4"], "pile": "5"}, ["A"]),
    }[axis]
    game = Game.from_position(**table, rules=rules_for(axis))
    for move in moves:
        game.apply(move)
    return game


@pytest.mark.parametrize(
    ("axis", "moves"),
    [
        ("stack", {"matching": "stack 5", "never": "pass", "low": "stack 5", "high": "pass", "any": "stack A"}),
        ("call", {"lower": "call lower", "higher": "call higher", "lower-late": "call lower"}),
        ("target", {"fewest-cards": "at 2", "most-cards": "at 3", "next": "at 1", "previous": "at 4"}),
        ("answer", {"always": "answer joker", "never": "pass", "large-pile": "pass"}),
        (
            "jump",
            {"unless-wild": "pass", "never": "pass", "always": "jump 2 2", "to-burn": "pass", "endgame": "jump 2 2"},
        ),
        ("flip", {"always": "flip", "not-on-high": "pickup"}),
        ("take_copies", {"all": "pickup 5 5", "one": "pickup 5", "fewest": "pickup"}),
        (
            "joker",
            {"by-order": "joker=K", "last": "2", "at-once": "joker=K", "large-pile": "joker=K", "endgame": "joker=K"},
        ),
        ("joker_as", {"lowest": "call Q", "highest": "call K", "burn": "call 10"}),
        ("joker_with", {"never": "9", "endgame": "9", "burn": "9 joker=9"}),
        ("fours", {"when-stuck": "K", "always": "4 4 4 4"}),
        ("direction", {"onward": "call onward", "back": "call back", "most-cards": "call back"}),
        ("nobody", {"never": "at 1", "always": "at nobody", "small-pile": "at nobody"}),
    ],
)
def test_every_named_choice(axis, moves):
    game = asked(axis)
    assert {name: game.suggest(f"lowest,{axis}={name}").move for name in CATALOGUE[axis] if name != "random"} == moves


@pytest.mark.parametrize(
    ("pile", "stock", "spending"),
    [("5", "9", ["at-once"]), ("5", "", ["at-once", "endgame"]), ("3 3 3 4 4 4 5 5", "9", ["at-once", "large-pile"])],
)
def test_when_the_joker_is_spent_ahead_of_an_ordinary_card(pile, stock, spending):
    game = Game.from_position(["6 joker", "7"], pile=pile, stock=stock, rules=NEWER)
    assert [name for name in CATALOGUE["joker"] if game.suggest(f"lowest,joker={name}").move != "6"] == spending


@pytest.mark.parametrize("axis", [axis for axis in AXES if axis not in ("joker", "joker_with", "fours")])  # no turns
def test_released_strategies_do_as_lowest_does_and_random_tries_everything(axis):
    game = asked(axis)
    alike = [name for name, each in built_in().items() if not each.network]
    alike = [name for name in alike if name != "random" and (name, axis) != ("playout", "take_copies")]
    assert {game.suggest(name).move for name in alike} == {game.suggest("lowest").move}
    assert {game.copy()._seeded(seed).suggest("random").move for seed in range(100)} == set(game.legal_moves())


def test_a_class_and_a_file_take_conditions():
    class Picky(Strategy):
        jump = rank <= "3"
        answer = pile.size == 2
        call = "stock.size > 0"

    from_file = load_strategy({"jump": "rank <= 3", "answer": "pile.size == 2", "call": "stock.size > 0"})
    for strategy in (Picky, from_file):
        moves = [asked(axis).suggest(strategy).move for axis in ("jump", "answer", "call")]
        assert moves == ["jump 2 2", "answer joker", "call higher"]
    with pytest.raises(InputError, match="fewest-cards"):
        load_strategy({"target": "pile.size > 2"})
    with pytest.raises(InputError, match="lays no card"):
        load_strategy({"call": "rank > 5"})


@pytest.mark.parametrize("axis", AXES)
def test_compare_sets_the_choices_side_by_side(axis):
    result = shithead.compare(axis, rules=rules_for(axis), games=300, seed=1)
    assert axis in _WAYS
    assert len(result.candidates) == len(CATALOGUE[axis])
    assert (result.candidates["diff_low"] < result.candidates["diff_high"]).sum() == len(CATALOGUE[axis]) - 1
    with pytest.raises(InputError, match=f"nobody is asked `{axis}` under classic"):
        shithead.compare(axis)


@pytest.mark.parametrize("axis", AXES)
def test_the_tuner_reaches_every_choice_and_starts_from_lowests(axis):
    space, lowest = SearchSpace(rules_for(axis), FAMILIES), load_strategy("lowest")
    reached = [space.strategy_at([step / 4] * space.size) for step in range(-12, 13)]
    assert getattr(space.strategy_at([0] * space.size), axis) == getattr(lowest, axis)
    named = {str(choice.value) for name, choice in CATALOGUE[axis].items() if name != "random"}
    assert {str(getattr(strategy, axis)) for strategy in reached} == named


def test_an_order_and_a_chart_may_name_colours():
    rules = {"powers": {"red 6": "skip"}}
    game = Game.from_position(["6r 6b", "4"], rules=rules)
    assert [game.suggest(strategy).move for strategy in ("lowest", {"order": "black 6 rest"})] == ["6r", "6b"]
    assert game.suggest({"play": [{"when": "rank == 6b"}]}).move == "6b"
    dealt = next(
        game for seed in range(99) if "6b" in (game := Game.deal(seed=seed, rules=rules, exchanging=0)).view().hand
    )
    hand, row = " ".join(dealt.view().hand), " ".join(dealt.view().seats[0].face_up)
    for chart in (f"{hand} / {row}", f"{hand} / {row}".replace("6r", "6").replace("6b", "6")):
        assert dealt.suggest({"swap": {"chart": chart}}).move == f"up {hand}"
