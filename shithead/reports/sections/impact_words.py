"""What `sim impact` found, in sentences."""

from ...analysis.study import Row, Study
from ...sim.words import listed
from ..scales import CHANGE, POINTS, Scale, estimate_in, size_of
from .chapter import Wording, a_few
from .impact_verdicts import stall_claims, verdict_claim

Key = tuple[str, str | None]  # a measure and, where it has one, a strategy
Effects = dict[str, dict[Key, Row]]  # by rule

MOST_LISTED_SINGLY = 3
TURNS: Key = ("mean_turns", None)
_LABELS = {
    "skill_gap": "Skill gap",
    "leader_loss_rate": "Leader loses",
    "dealer_loss_rate": "Dealer loses",
    "luck": "Luck",
    "win_skill_gap": "Skill gap in wins",
    "leader_win_rate": "Leader wins",
    "dealer_win_rate": "Dealer wins",
    "win_luck": "Luck in wins",
    "mean_turns": "Turns",
    "mean_pickups": "Pickups",
    "unfinished_rate": "Unfinished",
}


def label(key: Key) -> str:
    return _LABELS.get(key[0]) or f"{key[1]} {'loses' if key[0] == 'loss_rate' else 'wins'}"


def scale_of(key: Key) -> Scale:
    return CHANGE if key[0].startswith("mean_") else POINTS


def table_keys(*, in_losses: bool) -> list[Key]:
    """The skill gap, luck, the leader's rate and the dealer's."""
    losing = "skill_gap", "luck", "leader_loss_rate", "dealer_loss_rate"
    winning = "win_skill_gap", "win_luck", "leader_win_rate", "dealer_win_rate"
    return [(name, None) for name in (losing if in_losses else winning)]


def _subjects(study: Study, *, in_losses: bool) -> dict[Key, tuple[str, str, str]]:
    """The headline measures: what each is called, and its verbs for up and down."""
    strongest, weakest = study.summary["strongest"], study.summary["weakest"]
    gap, luck, *_ = table_keys(in_losses=in_losses)
    subjects = {
        gap: (f"the skill gap between {strongest} and {weakest}", "widens", "narrows"),
        luck: ("the luck of the deal", "raises", "lowers"),
        TURNS: ("the game", "lengthens", "shortens"),
    }
    if strongest == weakest:
        del subjects[gap]
    return subjects


def _as_measured(key: Key, subject: str) -> str:
    return "the length of a game" if key == TURNS else subject


def _size(row: Row, key: Key) -> str:
    return size_of(estimate_in(row, "diff"), scale_of(key), "turns" if key == TURNS else "points")


def _rule_claim(study: Study, rule: str, rows: dict[Key, Row]) -> str:
    moved, unsure = [], []
    for key, (subject, up, down) in _subjects(study, in_losses=("win_luck", None) not in rows).items():
        if sign := estimate_in(rows[key], "diff").sign:
            moved.append(f"{up if sign > 0 else down} {subject} by {_size(rows[key], key)}")
        elif rows[key]["diff_low"] is not None:
            unsure.append(f"on {_as_measured(key, subject)}")
    close = f"{listed(unsure)} is too close to call"
    if moved:
        claim = f"Playing {rule} {listed(moved)}"
        return f"{claim}. Its effect {close}" if unsure else claim
    return f"The effect of {rule} {close}" if unsure else f"Too few games finished to measure {rule}"


def _extreme_claim(effects: Effects, key: Key, subject: str, up: str, down: str) -> str:
    known = [rows[key] for rows in effects.values() if key in rows and rows[key]["diff_low"] is not None]
    parts: list[str] = []
    for verb, sign in ((up, 1), (down, -1)):
        if that_way := [row for row in known if estimate_in(row, "diff").sign == sign]:
            row = max(that_way, key=lambda row: abs(row["diff"]))
            parts.append(f"{row['rule']} {verb} {'it' if parts else subject} most, by {_size(row, key)}")
    if parts:
        return f"In these games {', and '.join(parts)}"
    if known:
        return f"Every rule's effect on {_as_measured(key, subject)} is too close to call"
    return f"There were too few games to measure {_as_measured(key, subject)}"


def _interaction_claim(rows: list[Row]) -> str:
    apart = [f"“{label((row['measure'], row['strategy']))}”" for row in rows if estimate_in(row, "diff").sign]
    if apart:
        return f"Together, {rows[0]['rule']} are not just the sum of their parts, in {a_few(apart)}"
    return f"Whether {rows[0]['rule']} do more or less together than the sum of their parts is too close to call"


def findings_of(study: Study, effects: Effects, wording: Wording) -> tuple[str, ...]:
    if len(effects) <= MOST_LISTED_SINGLY:
        plainly = {row["rule"]: f"{verdict_claim(study, row)}. " for row in study.tables.get("verdicts", ())}
        claims = [plainly.get(rule, "") + _rule_claim(study, rule, rows) for rule, rows in effects.items()]
    else:
        subjects = _subjects(study, in_losses=wording.loses)
        claims = [_extreme_claim(effects, key, *words) for key, words in subjects.items()] + stall_claims(study)
    if rows := study.tables["interactions"]:
        claims.append(_interaction_claim(rows))
    if unused := [row["rule"] for row in study.tables["changes"] if row["status"] == "unused"]:
        claims.append(f"No strategy made use of {listed(unused, 'or')}, so this table cannot measure that")
    return tuple(f"{claim}." for claim in claims) or ("No rule could be measured; the notes say why.",)
