"""A rule set in plain English."""

import re

from ..cards import read_coloured, spelt_out, with_article
from ..words import counted, listed
from .by_rank import EMPTY, count_named
from .conflicts import overruled
from .powers import POWERS
from .ranks import goes_on_empty, pack_of, possible_tops, powers_of, ranks_with
from .schema import SETTINGS, Rules, changed_settings, value_of
from .settings import LAYING, MOMENTS, PICKING_UP, SETTING_UP, SPECIAL_CARDS


def rank_sentence(rules: Rules, rank: int) -> str:
    pack = pack_of(rules)
    effects = [POWERS[power].effect for power in powers_of(rules, rank)]
    if "any" not in powers_of(rules, rank) and (barred := pack.entry(rules.not_on, rank)):
        tops = listed(("an empty pile" if top == EMPTY else with_article(*read_coloured(top)) for top in barred), "or")
        if POWERS["wild"].effect in effects:
            effects[0] += f" but {tops}"
        else:
            effects.append(f"may not be laid on {tops}")
    if "wild" in powers_of(rules, rank) and ranks_with(rules, "any"):
        effects[0] += f", and stays {pack.with_article(rank)}"
    if "any" in powers_of(rules, rank):
        effects.append(
            "gets its name at once if you turn it over" + ", but as a starter it is covered" * rules.starter_card
        )
    return f"{pack.with_article(rank).capitalize()} {'. It '.join(effects)}." if effects else ""


def _by_count_sentence(name: str, powers: tuple[str, ...]) -> str:
    effects = listed(POWERS[power].effect for power in powers) or "changes neither the turn nor the direction"
    return f"A lay of exactly {name} {effects}, whatever one such card would do to the turn."


def _basics(rules: Rules) -> dict[str, list[str]]:
    pack = counted(rules.decks, "deck") + (f" and {counted(rules.jokers, 'joker')}" if rules.jokers else "")
    layers = ["Play from your hand"]
    if rules.face_up:
        layers.append("your face-up row")
    if rules.face_down:
        layers.append("flip your face-down cards one at a time. If a flipped card does not go, take it with the pile")
    return {
        SETTING_UP: [
            f"With {pack}, deal each player {counted(rules.face_down, 'card')} face down, "
            f"{rules.face_up} face up and {rules.hand} in hand."
        ],
        LAYING: [
            f"Lay {'one card' if rules.singly == 'always' else 'one or more cards of one rank'}, equal to or higher "
            f"than the top of the pile, then draw back up to {rules.draw_to or rules.hand}. "
            "If you cannot, take the pile.",
            ", then ".join(layers) + ".",
        ],
        SPECIAL_CARDS: [
            *(rank_sentence(rules, rank) for rank in pack_of(rules).ranks),
            *(_by_count_sentence(name, powers) for name, powers in rules.powers.items() if count_named(name) > 1),
        ],
    }


def explain_rules(rules: Rules) -> dict[str, list[str]]:
    """Sentences that would teach the game, under their headings."""
    sheet: dict[str, list[str]] = {moment: [] for moment in MOMENTS} | _basics(rules)
    for key, setting in SETTINGS.items():
        if not setting.idle(rules):
            sheet[setting.moment].append(setting.sentence(value_of(rules, key)))
    return {
        moment: [with_burn_count(each, rules) for each in sentences if each]
        for moment, sentences in sheet.items()
        if any(sentences)
    }


def rules_in_brief(rules: Rules) -> list[str]:
    """Picking up, the special cards, and whatever else differs from classic once play has begun."""
    sheet, usual = explain_rules(rules), {each for some in explain_rules(Rules()).values() for each in some}
    always_said = PICKING_UP, SPECIAL_CARDS
    in_play = (moment for moment in sheet if MOMENTS.index(moment) >= MOMENTS.index(LAYING))
    return [each for moment in in_play for each in sheet[moment] if moment in always_said or each not in usual]


def with_burn_count(text: str, rules: Rules) -> str:
    """Words about four of a kind, as they hold where that takes another number of cards."""
    count = spelt_out(rules.burn_count - 2, plural=False)
    return re.sub(r"(?i)\bfour(?= of a kind| equal)", lambda four: count.title() if four[0].istitle() else count, text)


def summarise_rules(rules: Rules) -> str:
    """One line: the cards with powers, and every setting that is not classic."""
    in_play = {name: powers for name, powers in rules.powers.items() if rules.jokers or "joker" not in name}
    parts = [f"{name} {' '.join(powers) or 'plain'}" for name, powers in in_play.items()]
    parts += [f"{name} not on {' '.join(tops)}" for name, tops in rules.not_on.items() if tops]
    for key, value in changed_settings(rules).items():
        parts.append(
            f"{key} = {' '.join(value) if isinstance(value, tuple) else value}".replace("True", "true").replace(
                "False", "false"
            )
        )
    return "; ".join(parts) or "no special cards"


def idle_settings(rules: Rules) -> list[str]:
    """Warnings about settings that are valid but can never come into play, and about house rules that were undone."""
    reasons = [f"{key} has no effect{why}" for key in changed_settings(rules) if (why := SETTINGS[key].idle(rules))]
    changed_joker = rules.powers.get("joker") not in (None, Rules().powers["joker"]) or "joker" in rules.not_on
    if not rules.jokers and (changed_joker or "joker" in rules.rank_order):
        reasons.append("the joker's entry has no effect while jokers = 0; set jokers = 2")
    if rules.four_of_a_kind.endswith("transparent") and not ranks_with(rules, "transparent"):
        reasons.append(f"{rules.four_of_a_kind} plays as on-pile, since no card is transparent")
    if rules.singly == "always" and (by_count := [name for name in rules.powers if count_named(name) > 1]):
        reasons.append(f"powers.{by_count[0]} has no effect while singly = always")
    tops = set(possible_tops(rules))
    for name, barred in rules.not_on.items():
        if never := [top for top in barred if top != EMPTY and not pack_of(rules).named([top]) & tops]:
            reasons.append(f"not_on.{name} has no effect for {listed(never)}, which can never be the top")
    naming = {key: value_of(rules, key) for key in ("not_on", "no_finish_on", "attack.answers", "attack.cancels")}
    for rank in ranks_with(rules, "any"):
        stand_in = f"{pack_of(rules).with_article(rank)}, which counts as the rank that is named"
        reasons += [f"{key} has no effect on {stand_in}" for key in naming if rank in pack_of(rules).named(naming[key])]
    return [*overruled(rules), *(f"In {rules.name}, {reason}." for reason in reasons)]


def dead_ends(rules: Rules) -> list[str]:
    """A warning if the pile can be empty with no player allowed to start it."""
    pack, held = pack_of(rules), []
    barred = [rank for rank in pack.ranks if not goes_on_empty(rules, rank)]
    last = [
        rank for rank in pack.ranks if rank in pack.named(rules.no_finish_on) - {*barred, *ranks_with(rules, "any")}
    ]
    for ranks, words in (barred, "cards that may not start a pile"), (last, "one card that nobody may go out on"):
        held += [f"{words} ({listed((pack.names[rank] for rank in ranks), 'or')})"] if ranks else []
    warning = (
        f"In {rules.name}, the rules can leave everyone with no move but to wait, and then the game never ends. "
        f"That happens if the pile is empty and each player has only {', or '.join(held)}."
    )
    return [warning] if sum(map(pack.cards.count, barred + last)) > 1 else []
