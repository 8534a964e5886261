"""Words for why the kernel did not allow a move. Nothing here decides what is legal."""

from ..sim.cards import RANK_NAMES, with_article, written
from ..sim.kernel.codes import ADD, CHANCE, FLIP, PICKUP, SEQUENCE, STOP
from ..sim.kernel.layout import Move
from ..sim.records.notation import cards_laid, decode_move
from ..sim.rules.schema import Rules, goes_on
from .view import View


def _against_lay(move: Move, view: View, rules: Rules) -> str:
    kind, rank, count = decode_move(move)
    layer, held = ("hand", view.hand) if view.hand else ("face-up row", view.seats[view.seat].face_up)
    cards = cards_laid(move)
    if kind == SEQUENCE and not rules.sequence:
        return "cards laid together must be of one rank"
    if any(cards.count(card) > held.count(RANK_NAMES[card]) for card in cards):
        return f"the {layer}, {' '.join(held)}, does not hold {written(cards)}"
    if view.top and not goes_on(rules, rank, top := RANK_NAMES.index(view.top)):
        return f"{with_article(rank)} does not go on {with_article(top)}"
    if kind == SEQUENCE and (count < rules.sequence or not view.hand or set(written(cards).split()) & {*rules.powers}):
        return f"a sequence is {rules.sequence} or more cards from the hand, none of which has a power"
    return ""


def _against_pickup(move: Move, view: View, rules: Rules) -> str:
    _, rank, count = decode_move(move)
    takes_card = not view.hand and rules.face_up_pickup == "with-card"
    if takes_card != bool(count):
        return "a face-up card must go with the pile" if takes_card else "no face-up card goes with the pile here"
    if count and RANK_NAMES[rank] not in view.seats[view.seat].face_up:
        return f"there is no {RANK_NAMES[rank]} face up"
    return "" if rules.voluntary_pickup else "a player who can lay must lay"


def _against_chance(view: View, rules: Rules) -> str:
    if rules.chance == "off":
        return "these rules have no chance card"
    if not view.stock_size:
        return "the stock is empty"
    return "a chance is only for a player who cannot lay" if rules.chance == "when-stuck" else ""


def objection(move: Move, view: View, rules: Rules) -> str:
    kind = decode_move(move)[0]
    if view.matchable:
        return f"the player has just drawn {view.matchable} to match, and may add up to that many or stop"
    if kind in (ADD, STOP):
        return "no card just drawn may be added here" if rules.drawn_match else "these rules have no drawn match"
    if not view.hand and not view.seats[view.seat].face_up:
        return "the only move from the face-down row is a flip"
    if kind == FLIP:
        return "the hand and the face-up row must be played first"
    if kind in (PICKUP, CHANCE) and not view.pile:
        return "the pile is empty"
    if kind == CHANCE:
        reason = _against_chance(view, rules)
    else:
        reason = (_against_pickup if kind == PICKUP else _against_lay)(move, view, rules)
    return reason or "the leader must open with their lowest rank"
