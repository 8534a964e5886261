"""What a legal move does."""

from .. import codes
from ..bits import at, copies, count_of, either, has, lowest, one, only, rarely
from ..codes import ADD, ALL_RANKS, CHANCE, FLIP, LAY, NO_RANK, PICKUP, SEQUENCE
from ..compiler import compiled, inlined
from ..layout import Cards, Move, Record
from .legality import stock_size


@inlined
def cards_between(game: Record, start: int, end: int) -> Cards:
    return int(game.deck[at(end)] - game.deck[at(start)])


@inlined
def turn_stock_card(game: Record) -> int:
    game.stock_at += 1
    return lowest(cards_between(game, game.stock_at - 1, game.stock_at))


@inlined
def turn_face_down_card(game: Record, player: Record) -> int:
    player.face_down_size -= 1
    player.face_down_at += 1
    return lowest(cards_between(game, player.face_down_at - 1, player.face_down_at))


@inlined
def clear_pile(game: Record) -> None:
    game.pile = game.pile_size = game.run = game.top_run = 0
    game.top = game.uppermost = NO_RANK
    game.allowed = ALL_RANKS


@inlined
def put_on_pile(game: Record, rules: Record, rank: int, count: int) -> None:
    game.pile += copies(rank, count)
    game.pile_size += count
    game.run = count + either(game.uppermost == rank, game.run, 0)
    game.uppermost = rank
    top = rank
    if rarely(rules.transparent != 0):
        covers = not has(rules.transparent, rank)
        if rules.four_of_a_kind == codes.FOUR_THROUGH_TRANSPARENT and covers:
            game.top_run = count + either(game.top == rank, game.top_run, 0)
        top = either(covers, rank, game.top)
    game.top = top
    game.allowed = rules.legal_on[at(top)]
    game.must_lay = 0


@inlined
def take_pile(game: Record, player: Record, extra: Cards) -> None:
    """`extra` is one card, or none."""
    taken = game.pile + extra
    player.hand += taken
    player.known += taken
    player.hand_size += game.pile_size + (extra != 0)
    clear_pile(game)


@inlined
def take_from_hand(player: Record, rank: int, count: int) -> None:
    player.hand -= copies(rank, count)
    player.hand_size -= count


@inlined
def show_from_hand(game: Record, player: Record, rank: int, count: int) -> None:
    """Take cards from the hand, which the others then no longer know to be there."""
    take_from_hand(player, rank, count)
    if game.remembers:
        player.known -= copies(rank, min(count, count_of(player.known, rank)))


@inlined
def lay(game: Record, rules: Record, player: Record, rank: int, count: int) -> None:
    """Lay cards from the hand, and what it lacks from the face-up row."""
    from_hand = min(count, count_of(player.hand, rank))
    show_from_hand(game, player, rank, from_hand)
    player.face_up -= copies(rank, count - from_hand)
    put_on_pile(game, rules, rank, count)


@inlined
def draw_up(game: Record, rules: Record, player: Record) -> Cards:
    if not rarely(stock_size(game) != 0):
        return 0
    count = max(0, min(rules.hand - player.hand_size, stock_size(game)))
    drawn = cards_between(game, game.stock_at, game.stock_at + count)
    game.stock_at += count
    player.hand += drawn
    player.hand_size += count
    return drawn


@inlined
def toward_four(game: Record, rules: Record) -> Cards:
    """The cards on the pile that would count toward four of a kind if more of their rank were laid now."""
    if rules.four_of_a_kind == codes.FOUR_AT_ONCE:
        return 0
    counted = copies(game.uppermost, min(game.run, 3))
    if rules.four_of_a_kind == codes.FOUR_THROUGH_TRANSPARENT and rules.transparent:
        counted = counted & ~only(game.top) | copies(game.top, min(game.top_run, 3))
    return counted


@inlined
def burns(game: Record, rules: Record, rank: int, laid: int) -> bool:
    run = game.run
    if rules.four_of_a_kind != codes.FOUR_ON_PILE:
        if rules.four_of_a_kind == codes.FOUR_THROUGH_TRANSPARENT:
            run = max(run, either(game.top == rank, game.top_run, 0))
        else:
            run = laid if rules.four_of_a_kind == codes.FOUR_AT_ONCE else 0
    return bool(has(rules.burn, rank) | (run >= 4))


@inlined
def end_turn(game: Record, rules: Record, next_seat: int) -> None:
    game.seat = next_seat
    game.turns += 1
    if rarely(game.turns >= rules.max_turns):
        game.running = 0


@inlined
def is_finished(game: Record, rules: Record) -> bool:
    return bool(game.players_in == (game.seats - 1 if rules.end == codes.END_FIRST_WINS else 1))


@inlined
def go_out(game: Record, rules: Record, player: Record) -> None:
    game.players_in -= 1
    player.place = game.seats - game.players_in
    # The player keeps their own links, so that the turn can still pass on from their seat.
    game.players[at(player.behind)].ahead = player.ahead
    game.players[at(player.ahead)].behind = player.behind
    if is_finished(game, rules):
        game.running = 0


