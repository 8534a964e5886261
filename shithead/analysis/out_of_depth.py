"""Telling when a network does badly under a user's rules, by a few quick games against simple players."""

from collections.abc import Iterable
from functools import lru_cache

from ..errors import InputError
from ..play.arm import Arm
from ..sim.engines.contest import play_deals
from ..sim.rules.loader import load_rules, presets
from ..sim.rules.schema import Rules
from ..strategies.learned.network import Network
from ..strategies.learned.weights import Weights
from ..strategies.lookup import load_strategy
from ..strategies.strategy import Strategy
from .design import design
from .estimates import Sums
from .rates import as_cost, entrant_links, headline_rate

GAMES = 600  # of two players, in which skill counts for most
POOR = 0.42  # to lose clearly more often to `lowest`. Under the presets the champion loses about half as often
MUCH_SKILL = 0.6  # a player of random cards loses more than this, except where there is little to learn


def _failures(player: Strategy, rules: Rules) -> tuple[float, float]:
    """The share of games that it loses to `lowest`, with an unfinished one as half, and the least that could be."""
    table = design([Arm.one_among(rules, player, load_strategy("lowest"), 2)], entrant_links([0], 2))
    sums = Sums(table, play_deals(table.contest, 0, 0, GAMES))
    gap = headline_rate(sums, 0, 0) - headline_rate(sums, 0, 1)
    share = (1 + as_cost(rules, gap.value)) / 2
    return share, share - sums.estimate(gap).half_width / 2


@lru_cache(maxsize=64)
def _poor_showing(weights: Weights, rules: Rules) -> float | None:
    if rules in map(load_rules, presets()):
        return None
    try:
        share, at_least = _failures(Strategy(name="network", network=Network(weights)), rules)
    except InputError:  # the pack does not serve two
        return None
    is_poor = at_least > POOR and _failures(load_strategy("random"), rules)[1] > MUCH_SKILL
    return share if is_poor else None


def out_of_depth(strategies: Iterable[Strategy], rules: Rules) -> list[str]:
    """A warning for each network that is, under the name of the first strategy that plays by it."""
    names = {each.network.weights: each.name for each in reversed(list(strategies)) if each.network}
    return [
        f"{name} is out of its depth under these rules: head to head its network loses about {share:.0%} of games to "
        "lowest, who just lays the lowest card. Take its figures and advice lightly, or teach it these rules with "
        "`sim learn`."
        for weights, name in names.items()
        if (share := _poor_showing(weights, rules))
    ]
