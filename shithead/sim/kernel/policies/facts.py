"""Conditions look at a game through `FACTS` alone, and none of them reads a hidden card."""

from collections.abc import Callable

from ...codes import ALL_RANKS, NO_RANK
from ..bits import (
    at,
    copies,
    earliest,
    either,
    has,
    lowest,
    lowest_if_any,
    one,
    one_of_each,
    only,
    rank_bits,
    rarely,
    size,
    without,
)
from ..builds import EXTENDED, outlined
from ..game.knowledge import unknown_in_hand, unseen_by
from ..game.layers import actor, cards_left, stock_size, usable
from ..game.options import fours, layable, legal_cards, longest_sequence
from ..game.pile import FOUR_AT_ONCE, FOUR_OFF, completing, ranks_on_top
from ..layout import Cards, GameState, Plan, Player, Ranks, RuleCodes
from .naming import usual_name


def _hidden(player: Player) -> int:
    """How many of the cards that a player now plays from have not been seen."""
    return either(player.hand_size | player.face_up != 0, unknown_in_hand(player), player.face_down_size)


def _name_of(game: GameState, rules: RuleCodes, plan: Plan) -> int:
    """A card with `any` is judged as the rank that it would be given."""
    return usual_name(game, rules, plan, one(lowest_if_any(usable(actor(game)) & rules.any)))


def _with_stand_ins(game: GameState, rules: RuleCodes, plan: Plan, ranks: Ranks) -> Ranks:
    if EXTENDED and rarely(rules.any != 0):
        return ranks & ~rules.any | rules.any * has(ranks, _name_of(game, rules, plan))
    return ranks


def _shown_by_next(game: GameState, player: Player) -> Cards:
    """The cards that the next player is known to play from."""
    follower = game.players[at(player.ahead)]
    return either(follower.hand_size != 0, follower.known, follower.face_up)


def _tops_answered(plan: Plan, cards: Cards) -> Ranks:
    """Those on which one of the cards goes, and those that never block."""
    low, high = rank_bits(cards)
    return int(plan.answered_by_low[at(low)] | plan.answered_by_high[at(high)])


def _unanswered_by(game: GameState, rules: RuleCodes, plan: Plan, seen: Cards) -> Ranks:
    """The ranks on which none of these cards could be laid."""
    answered = _tops_answered(plan, seen)
    if rules.transparent:
        answered |= either(seen & ranks_on_top(game, rules) != 0, rules.transparent, 0)
    return _with_stand_ins(game, rules, plan, ALL_RANKS & ~answered)


def _unanswered(game: GameState, rules: RuleCodes, plan: Plan, player: Player) -> Ranks:
    return _unanswered_by(game, rules, plan, _shown_by_next(game, player))


@outlined
def _shutting_out(game: GameState, rules: RuleCodes, plan: Plan, player: Player) -> Ranks:
    shown = _shown_by_next(game, player)
    return _unanswered_by(game, rules, plan, one(earliest(shown, plan.tiers))) if shown else 0


def blocking_ranks(game: GameState, rules: RuleCodes, plan: Plan, player: Player) -> Ranks:
    return 0 if _hidden(game.players[at(player.ahead)]) else _unanswered(game, rules, plan, player)


def completing_ranks(game: GameState, rules: RuleCodes, plan: Plan, player: Player) -> Ranks:
    if rules.four_of_a_kind == FOUR_OFF:
        return 0
    ranks = completing(game, rules, layable(game, rules, player))
    if EXTENDED and rarely(rules.unusual_lays != 0):
        alone = _with_stand_ins(game, rules, plan, completing(game, rules, one_of_each(ALL_RANKS)))
        ranks = (
            ranks & ~rules.any | alone & rules.any | fours(game, rules, player) * rules.burn_goes_on_all & ~game.allowed
        )
    return ranks


@outlined
def _setting_up_four(game: GameState, rules: RuleCodes, player: Player) -> Ranks:
    mine, shown = usable(player), _shown_by_next(game, player)
    if rules.four_of_a_kind == FOUR_OFF or rules.four_of_a_kind == FOUR_AT_ONCE:
        return 0
    return completing(game, rules, mine + shown) & ~completing(game, rules, mine) & ~rules.any


def _following(game: GameState, rules: RuleCodes, plan: Plan, card: int) -> Ranks:
    """The ranks that would go on this card."""
    rank = _name_of(game, rules, plan) if EXTENDED and has(rules.any, card) else card
    covers = not has(rules.transparent, rank) or (game.top == NO_RANK and has(rules.stands_alone, rank))
    following = rules.legal_on[at(rank)] if covers else ranks_on_top(game, rules)
    return int(rules.legal_on_empty if has(rules.clearing, rank) else following)


