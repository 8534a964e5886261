"""The way in to the PettingZoo environment, which is an extra."""

from typing import Any

from ..play.games import BySeat, read_seats
from ..play.lineup import USUAL_PLAYERS, Count, read_players
from ..sim.engines.selection import require_extra
from ..sim.rules.conflicts import load_rules
from ..sim.rules.loader import HouseRules, RulesLike


def env(
    rules: RulesLike = "classic",
    players: Count = USUAL_PLAYERS,
    *,
    with_: HouseRules = (),
    strategies: BySeat | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment, with the observations and actions of `Games`.

    `strategies` play their seats, as in `{1: "sharp"}`, and each other seat is an agent.
    """
    require_extra("pettingzoo", "rl", "shithead.env")
    from ..play.environment import Environment

    rules = load_rules(rules, with_)
    return Environment(rules, read_seats(strategies, read_players(players, rules)), render_mode)
