"""The story of `sim impact`."""

from collections import defaultdict

from ...analysis.study import Row, Study
from ...sim.words import listed
from ..figures import AMOUNT, CHANGE, NOTHING, POINTS, RATE, Scale, estimate_in, size_of
from ..model import Block, Bullets, Intervals, Panel, Section, Table
from .story import Setting, Story, section

Key = tuple[str, str | None]  # a measure and, where it has one, a strategy
Effects = dict[str, dict[Key, Row]]  # by rule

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
_LOSING = ("skill_gap", "luck", "leader_loss_rate", "dealer_loss_rate")
_WINNING = ("win_skill_gap", "win_luck", "leader_win_rate", "dealer_win_rate")
_TURNS = ("mean_turns", None)
_MOST_TOLD_ONE_BY_ONE = 3
_MARK = "Changes in rates are in points. A change marked ~ is too close to call."
_METHOD = (
    "Each rule was played on the same deals and seats as the base rules, wherever the pack is the same. The intervals "
    "of all the changes are widened (Bonferroni) so that they hold together 95% of the time.",
    "The skill gap is the weakest strategy's loss rate less the strongest's; those two were picked under the base "
    "rules, on other deals. Luck is the loss rate of a player dealt no wild card in any layer, less that of one dealt "
    "two or more. Where the first player out wins, both use win rates, turned so that larger still means more.",
)


def _label(key: Key) -> str:
    return _LABELS.get(key[0]) or f"{key[1]} {'loses' if key[0] == 'loss_rate' else 'wins'}"


def _scale(key: Key) -> Scale:
    return CHANGE if key[0].startswith("mean_") else POINTS


def _level(row: Row, name: str) -> str:
    return (AMOUNT if row["measure"].startswith("mean_") else RATE).of(row, name)


def _change(row: Row | None) -> str:
    if not row or row["diff"] is None:
        return NOTHING
    return "~" * (not estimate_in(row, "diff").sign) + _scale((row["measure"], None)).of(row, "diff")


def _moved(row: Row | None, subject: str, up: str, down: str) -> str | None:
    if not row or row["diff"] is None:
        return None
    change = estimate_in(row, "diff")
    if not change.sign:
        return f"its effect on {subject} is too close to call"
    size = size_of(change, CHANGE, "turns") if row["measure"] == "mean_turns" else size_of(change)
    return f"it {up if change.sign > 0 else down} {subject} by {size}"


def _rule_finding(rule: str, rows: dict[Key, Row], where: str) -> str:
    gap, luck = (_LOSING if rows["skill_gap", None]["diff"] is not None else _WINNING)[:2]
    said = (
        _moved(rows[_TURNS], "games", "lengthens", "shortens"),
        _moved(rows.get((gap, None)), "the skill gap", "widens", "narrows"),
        _moved(rows.get((luck, None)), "the luck of the deal", "raises", "lowers"),
    )
    return f"{where}, take {rule}: {'; '.join(filter(None, said)) or 'too few games finished to tell'}."


def _extreme_finding(effects: Effects, key: Key, subject: str, verbs: tuple[str, str], where: str) -> str:
    rows = [rows[key] for rows in effects.values() if key in rows and estimate_in(rows[key], "diff").sign]
    parts: list[str] = []
    for verb, sign in zip(verbs, (1, -1), strict=True):
        if that_way := [row for row in rows if row["diff"] * sign > 0]:
            row = max(that_way, key=lambda row: abs(row["diff"]))
            size = size_of(estimate_in(row, "diff"), _scale(key), "turns" if key == _TURNS else "points")
            parts.append(f"{row['rule']} {verb} {'it' if parts else subject} most, by {size}")
    return f"{where}, {', and '.join(parts) or f'the effect of every rule on {subject} is too close to call'}."


def _findings(study: Study, effects: Effects, setting: Setting) -> list[str]:
    where, summary = setting.where(study.summary["players"]), study.summary
    gap, luck = ((_LOSING if setting.loses else _WINNING)[index] for index in (0, 1))
    if len(effects) <= _MOST_TOLD_ONE_BY_ONE:
        findings = [_rule_finding(rule, rows, where) for rule, rows in effects.items()]
    else:
        between = f"the skill gap between {summary['strongest']} and {summary['weakest']}"
        findings = [
            _extreme_finding(effects, (gap, None), between, ("widens", "narrows"), where),
            _extreme_finding(effects, (luck, None), "the luck of the deal", ("raises", "lowers"), where),
            _extreme_finding(effects, _TURNS, "the game", ("lengthens", "shortens"), where),
        ]
    if rows := study.tables["interactions"]:
        apart = [_label((row["measure"], row["strategy"])).lower() for row in rows if estimate_in(row, "diff").sign]
        verdict = f"do not simply add up in: {listed(apart)}" if apart else "are too close to call against their sum"
        findings.append(f"{where}, the effects of {rows[0]['rule']} together {verdict}.")
    if unused := [row["rule"] for row in study.tables["changes"] if row["status"] == "unused"]:
        findings.append(f"{where}, no strategy used {listed(unused, 'or')}, so this table cannot measure that.")
    return findings or [f"{where}, no rule could be measured; the notes say why."]


