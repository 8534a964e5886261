"""The cards and the seating of a deal, from the seed and its number alone."""

from ...codes import MAX_CARDS
from ..bits import at
from ..builds import outlined
from ..game.setup import DEAL_FIXED, ask_for_exchanges, clear_table, deal_to, stack_deck
from ..layout import REAL, ArmCodes, Workspace
from ..streams import FOR_DEAL, FOR_LEAD, FOR_SEAT, FOR_SEATING, shuffle, stream_for


@outlined
def deal_numbered(work: Workspace, arm: ArmCodes, seed: int, number: int) -> None:
    """Set up the workspace's real board. Cards go with chairs, so every arm gives each chair the same cards."""
    game, bots, rules = work.boards[REAL].game, work.boards[REAL].bots, arm.rules
    each = rules.face_up + rules.hand + rules.face_down
    clear_table(game, rules, arm.seats)
    game.stock_at, game.stock_end, game.remembers = arm.seats * each, arm.pack_size, arm.remembers

    for place in range(MAX_CARDS):
        work.cards[place] = arm.pack[place]
    game.stream = stream_for(seed, number, FOR_DEAL)
    shuffle(game, work.cards, arm.given, arm.pack_size)
    shuffle(game, work.cards, 0, arm.given)
    stack_deck(game, work.cards, arm.pack_size)

    for chair in range(arm.seats):
        work.cards[at(chair)] = chair
    game.stream = stream_for(seed, number, FOR_SEATING)
    shuffle(game, work.cards, 0, arm.seats)
    for seat in range(arm.seats):
        bot = bots[at(seat)]
        bot.chair, bot.progress = work.cards[at(seat)], 0
        bot.plan, bot.stream = arm.plans[at(bot.chair)], stream_for(seed, number, FOR_SEAT + seat)
        deal_to(game, rules, game.players[at(seat)], bot.chair * each)

    game.stream = stream_for(seed, number, FOR_LEAD)
    ask_for_exchanges(game, rules, 0 if rules.deal == DEAL_FIXED or not rules.face_up else (1 << arm.seats) - 1)
