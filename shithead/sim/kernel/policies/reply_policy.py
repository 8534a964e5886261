"""How a strategy stacks, calls, aims, answers, jumps in and chooses between a flip and the pile."""

from ... import codes
from ...codes import AT_RANDOM, PASS
from ..bits import at, count_of, earliest, has, latest, one, only
from ..builds import outlined
from ..game.attacks import OR_NOBODY
from ..game.layers import actor, cards_left
from ..game.options import answering_cards, fewest_to_jump, jumping_cards, stacking_cards
from ..layout import Bot, Cards, GameState, Move, Plan, RuleCodes
from ..moves import move_of
from ..streams import below, random_rank
from .naming import name_for
from .term_tests import cards_wanted, option_holds


def _random_or_pass(game: GameState, rules: RuleCodes, bot: Bot, kind: int, cards: Cards) -> Move:
    rank = random_rank(bot, cards | one(codes.NO_RANK))
    if rank == codes.NO_RANK:
        return move_of(PASS, 0, 0)
    fewest = fewest_to_jump(game, rules, rank) if kind == codes.JUMPS else 1
    return move_of(kind, rank, fewest + below(bot, count_of(cards, rank) - fewest + 1))


def _stack(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot) -> Move:
    cards = stacking_cards(game, rules, actor(game))
    if plan.stack_way == AT_RANDOM:
        return _random_or_pass(game, rules, bot, codes.STACKS, cards)
    cards = cards_wanted(game, rules, plan, plan.stack_terms, cards)
    return move_of(codes.STACKS, latest(cards, plan.tiers, plan.tier_count), 1) if cards else move_of(PASS, 0, 0)


def _answer(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot) -> Move:
    cards = answering_cards(game, rules, actor(game))
    if plan.answer_way == AT_RANDOM:
        return _random_or_pass(game, rules, bot, codes.ANSWERS, cards)
    cards = cards_wanted(game, rules, plan, plan.answer_terms, cards)
    return move_of(codes.ANSWERS, earliest(cards, plan.tiers), 1) if cards else move_of(PASS, 0, 0)


def _jump(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot) -> Move:
    cards = jumping_cards(game, rules, actor(game))
    if plan.jump_way == AT_RANDOM:
        return _random_or_pass(game, rules, bot, codes.JUMPS, cards)
    rank = earliest(cards, plan.tiers)
    jumps = option_holds(game, rules, plan, plan.jump_terms, cards & only(rank))
    return move_of(codes.JUMPS, rank, count_of(cards, rank)) if jumps else move_of(PASS, 0, 0)


def _target(game: GameState, way: int, bot: Bot) -> int:
    """Among equals, the first in playing order."""
    seat, others = actor(game).ahead, game.players_in - (actor(game).place == 0)
    wanted = below(bot, others) if way == AT_RANDOM else others - 1 if way == codes.PREVIOUS else 0
    target, best = seat, 1 << 8
    for place in range(others):
        cards = cards_left(game.players[at(seat)])
        score = cards if way == codes.FEWEST_CARDS else -cards if way == codes.MOST_CARDS else int(place != wanted)
        if score < best:
            target, best = seat, score
        seat = game.players[at(seat)].ahead
    return target


def says_yes(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, way: int, terms: int) -> bool:
    return below(bot, 2) == 1 if way == AT_RANDOM else option_holds(game, rules, plan, terms, one(0))


@outlined
def choose_reply(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot) -> Move:
    if game.phase == codes.JUMP:
        return _jump(game, rules, plan, bot)
    if game.phase == codes.STACK:
        return _stack(game, rules, plan, bot)
    if game.phase == codes.ANSWER:
        return _answer(game, rules, plan, bot)
    if game.phase == codes.TARGET:
        if rules.attack_target == OR_NOBODY and says_yes(game, rules, plan, bot, plan.nobody_way, plan.nobody_terms):
            return move_of(codes.AIMS, codes.AT_NOBODY, 0)
        return move_of(codes.AIMS, _target(game, plan.target_way, bot), 0)
    if game.unnamed:
        return move_of(codes.CALLS, name_for(game, rules, plan, bot, 0), 1)
    if game.phase == codes.CALL and not has(rules.call, game.uppermost):
        way = plan.direction_way
        back = way == codes.BACK or says_yes(game, rules, plan, bot, way, plan.direction_terms)
        return move_of(codes.CALLS, codes.CALL_ONWARD + back, 0)
    if game.phase == codes.CALL:
        lower = plan.call_way == codes.LOWER or says_yes(game, rules, plan, bot, plan.call_way, plan.call_terms)
        return move_of(codes.CALLS, int(lower), 0)
    flips = says_yes(game, rules, plan, bot, plan.flip_way, plan.flip_terms)
    return move_of(codes.FLIP if flips else codes.PICKUP, 0, 0)
