"""Whatever is public can be sent to another process, or copied, and goes on as the original would."""

import copy
import pickle
from pathlib import Path

import pytest

import shithead
from shithead import Game, strategies
from shithead.strategies.catalogue import CATALOGUE
from shithead.strategies.language.clauses import CLAUSES
from shithead.strategies.lookup import built_in
from shithead.strategies.strategy import varied

STORED = Path(__file__).parent / "experiments/stored"


class Mine(shithead.Strategy):
    tens = "at-once"


def under_way():
    game = Game.deal(seed=7, players=3, strategies=["random", "sharp"])
    for _ in range(9):
        game.play()
    return game


def from_a_python_file():
    Path("lazy.py").write_text("from shithead import Strategy\nclass Lazy(Strategy):\n    swap = 'none'\n")
    return shithead.load_strategy("lazy.py")


def with_its_frames():
    result = shithead.run(strategies="lowest", games=20, seed=1)
    assert result.tables
    return result


NAMES = {name: getattr(module, name) for module in (shithead, strategies) for name in module.__all__}
MAKERS = {
    **{name: lambda value=value: value for name, value in NAMES.items()},
    **{f"a {word} clause": lambda kind=kind: kind("pile.size > 2") for word, kind in CLAUSES.items()},
    **{f"the swap {name}": lambda choice=choice: choice.value for name, choice in CATALOGUE["swap"].items()},
    **{f"the strategy {name}": lambda each=each: each for name, each in built_in().items()},
    **{
        f"a stored {each.parent.name}": lambda each=each: shithead.load(each.parent) for each in STORED.glob("*/*.json")
    },
    "a result": with_its_frames,
    "a page": lambda: shithead.explain_rules("online"),
    "an interruption": lambda: shithead.Interrupted(with_its_frames()),
    "an input error": lambda: shithead.InputError("why"),
    "an illegal move": lambda: shithead.IllegalMoveError("why"),
    "rules": lambda: shithead.load_rules("online", "sequences"),
    "a subclass": Mine,
    "a strategy from a Python file": from_a_python_file,
    "playouts": lambda: strategies.Playouts(5, Mine, strategies.stuck),
    "a swap chart": lambda: strategies.SwapChart(["A A A / 3 3 3"]),
    "a condition": lambda: ~strategies.wild & (strategies.rank >= "J") | (strategies.player(2).known.count("A") > 0),
    "a game": under_way,
    "a position": lambda: Game.from_position(["4 4 10", "K 3"], pile="9 2 5"),
    "a view": lambda: under_way().view(),
    "an event": lambda: under_way().play(),
    "a suggestion": lambda: under_way().suggest(),
}


def behaviour(thing):
    """What a user could tell it by. A game is played to its end, so a copy that shared anything would show."""
    match thing:
        case Game():
            return [(thing.seat, thing.turns, thing.view(), thing.play()) for _ in range(999) if not thing.over]
        case shithead.Result():
            return repr(thing), thing.to_dict(), [frame.rows() for frame in thing.tables.values()]
        case shithead.Interrupted():
            return str(thing), behaviour(thing.result)
        case shithead.Strategy():
            return thing, hash(thing), varied(thing)
        case shithead.Rules() | strategies.SwapChart():
            return thing, repr(thing)
    if type(thing).__repr__ is object.__repr__:  # words such as `pile`, which refuse to be compared
        return type(thing), {name: behaviour(part) for name, part in vars(thing).items()}
    return type(thing), repr(thing)


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))], ids=["copy", "pickle"])
@pytest.mark.parametrize("name", MAKERS)
def test_a_twin_behaves_as_the_original(monkeypatch, tmp_path, name, twin_of):
    monkeypatch.chdir(tmp_path)
    original = MAKERS[name]()
    assert behaviour(twin_of(original)) == behaviour(original)


def test_a_strategy_keeps_a_class_that_can_be_imported():
    assert type(pickle.loads(pickle.dumps(Mine()))) is Mine
