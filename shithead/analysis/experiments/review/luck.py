"""Luck: what came, against the mean of all that could have come. It averages 0 however wrong the network is."""

import numpy as np

from ....play.game import Game
from ....play.suggestions import as_chances
from ....sim.cards import unpacked
from ....sim.kernel.builds import build, features_for
from ....sim.kernel.codes import ALL_RANKS
from ....sim.kernel.entries.other_cards import score_outcomes
from ....sim.kernel.layout import Move
from ....strategies.learned.folding import fold
from ....strategies.learned.weights import expert_weights


def luck_of_deal(chances: list[float]) -> list[float]:
    """Each player could as well have had any other's cards."""
    return [(sum(chances) - own) / (len(chances) - 1) - own for own in chances]


def _cards_to_come(game: Game) -> int:
    """The stock and the face-down cards, and whatever else the record has not named."""
    state = game._state
    held = state["players"][: state["seats"]][["hand", "face_up"]].tolist()
    placed = sum((hand & ALL_RANKS) + row for hand, row in held) + state["pile"] + state["gone"]
    return int(game._encoded_rules[0]["pack"] - placed)


def luck_of_move(game: Game, move: Move) -> float:
    """By how much the cards that a legal move will draw or turn lower the mover's chance of losing.

    Each card that could come is tried as the first, which is exact for one card. Any more follow at random.
    """
    to_come, rules = _cards_to_come(game), game._encoded_rules
    cards = np.random.default_rng([to_come, game.turns]).permutation(unpacked(to_come))
    scores, entry = np.empty(len(cards) + 1, np.int64), build(score_outcomes, features_for(rules) | {"LEARNED"})
    entry(game._workspace, rules, fold(expert_weights(), game.rules), move, cards, scores)
    chances = as_chances(scores)
    return float(chances[:-1].mean() - chances[-1])


def shared_out(luck: float, mover: int, stakes: dict[int, float]) -> dict[int, float]:
    """What one player gains the others lose, in proportion to their stakes."""
    others = {seat: max(stake, 1e-9) for seat, stake in stakes.items() if seat != mover}
    return {mover: luck} | {seat: -luck * stake / sum(others.values()) for seat, stake in others.items()}
