"""The pile: laying on it, taking it, and when it burns."""

from ...codes import ALL_RANKS, NO_RANK, NOBODY
from ...rules.schema import code_of
from ..bits import at, copies, either, has, one_of_each, rarely, without
from ..builds import EXTENDED, WATCHED
from ..layout import Cards, GameState, Player, Ranks, RuleCodes

FOUR_ON_PILE, FOUR_AT_ONCE = code_of("four_of_a_kind", "on-pile"), code_of("four_of_a_kind", "at-once")
FOUR_THROUGH, FOUR_OFF = code_of("four_of_a_kind", "through-transparent"), code_of("four_of_a_kind", "off")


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
        kept[0], kept[1], kept[2], kept[3], kept[4] = (
            game.top,
            game.top_run,
            game.uppermost,
            game.run,
            game.called_lower,
        )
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
    if EXTENDED:
        game.called_lower = either(covers, 0, game.called_lower)
    game.top = top
    game.allowed = ranks_on_top(game, rules)
    game.must_lay = 0


def lift_off_pile(game: GameState, rules: RuleCodes, rank: int, count: int) -> None:
    """The cards of an attack leave the game, and the pile is as it was before them."""
    game.gone += copies(rank, count)
    game.pile -= copies(rank, count)
    game.pile_size -= count
    if EXTENDED:  # otherwise the pile is taken at once
        kept = game.beneath
        game.top, game.top_run, game.uppermost, game.run, game.called_lower = (
            kept[0],
            kept[1],
            kept[2],
            kept[3],
            kept[4],
        )
        game.allowed = ranks_that_go(game, rules)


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
    counted = one_of_each(rules.equal[at(game.uppermost)]) * min(game.run, 3)
    if rules.four_of_a_kind == FOUR_THROUGH and rules.transparent:
        through = one_of_each(rules.equal[at(game.top)] & ~rules.transparent) * min(game.top_run, 3)
        counted += without(through, counted)
    return counted


def burns(game: GameState, rules: RuleCodes, rank: int, laid: int) -> bool:
    """Whether the lay now on the pile burns it."""
    run = game.run
    if rules.four_of_a_kind != FOUR_ON_PILE:
        if rules.four_of_a_kind == FOUR_THROUGH:
            run = max(run, either(has(rules.transparent, rank), 0, game.top_run))
        else:
            run = laid if rules.four_of_a_kind == FOUR_AT_ONCE else 0
    return has(rules.burn, rank) | (run >= 4)