@outlined
def _inviting_block(game: GameState, rules: RuleCodes, plan: Plan, player: Player, wanted: Cards) -> Ranks:
    shown, ranks = _shown_by_next(game, player) & ~rules.transparent & ~rules.any, 0
    wanted &= ~_tops_answered(plan, 0)
    while wanted:
        card = lowest(wanted)
        left = usable(player) & ~only(card) or either(player.hand_size != 0, player.face_up, 0)
        if left and shown & _following(game, rules, plan, card) & ~_tops_answered(plan, left):
            ranks |= only(card)
        wanted &= ~only(card)
    return ranks


def _answers(game: GameState, rules: RuleCodes, plan: Plan, wanted: Cards) -> Cards:
    unseen, figures = unseen_by(game, rules, game.seat), 0
    while wanted:
        card = lowest(wanted)
        figures += copies(card, min(15, size(unseen & _following(game, rules, plan, card))))
        wanted &= ~only(card)
    return figures


@outlined
def _sequences(game: GameState, rules: RuleCodes, player: Player, wanted: Cards) -> Cards:
    figures = 0
    if EXTENDED and rules.burn_goes_on_all:  # such a rank may be legal, and yet start no sequence
        wanted &= game.allowed
    while wanted:
        figures += copies(lowest(wanted), longest_sequence(game, rules, player, lowest(wanted)))
        wanted &= ~only(lowest(wanted))
    return figures


# Each takes whichever it needs of `game`, `rules`, `plan`, `player` and `wanted`. The player is the actor, unless the
# word names another. A set of cards, or a number for each rank, need only be right for the wanted ranks.
FACTS: dict[str, Callable[..., int]] = {
    "hand": lambda game: actor(game).hand,
    "face_up": lambda player: player.face_up,
    "known": lambda player: player.known,
    "layer": usable,
    "legal": legal_cards,
    "unplayable": lambda game, rules, player: usable(player) - legal_cards(game, rules, player),
    "pile": lambda game: game.pile,
    "gone": lambda game: game.gone,
    "top": lambda game: one(game.top) & ALL_RANKS,
    "unseen": lambda game, rules: unseen_by(game, rules, game.seat),
    "unanswered": _unanswered,
    "blocks": blocking_ranks,
    "completes_four": completing_ranks,
    "answers": _answers,
    "sequence_length": _sequences,
    "long_sequence": lambda game, rules, player, wanted: without(_sequences(game, rules, player, wanted), player.hand),
    "legal_ranks": lambda game, rules, player: size(one_of_each(legal_cards(game, rules, player))),
    "hidden": _hidden,
    "stock": stock_size,
    "pile_size": lambda game: game.pile_size,
    "pile_run": lambda game: game.run,
    "hand_size": lambda player: player.hand_size,
    "face_down_size": lambda player: player.face_down_size,
    "all_cards": cards_left,
    "players": lambda game: game.players_in,
    "clockwise": lambda game: game.clockwise,
    "repeated": lambda game: game.repeated,
    "shuts_out_lowest": _shutting_out,
    "sets_up_four": _setting_up_four,
    "invites_block": _inviting_block,
    "ranks_held": lambda player: size(one_of_each(usable(player))),
}
FACT_CODES = {name: code for code, name in enumerate(FACTS)}
_OF_KNOWN_CARDS = "known", "unseen", "unanswered", "blocks", "answers", "hidden"
NEED_MEMORY = {
    FACT_CODES[name] for name in (*_OF_KNOWN_CARDS, "shuts_out_lowest", "sets_up_four", "invites_block", "repeated")
}


def _as_one_function() -> Callable[[int, GameState, RuleCodes, Plan, Player, Cards], int]:
    """Compiled code cannot call into a table of functions on a GPU, so the table is written out as branches."""
    source, scope = "def read_fact(code, game, rules, plan, player, wanted):\n", {"__name__": __name__, **FACTS}
    for name, fact in FACTS.items():
        arguments = fact.__code__.co_varnames[: fact.__code__.co_argcount]
        source += f"    if code == {FACT_CODES[name]}: return {name}({', '.join(arguments)})\n"
    exec(compile(f"{source}    return 0", __file__, "exec"), scope)
    return scope["read_fact"]  # type: ignore[return-value]


read_fact = _as_one_function()
