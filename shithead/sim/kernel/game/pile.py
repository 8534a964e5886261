"""The pile: laying on it, taking it, and when it burns."""

from ...codes import ALL_RANKS, NO_RANK, NOBODY, STAND_IN
from ...rules.schema import code_of
from ..bits import at, at_most, copies, either, has, one, one_of_each, ranks_with, rarely, without
from ..builds import EXTENDED, WATCHED
from ..layout import Cards, GameState, Player, Ranks, RuleCodes

FOUR_ON_PILE, FOUR_AT_ONCE = code_of("four_of_a_kind", "on-pile"), code_of("four_of_a_kind", "at-once")
FOUR_THROUGH, FOUR_OFF = code_of("four_of_a_kind", "through-transparent"), code_of("four_of_a_kind", "off")
FOUR_COUNTING = code_of("four_of_a_kind", "counting-transparent")


def burn_count(rules: RuleCodes) -> int:
    return rules.burn_count if EXTENDED else 4


def counts_transparent(rules: RuleCodes) -> bool:
    return EXTENDED and rules.four_of_a_kind == FOUR_COUNTING


def clear_pile(game: GameState, rules: RuleCodes) -> None:
    game.pile = game.pile_size = game.run = game.top_run = game.repeated = 0
    game.top = game.uppermost = NO_RANK
    game.allowed = rules.legal_on_empty if EXTENDED else ALL_RANKS
    if EXTENDED:
        game.called_lower, game.last_layer = 0, NOBODY


def ranks_on_top(game: GameState, rules: RuleCodes) -> Ranks:
    """Those that go on the top as it is, once the pile has cards."""
    lower = EXTENDED and rarely(game.called_lower != 0)
    return int(rules.legal_called_lower[at(game.top)] if lower else rules.legal_on[at(game.top)])


def ranks_that_go(game: GameState, rules: RuleCodes) -> Ranks:
    return ranks_on_top(game, rules) if game.pile else rules.legal_on_empty


def _are_equal(rules: RuleCodes, rank: int, other: int) -> bool:
    return rules.equal[at(rank)] == rules.equal[at(other)] if EXTENDED else rank == other


def put_on_pile(game: GameState, rules: RuleCodes, rank: int, count: int) -> None:
    if WATCHED:
        for place in range(game.pile_size, game.pile_size + count):
            game.pile_order[at(place)] = rank
    if EXTENDED and rarely(has(rules.give_pile, rank)):
        kept = game.beneath
        kept[0], kept[1], kept[2] = game.pile, game.top, game.top_run
        kept[3], kept[4], kept[5] = game.uppermost, game.run, game.called_lower
    game.pile += copies(rank, count)
    game.pile_size += count
    game.run = count + either(_are_equal(rules, game.uppermost, rank), game.run, 0)
    game.uppermost = top = rank
    covers = True
    if rarely(rules.transparent != 0):
        covers = not has(rules.transparent, rank)
        if rules.four_of_a_kind == FOUR_THROUGH and covers:
            game.top_run = count + either(_are_equal(rules, game.top, rank), game.top_run, 0)
        if EXTENDED and rules.stands_alone and game.top == NO_RANK:
            covers |= has(rules.stands_alone, rank)
        top = either(covers, rank, game.top)
        if counts_transparent(rules) and top != NO_RANK:
            game.top_run = count + either(_are_equal(rules, game.top, top), game.top_run, 0)
    if EXTENDED:
        game.called_lower = either(covers, 0, game.called_lower)
    game.top = top
    game.allowed = ranks_on_top(game, rules)
    game.must_lay = 0


def lift_off_pile(game: GameState, rules: RuleCodes, rank: int, count: int) -> None:
    """The cards of an attack leave the game, and the pile is as it was before them."""
    kept = game.beneath
    lifted = game.pile - kept[0] if EXTENDED else copies(rank, count)
    game.gone, game.pile, game.pile_size = game.gone + lifted, game.pile - lifted, game.pile_size - count
    if EXTENDED:  # otherwise the pile is taken at once
        game.top, game.top_run = kept[1], kept[2]
        game.uppermost, game.run, game.called_lower = kept[3], kept[4], kept[5]
        game.allowed = ranks_that_go(game, rules)


def stand_in(game: GameState, card: int) -> None:
    """The card just put on the pile was really this one."""
    game.pile += one(card) - one(game.uppermost)
    if WATCHED:
        game.pile_order[at(game.pile_size - 1)] = game.uppermost + STAND_IN * (card + 1)


def put_as_laid(game: GameState, rules: RuleCodes, laid: int) -> None:
    """One card as `pile_order` holds it. One with `any` that was never named leaves no top."""
    put_on_pile(game, rules, laid % STAND_IN, 1)
    if EXTENDED and laid >= STAND_IN:
        stand_in(game, laid // STAND_IN - 1)
    elif EXTENDED and has(rules.any, laid):
        game.top, game.top_run, game.run, game.allowed = NO_RANK, 0, 1, ALL_RANKS


def take_pile(game: GameState, rules: RuleCodes, player: Player, rank: int, count: int) -> None:
    """The pile goes to the hand, with `count` more cards of `rank`."""
    taken = game.pile + copies(rank, count)
    player.hand += taken
    player.known += taken
    player.hand_size += game.pile_size + count
    clear_pile(game, rules)


def burn_pile(game: GameState, rules: RuleCodes) -> None:
    game.gone += game.pile
    game.burns += 1
    clear_pile(game, rules)
    if WATCHED:
        game.event.burned = 1


def toward_four(game: GameState, rules: RuleCodes) -> Cards:
    """The cards on the pile that would count toward four of a kind if more of their rank were laid now."""
    if rules.four_of_a_kind == FOUR_AT_ONCE:
        return 0
    counted = (one_of_each(rules.equal[at(game.uppermost)]) if EXTENDED else one(game.uppermost)) * min(
        game.run, burn_count(rules) - 1
    )
    if (rules.four_of_a_kind == FOUR_THROUGH or counts_transparent(rules)) and rules.transparent:
        equal = rules.equal[at(game.top)]
        adding = equal | rules.transparent if counts_transparent(rules) else equal & ~rules.transparent
        counted += without(one_of_each(adding) * min(game.top_run, burn_count(rules) - 1), counted)
    return counted


def completing(game: GameState, rules: RuleCodes, cards: Cards) -> Ranks:
    """The ranks of which `cards` has enough to make four of a kind."""
    return ranks_with((at_most(cards, 8) if EXTENDED else cards) + toward_four(game, rules), burn_count(rules))


def burns(game: GameState, rules: RuleCodes, rank: int, laid: int) -> bool:
    """Whether the lay now on the pile burns it."""
    run = game.run
    if rules.four_of_a_kind != FOUR_ON_PILE:
        if rules.four_of_a_kind == FOUR_THROUGH:
            run = max(run, either(has(rules.transparent, rank), 0, game.top_run))
        elif counts_transparent(rules):
            run = max(run, game.top_run)
        else:
            run = laid if rules.four_of_a_kind == FOUR_AT_ONCE else 0
    return has(rules.burn, rank) | (run >= burn_count(rules))
