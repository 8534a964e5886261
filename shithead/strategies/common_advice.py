"""The advice that players pass on, each as one strategy that follows it and one that does not."""

from dataclasses import dataclass

from .builtin import BLOCKS_WHEN_IT_PAYS
from .language.clauses import Block, Lowest, PickUp
from .language.vocabulary import legal, next_player, pile, wild
from .strategy import Strategy


@dataclass(frozen=True)
class Maxim:
    advice: str
    instead_of: str
    following: Strategy
    ignoring: Strategy


_LOWEST = Strategy()
_ONLY_BURN_IS_LEGAL = legal.size == legal.count("burn")

MAXIMS = (
    Maxim("Put 2s, 10s and high cards face up", "keeping them as dealt", _LOWEST, Strategy(swap="none")),
    Maxim("Shed low cards first", "laying the highest plain card", _LOWEST, Strategy(play="highest")),
    Maxim("Lay pairs together", "laying one card at a time", _LOWEST, Strategy(play="singly")),
    Maxim("Keep a 10 or a 2 for emergencies", "laying wild cards at once", _LOWEST, Strategy(play=Lowest(wild))),
    Maxim(
        "Never burn a small pile",
        "burning any pile (small is under 8 cards)",
        Strategy(tens="large-pile"),
        Strategy(tens="at-once"),
    ),
    Maxim("Complete fours", "laying the lowest card regardless", Strategy(play="complete-fours"), _LOWEST),
    Maxim(
        "Take a small pile rather than spend a 10",
        "spending it on any pile (small is up to 3 cards, at any stage)",
        Strategy(pickup=PickUp((pile.size <= 3) & _ONLY_BURN_IS_LEGAL)),
        _LOWEST,
    ),
    Maxim(
        "Keep track of the cards seen",
        "blocking from face-up cards alone",
        Strategy(play=[Block(when) for when in BLOCKS_WHEN_IT_PAYS]),
        Strategy(play=[Block(when & (next_player.hand.size == 0)) for when in BLOCKS_WHEN_IT_PAYS]),
    ),
)
