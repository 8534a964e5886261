"""Choosing a move by dealing the unseen cards at random and playing every legal move out."""

from .. import codes
from ..bits import at, count_of, size
from ..compiler import compiled, inlined, spliced
from ..game.legality import list_legal_moves, stock_size
from ..game.setup import stack_deck
from ..game.turn import cards_between, step
from ..layout import REAL, SAMPLE, TRIAL, Array, Move, Record
from ..streams import next_fraction, shuffle
from .clause_policy import count_use
from .facts import unseen_cards
from .loop import play_on


@inlined
def has_failed(player: Record) -> bool:
    """Whether a player lost a game that has ended; under `first-wins`, whether they did not win it."""
    return bool(player.place == 0)


@inlined
def shuffle_unseen(work: Record, rules: Record) -> int:
    """Put the cards that the mover cannot see into `work.cards`, in an order of the mover's. Returns how many."""
    real = work.games[REAL]
    unseen, count = unseen_cards(real, rules), 0
    for rank in range(codes.RANKS):
        for _ in range(count_of(unseen, rank)):
            work.cards[at(count)] = rank
            count += 1
    shuffle(real.players[at(real.seat)], work.cards, 0, count)
    return count


@compiled
def imagine_deal(work: Record, rules: Record, policy: int) -> None:
    """Make the sample game one that the mover cannot tell from the real one, with `policy` in every seat."""
    real = work.games[REAL]
    me = real.players[at(real.seat)]
    work.games[SAMPLE] = real
    sample = work.games[SAMPLE]

    count = shuffle_unseen(work, rules)
    stack_deck(sample, work.cards, count)

    place = 0
    for seat in range(real.seats):
        player = sample.players[at(seat)]
        player.plan = policy
        player.stream = next_fraction(me)
        player.face_down_at = place
        place += player.face_down_size
        if seat != real.seat:
            hidden = player.hand_size - size(player.known)
            player.hand = player.known + cards_between(sample, place, place + hidden)
            place += hidden
    sample.stock_at, sample.stock_end = place, place + stock_size(real)


@spliced
def fails_after(work: Record, rules: Record, plans: Array, move: Move) -> bool:
    """Play the sample game out from `move`, and say whether it ends badly for the mover."""
    work.games[TRIAL] = work.games[SAMPLE]
    trial = work.games[TRIAL]
    me = trial.players[at(trial.seat)]
    trial.remembers = plans[at(me.plan)].remembers
    step(trial, rules, move)
    play_on(trial, rules, plans, work.uncounted, False)
    return has_failed(me)


@spliced
def best_by_playouts(work: Record, rules: Record, plans: Array, counts: Record) -> Move:
    game = work.games[REAL]
    me = game.players[at(game.seat)]
    plan = plans[at(me.plan)]
    listed = list_legal_moves(game, rules, work.moves)
    best = 0
    if listed > 1:
        # Ties go to the policy's own move, which matters most when the game is already won or lost.
        imagine_deal(work, rules, plan.policy)
        usual = play_on(work.games[SAMPLE], rules, plans, work.uncounted, True) & 0xFFFF
        for index in range(listed):
            work.failures[at(index)] = work.moves[at(index)] != usual
        for _ in range(plan.playout_deals):
            imagine_deal(work, rules, plan.policy)
            for index in range(listed):
                work.failures[at(index)] += 2 * fails_after(work, rules, plans, work.moves[at(index)])
        for index in range(listed):
            if work.failures[at(index)] < work.failures[at(best)]:
                best = index
    count_use(game, rules, me, work.moves[at(best)], counts.by_chair[at(me.chair)])
    return int(work.moves[at(best)] | codes.BY_PLAYOUTS << 16)


@spliced
def decide(work: Record, rules: Record, plans: Array, counts: Record) -> Move:
    """The move that the strategy in the mover's seat would make in the real game."""
    move = play_on(work.games[REAL], rules, plans, counts, True)
    return best_by_playouts(work, rules, plans, counts) if move & 15 == codes.THINK else move


@spliced
def play_to_end(work: Record, rules: Record, plans: Array, counts: Record) -> None:
    game = work.games[REAL]
    while game.running:
        play_on(game, rules, plans, counts, False)
        if game.running:
            step(game, rules, best_by_playouts(work, rules, plans, counts))
