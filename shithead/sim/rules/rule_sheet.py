"""A rule set in plain English, and as a commented file."""

import tomli_w

from ..cards import RANK_NAMES, read_rank, with_article
from ..words import counted, listed, read_title
from .powers import POWERS
from .ranks import possible_tops, ranks_in_play, ranks_with
from .schema import SETTINGS, Rules, changed_settings
from .settings import A_TURN, MOMENTS, SETTING_UP, SPECIAL_CARDS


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
    sheet: dict[str, list[str]] = {moment: [] for moment in MOMENTS}
    sheet[SETTING_UP] = [
        f"With {pack}, deal each player {counted(rules.face_down, 'card')} face down, "
        f"{rules.face_up} face up and {rules.hand} in hand."
    ]
    sheet[A_TURN] = [
        "Lay one or more cards of one rank, equal to or higher than the top of the pile, "
        f"then draw back up to {rules.hand}. If you cannot, take the pile.",
        "Play from your hand, then your face-up row, then flip your face-down cards one at a time. "
        "If a flipped card does not go, take it with the pile.",
    ]
    sheet[SPECIAL_CARDS] = [_rank_sentence(rules, rank) for rank in ranks_in_play(rules)]
    for key, setting in SETTINGS.items():
        if not setting.idle(rules):
            sheet[setting.moment].append(setting.sentence(getattr(rules, key)))
    return {moment: list(filter(None, sentences)) for moment, sentences in sheet.items()}


def summarise_rules(rules: Rules) -> str:
    """One line: the cards with powers, and every setting that is not classic."""
    ranks = [RANK_NAMES[rank] for rank in ranks_in_play(rules)]
    parts = [f"{rank} {' '.join(rules.powers[rank])}" for rank in ranks if rank in rules.powers]
    parts += [f"{rank} not on {' '.join(tops)}" for rank, tops in rules.not_on.items()]
    parts += [f"{key} = {str(value).lower()}" for key, value in changed_settings(rules).items()]
    return "; ".join(parts) or "no special cards"


def idle_settings(rules: Rules) -> list[str]:
    """Warnings about settings that are valid but can never come into play."""
    reasons = [f"{key} has no effect{why}" for key in changed_settings(rules) if (why := SETTINGS[key].idle(rules))]
    if not rules.jokers and (rules.powers.get("joker") != Rules().powers["joker"] or "joker" in rules.not_on):
        reasons.append("the joker's entry has no effect while jokers = 0; set jokers = 2")
    if rules.four_of_a_kind == "through-transparent" and not ranks_with(rules, "transparent"):
        reasons.append("through-transparent plays as on-pile, since no card is transparent")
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
