"""What a strategy of clauses makes of a card with `any`."""

from ... import codes
from ..bits import earliest, latest, one_of_each
from ..builds import outlined
from ..game.layers import actor
from ..game.options import names_for
from ..game.pile import FOUR_OFF, completing
from ..layout import Bot, Cards, GameState, Plan, RuleCodes
from ..streams import random_rank


@outlined
def usual_name(game: GameState, rules: RuleCodes, plan: Plan, card: Cards) -> int:
    """The rank that it would be, laid alone, leaving chance aside. `card` is as in `names_for`."""
    names = names_for(game, rules, actor(game), card)
    if not names:
        return codes.NO_RANK
    if plan.joker_as_way == codes.HIGHEST:
        return latest(names & ~rules.wild or names, plan.tiers, plan.tier_count)
    if plan.joker_as_way == codes.TO_BURN:
        fours = completing(game, rules, one_of_each(names)) * (rules.four_of_a_kind != FOUR_OFF)
        names = names & (rules.burn | fours) or names
    return earliest(names, plan.tiers)


def name_for(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, card: Cards) -> int:
    if plan.joker_as_way == codes.AT_RANDOM:
        return random_rank(bot, names_for(game, rules, actor(game), card))
    return usual_name(game, rules, plan, card)