@inlined
def fire_powers(game: Record, rules: Record, player: Record, rank: int, laid: int) -> int:
    """Fire the direction power, then the turn power or `give-pile`. Returns the seat that moves next."""
    if has(rules.reverse, rank) or (has(rules.reverse_each, rank) and laid & 1):
        game.clockwise ^= 1
        for seat in range(game.seats):
            other = game.players[at(seat)]
            other.ahead, other.behind = other.behind, other.ahead
    if has(rules.again, rank) and not player.place:
        return int(game.seat)
    skips = laid if has(rules.skip_each, rank) else int(has(rules.skip, rank))
    if has(rules.give_pile, rank):
        game.gone += copies(rank, laid)
        game.pile -= copies(rank, laid)
        game.pile_size -= laid
        take_pile(game, game.players[at(player.ahead)], 0)
        skips = 1
    seat = player.ahead
    for _ in range(skips):
        seat = game.players[at(seat)].ahead
    return int(seat)


@inlined
def is_out(player: Record) -> bool:
    return bool(player.hand | player.face_up | player.face_down_size == 0)


@compiled
def end_eventful_lay(game: Record, rules: Record, player: Record, rank: int, laid: int) -> None:
    out = is_out(player)
    burnt = burns(game, rules, rank, laid)
    if out:
        go_out(game, rules, player)
    next_seat = player.ahead
    if burnt:
        game.gone += game.pile
        game.burns += 1
        clear_pile(game)
        if rules.burn_plays_again and not out:
            next_seat = game.seat
    elif has(rules.redirecting, rank) and game.running:
        next_seat = fire_powers(game, rules, player, rank, laid)
    end_turn(game, rules, next_seat)


@inlined
def end_lay(game: Record, rules: Record, player: Record, rank: int, laid: int) -> None:
    if rarely(game.run >= rules.eventful_run[at(rank)] or is_out(player)):
        end_eventful_lay(game, rules, player, rank, laid)
    else:
        end_turn(game, rules, player.ahead)


@inlined
def pick_up(game: Record, rules: Record, player: Record, extra: Cards) -> None:
    take_pile(game, player, extra)
    game.pickups += 1
    end_turn(game, rules, player.ahead)


@inlined
def play_turned_card(game: Record, rules: Record, player: Record, rank: int) -> None:
    """A flipped or chanced card is laid if it is legal, and otherwise taken with the pile."""
    if has(game.allowed, rank):
        put_on_pile(game, rules, rank, 1)
        draw_up(game, rules, player)
        end_lay(game, rules, player, rank, 1)
    else:
        pick_up(game, rules, player, one(rank))


@inlined
def pick_up_with(game: Record, rules: Record, player: Record, rank: int, count: int) -> None:
    """Take the pile, and `count` (none or one) face-up cards of `rank`."""
    player.face_up -= copies(rank, count)
    pick_up(game, rules, player, copies(rank, count))


@inlined
def draw_and_go_on(game: Record, rules: Record, player: Record, rank: int, laid: int) -> None:
    """After cards of one rank are laid: draw, then offer a drawn match or end the lay."""
    drawn = draw_up(game, rules, player)
    if rarely(rules.drawn_match != 0) and has(drawn & ~rules.give_pile, rank) and not burns(game, rules, rank, laid):
        game.matchable, game.laid = count_of(drawn, rank), laid
    else:
        end_lay(game, rules, player, rank, laid)


@compiled
def make_optional_move(game: Record, rules: Record, player: Record, kind: int, rank: int, count: int) -> None:
    """The moves that only house rules open."""
    game.matchable = 0
    if kind == CHANCE:
        play_turned_card(game, rules, player, turn_stock_card(game))
    elif kind == SEQUENCE:
        for step in range(count):
            lay(game, rules, player, rank + step, 1)
        draw_up(game, rules, player)
        end_lay(game, rules, player, rank + count - 1, 1)
    elif kind == ADD:
        take_from_hand(player, rank, count)
        put_on_pile(game, rules, rank, count)
        draw_and_go_on(game, rules, player, rank, game.laid + count)
    else:
        end_lay(game, rules, player, game.uppermost, game.laid)


@inlined
def make_move(game: Record, rules: Record, player: Record, move: Move) -> None:
    kind, rank, count = move & 15, move >> 4 & 15, move >> 8 & 255
    if not rarely(kind != LAY):
        lay(game, rules, player, rank, count)
        draw_and_go_on(game, rules, player, rank, count)
    elif kind == PICKUP:
        pick_up_with(game, rules, player, rank, count)
    elif kind == FLIP:
        play_turned_card(game, rules, player, turn_face_down_card(game, player))
    else:
        make_optional_move(game, rules, player, kind, rank, count)


@compiled
def step(game: Record, rules: Record, move: Move) -> None:
    """`make_move` for callers outside the hot loop, which share this one copy of it."""
    make_move(game, rules, game.players[at(game.seat)], move)
