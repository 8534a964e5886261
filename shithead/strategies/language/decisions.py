"""What a strategy decides apart from its clauses, where the rules ask: by a condition, or in a named way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ...errors import InputError
from ...sim.rules.ranks import answering, chooses_direction, ranks_with
from ...sim.rules.schema import Rules
from .clauses import read_table_condition, with_condition
from .conditions import Condition, in_english
from .parser import read_condition
from .vocabulary import always, never

Way = Condition | str


@dataclass(frozen=True)
class Decision:
    comment: str  # in a strategy file, after "Where the rules ask: "
    needs: str  # what the rules must have
    arises: Callable[[Rules], object]
    phrase: str = ""  # what is done where the condition holds; without one, it takes no condition
    about_a_card: bool = True
    ways: Mapping[str, str] = field(default_factory=dict)  # each one's sentence, by its name among the kernel's WAYS
    otherwise: str = ""  # the sentence for `never`, where "Never ..." would mislead

    def read(self, value: object) -> Way:
        if not self.phrase:
            raise InputError(f"choose from {', '.join(self.ways)}")
        return (
            read_condition(value) if self.about_a_card else read_table_condition(value, f"the choice to {self.phrase}")
        )

    def in_english(self, way: Way) -> str:
        if isinstance(way, str):
            return self.ways[way]
        if way == never and self.otherwise:
            return self.otherwise
        if way == never or (way == always and self.about_a_card):
            return f"{str(way).capitalize()} {self.phrase}."
        if self.about_a_card:
            return f"{self.phrase.capitalize()}, if {in_english(way)}."
        return with_condition(self.phrase, way, about_a_card=False)


_ANY = "a card with the power any, as under the house rule joker-any"


def _has_stand_ins(rules: Rules) -> object:
    return ranks_with(rules, "any")


DECISIONS = {
    "chance": Decision(
        "when to take a chance", "a chance card", lambda rules: rules.chance != "off", "turn the top stock card", False
    ),
    "drawn_match": Decision(
        "when to add a card just drawn",
        "drawn matches",
        lambda rules: rules.drawn_match,
        "add a match that you have just drawn",
    ),
    "sequence": Decision(
        "when to lay a sequence from the chosen rank",
        "sequences",
        lambda rules: rules.sequence,
        "lay the sequence that your chosen card starts",
    ),
    "stack": Decision(
        "which cards to stack, highest first",
        "stacking",
        lambda rules: rules.stacking,
        "stack a hand card on your face-up row",
        ways={"random": "Stack cards at random."},
    ),
    "call": Decision(
        "what to call, or when to call lower",
        "a card with the power call",
        lambda rules: ranks_with(rules, "call"),
        "call lower rather than higher",
        False,
        {"lower": "Always call lower.", "higher": "Always call higher.", "random": "Call higher or lower at random."},
    ),
    "target": Decision(
        "whom to attack",
        "attacks on a chosen player",
        lambda rules: rules.attack.target != "next" and ranks_with(rules, "give-pile"),
        ways={
            "fewest-cards": "Attack whoever has the fewest cards.",
            "most-cards": "Attack whoever has the most cards.",
            "next": "Attack the next player.",
            "previous": "Attack the player before you.",
            "random": "Attack a player at random.",
        },
    ),
    "answer": Decision(
        "which cards to answer an attack with, lowest first",
        "answers to an attack",
        lambda rules: answering(rules) and ranks_with(rules, "give-pile"),
        "answer an attack with a card that can",
        ways={"random": "Answer an attack or not, at random."},
    ),
    "jump": Decision(
        "when to jump in, with every copy",
        "plays out of turn",
        lambda rules: rules.out_of_turn != "off",
        "jump in with every copy of a card that can",
        ways={"random": "Jump in or not, at random."},
    ),
    "flip": Decision(
        "when to flip rather than take the pile",
        "pickup_for_flip",
        lambda rules: rules.pickup_for_flip and rules.face_down,
        "flip a face-down card rather than take the pile",
        False,
        {"random": "Flip or take the pile, at random."},
    ),
    "take_copies": Decision(
        "how many face-up cards go with the pile",
        'face_up_pickup = "with-copies" or "optional"',
        lambda rules: rules.face_up_pickup in ("with-copies", "optional") and rules.face_up,
        ways={
            "all": "With the pile, take every copy of the face-up card.",
            "one": "With the pile, take one face-up card.",
            "fewest": "With the pile, take as few face-up cards as you may.",
            "random": "With the pile, take face-up cards at random.",
        },
    ),
    "joker": Decision(
        "when to lay a card with `any` before its turn",
        _ANY,
        _has_stand_ins,
        "first lay a card that can be any rank",
        False,
        {"last": "Keep a card that can be any rank until nothing else goes."},
        "Lay a card that can be any rank at its place in the order.",
    ),
    "joker_as": Decision(
        "which rank a card with `any` is laid as",
        _ANY,
        _has_stand_ins,
        ways={
            "lowest": "Lay a card that can be any rank as the lowest that goes.",
            "highest": "Lay a card that can be any rank as the highest that goes and is not wild.",
            "burn": "Lay a card that can be any rank as one that burns the pile, or else as the lowest that goes.",
            "random": "Lay a card that can be any rank as a random one that goes.",
        },
    ),
    "joker_with": Decision(
        "when to add a card with `any` to a lay",
        _ANY,
        _has_stand_ins,
        "add a card that can be any rank to your lay",
        False,
        {
            "burn": "Add a card that can be any rank to a lay where that completes four of a kind.",
            "random": "Add a card that can be any rank to a lay or not, at random.",
        },
    ),
    "fours": Decision(
        "when to lay four of a kind that does not go by its rank, though another card does",
        "burn_goes_on_all",
        lambda rules: rules.burn_goes_on_all,
        "first lay four of a kind that does not beat the top",
        False,
        {"random": "Lay four of a kind that does not beat the top or not, at random."},
        "Lay four of a kind on a card that it does not beat only when nothing else goes.",
    ),
    "direction": Decision(
        "which direction to call, or when to call back",
        "a card with the power choose-direction",
        chooses_direction,
        "call back rather than onward",
        False,
        {"onward": "Always call onward.", "back": "Always call back.", "random": "Call onward or back at random."},
    ),
    "nobody": Decision(
        "when to aim an attack at nobody",
        'attack.target = "chosen-or-nobody"',
        lambda rules: rules.attack.target == "chosen-or-nobody" and ranks_with(rules, "give-pile"),
        "aim an attack at nobody, to burn the pile",
        False,
        {"random": "Aim an attack at nobody or not, at random."},
    ),
}
