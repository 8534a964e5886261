"""Sharing a strategy's decisions between its network and what it declares."""

from ... import codes
from ..bits import has
from ..game.layers import actor, usable
from ..game.options import legal_cards
from ..layout import Bot, GameState, Move, Plan, RuleCodes
from ..moves import kind_of, rank_of, reason_of, without_reason

_BITS = {matter: 1 << place for place, matter in enumerate(codes.MATTERS)}
SWAP, _PICKUP, _TENS, _PLAY = (_BITS[key] for key in ("swap", "pickup", "tens", "play"))
_CHANCE, _SEQUENCE, _FLIP, _TAKE = (_BITS[key] for key in ("chance", "sequence", "flip", "take_copies"))
_MATCH, _STACK, _CALL, _TARGET, _ANSWER, _JUMP = (
    _BITS[key] for key in ("drawn_match", "stack", "call", "target", "answer", "jump")
)


def _matter_of(game: GameState, rules: RuleCodes, move: Move) -> int:
    phase, kind = game.phase, kind_of(move)
    if game.unnamed:
        return _PLAY
    if phase != codes.TURN:
        early = _MATCH * (phase == codes.MATCH) | _STACK * (phase == codes.STACK) | _CALL * (phase == codes.CALL)
        late = _TARGET * (phase == codes.TARGET) | _ANSWER * (phase == codes.ANSWER) | _JUMP * (phase == codes.JUMP)
        return early | late
    if not usable(actor(game)):
        return _FLIP
    if kind == codes.PICKUP:
        return _PICKUP if legal_cards(game, rules, actor(game)) else _TAKE
    if kind == codes.LAY:
        return _TENS if has(rules.burn, rank_of(move)) else _PLAY
    return _SEQUENCE if kind == codes.SEQUENCE else _CHANCE


def overrules_network(game: GameState, rules: RuleCodes, plan: Plan, declared: Move) -> bool:
    """A clause or an option that names a move in a matter of its own has the last word."""
    is_named = reason_of(declared) < codes.MAX_CLAUSES or reason_of(declared) == codes.BY_OPTION
    return is_named and not plan.learned & _matter_of(game, rules, declared)


def is_open_to_network(game: GameState, rules: RuleCodes, plan: Plan, bot: Bot, move: Move) -> bool:
    """In a matter that is not the network's, the only move is the declared one."""
    if plan.learned == codes.ALL_MATTERS or move == without_reason(bot.declared):
        return True
    return plan.learned & _matter_of(game, rules, move) != 0
