"""The network's arithmetic, against the same sums done plainly."""

import math
import random

import numpy as np
import pytest

from shithead import Game, InputError, load_rules
from shithead.sim import codes
from shithead.sim.kernel.layout import NET, Accumulator
from shithead.sim.kernel.network import gradients, layers
from shithead.sim.kernel.network.scoring import chance_of
from shithead.sim.rules.loader import presets
from shithead.strategies.learned.folding import fold
from shithead.strategies.learned.traits import PARTS, recipe_for
from shithead.strategies.learned.weights import shipped_weights

from ..engine.insides import compiled
from ..reference.random_tables import random_more_rules

PUB = load_rules({"powers": {"red 3": "skip"}}, ["jump-in", "joker-duel", "stacking", "seven-calls", "two-decks"])
both_formats = pytest.mark.parametrize("name", ["expert", "champion"])


def rows_of(words):
    slots = [(16 * word + slot, int(words[word]) >> 4 * slot & 15) for word in range(codes.WORDS) for slot in range(15)]
    return [16 * slot + value for slot, value in slots if value]


def plain_chance(accumulator, net):
    """Every input summed afresh, in wide integers."""
    stage, totals = accumulator["stage"], np.zeros(codes.SECOND_WIDTH, np.int64)
    sums = net["rows"][stage * (net["version"] > 1), [0, *rows_of(accumulator["words"])]].sum(axis=0, dtype=np.int64)
    layers.second_layer(sums, net["second"], stage, totals)
    hidden = np.maximum(0, totals / 1024 + net["second_bias"][stage])
    return 1 / (1 + math.exp(-(hidden @ net["last"][stage] / 1024 + net["last_bias"][stage]) / 1024))


@pytest.mark.parametrize("rules", [load_rules(), PUB], ids=["classic", "pub"])
@both_formats
def test_differences_in_vectors_give_what_plain_sums_do(rules, name):
    game, net = Game.deal(seed=3, rules=rules, strategies="expert", exchanging=0), fold(shipped_weights(name), rules)[0]
    for _ in range(25):
        last = game.chances(name)[game.legal_moves()[-1]]
        assert last == pytest.approx(plain_chance(game._boards._work[0]["accumulator"], net), abs=0.002)
        game.play(), game.play()


def test_a_large_table_with_three_decks_is_summed_without_overflow():
    table, players = random_more_rules(random.Random(58))
    game = Game.deal(seed=58, rules=(rules := load_rules(table)), players=players, strategies="lowest")
    net, last = fold(shipped_weights("expert"), rules)[0], game.chances("expert")[game.legal_moves()[-1]]
    accumulator = game._boards._work[0]["accumulator"]
    assert abs(accumulator["sums"]).max() > 2**15
    assert last == pytest.approx(plain_chance(accumulator, net), abs=0.002)


@both_formats
def test_no_sum_can_overflow_at_any_table(name):
    """A first-layer sum takes a part at most once for each place that it has in the recipe."""
    most_cards = 4 * 3  # of a rank
    with pytest.raises(InputError):
        load_rules({"decks": 4})
    card_words, most_traits = 12, 24  # a rank cannot have them all: many exclude each other
    pairs_of_cards = card_words * codes.RANKS * most_cards * most_traits
    assert len(recipe_for(PUB, 2)) < pairs_of_cards + PARTS[2] < 2**16
    assert NET["rows"].base == Accumulator.dtype["sums"].base == np.int32
    heaviest = codes.MOST_WEIGHT << codes.WEIGHT_BITS
    assert abs(shipped_weights(name).tensors["second"]).max() <= heaviest
    assert codes.WIDTH * (codes.MOST_ACTIVE << codes.WEIGHT_BITS) * heaviest < 2**31


def test_chances_in_integers_are_the_logistic_function():
    for score in np.linspace(-25, 25, 2001):
        exact = codes.CERTAIN / (1 + math.exp(-score))
        assert abs(chance_of(round(score * 2**codes.SCORE_BITS)) - exact) <= 2


@pytest.mark.parametrize("rules", [load_rules("online"), PUB], ids=["online", "pub"])
@both_formats
def test_training_folds_the_rules_in_as_play_does_and_unfolds_by_the_transpose(rules, name):
    weights = shipped_weights(name)
    recipe, layers = recipe_for(rules, weights.version), np.array(weights.tensors["first"], np.float32, ndmin=3) / 1024
    rows, used, parts = np.zeros((codes.INPUT_ROWS, codes.WIDTH), np.float32), np.unique(recipe[:, 0]), layers[-1]
    compiled(gradients.fold_and_round)(parts, recipe, rows, rounded := np.zeros(rows.shape, np.int32))
    assert (rounded[used] == fold(weights, rules)[0]["rows"][len(layers) - 1, used]).all()

    by_row, by_part = np.zeros_like(rows), np.zeros_like(parts)
    by_row[used] = np.random.default_rng(1).normal(size=(len(used), codes.WIDTH))
    expected = (by_row * rows).sum(dtype=np.float64)
    compiled(gradients.unfold_gradient)(by_row, recipe, by_part)
    assert (by_part * parts).sum(dtype=np.float64) == pytest.approx(expected, rel=1e-3)
    assert not by_row.any()


def test_cards_are_known_by_what_they_do():
    """Two tables that differ only in which rank burns are one game, so their networks are the same."""
    order = "2 3 4 5 6 7 8 10 9 J Q K A"
    moved = load_rules({"rank_order": order, "powers": {"10": [], "9": ["wild", "burn"]}})
    one = Game.from_position(["4 9 10", "5 5 K"], face_down=["3", "Q"], pile="4", stock="A 6")
    other = Game.from_position(["4 10 9", "5 5 K"], face_down=["3", "Q"], pile="4", stock="A 6", rules=moved)
    renamed = {"9": "10", "10": "9"}
    assert {renamed.get(move, move): chance for move, chance in other.chances().items()} == one.chances()


def test_any_rules_have_a_recipe():
    for rules in [*presets(), *(random_more_rules(random.Random(seed))[0] for seed in range(20))]:
        first, second = (recipe_for(load_rules(rules), version) for version in (1, 2))
        assert (np.diff(second[:, 0]) >= 0).all()
        assert second[:, 0].max() < codes.INPUT_ROWS
        assert second[:, 1].max() < PARTS[2]
        assert (second[second[:, 1] < PARTS[1]] == first).all()
