"""A complete, valid rule set. Every setting is declared here, once."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, ClassVar

from ...errors import InputError, located
from ..cards import RANK_NAMES
from ..codes import JOKER, MAX_HAND, MAX_ROW
from ..words import listed, read_keys, read_title
from .by_rank import ByRank, count_named, read_by_rank, read_order, read_ranks
from .pack import USUAL_ORDER
from .powers import CLEARING, POWERS, check_powers
from .ranks import CardRules, longest_sequence_from, pack_of, powers_of, ranks_with, standing_alone
from .settings import (
    ATTACKS,
    LAYING,
    OUT_OF_TURN,
    PICKING_UP,
    SETTING_UP,
    SPECIAL_CARDS,
    THE_END,
    THE_LEAD,
    Setting,
    setting,
)

_CLASSIC_POWERS = {"2": ("wild", "reset"), "10": ("wild", "burn"), "joker": ("wild", "transparent", "reverse-each")}


def _no_attacks(rules: "Rules") -> str:
    return "" if ranks_with(rules, "give-pile") else ", since no card has give-pile"


def _no_claims(rules: "Rules") -> str:
    return f" while lead = {rules.lead}" if rules.lead in ("left-of-dealer", "random") else ""


def _no_row(rules: "Rules") -> str:
    return "" if rules.face_up else " while face_up = 0"


def _most_together(rules: "Rules") -> int:
    in_pack = max(4 * rules.decks + bool(ranks_with(rules, "any")), rules.jokers)
    return 1 if rules.singly == "always" else min(in_pack, rules.most_in_lay or in_pack)


def _first_set(rules: "Rules", *keys: str) -> str:
    return next((key for key in keys if getattr(rules, key)), "")


@dataclass(frozen=True, kw_only=True)
class Attack:
    """The `[attack]` table of a rule file."""

    target: str = setting(
        "next",
        ATTACKS,
        "who is attacked",
        {
            "next": "An attack is on the next player.",
            "chosen": "The attacker names any other player who is still in.",
            "chosen-or-nobody": "The attacker names any other player who is still in, or nobody, which burns the pile.",
        },
        idle=_no_attacks,
    )
    cards: str = setting(
        "gone",
        ATTACKS,
        "whether an attack's cards leave the game or stay on the pile",
        {
            "gone": "An attack's cards leave the game.",
            "taken": "An attack's cards stay on the pile, and are taken with it.",
        },
        idle=_no_attacks,
    )
    answers: tuple[str, ...] = setting(
        (),
        ATTACKS,
        "ranks with which the target may answer",
        "In the place of taking the pile, the target may answer with {value}.",
        reader=read_ranks,
        values="none, or a list of ranks",
        idle=_no_attacks,
    )
    on_answer: str = setting(
        "pass-on",
        ATTACKS,
        "what an answer does",
        {
            "pass-on": "That answer joins the attack, and its player attacks in turn.",
            "cancel": "An answer is laid on the pile and ends the attack, and play goes on from its player.",
        },
        idle=lambda rules: _no_attacks(rules) or (not rules.attack.answers and ", since no rank answers"),
        clash=lambda rules: (
            pack_of(rules).named(rules.attack.answers) & _named_with(rules, "give-pile")
            and "attack.answers that have give-pile"
        ),
    )
    cancels: tuple[str, ...] = setting(
        (),
        ATTACKS,
        "ranks that answer by cancelling",
        "The target may cancel the attack by laying {value} on the pile, and play goes on from them.",
        reader=read_ranks,
        values="none, or a list of ranks",
        idle=_no_attacks,
        clash=lambda rules: (
            pack_of(rules).named(rules.attack.cancels) & _named_with(rules, "give-pile")
            and "give-pile on the same rank"
        ),
    )
    then: str = setting(
        "after-target",
        ATTACKS,
        "who moves once the pile is taken",
        {
            "after-target": "Whoever takes the pile misses their turn.",
            "target": "Whoever takes the pile starts the new one.",
            "attacker": "Once the pile is taken, whoever began the attack moves again.",
            "after-attacker": "Once the pile is taken, play goes on from whoever began the attack.",
        },
        idle=_no_attacks,
    )


@dataclass(frozen=True, kw_only=True)
class Rules(CardRules):
    """One table's rules, with the settings of a rule file. The defaults are `classic`."""

    name: str = field(default="custom", compare=False)
    decks: int = setting(1, SETTING_UP, "52-card packs shuffled together", limits=(1, 3), common=True)
    jokers: int = setting(0, SETTING_UP, "jokers added in all", limits=(0, 6), common=True)
    hand: int = setting(3, SETTING_UP, "cards dealt to the hand", limits=(1, MAX_HAND), common=True)
    face_up: int = setting(3, SETTING_UP, "cards dealt face up", limits=(0, MAX_ROW), common=True)
    face_down: int = setting(3, SETTING_UP, "cards dealt face down", limits=(0, MAX_ROW), common=True)
    draw_to: int | None = setting(
        None, SETTING_UP, "what a player draws back up to", limits=(1, MAX_HAND), values="as hand, or 1 to 10"
    )
    rank_order: str = setting(
        USUAL_ORDER,
        SETTING_UP,
        "the ranks from low to high, with joker if it has a place",
        "From low to high, the ranks run {value}.",
        reader=read_order,
        values="2 up to A, or any order",
        idle=lambda rules: rules.rank_order == USUAL_ORDER,
        clash=lambda rules: _first_set(rules, "sequence"),
    )
    deal: str = setting(
        "swap",
        SETTING_UP,
        "how the face-up cards are settled",
        {
            "swap": "Before play, everyone may exchange cards between their hand and their face-up row.",
            "choose": "Everyone picks their face-up row from cards that nobody else has seen.",
            "fixed": "Nobody exchanges any cards.",
        },
        common=True,
        idle=_no_row,
    )
    stacking: bool = setting(
        False,
        SETTING_UP,
        "after the exchange, hand cards may be stacked on the face-up row",
        "Then, in turn, everyone may stack hand cards on equal face-up cards, drawing a new card for each. "
        "Equal cards in the row share one place, and any card may go in a place that this frees.",
        clash=lambda rules: "deal = fixed" if rules.deal == "fixed" else not rules.face_up and "face_up = 0",
    )
    starter_card: bool = setting(
        False, SETTING_UP, "the top stock card opens the pile", "The top card of the stock opens the pile."
    )
    starter_not: tuple[str, ...] = setting(
        (),
        SETTING_UP,
        "starter cards that are covered by the next stock card",
        "If that is {value}, the next card is turned onto it, and so on.",
        reader=read_ranks,
        values="none, or a list of ranks",
        clash=lambda rules: not rules.starter_card and "starter_card = false",
    )
    lead: str = setting(
        "lowest-in-hand",
        THE_LEAD,
        "who moves first",
        {
            "lowest-in-hand": "Whoever holds the lowest card leads.",
            "lowest-face-up": "Whoever was dealt the lowest card leads; face up beats the same rank in a hand.",
            "left-of-dealer": "The player on the dealer's left leads.",
            "random": "A player drawn at random leads.",
            "face-up-only": "Whoever shows the lowest face-up card leads.",
            "lowest-of-all": "Whoever has the lowest card, in hand or face up, leads.",
        },
        common=True,
        clash=lambda rules: rules.lead == "face-up-only" and not rules.face_up and "face_up = 0",
    )
    lead_counts_wild: bool = setting(
        False,
        THE_LEAD,
        "wild ranks count at their place in the order, not above it",
        {False: "In finding the lowest card, wild cards count highest.", True: "Wild cards count at their face value."},
        idle=lambda rules: not rules.lead_plays_lowest and rules.face_up_pickup != "with-lowest" and _no_claims(rules),
    )
    lead_ties: str = setting(
        "random",
        THE_LEAD,
        "among equal claims to the lead",
        {
            "random": "Equal claims draw lots.",
            "first-seat": "Among equal claims, the first from the dealer leads.",
            "next-lowest": "Equal claims go by the next lowest cards, and in the end by lot.",
        },
        idle=_no_claims,
        clash=lambda rules: (
            (rules.lead_ties, rules.lead) == ("next-lowest", "lowest-face-up") and f"lead = {rules.lead}"
        ),
    )
    lead_plays_lowest: bool = setting(
        False,
        THE_LEAD,
        "the leader must open with their lowest hand rank",
        "The leader must open with their lowest rank.",
    )
    lead_plays_all: bool = setting(
        False,
        THE_LEAD,
        "that opening has every copy in the hand",
        "They must lay every copy of it that they hold.",
        clash=lambda rules: not rules.lead_plays_lowest and "lead_plays_lowest = false",
    )
    singly: str = setting(
        "off",
        LAYING,
        "which lays are of one card only",
        {"off": "", "face-up": "Face-up cards are laid one at a time.", "always": "Cards are laid one at a time."},
        idle=lambda rules: rules.singly == "face-up" and _no_row(rules),
        clash=lambda rules: (
            _first_set(rules, "hand_with_face_up")
            or (rules.singly == "always" and _first_set(rules, "drawn_match", "sequence", "lead_plays_all"))
        ),
    )
    most_in_lay: int = setting(
        0,
        LAYING,
        "the most cards of one rank in a lay",
        "You may lay at most {value} cards of one rank in a move.",
        limits=(0, 12),
        values="0 for off, or 2 to 12",
        idle=lambda rules: rules.singly == "always" and " while singly = always",
    )
    drawn_match: bool = setting(
        False,
        LAYING,
        "a card just drawn may be added to a lay of its rank",
        "If you draw the rank that you have just laid, you may add it at once.",
    )
    hand_with_face_up: bool = setting(
        False,
        LAYING,
        "with the stock empty, a lay that empties the hand may add face-up cards of its rank",
        "Once the stock is gone, your last hand cards may go with face-up cards of their rank.",
        idle=_no_row,
    )
    sequence: int = setting(
        0,
        LAYING,
        "the shortest run of consecutive ranks that may be laid at once",
        "You may lay {value} or more consecutive ranks from your hand at once.",
        limits=(0, 100),
        values="0 for off, or 3 to 100",
        idle=lambda rules: (
            rules.sequence > (run := max(longest_sequence_from(rules, first) for first in range(JOKER)))
            and f": at most {run} ranks in a row {'may join one' if rules.sequence_with_powers else 'have no power'}"
        ),
    )
    sequence_with_powers: bool = setting(
        False,
        LAYING,
        "ranks with powers may join a sequence",
        {
            False: "No card with a power may be among them.",
            True: "Cards with powers may be among them, but only the last card's power counts, "
            "and a card that burns or attacks must be last.",
        },
        idle=lambda rules: not rules.sequence and " while sequence = 0",
    )
    transparent_alone: str = setting(
        "open",
        LAYING,
        "what a transparent card is when there is no top beneath it",
        {"open": "", "own-rank": "A transparent card with no top beneath it counts as its own rank."},
        idle=lambda rules: not standing_alone(rules) and ", since no card with a place in the order is transparent",
    )
    no_finish_on: tuple[str, ...] = setting(
        (),
        LAYING,
        "ranks on which nobody may go out",
        "You may not go out on {value}. If you have no other move, you miss your turn.",
        reader=read_ranks,
        values="none, or a list of ranks",
    )
    face_up_to_hand: int = setting(
        0,
        LAYING,
        "with the stock empty, the face-up row joins a hand of fewer cards than this",
        "Once the stock is gone, take up your face-up row when a lay leaves you fewer than {value} in hand.",
        limits=(0, MAX_HAND),
        values="0 for off, or 1 to 10",
        idle=_no_row,
    )
    voluntary_pickup: bool = setting(
        True,
        PICKING_UP,
        "a player who could lay may take the pile instead",
        {True: "You may take the pile even when you could lay.", False: "If you can lay, you must."},
        common=True,
    )
    face_up_pickup: str = setting(
        "with-card",
        PICKING_UP,
        "which face-up cards go with the pile, from that row",
        {
            "with-card": "Taking the pile from your face-up row also takes one face-up card, of your choice.",
            "pile-only": "Taking the pile from your face-up row leaves that row as it is.",
            "with-lowest": "Taking the pile from your face-up row also takes your lowest face-up card.",
            "with-copies": "Taking the pile from your face-up row also takes one or more equal face-up cards.",
            "optional": "Taking the pile from your face-up row may also take one or more equal face-up cards.",
        },
        common=True,
        idle=_no_row,
    )
    pickup_for_flip: bool = setting(
        False,
        PICKING_UP,
        "a player on the face-down row may take the pile instead of flipping",
        "On your face-down row, you may take the pile instead of flipping.",
        idle=lambda rules: not rules.face_down and " while face_down = 0",
    )
    after_pickup: str = setting(
        "next",
        PICKING_UP,
        "who starts the new pile",
        {
            "next": "",
            "taker": "Whoever takes the pile starts the new one.",
            "last-layer": "When the pile is taken, whoever laid on it last starts the new one.",
        },
    )
    chance: str = setting(
        "off",
        PICKING_UP,
        "a player may turn the top stock card as their move",
        {
            "off": "",
            "when-stuck": "If you cannot lay, you may turn the top stock card: lay it if it goes, "
            "or take it with the pile.",
            "any-time": "As your move you may turn the top stock card: lay it if it goes, or take it with the pile.",
            "forced": "If you cannot lay, you must turn the top stock card: lay it, or else take it with the pile.",
        },
    )
    chance_to_hand: bool = setting(
        False,
        PICKING_UP,
        "the chance card joins the hand unseen, and its player then moves",
        "That card is not shown: it joins your hand, and you then lay any card or take the pile.",
        clash=lambda rules: rules.chance == "off" and "chance = off",
    )
    four_of_a_kind: str = setting(
        "on-pile",
        SPECIAL_CARDS,
        "when four equal cards burn the pile",
        {
            "on-pile": "Four equal cards on top of the pile burn it, whoever laid them.",
            "at-once": "Four equal cards burn the pile only when laid in one move.",
            "through-transparent": "Four equal cards on top of the pile burn it, even with transparent cards between.",
            "off": "Four equal cards do not burn the pile.",
            "counting-transparent": "Four equal cards on top of the pile burn it, and a transparent card counts as one "
            "more of the card beneath it.",
        },
        common=True,
    )
    burn_count: int = setting(
        4,
        SPECIAL_CARDS,
        "how many equal cards make four of a kind",
        limits=(3, 8),
        idle=lambda rules: rules.four_of_a_kind == "off" and " while four_of_a_kind = off",
    )
    burn_goes_on_all: bool = setting(
        False,
        SPECIAL_CARDS,
        "a lay that is four of a kind by itself goes on any pile",
        "Four equal cards laid together go on any pile.",
        idle=lambda rules: _most_together(rules) < rules.burn_count and f", since no lay has {rules.burn_count} cards",
        clash=lambda rules: rules.four_of_a_kind == "off" and "four_of_a_kind = off",
    )
    burn_plays_again: bool = setting(
        True,
        SPECIAL_CARDS,
        "the player who burns moves again",
        {True: "Whoever burns the pile moves again.", False: "Burning the pile ends your turn."},
        common=True,
        idle=lambda rules: rules.four_of_a_kind == "off" and not ranks_with(rules, "burn") and ", since nothing burns",
    )
    out_of_turn: str = setting(
        "off",
        OUT_OF_TURN,
        "when a player may jump in with cards that match the pile",
        {
            "off": "",
            "fours": "If you can complete four of a kind, you may jump in, and play goes on from you.",
            "matches": "If you hold the rank just laid, you may jump in with it, and play goes on from you.",
        },
        common=True,
        clash=lambda rules: (
            rules.out_of_turn == "fours"
            and rules.four_of_a_kind in ("at-once", "off")
            and f"four_of_a_kind = {rules.four_of_a_kind}"
        ),
    )
    end: str = setting(
        "last-loses",
        THE_END,
        "play on until one is left, or stop at the first player out",
        {
            "last-loses": "Play goes on until one player is left holding cards, and that player loses.",
            "first-wins": "The first player out wins, and the game stops there.",
        },
    )
    max_turns: int = setting(
        5000,
        THE_END,
        "a game still going after this many moves is unfinished",
        "A game still going after move {value:,} is unfinished.",
        limits=(1, 100_000),
    )
    powers: ByRank = field(default_factory=lambda: _CLASSIC_POWERS, hash=False)
    not_on: ByRank = field(default_factory=dict, hash=False)
    attack: Attack = field(default_factory=Attack)

    _whole_name: ClassVar[str] = ""  # with every house rule, where `name` may be cut short

    def __post_init__(self) -> None:
        with located("attack"):
            attack = read_keys(vars(self.attack) if isinstance(self.attack, Attack) else self.attack, vars(Attack()))
        vars(self)["attack"] = Attack(**attack)
        for key, read in [("name", read_title), *((key, each.read) for key, each in SETTINGS.items())]:
            with located(key):
                vars(self.attack if "." in key else self)[key.removeprefix("attack.")] = read(value_of(self, key))
        for key in ("powers", "not_on"):
            entries = read_by_rank(key, getattr(self, key), SETTINGS)
            # An empty entry for a colour or a count still overrides the rank's.
            vars(self)[key] = {name: entry for name, entry in entries.items() if entry or " " in name}
        for key, least in {"sequence": 3, "most_in_lay": 2}.items():
            if 0 < getattr(self, key) < least:
                raise InputError(f"{key}: must be 0 (off), or {least} and up, not {getattr(self, key)}")
        _check_cards(self)
        for key, value in changed_settings(self).items():
            if other := SETTINGS[key].clash(self):
                ours = key if value is True else f"{key} = {' '.join(value) if isinstance(value, tuple) else value}"
                raise InputError(f"{ours} cannot go with {other}; change one of them")

    def to_dict(self) -> dict[str, Any]:
        """The contents of a rule file that says everything, whatever its base."""
        contents = {key: _as_data(value) for key, value in vars(self).items() if value is not None}
        contents.pop("_whole_name", None)
        return contents | {"powers": {rank: [] for rank in _CLASSIC_POWERS} | contents["powers"]}


