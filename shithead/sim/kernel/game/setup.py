"""Setting a game up: the seating, the deal, the exchange, the starter card and the lead."""

from .. import codes
from ..bits import at, has, lowest_if_any, one, only, without
from ..codes import NO_RANK
from ..compiler import compiled, inlined
from ..layout import REAL, Array, Cards, Record
from ..policies.swap_policy import choose_face_up
from ..streams import FOR_DEAL, FOR_LEAD, FOR_SEAT, FOR_SEATING, next_fraction, shuffle, stream_for
from .legality import stock_size
from .turn import cards_between, clear_pile, put_on_pile, turn_stock_card


@inlined
def stack_deck(game: Record, cards: Array, count: int) -> None:
    so_far = 0
    game.deck[0] = 0
    for place in range(count):
        so_far += one(int(cards[at(place)]) & 15)
        game.deck[at(place + 1)] = so_far


@inlined
def clear_table(game: Record, seats: int) -> None:
    game.running = game.clockwise = 1
    game.seats = game.players_in = seats
    game.turns = game.pickups = game.burns = game.gone = game.must_lay = game.matchable = game.laid = 0
    clear_pile(game)
    for seat in range(seats):
        player = game.players[at(seat)]
        player.ahead = seat + 1 if seat + 1 < seats else 0
        player.behind = seat - 1 if seat else seats - 1
        player.place = player.known = 0


@inlined
def _lowest_for_lead(rules: Record, cards: Cards) -> int:
    """Ranks that are not wild count upward, and all wild ranks tie above them."""
    return lowest_if_any(cards & ~rules.wild)


@inlined
def claim_to_lead(rules: Record, hand: Cards, face_up: Cards, dealt_up: Cards) -> int:
    """The lowest claim leads."""
    if rules.lead == codes.LEAD_LOWEST_IN_HAND:
        return _lowest_for_lead(rules, hand)
    if rules.lead == codes.LEAD_LOWEST_FACE_UP:
        shown = face_up if rules.deal == codes.DEAL_CHOOSE else dealt_up
        return min(2 * _lowest_for_lead(rules, shown), 2 * _lowest_for_lead(rules, hand + face_up - shown) + 1)
    return 0


@inlined
def takes_tie_at_random(rules: Record) -> bool:
    if rules.lead == codes.LEAD_RANDOM or rules.lead == codes.LEAD_LEFT_OF_DEALER:
        return bool(rules.lead == codes.LEAD_RANDOM)
    return bool(rules.lead_ties == codes.TIES_RANDOM)


@inlined
def open_play(game: Record, rules: Record, lead: int) -> None:
    """Turn the starter card, and bind the leader to their lowest rank, where the rules say so."""
    game.seat = game.lead = lead
    if rules.starter_card and stock_size(game):
        rank = turn_stock_card(game)
        if has(rules.burn | rules.give_pile, rank):
            game.gone += one(rank)
        else:
            put_on_pile(game, rules, rank, 1)
    if rules.lead_plays_lowest:
        hand = game.players[at(lead)].hand
        rank = _lowest_for_lead(rules, hand)
        required = game.allowed & (rules.wild if rank == NO_RANK else only(rank))
        if hand & required:
            game.allowed, game.must_lay = required, 1


@inlined
def dealt_cards(game: Record, rules: Record, chair: int) -> tuple[Cards, Cards, Cards]:
    """A chair's face-up cards, hand and face-down cards, before any exchange."""
    start = chair * (rules.face_up + rules.hand + rules.face_down)
    hand_at = start + rules.face_up
    face_down_at = hand_at + rules.hand
    return (
        cards_between(game, start, hand_at),
        cards_between(game, hand_at, face_down_at),
        cards_between(game, face_down_at, face_down_at + rules.face_down),
    )


@inlined
def _shuffle_pack(work: Record, arm: Record, seed: int, number: int) -> None:
    for place in range(codes.MAX_CARDS):
        work.cards[place] = arm.pack[place]
    work.stream = stream_for(seed, number, FOR_DEAL)
    shuffle(work, work.cards, arm.given, arm.pack_size)
    shuffle(work, work.cards, 0, arm.given)
    stack_deck(work.games[REAL], work.cards, arm.pack_size)


@inlined
def _draw_seats(work: Record, arm: Record, seed: int, number: int) -> None:
    for chair in range(arm.seats):
        work.cards[at(chair)] = chair
    work.stream = stream_for(seed, number, FOR_SEATING)
    shuffle(work, work.cards, 0, arm.seats)
    for seat in range(arm.seats):
        player = work.games[REAL].players[at(seat)]
        player.chair = work.cards[at(seat)]
        player.plan = arm.plans[at(player.chair)]
        player.stream = stream_for(seed, number, FOR_SEAT + seat)


@compiled
def deal(work: Record, arm: Record, plans: Array, charts: Array, seed: int, number: int) -> None:
    """Set up deal `number` as the workspace's real game. Cards go with chairs, so arms give each the same cards."""
    game, rules = work.games[REAL], arm.rules
    clear_table(game, arm.seats)
    _shuffle_pack(work, arm, seed, number)
    _draw_seats(work, arm, seed, number)
    each = rules.face_up + rules.hand + rules.face_down
    game.stock_at, game.stock_end, game.remembers = arm.seats * each, arm.pack_size, arm.remembers

    work.stream = stream_for(seed, number, FOR_LEAD)
    best = 1 << 62
    for seat in range(arm.seats):
        player = game.players[at(seat)]
        dealt_up, dealt_hand, _ = dealt_cards(game, rules, player.chair)
        player.face_up, player.hand, player.hand_size = dealt_up, dealt_hand, rules.hand
        player.face_down_at, player.face_down_size = (player.chair + 1) * each - rules.face_down, rules.face_down
        if rules.deal != codes.DEAL_FIXED:
            player.face_up = choose_face_up(rules, plans[at(player.plan)], charts, player)
            player.hand = dealt_hand + dealt_up - player.face_up
        if game.remembers and rules.deal == codes.DEAL_SWAP:
            player.known = without(dealt_up, player.face_up)
        # The claim decides, then the lot, then the seat.
        lot = next_fraction(work) & ~15 if takes_tie_at_random(rules) else 0
        best = min(best, claim_to_lead(rules, player.hand, player.face_up, dealt_up) << 55 | lot | seat)
    open_play(game, rules, best & 15)
