"""What a typed position is asked, where the cards on the table do not show it."""

from dataclasses import replace

from ....errors import InputError, flag
from ....sim.cards import packed, unpacked
from ....sim.codes import STAND_IN
from ....sim.records.positions import Question
from ....sim.rules.ranks import ranks_with
from ....sim.rules.schema import Rules
from ....strategies.catalogue import check_axis
from ...study import Row
from .situation import Situation

TYPED_PHASES = ("turn", "stack", "call", "target", "answer", "jump", "name", "direction")
_PHASE_OF = {"name": "call", "direction": "call"}  # the game's own phase


def unnamed_card(rules: Rules, asked: Row | None, phase: str) -> list[int]:
    """The card with `any` that has just been turned, if there is one."""
    return unpacked(asked["question"].get("unnamed", 0)) if asked else ranks_with(rules, "any")[-1:] * (phase == "name")


def typed_question(situation: Situation, phase: str, called_lower: bool) -> tuple[Row, list[str]]:
    """The question as `position_in` gives a game's, with you in seat 0, and what had to be assumed for it."""
    rules, pile, players = situation.rules, situation.pile, len(situation.holdings)
    question, assumed = (
        Question(_PHASE_OF.get(phase, phase), called_lower=called_lower, unnamed=packed(situation.unnamed)),
        [],
    )
    if phase != "turn":
        check_axis("joker_as" if phase == "name" else phase, rules)
    asking = {"call": ranks_with(rules, "call"), "direction": ranks_with(rules, "choose-direction", "mimic")}
    if (phase == "jump" and not pile) or (phase in asking and not (pile and pile[-1] % STAND_IN in asking[phase])):
        raise InputError(f"{flag('phase', phase)}: end {flag('pile')} with the card that has just been laid")
    if phase == "stack" and (pile or situation.gone):
        raise InputError(f"{flag('phase', phase)}: stacking comes before any card is laid")
    if rules.after_pickup == "last-layer" and pile and phase not in asking:
        question = replace(question, last_layer=players - 1)
        assumed.append("The player before you laid last.")
    if phase in asking:
        question = replace(question, laid=1)
        assumed.append("You have laid one card.")
    elif phase == "jump":
        question = replace(question, due=1)
        assumed.append("If you pass, the player after you moves.")
    elif phase in ("target", "answer"):
        question = replace(question, attacker=0 if phase == "target" else players - 1)
        assumed.append(f"{'You' if phase == 'target' else 'The player before you'} began the attack.")
    return {"question": vars(question), "seats": list(range(players)), "players": players, "clockwise": True}, assumed


def assumed_of(asked: Row | None) -> list[str]:
    """A game's own question needs no assumption, but its moves name seats, where the position counts from you."""
    if not asked or asked["question"]["phase"] != "target":
        return []
    return [f"Other player {place} is seat {seat}." for place, seat in enumerate(asked["seats"]) if place]