def _matrix(title: str, effects: Effects, keys: list[Key], *, detail: bool) -> Table:
    base = {key: row for rows in effects.values() for key, row in rows.items()}
    cells = [("(base rules)", *(_level(base[key], "base") for key in keys))]
    cells += [(rule, *(_change(rows.get(key)) for key in keys)) for rule, rows in effects.items()]
    return Table(title, ("Rule", *map(_label, keys)), tuple(cells), _MARK, detail=detail)


def _one_rule_table(rule: str, rows: dict[Key, Row]) -> Table:
    known = {key: row for key, row in rows.items() if row["base"] is not None or row["value"] is not None}
    cells = ((_label(key), _level(row, "base"), _level(row, "value"), _change(row)) for key, row in known.items())
    return Table(rule, ("Measure", "Base", "With the rule", "Change"), tuple(cells), _MARK)


def _chart(title: str, effects: Effects, keys: list[Key]) -> Intervals | None:
    """Rules ranked by the first key."""
    known = {
        rule: rows for rule, rows in effects.items() if all(rows.get(key, {}).get("diff") is not None for key in keys)
    }
    ranked = sorted(known, key=lambda rule: known[rule][keys[0]]["diff"])
    panels = tuple(
        Panel(
            "Change, turns" if key == _TURNS else "Change, points",
            tuple(_scale(key).point(rule, known[rule][key], "diff", key[1]) for rule in ranked),
            _label(key),
            0,
            differences=True,
        )
        for key in keys
    )
    caption = "Against the base rules. Lines are joint 95% intervals; a hollow mark is too close to call."
    return Intervals(title, caption, panels) if ranked else None


def _effect_section(study: Study, effects: Effects, setting: Setting) -> Section:
    whole: list[Key] = [(name, None) for name in (_LOSING if setting.loses else _WINNING)]
    extremes: list[Key] = [(setting.measure, study.summary[end]) for end in ("strongest", "weakest")]
    blocks: list[Block | None] = [
        _chart(
            f"Rules ranked by their shift in the strongest strategy's {setting.rate}",
            effects,
            list(dict.fromkeys(extremes)),
        ),
        _chart("Rules ranked by their shift in game length", effects, [_TURNS]),
        _chart("Does a rule reward skill, or the deal?", effects, whole[:2]),
    ]
    if len(effects) <= _MOST_TOLD_ONE_BY_ONE:
        return section("What the rules change", *blocks, *(_one_rule_table(*each) for each in effects.items()))
    keys = list(next(iter(effects.values())))
    by_strategy = {name: [key for key in keys if key[0] == name] for name in ("loss_rate", "win_rate")}
    blocks += [
        _matrix("Skill, luck and length", effects, [*whole[:2], _TURNS], detail=False),
        _matrix(f"Each strategy's {setting.rate}", effects, by_strategy[setting.measure], detail=False),
        _matrix(
            "Seats, pickups and unfinished games",
            effects,
            [*whole[2:], ("mean_pickups", None), ("unfinished_rate", None)],
            detail=False,
        ),
        _matrix("Each strategy's win rate", effects, by_strategy["win_rate"], detail=True) if setting.loses else None,
    ]
    return section("What the rules change", *blocks)


def _interaction_section(rows: list[Row]) -> Section:
    cells = tuple(
        (_label(key), _scale(key).of(row, "together"), _scale(key).of(row, "sum"), _change(row))
        for row in rows
        if row["diff"] is not None and (key := (row["measure"], row["strategy"]))
    )
    return section(
        "The rules in combination", Table("", ("Measure", "Together", "Sum of single effects", "Excess"), cells, _MARK)
    )


def tell(study: Study) -> Story:
    setting, changes = Setting(study), study.tables["changes"]
    measured = {row["rule"] for row in changes if row["status"] == "measured"}
    effects: Effects = defaultdict(dict)
    for row in study.tables["effects"]:
        if row["rule"] in measured:
            effects[row["rule"]][row["measure"], row["strategy"]] = row
    notes = [
        f"{row['rule']}{' was skipped' * (row['status'] == 'skipped')}: {row['note'].rstrip('.')}."
        for row in changes
        if row["note"]
    ]
    if other_packs := [row["rule"] for row in changes if row["status"] == "measured" and not row["same_deals"]]:
        notes.append(f"{listed(other_packs)}: the pack differs, so the deals do too.")
    sections = [_effect_section(study, effects, setting)] if effects else []
    sections += [_interaction_section(rows)] if (rows := study.tables["interactions"]) else []
    sections += [section("Notes", Bullets("", tuple(notes)))] if notes else []
    table = listed(strategy["name"] for strategy in study.arguments["strategies"])
    scope = f"{study.summary['players']} players ({table}) · {setting.games} a rule"
    return Story(
        "What do the house rules change?", scope, tuple(_findings(study, effects, setting)), tuple(sections), _METHOD
    )
