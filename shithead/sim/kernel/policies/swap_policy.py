"""Which cards a strategy puts face up. It sees its own hand and face-up cards, and nothing else."""

from ... import codes
from ..bits import at, copies, count_of, lowest, nth_card, one, only, without_earliest
from ..layout import Array, Bot, Cards, Plan, Player, RuleCodes
from ..streams import below


def find_in_chart(charts: Array, plan: Plan, cards: Cards) -> int:
    """The row of the plan's chart, which is sorted, for these cards; -1 if it has none."""
    low, high = plan.chart_start, plan.chart_end
    while low < high:
        middle = (low + high) >> 1
        if charts[at(middle)].cards < cards:
            low = middle + 1
        else:
            high = middle
    return low - plan.chart_start if low < plan.chart_end and charts[at(low)].cards == cards else -1


def _by_worth(plan: Plan, cards: Cards, room: int) -> Cards:
    """Put up the best rank first, counting a bonus for each further copy that fits beside it."""
    chosen = 0
    while room:
        best, best_score, rest = 0, -(1 << 30), cards
        while rest:
            rank = lowest(rest)
            worth = plan.worth[at(rank)]
            score = (worth + plan.pair_bonus * (min(count_of(rest, rank), room) - 1)) * 16 + worth
            if score > best_score:
                best, best_score = rank, score
            rest &= ~only(rank)
        count = min(count_of(cards, best), room)
        chosen += copies(best, count)
        cards &= ~only(best)
        room -= count
    return chosen


def _at_random(bot: Bot, cards: Cards, held: int, room: int) -> Cards:
    chosen = 0
    for taken in range(room):
        chosen += one(nth_card(cards - chosen, below(bot, held - taken)))
    return chosen


def choose_face_up(rules: RuleCodes, plan: Plan, charts: Array, bot: Bot, player: Player) -> Cards:
    cards = player.dealt
    bot.chart_row = find_in_chart(charts, plan, cards)
    if bot.chart_row >= 0:
        return int(charts[at(plan.chart_start + bot.chart_row)].face_up)
    if plan.swap == codes.SWAP_BY_ORDER:
        return without_earliest(cards, plan.swap_tiers, rules.hand)
    if plan.swap == codes.SWAP_BY_WORTH:
        return _by_worth(plan, cards, rules.face_up)
    if plan.swap == codes.SWAP_RANDOM:
        return _at_random(bot, cards, rules.hand + rules.face_up, rules.face_up)
    return player.dealt_up
