"""The entry points that take one game a step at a time."""

from ..bits import at, one, without, without_earliest
from ..codes import DEAL_FIXED
from ..compiler import entry, inlined
from ..game.legality import list_legal_moves
from ..game.setup import claim_to_lead, clear_table, deal, open_play, stack_deck, takes_tie_at_random
from ..game.turn import put_on_pile, step
from ..layout import REAL, Array, Cards, Move, Record
from ..policies.playout_policy import decide, fails_after, imagine_deal, shuffle_unseen
from ..streams import FOR_DEAL, stream_for


@entry
def deal_game(workspace: Array, arms: Array, plans: Array, charts: Array, seed: int, number: int) -> None:
    deal(workspace[0], arms[0], plans, charts, seed, number)


@entry
def lay_out(workspace: Array, rules: Array, seats: int, deck: Array, pile: Array) -> None:
    """Start a position from its face-down cards and stock, in one row, and its pile."""
    game = workspace[0].games[REAL]
    clear_table(game, seats)
    stack_deck(game, deck, len(deck))
    for rank in pile:
        put_on_pile(game, rules[0], rank, 1)


@entry
def open_game(workspace: Array, rules: Array, lead: int) -> None:
    open_play(workspace[0].games[REAL], rules[0], lead)


@entry
def judge_deal(rules: Array, hand: Cards, face_up: Cards, dealt_up: Cards) -> tuple[int, bool, Cards]:
    """A player's claim to the lead, whether equal claims draw lots, and the cards seen to enter their hand."""
    return claim_to_lead(rules[0], hand, face_up, dealt_up), takes_tie_at_random(rules[0]), without(dealt_up, face_up)


@entry
def list_moves(workspace: Array, rules: Array) -> int:
    return list_legal_moves(workspace[0].games[REAL], rules[0], workspace[0].moves)


@entry
def apply_move(workspace: Array, rules: Array, move: Move) -> None:
    step(workspace[0].games[REAL], rules[0], move)


@entry
def choose_moves(workspace: Array, rules: Array, plans: Array, moves: Array, seats: Array) -> int:
    """Let the seated strategies make moves until the game ends or `moves` is full. Returns how many they made."""
    work = workspace[0]
    game = work.games[REAL]
    made = 0
    while game.running and made < len(moves):
        seats[made] = game.seat
        moves[made] = decide(work, rules[0], plans, work.uncounted)
        step(game, rules[0], moves[made])
        made += 1
    return made


@inlined
def _imagine_rows(work: Record, rules: Record, tiers: Array, seats: Array) -> None:
    """Give each of these seats a face-up row, as a swap would leave it: the highest of a few unseen cards."""
    game = work.games[REAL]
    for seat in seats:
        game.players[at(seat)].face_up = 0
    count = shuffle_unseen(work, rules)
    drawn = min(rules.face_up + rules.hand * (rules.deal != DEAL_FIXED), count // len(seats))
    for index in range(len(seats)):
        cards = 0
        for place in range(index * drawn, (index + 1) * drawn):
            cards += one(int(work.cards[at(place)]))
        game.players[at(seats[index])].face_up = without_earliest(cards, tiers, drawn - rules.face_up)


@entry
def play_out_moves(
    workspace: Array, rules: Array, plans: Array, moves: Array, rowless: Array, seed: int, first: int, failed: Array
) -> None:
    """Fill `failed[deal, move]` for imagined deals `first` onward, with plan 0 as the policy.

    The face-up cards of the `rowless` seats were left out, and are imagined too, by the order of the last plan.
    """
    work = workspace[0]
    game = work.games[REAL]
    for index in range(len(failed)):
        game.players[at(game.seat)].stream = stream_for(seed, first + index, FOR_DEAL)
        if len(rowless):
            _imagine_rows(work, rules[0], plans[len(plans) - 1].tiers, rowless)
        imagine_deal(work, rules[0], 0)
        for move in range(len(moves)):
            failed[index, move] = fails_after(work, rules[0], plans, moves[move])
