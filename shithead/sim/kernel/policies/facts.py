"""What a player knows. Strategies look at a game through these functions alone, and none reads a hidden card."""

from .. import codes
from ..bits import at, copies, count_of, either, has, lowest, one, one_of_each, only, rank_bits, ranks_with, size
from ..codes import ALL_RANKS, NO_RANK
from ..compiler import compiled, inlined
from ..game.legality import legal_cards, longest_sequence, most_copies, stock_size, usable
from ..game.turn import toward_four
from ..layout import Cards, Ranks, Record


@inlined
def _player(game: Record, me: Record, who: int) -> Record:
    """The player `who` places ahead among those still in; -1 is the one behind."""
    if who == 1 or who == -1:
        return game.players[at(me.ahead if who == 1 else me.behind)]
    for _ in range(who):
        me = game.players[at(me.ahead)]
    return me


@inlined
def unseen_cards(game: Record, rules: Record) -> Cards:
    cards = rules.pack - game.pile - game.gone
    for seat in range(game.seats):
        player = game.players[at(seat)]
        cards -= player.face_up + (player.hand if seat == game.seat else player.known)
    return int(cards)


@inlined
def _hidden(player: Record) -> int:
    """How many of the cards that a player now plays from have not been seen."""
    return either(player.hand_size | player.face_up != 0, player.hand_size - size(player.known), player.face_down_size)


@inlined
def _unanswered(game: Record, rules: Record, me: Record) -> Ranks:
    """The ranks on which the next player could lay none of the cards that they are known to play from."""
    follower = game.players[at(me.ahead)]
    seen = either(follower.hand_size != 0, follower.known, follower.face_up)
    low, high = rank_bits(seen)
    answered = rules.answered_by_low[at(low)] | rules.answered_by_high[at(high)]
    if rules.transparent:
        answered |= either(seen & rules.legal_on[at(game.top)] != 0, rules.transparent, 0)
    return int(ALL_RANKS & ~answered)


@inlined
def blocking_ranks(game: Record, rules: Record, me: Record) -> Ranks:
    """The ranks that are sure to leave the next player stuck."""
    return 0 if _hidden(game.players[at(me.ahead)]) else _unanswered(game, rules, me)


@inlined
def cards_left(player: Record) -> int:
    return int(player.hand_size + size(player.face_up) + player.face_down_size)


@inlined
def completing_ranks(game: Record, rules: Record, me: Record) -> Ranks:
    if rules.four_of_a_kind == codes.FOUR_OFF:
        return 0
    cards = usable(me)
    if rules.hand_with_face_up:
        cards += copies(lowest(cards), most_copies(game, rules, me, lowest(cards)) - count_of(cards, lowest(cards)))
    return ranks_with(cards + toward_four(game, rules), 4)


@compiled
def _figure_by_rank(game: Record, rules: Record, me: Record, fact: int, cards: Cards) -> Cards:
    """A number up to 15 for each rank among `cards`, for the facts that must be worked out rank by rank."""
    unseen = unseen_cards(game, rules) if fact == codes.ANSWERS else 0
    figures = 0
    while cards:
        rank = lowest(cards)
        if fact == codes.ANSWERS:
            top = game.top if has(rules.transparent, rank) else rank
            top = NO_RANK if has(rules.burn | rules.give_pile, rank) else top
            figure = min(15, size(unseen & rules.legal_on[at(top)]))
        else:
            figure = longest_sequence(rules, me, rank)
            if fact == codes.LONG_SEQUENCE:
                figure = int(figure > count_of(me.hand, rank))
        figures += copies(rank, figure)
        cards &= ~only(rank)
    return figures


@inlined
def cards_fact(game: Record, rules: Record, me: Record, fact: int, who: int, wanted: Cards) -> Cards:
    """A count for each rank. It need only be right for the ranks in `wanted`."""
    if fact == codes.LEGAL:
        return legal_cards(game, me)
    if fact == codes.UNPLAYABLE:
        return usable(me) - legal_cards(game, me)
    if fact == codes.BLOCKS:
        return blocking_ranks(game, rules, me)
    if fact == codes.UNANSWERED:
        return _unanswered(game, rules, me)
    if fact == codes.COMPLETES_FOUR:
        return completing_ranks(game, rules, me)
    if fact == codes.USABLE:
        return usable(me)
    if fact == codes.HAND:
        return int(me.hand)
    if fact == codes.FACE_UP:
        return int(_player(game, me, who).face_up)
    if fact == codes.KNOWN:
        return int(_player(game, me, who).known)
    if fact == codes.PILE:
        return int(game.pile)
    if fact == codes.GONE:
        return int(game.gone)
    if fact == codes.UNSEEN:
        return unseen_cards(game, rules)
    if fact == codes.TOP:
        return one(game.top) & ALL_RANKS
    if fact == codes.LEGAL_RANKS:
        return one_of_each(legal_cards(game, me))
    return _figure_by_rank(game, rules, me, fact, wanted)


@inlined
def number_fact(game: Record, rules: Record, me: Record, fact: int, who: int, ranks: Ranks) -> int:
    """A number, or how many cards of `ranks` a set holds."""
    if fact == codes.STOCK_SIZE:
        return stock_size(game)
    if fact == codes.PILE_SIZE:
        return int(game.pile_size)
    if fact < codes.STOCK_SIZE:
        return size(cards_fact(game, rules, me, fact, who, ranks) & ranks)
    player = _player(game, me, who)
    if fact == codes.HIDDEN:
        return _hidden(player)
    if fact == codes.HAND_SIZE:
        return int(player.hand_size)
    if fact == codes.FACE_DOWN_SIZE:
        return int(player.face_down_size)
    if fact == codes.CARDS_LEFT:
        return cards_left(player)
    if fact == codes.PILE_RUN:
        return int(game.run)
    return int(game.players_in if fact == codes.PLAYERS_IN else game.clockwise)
