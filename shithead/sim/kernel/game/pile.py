"""The pile: laying on it, taking it, and when it burns."""

from ...rules.schema import code_of
from ..bits import at, copies, either, has, only, rarely
from ..builds import WATCHED
from ..codes import ALL_RANKS, NO_RANK
from ..layout import Cards, GameState, Player, RuleCodes

FOUR_ON_PILE, FOUR_AT_ONCE = code_of("four_of_a_kind", "on-pile"), code_of("four_of_a_kind", "at-once")
FOUR_THROUGH, FOUR_OFF = code_of("four_of_a_kind", "through-transparent"), code_of("four_of_a_kind", "off")


def clear_pile(game: GameState, rules: RuleCodes) -> None:
    game.pile = game.pile_size = game.run = game.top_run = 0
    game.top = game.uppermost = NO_RANK
    game.allowed = ALL_RANKS


def put_on_pile(game: GameState, rules: RuleCodes, rank: int, count: int) -> None:
    if WATCHED:
        for place in range(game.pile_size, game.pile_size + count):
            game.pile_order[at(place)] = rank
    game.pile += copies(rank, count)
    game.pile_size += count
    game.run = count + either(game.uppermost == rank, game.run, 0)
    game.uppermost = top = rank
    if rarely(rules.transparent != 0):
        covers = not has(rules.transparent, rank)
        if rules.four_of_a_kind == FOUR_THROUGH and covers:
            game.top_run = count + either(game.top == rank, game.top_run, 0)
        top = either(covers, rank, game.top)
    game.top = top
    game.allowed = rules.legal_on[at(top)]
    game.must_lay = 0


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
    counted = copies(game.uppermost, min(game.run, 3))
    if rules.four_of_a_kind == FOUR_THROUGH and rules.transparent:
        counted = counted & ~only(game.top) | copies(game.top, min(game.top_run, 3))
    return counted


def burns(game: GameState, rules: RuleCodes, rank: int, laid: int) -> bool:
    """Whether the lay now on the pile burns it."""
    run = game.run
    if rules.four_of_a_kind != FOUR_ON_PILE:
        if rules.four_of_a_kind == FOUR_THROUGH:
            run = max(run, either(game.top == rank, game.top_run, 0))
        else:
            run = laid if rules.four_of_a_kind == FOUR_AT_ONCE else 0
    return has(rules.burn, rank) | (run >= 4)
