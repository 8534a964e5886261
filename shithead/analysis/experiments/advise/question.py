"""What a typed position is asked, where the cards on the table do not show it."""

from dataclasses import replace

from ....errors import InputError, flag
from ....sim.cards import packed, unpacked
from ....sim.codes import STAND_IN
from ....sim.records.positions import Question
from ....sim.rules.ranks import pack_of, ranks_with
from ....sim.rules.schema import Rules
from ....strategies.catalogue import check_axis
from ....strategies.language.decisions import DECISIONS
from ...study import Row
from .situation import Situation

TYPED_PHASES = ("turn", "stack", "call", "target", "answer", "jump", "name", "direction")
_CALLS = {"call": "call", "name": "joker_as", "direction": "direction"}  # with the axis of each


def phase_meant(rules: Rules, phase: str) -> str:
    """A game calls all three `call`, which is clear enough where the rules have only one."""
    arising = [name for name, axis in _CALLS.items() if DECISIONS[axis].arises(rules)]
    if phase == "call" and arising[1:] and "call" not in arising:
        raise InputError(f"{flag('phase', phase)}: say which, name (of a card that you have turned) or direction")
    if phase == "name" and phase not in arising:
        raise InputError(f"{flag('phase', phase)}: no card under {rules.name} has the power any")
    return arising[0] if phase == "call" and arising else phase


def unnamed_card(rules: Rules, asked: Row | None, phase: str) -> list[int]:
    """The card with `any` that has just been turned, if there is one."""
    return unpacked(asked["question"].get("unnamed", 0)) if asked else ranks_with(rules, "any")[-1:] * (phase == "name")


def typed_question(situation: Situation, phase: str, called_lower: bool) -> tuple[Row, list[str]]:
    """The question as `position_in` gives a game's, with you in seat 0, and what had to be assumed for it."""
    rules, pile, players = situation.rules, situation.pile, len(situation.holdings)
    question = Question(
        "call" if phase in _CALLS else phase, called_lower=called_lower, unnamed=packed(situation.unnamed)
    )
    assumed = [
        f"You have turned {pack_of(rules).with_article(card)}, beside the cards shown." for card in situation.unnamed
    ]
    if phase != "turn":
        check_axis(_CALLS.get(phase, phase), rules)
    if phase == "direction" and players == 2:
        raise InputError(f"{flag('phase', phase)}: nobody is asked while only two players are in")
    me, takes_chances = situation.holdings[0], rules.chance != "off" and not rules.chance_to_hand
    if phase == "name" and (me.hand or me.up or me.unnamed_up) and not takes_chances:
        raise InputError(
            f"{flag('phase', phase)} is for a card that you have flipped, with your hand and face-up row gone. "
            "For one that you hold, leave it out"
        )
    asking = {"call": ranks_with(rules, "call"), "direction": ranks_with(rules, "choose-direction", "mimic")}
    attacking = [*ranks_with(rules, "give-pile"), *pack_of(rules).named(rules.attack.answers)]
    last = asking | dict.fromkeys(("target", "answer") * (rules.attack.cards == "taken"), attacking)
    if (phase == "jump" and not pile) or (phase in last and not (pile and pile[-1] % STAND_IN in last[phase])):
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
