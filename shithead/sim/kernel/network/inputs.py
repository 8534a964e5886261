"""An afterstate as the network's inputs: words of slots that each hold 0 to 15. Stored weights depend on every line."""

from ... import codes
from ...codes import ALL_RANKS
from ..bits import at, copies, either, one_of_each, size
from ..builds import EXTENDED
from ..game.layers import cards_left, stock_size
from ..game.pile import completing
from ..layout import Accumulator, Cards, GameState, Knowledge, Move, Player, Ranks, RuleCodes
from ..moves import kind_of

STOCK_GONE, TWO_LEFT = 1, 2  # the bits of a stage


def stage_of(game: GameState) -> int:
    """It is that of the position before the move, so that all of a decision's moves are judged alike."""
    return STOCK_GONE * (stock_size(game) == 0) + TWO_LEFT * (game.players_in == 2)


def _coarse(count: int) -> int:
    """Exact up to 8, and 15 from 40."""
    return min(min(count, 4 + (count >> 1)), min(7 + (count >> 2), min(10 + (count >> 3), 15)))


def _slots(first: int, second: int, third: int, fourth: int, fifth: int) -> int:
    return first | second << 4 | third << 8 | fourth << 12 | fifth << 16


def _word(first: int, second: int, third: int) -> int:
    return first | second << 20 | third << 40


def _seen(player: Player) -> Cards:
    return player.hand & ALL_RANKS


def _lays_needed(player: Player) -> int:
    ranks = size(one_of_each(_seen(player)) + one_of_each(player.face_up))
    return ranks + player.hand_size - size(_seen(player)) + player.face_down_size


def _sizes(player: Player) -> int:
    hidden = min(player.hand_size - size(_seen(player)), 7)
    row = min(size(player.face_up), 7)
    return _slots(_coarse(player.hand_size), hidden, row, player.face_down_size, _coarse(_lays_needed(player)))


def _chance_of_none(ranks: Ranks, among: Cards, drawn: int) -> int:
    """The probability, from 0 to 15, of drawing none of `ranks`. Only what is certain counts as 15."""
    cards, misses = size(among), size(among & ~ranks)
    ways, missing = 1, 1
    for taken in range(min(drawn, 5)):
        ways, missing = ways * max(cards - taken, 1), missing * max(misses - taken, 0)
    return 15 if missing == ways else (14 * missing + ways - 1) // ways


def _playing_from(player: Player) -> tuple[Cards, int]:
    """The seen cards of the layer that a player is on, and how many unseen ones they could try."""
    seen = either(player.hand_size != 0, _seen(player), player.face_up)
    return seen, either(player.hand_size != 0, player.hand_size - size(seen), int(seen == 0))


def _prospects(game: GameState, rules: RuleCodes, player: Player, unseen: Cards) -> int:
    """How a player would fare on the pile as it is."""
    seen, hidden = _playing_from(player)
    legal = seen & game.allowed
    stuck = trusting = 0
    if not legal:
        stuck = trusting = _chance_of_none(game.allowed, unseen, hidden)
        if player.passed_over and player.hand_size and hidden:
            trusting = _chance_of_none(game.allowed, unseen & ~player.passed_over, hidden)
    at_stake = _coarse((trusting * game.pile_size + 7) // 15)
    return _slots(stuck, trusting, at_stake, min(size(one_of_each(legal & ~rules.wild)), 3), min(size(legal), 3))


def _threats(game: GameState, rules: RuleCodes, player: Player, unseen: Cards) -> int:
    seen, hidden = _playing_from(player)
    four = completing(game, rules, seen & game.allowed) != 0
    doubts = _chance_of_none(player.passed_over, unseen, 1) if player.passed_over and hidden else 15
    is_last_lay = _lays_needed(player) == 1
    return _slots(int(four), min(size(seen & game.allowed & rules.clearing), 1), 15 - doubts, int(is_last_lay), 0)


def _rivals(game: GameState, me: Player) -> int:
    fewest, most, rival = 255, 0, me
    for _ in range(game.players_in - 1):
        rival = game.players[at(rival.ahead)]
        fewest, most = min(fewest, cards_left(rival)), max(most, cards_left(rival))
    third = cards_left(game.players[at(game.players[at(me.ahead)].ahead)]) if game.players_in > 3 else 0
    behind = max(0, min(15, 7 + (cards_left(me) - most >> 1)))
    return _slots(_coarse(fewest), _coarse(most), _coarse(third), _coarse(cards_left(me)), behind)


def _questions(game: GameState, seat: int, kind: int) -> tuple[int, int]:
    """What is still to be turned or said before the next turn."""
    phase, setting_up = game.phase, int(game.phase == codes.EXCHANGE or game.phase == codes.STACK)
    stacks = int(kind == codes.STACKS)
    usual = _slots(int(kind == codes.FLIP), int(kind == codes.CHANCE), setting_up, stacks, int(phase == codes.STACK))
    if not EXTENDED:
        return usual, 0
    attack = 1 if phase == codes.TARGET else 2 * (phase == codes.ANSWER)
    jump = (phase == codes.JUMP) * (1 + (game.seat == seat))
    return usual, _slots(attack, jump, int(phase == codes.CALL), game.called_lower, 0)


def describe(accumulator: Accumulator, rules: RuleCodes, knowledge: Knowledge, move: Move) -> None:
    """Fill `accumulator.words` from its afterstate, for a player who is still in."""
    game, words, seat, unseen = accumulator.afterstate, accumulator.words, knowledge.seat, knowledge.unseen
    me = game.players[at(seat)]
    ahead, behind, are_several = game.players[at(me.ahead)], game.players[at(me.behind)], game.players_in > 2
    words[0], words[1] = (0, _seen(me)) if accumulator.stage & STOCK_GONE else (_seen(me), 0)
    words[2], words[3], words[4], words[5] = me.face_up, _seen(me) - me.known, game.pile, unseen
    words[6], words[7] = ahead.known, ahead.face_up
    words[8], words[9] = behind.known * are_several, behind.face_up * are_several
    words[10] = copies(game.top, 1 + (game.top == game.uppermost) * min(game.run, 3)) * (game.top != codes.NO_RANK)

    due = game.due if EXTENDED and game.phase == codes.JUMP else game.seat
    follower = game.players[at(me.ahead if due == seat else due)]
    passes_over = (due != seat and due != me.ahead) * (1 + (due == me.behind))
    table = _slots(
        _coarse(stock_size(game)), _coarse(game.pile_size), game.players_in - 2, int(due == seat), passes_over
    )
    usual, extended = _questions(game, seat, kind_of(move))
    words[11] = _word(table, usual, extended)
    words[12] = _word(_sizes(me), _sizes(ahead), _sizes(behind) * are_several)
    words[13] = _word(_prospects(game, rules, me, unseen), _prospects(game, rules, follower, unseen), _rivals(game, me))
    words[14] = _word(_threats(game, rules, me, unseen), _threats(game, rules, follower, unseen), 0)
