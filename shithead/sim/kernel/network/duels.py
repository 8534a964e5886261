"""The inputs that format 2 adds: how one hand fares against another. Stored weights depend on every line."""

from ...codes import RANKS
from ..bits import at, at_most, count_of, either, one_of_each, only, ranks_with, size
from ..game.pile import FOUR_OFF, burn_count
from ..layout import Cards, GameState, Player, Ranks, RuleCodes
from .slots import chance_of_none, playing_from, seen_in_hand, slots, word

_RUNGS = (1 << 20) - 1  # five slots


def _answered_by(rules: RuleCodes, cards: Cards) -> Ranks:
    tops = 0
    for top in range(RANKS):
        tops |= either(rules.legal_on[at(top)] & cards != 0, only(top), 0)
    return tops


def _free_ranks(game: GameState, rules: RuleCodes, cards: Cards) -> Ranks:
    """Those that their player can lay and then move again."""
    fours = ranks_with(cards, burn_count(rules)) * (rules.four_of_a_kind != FOUR_OFF)
    return (
        (rules.burn | fours) * rules.burn_plays_again
        | rules.again
        | (rules.skip | rules.skip_each) * (game.players_in == 2)
    )


def _groups(cards: Cards) -> int:
    return size(one_of_each(cards))


def duel(game: GameState, rules: RuleCodes, player: Player, follower: Player) -> int:
    """What the cards that a player is seen to hold are worth, against the one who has to beat them."""
    cards, theirs, wild = playing_from(player)[0], playing_from(follower)[0], rules.wild | rules.any
    free, answered, hand = _free_ranks(game, rules, cards), _answered_by(rules, theirs & ~wild), seen_in_hand(player)
    plain, row = cards & ~wild & ~free, either(player.hand_size != 0, player.face_up, 0) & ~rules.clearing
    blocks_row = either(follower.face_up != 0, plain & ~_answered_by(rules, follower.face_up & ~wild), 0)
    now = slots(
        _groups(plain & answered),
        min(size(plain & ~answered), 15),
        _groups(cards & free),
        min(size(cards & wild & ~free), 15),
        _groups(cards & ~game.allowed & ~wild),
    )
    fours = ranks_with(at_most(hand, 7) + at_most(game.pile, 8), burn_count(rules)) & ~ranks_with(
        hand, burn_count(rules)
    )
    later = slots(
        _groups(row & answered),
        _groups(row & ~answered),
        min(size(blocks_row), 15),
        _groups(game.pile & ~ranks_with(hand, 1) & ~wild),
        _groups(fours),
    )
    return word(now, later, min(size(game.pile & wild), 15))


def ladder(rules: RuleCodes, me: Player, rival: Player, unseen: Cards) -> int:
    """The five highest and the five lowest plain ranks that either plays from, with how many each has.

    Ranks that neither has are left out, so hands that stand alike to each other read alike.
    """
    plain = ~(rules.wild | rules.any)
    mine, theirs = playing_from(me)[0] & plain, playing_from(rival)[0] & plain
    both, highest, lowest, rungs = 4 * at_most(mine, 3) + at_most(theirs, 3), 0, 0, 0
    my_best = their_best = RANKS
    for place in range(RANKS):
        rank = rules.by_height[at(place)]
        rung = count_of(both, rank)
        highest, lowest = either(rung != 0, highest << 4 | rung, highest), lowest | rung << 4 * rungs
        my_best, their_best = either(rung > 3, rank, my_best), either(rung & 3 != 0, rank, their_best)
        rungs += rung != 0
    fails_on_mine = chance_of_none(rules.legal_on[at(my_best)], unseen, 1)
    fails_on_theirs = chance_of_none(rules.legal_on[at(their_best)], unseen, 1)
    return word(highest & _RUNGS, lowest & _RUNGS, slots(fails_on_mine, fails_on_theirs, 0, 0, 0))
