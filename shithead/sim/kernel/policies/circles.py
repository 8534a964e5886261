"""Keeping a network out of circles. It sees one position at a time, and two players may each like going round."""

from ...codes import REMEMBERED, SCORE_BITS
from ..bits import at, size
from ..layout import Accumulator, Bot, GameState

_PATIENCE = 60  # turns without progress
_RESTLESSNESS = 1 << SCORE_BITS - 8  # for each further turn
_RELUCTANCE = 3 << SCORE_BITS - 6  # for each time round


def restlessness(game: GameState, bot: Bot) -> int:
    """How much chance to mix into the scores of a game that has stopped moving on. Every choice begins with this."""
    progress = 1 + size(game.gone) + game.stock_at
    for seat in range(game.seats):
        player = game.players[at(seat)]
        progress += 256 - size(player.face_up) - player.face_down_size
    if progress != bot.progress or game.turns < bot.progress_at:
        bot.progress, bot.progress_at, bot.choices, bot.repeats = progress, game.turns, 0, 0
    return max(0, game.turns - bot.progress_at - _PATIENCE) * _RESTLESSNESS


def trace_of(accumulator: Accumulator) -> int:
    """Sixteen bits that tell the position just described from others."""
    words, mixer = accumulator.words, 0x2545F4914F6CDD1D
    mixed = (words[0] + words[1]) * mixer
    mixed = (mixed ^ mixed >> 29 ^ words[4]) * mixer
    mixed = (mixed ^ mixed >> 29 ^ words[6]) * mixer
    return int((mixed ^ mixed >> 29 ^ words[11]) * mixer >> 48 & 65535)


def reluctance(bot: Bot, trace: int) -> int:
    """What to add to the score of a move that leads where one of the player's last choices did."""
    for index in range(min(bot.choices, REMEMBERED)):
        if bot.traces[at(index)] == trace:
            return _RELUCTANCE * (1 + bot.repeats)
    return 0


def note_choice(bot: Bot, trace: int) -> None:
    bot.repeats += reluctance(bot, trace) != 0
    bot.traces[at(bot.choices % REMEMBERED)] = trace
    bot.choices += 1
