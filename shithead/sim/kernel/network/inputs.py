"""An afterstate as the network's inputs. Stored weights depend on every line."""

from ... import codes
from ..bits import at, copies, one_of_each, size
from ..builds import EXTENDED
from ..game.layers import cards_left, stock_size
from ..game.pile import completing
from ..layout import Accumulator, Cards, GameState, Knowledge, Move, Player, Ranks, RuleCodes
from ..moves import kind_of
from .duels import duel, ladder
from .slots import chance_of_none, coarse, playing_from, seen_in_hand, slots, word

STOCK_GONE, TWO_LEFT = 1, 2  # the bits of a stage


def stage_of(game: GameState) -> int:
    """It is that of the position before the move, so that all of a decision's moves are judged alike."""
    return STOCK_GONE * (stock_size(game) == 0) + TWO_LEFT * (game.players_in == 2)


def _lays_needed(player: Player) -> int:
    ranks = size(one_of_each(seen_in_hand(player)) + one_of_each(player.face_up))
    return ranks + player.hand_size - size(seen_in_hand(player)) + player.face_down_size


def _sizes(player: Player) -> int:
    hidden = min(player.hand_size - size(seen_in_hand(player)), 7)
    row = min(size(player.face_up), 7)
    return slots(coarse(player.hand_size), hidden, row, player.face_down_size, coarse(_lays_needed(player)))


def _prospects(game: GameState, rules: RuleCodes, player: Player, lacking: Ranks, unseen: Cards) -> int:
    """How a player would fare on the pile as it is."""
    seen, hidden = playing_from(player)
    legal = seen & game.allowed
    stuck = trusting = 0
    if not legal:
        stuck = trusting = chance_of_none(game.allowed, unseen, hidden)
        if lacking and player.hand_size and hidden:
            trusting = chance_of_none(game.allowed, unseen & ~lacking, hidden)
    at_stake = coarse((trusting * game.pile_size + 7) // 15)
    return slots(stuck, trusting, at_stake, min(size(one_of_each(legal & ~rules.wild)), 3), min(size(legal), 3))


def _threats(game: GameState, rules: RuleCodes, player: Player, lacking: Ranks, unseen: Cards) -> int:
    seen, hidden = playing_from(player)
    four = completing(game, rules, seen & game.allowed) != 0
    doubts = chance_of_none(lacking, unseen, 1) if lacking and hidden else 15
    is_last_lay = _lays_needed(player) == 1
    return slots(int(four), min(size(seen & game.allowed & rules.clearing), 1), 15 - doubts, int(is_last_lay), 0)


def _rivals(game: GameState, me: Player) -> int:
    fewest, most, rival = 255, 0, me
    for _ in range(game.players_in - 1):
        rival = game.players[at(rival.ahead)]
        fewest, most = min(fewest, cards_left(rival)), max(most, cards_left(rival))
    third = cards_left(game.players[at(game.players[at(me.ahead)].ahead)]) if game.players_in > 3 else 0
    behind = max(0, min(15, 7 + (cards_left(me) - most >> 1)))
    return slots(coarse(fewest), coarse(most), coarse(third), coarse(cards_left(me)), behind)


def _questions(game: GameState, seat: int, kind: int) -> tuple[int, int]:
    """What is still to be turned or said before the next turn."""
    phase, setting_up = game.phase, int(game.phase == codes.EXCHANGE or game.phase == codes.STACK)
    stacks = int(kind == codes.STACKS)
    usual = slots(int(kind == codes.FLIP), int(kind == codes.CHANCE), setting_up, stacks, int(phase == codes.STACK))
    if not EXTENDED:
        return usual, 0
    attack = 1 if phase == codes.TARGET else 2 * (phase == codes.ANSWER)
    jump = (phase == codes.JUMP) * (1 + (game.seat == seat))
    return usual, slots(attack, jump, int(phase == codes.CALL), game.called_lower, 0)


def describe(accumulator: Accumulator, rules: RuleCodes, knowledge: Knowledge, move: Move) -> None:
    """Fill `accumulator.words` from its afterstate, for a player who is still in."""
    game, words, seat, unseen = accumulator.afterstate, accumulator.words, knowledge.seat, knowledge.unseen
    me = game.players[at(seat)]
    ahead, behind, are_several = game.players[at(me.ahead)], game.players[at(me.behind)], game.players_in > 2
    words[0], words[1] = (0, seen_in_hand(me)) if accumulator.stage & STOCK_GONE else (seen_in_hand(me), 0)
    words[2], words[3], words[4], words[5] = me.face_up, seen_in_hand(me) - me.known, game.pile, unseen
    words[6], words[7] = ahead.known, ahead.face_up
    words[8], words[9] = behind.known * are_several, behind.face_up * are_several
    words[10] = copies(game.top, 1 + (game.top == game.uppermost) * min(game.run, 3)) * (game.top != codes.NO_RANK)

    due = game.due if EXTENDED and game.phase == codes.JUMP else game.seat
    follower = game.players[at(me.ahead if due == seat else due)]
    passes_over = (due != seat and due != me.ahead) * (1 + (due == me.behind))
    table = slots(coarse(stock_size(game)), coarse(game.pile_size), game.players_in - 2, int(due == seat), passes_over)
    usual, extended = _questions(game, seat, kind_of(move))
    words[11] = word(table, usual, extended)
    words[12] = word(_sizes(me), _sizes(ahead), _sizes(behind) * are_several)
    i_lack, they_lack = me.passed_over, follower.passed_over
    if accumulator.version > 1:
        i_lack, they_lack = me.lacking, follower.lacking
        third = game.players[at(ahead.ahead)]
        words[15] = (third.known + third.face_up) * (game.players_in > 3)
        words[16], words[17] = duel(game, rules, me, ahead), duel(game, rules, behind, me)
        words[18] = ladder(rules, me, ahead, unseen) if accumulator.stage & STOCK_GONE else 0
    mine, theirs = _prospects(game, rules, me, i_lack, unseen), _prospects(game, rules, follower, they_lack, unseen)
    words[13] = word(mine, theirs, _rivals(game, me))
    words[14] = word(_threats(game, rules, me, i_lack, unseen), _threats(game, rules, follower, they_lack, unseen), 0)