SETTINGS: dict[str, Setting] = {
    prefix + each.name: each.metadata["setting"]
    for prefix, table in (("", Rules), ("attack.", Attack))
    for each in fields(table)
    if each.metadata
}


def _as_data(value: Any) -> Any:
    if isinstance(value, Attack | Mapping):
        return {key: _as_data(item) for key, item in (vars(value) if isinstance(value, Attack) else value).items()}
    return list(value) if isinstance(value, tuple) else value


def _named_with(rules: Rules, *powers: str) -> set[int]:
    """As `ranks_with`, but a joker counts even where none is in play."""
    return {rank for rank in {*pack_of(rules).ranks, JOKER} if set(powers) & set(powers_of(rules, rank))}


def _check_cards(rules: Rules) -> None:
    pack = pack_of(rules)
    for name, powers in rules.powers.items():
        with located(f"powers.{name}"):
            if count_named(name) > 1:
                if fixed := [power for power in powers if power == "mimic" or not POWERS[power].moves_play]:
                    raise InputError(f"an entry by count holds only turn and direction powers, not {listed(fixed)}")
                if pack.named(name.split()[:1]) & _named_with(rules, "mimic", "any", *CLEARING):
                    raise InputError("a rank with burn, give-pile, mimic or any takes no entry by count")
                for rank in pack.named(name.split()[:1]):
                    check_powers(powers_of(rules, rank, count_named(name)))
            check_powers(powers)
    if pack.split is not None and pack.named([RANK_NAMES[pack.split]]) & _named_with(rules, "any"):
        raise InputError(f"any cannot go with a split by colour, and {RANK_NAMES[pack.split]} has both; drop one")
    leaves_no_rank_to_beat = JOKER in ranks_with(rules, "reset", "transparent", "any", *CLEARING)
    if (
        rules.jokers
        and not pack.has_place(JOKER)
        and not (JOKER in ranks_with(rules, "wild") and leaves_no_rank_to_beat)
    ):
        raise InputError(
            "powers.joker: jokers in play must be wild and have reset, burn, transparent or give-pile, "
            "or else have any, or a place in rank_order"
        )


def value_of(rules: Rules, key: str) -> Any:
    return attrgetter(key)(rules)


def code_of(key: str, choice: str) -> int:
    """The number by which the kernel knows a setting's value."""
    return SETTINGS[key].choices.index(choice)


def changed_settings(rules: Rules) -> dict[str, Any]:
    """Those that are not classic."""
    return {key: value_of(rules, key) for key, each in SETTINGS.items() if value_of(rules, key) != each.default}
