"""Whatever a parser is given, it returns a value that holds together or raises InputError."""

import contextlib
import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from shithead import Game, InputError, load_rules, load_strategy
from shithead.sim.cards import read_cards, written
from shithead.sim.records.notation import read_move, write_move
from shithead.sim.rules.pack import Pack
from shithead.sim.rules.powers import POWERS
from shithead.sim.rules.schema import SETTINGS
from shithead.sim.words import read_count
from shithead.strategies.language.conditions import in_english
from shithead.strategies.language.parser import read_condition
from shithead.strategies.language.vocabulary import WORDS
from shithead.strategies.plans import lower
from shithead.strategies.strategy import READERS
from shithead.strategies.writer import strategy_as_dict

from .test_input import RECORD

seeded = settings(
    max_examples=int(os.environ.get("GARBAGE_EXAMPLES", "100")),  # raise it for a longer search
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
CARDS = ["2", "3", "5", "10", "T", "j", "ace", "joker", "1", "10h", "K♠"]


def soup(*words):
    """Mostly real words, since pure noise never gets past a parser's first step."""
    pieces = st.sampled_from([*words, " ", " ", ",", "-", "0", "\0", "é", "²", "\n"])
    return st.lists(pieces, max_size=7).flatmap(lambda parts: st.sampled_from(["".join(parts), " ".join(parts)]))


def tables(keys, words):
    leaves = st.sampled_from([*words, *CARDS, None, True, False, 0, 1, 3, -1, 2.5, float("inf"), 10**30, "", "é"])
    names = st.sampled_from(keys)
    values = st.recursive(
        leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner), max_leaves=4
    )
    return st.dictionaries(names, values, max_size=2)


def parsed(read, *arguments):
    with contextlib.suppress(InputError):
        return read(*arguments)
    return None


PATHS = st.builds(
    "{}{}".format,
    st.sampled_from([*WORDS, *CARDS, "player(2)", "next_player.known", "'A'", ""]),
    st.sampled_from(["", "", ".size", ".size", ".copies", ".count(A wild)", ".among(2)", ".hand", "()", "."]),
)
TESTS = PATHS | st.builds("{} {} {}".format, PATHS, st.sampled_from(["==", "<", ">=", "!=", "and", "or not"]), PATHS)


@seeded
@given(TESTS | soup(*WORDS, *CARDS, "(", ")", ".size", ">", "==", "and", "not", '"') | st.text())
def test_conditions(text):
    if (condition := parsed(read_condition, text)) is not None:
        assert read_condition(str(condition)) == condition
        assert in_english(condition)


@seeded
@given(soup(*CARDS, "of", "hearts", "s") | st.text())
def test_cards(text):
    if cards := parsed(read_cards, text):
        assert read_cards(written(cards)) == cards


@seeded
@given(soup(*CARDS, "+", "pickup", "pick up", "flip", "stop", "jump", "at", "call", "lower", "up", "6r") | st.text())
def test_moves(text):
    pack = Pack(split=4)
    if (move := parsed(read_move, text, pack)) is not None:
        assert read_move(write_move(move, pack), pack) == move


@seeded
@given(soup("1", "000", "e", "99", ".", "_", "k", "M", "+") | st.text() | st.floats() | st.integers())
def test_counts(value):
    count = parsed(read_count, value, 1, 10**12)
    assert count is None or (type(count) is int and 1 <= count <= 10**12)


@seeded
@given(soup("lowest", "hasty", ",swap=", ",tens=", "none", "=", ":", "absent.toml", "absent.py") | st.text("ab ,=:é"))
def test_strategy_names(text):
    if strategy := parsed(load_strategy, text):
        assert load_strategy(strategy.name) == strategy


@seeded
@given(tables([*SETTINGS, "name", "base", *["powers", "not_on", "7", "joker"] * 4], [*POWERS, "online", "off"]))
def test_rule_tables(table):
    if rules := parsed(load_rules, table):
        assert load_rules(rules.to_dict()) == rules


@seeded
@given(
    tables(
        [*READERS, "base", "do", "when", "copies", "deals", "policy", "chart", "keep_pairs", "reverse"],
        ["lowest", "none", "hold", "wild", "rest", "all", "pile.size > 2", "A A A / 3 3 3"],
    )
)
def test_strategy_tables(table):
    if strategy := parsed(load_strategy, table):
        assert load_strategy(strategy_as_dict(strategy)) == strategy
        parsed(lower, strategy, load_rules("idiot"))


@seeded
@given(
    tables([*RECORD, "hand"], ["pickup", "3 + 3", [0, "3"], [1, "flip"]]),
    tables(["hand", "up", "down", "dealt_up"], ["A 9 2", "3 3 3 3 3", "2 " * 20]),
    st.booleans(),
)
def test_records(changes, layers, in_deal):
    record = RECORD | ({"deal": [RECORD["deal"][0] | layers, RECORD["deal"][1]]} if in_deal else changes)
    if game := parsed(Game.from_record, record):
        assert game.over or game.suggest().move in game.legal_moves()
