"""A rule set in plain English, and as a commented file."""

import tomli_w

from ..cards import RANK_NAMES, read_rank, with_article
from ..kernel.codes import JOKER
from ..words import counted, listed, read_title
from .schema import Rules, possible_tops, ranks_in_play, ranks_with
from .settings import POWERS, SETTINGS


def _sentences(rules: Rules, *keys: str) -> list[str]:
    return [sentence for key in keys if (sentence := SETTINGS[key].sentences[getattr(rules, key)])]


def _rank_sentence(rules: Rules, rank: int) -> str:
    name = RANK_NAMES[rank]
    effects = [POWERS[power].effect for power in rules.powers.get(name, ())]
    if name in rules.not_on:
        tops = listed((with_article(read_rank(top)) for top in rules.not_on[name]), "or")
        if POWERS["wild"].effect in effects:
            effects[0] += f" but {tops}"
        else:
            effects.append(f"may not be laid on {tops}")
    return f"{with_article(rank).capitalize()} {'. It '.join(effects)}." if effects else ""


def explain_rules(rules: Rules) -> dict[str, list[str]]:
    """Sentences that would teach the game, under their headings."""
    pack = counted(rules.decks, "deck") + (f" and {counted(rules.jokers, 'joker')}" if rules.jokers else "")
    ties = ("lead_ties",) if rules.lead.startswith("lowest") else ()
    runs = f"You may lay {rules.sequence} or more consecutive ranks from your hand at once, if none has a power."
    return {
        "Setting up": [
            f"With {pack}, deal each player {counted(rules.face_down, 'card')} face down, "
            f"{rules.face_up} face up and {rules.hand} in hand.",
            *_sentences(rules, "deal", "lead", *ties, "lead_plays_lowest", "starter_card"),
        ],
        "A turn": [
            "Lay one or more cards of one rank, equal to or higher than the top of the pile, "
            f"then draw back up to {rules.hand}. If you cannot, take the pile.",
            "Play from your hand, then your face-up row, then flip your face-down cards one at a time. "
            "If a flipped card does not go, take it with the pile.",
            *_sentences(rules, "voluntary_pickup", "face_up_pickup", "chance", "drawn_match", "hand_with_face_up"),
            *([runs] if rules.sequence else []),
        ],
        "Special cards": [
            *filter(None, (_rank_sentence(rules, rank) for rank in ranks_in_play(rules))),
            *_sentences(rules, "four_of_a_kind", "burn_plays_again"),
        ],
        "The end": [
            *_sentences(rules, "end"),
            f"A game still going after {counted(rules.max_turns, 'move')} is unfinished.",
        ],
    }


def summarise_rules(rules: Rules) -> str:
    """One line: the cards with powers, and every setting that is not classic."""
    ranks = [RANK_NAMES[rank] for rank in ranks_in_play(rules)]
    parts = [f"{rank} {' '.join(rules.powers[rank])}" for rank in ranks if rank in rules.powers]
    parts += [f"{rank} not on {' '.join(tops)}" for rank, tops in rules.not_on.items()]
    classic = Rules()
    changed = [key for key in SETTINGS if getattr(rules, key) != getattr(classic, key)]
    return "; ".join(parts + [f"{key} = {str(getattr(rules, key)).lower()}" for key in changed]) or "no special cards"


def _longest_run(rules: Rules) -> int:
    powerless = "".join(" " if name in rules.powers else "x" for name in RANK_NAMES[:JOKER])
    return max(map(len, powerless.split(" ")))


def idle_settings(rules: Rules) -> list[str]:
    """Warnings about settings that are valid but can never come into play."""
    reasons = []
    if not rules.jokers and (rules.powers.get("joker") != Rules().powers["joker"] or "joker" in rules.not_on):
        reasons.append("the joker's entry has no effect while jokers = 0; set jokers = 2")
    if rules.lead_ties != "random" and not rules.lead.startswith("lowest"):
        reasons.append(f"lead_ties has no effect while lead = {rules.lead}")
    if rules.sequence > _longest_run(rules):
        reasons.append(f"sequence has no effect: at most {_longest_run(rules)} ranks in a row have no power")
    if rules.four_of_a_kind == "through-transparent" and not ranks_with(rules, "transparent"):
        reasons.append("through-transparent plays as on-pile, since no card is transparent")
    if not rules.burn_plays_again and rules.four_of_a_kind == "off" and not ranks_with(rules, "burn"):
        reasons.append("burn_plays_again has no effect, since nothing burns")
    for rank, tops in rules.not_on.items():
        if never := [top for top in tops if read_rank(top) not in possible_tops(rules)]:
            reasons.append(f"not_on.{rank} has no effect for {listed(never)}, which can never be the top")
    return [f"In {rules.name}, {reason}." for reason in reasons]


def rules_as_toml(rules: Rules, name: str) -> str:
    """A rule file with every setting and a comment on each."""
    contents = rules.to_dict()
    lines = ["# Edit this file, check it with `sim rules FILE`, and use it with `--rules FILE`."]
    lines += [tomli_w.dumps({"name": read_title(name)})]
    for key, setting in SETTINGS.items():
        lines += [f"# {setting.meaning} ({setting.allowed()})", tomli_w.dumps({key: contents[key]})]
    lines += ["# A rank has at most one pile, one turn and one direction power; [] makes it plain."]
    lines += [f"#   {name} ({power.group}): {power.effect}" for name, power in POWERS.items()]
    for key, comment in (("powers", ""), ("not_on", '\n# Tops that a rank may not be laid on, such as 10 = ["7"].\n')):
        lines.append(f"{comment}[{key}]")
        lines += [f"{rank} = {entry!r}".replace("'", '"') for rank, entry in contents[key].items()]
    return "\n".join(lines) + "\n"
