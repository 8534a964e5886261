"""The chapter of `sim impact`."""

from collections import defaultdict

from ...analysis.experiments.impact.impact import is_house_rule
from ...analysis.study import Row, Study
from ...sim.rules.loader import house_rules
from ...sim.rules.rule_sheet import summarise_rules
from ...sim.rules.schema import Rules
from ...sim.words import listed
from ..blocks import Block, Bullets, DataTable, Intervals, Panel, Paragraph, Section
from ..scales import AMOUNT, NOTHING, RATE, UNSURE, estimate_in
from .chapter import JOINT_INTERVALS, Chapter, Wording, section
from .impact_verdicts import BASE, SEARCH_METHOD, search_claims, search_section, verdict_section
from .impact_words import MOST_LISTED_SINGLY, TURNS, Effects, Key, findings_of, label, scale_of, table_keys

_FULL_NOTE = f"Changes in rates are in points. {UNSURE} marks one that is too close to call."
_BRIEF_NOTE = "Changes in rates are in points. · is too close to call; reports give intervals."
_SKILFUL = "A rule that widens the gap is called more skilful, and one that narrows it luckier."
_TERMS = (
    "The skill gap is how much more often the weakest strategy loses than the strongest. Luck is how much more often "
    "a player loses when dealt no wild card than when dealt two or more. " + _SKILFUL
)
_TERMS_IN_WINS = (
    "The skill gap is how much more often the strongest strategy wins than the weakest. Luck is how much more often "
    "a player wins when dealt two or more wild cards than when dealt none. " + _SKILFUL
)
_METHOD = (
    "Each rule was played on the same deals and seats as the base rules, wherever the pack is the same. The intervals "
    "of all the changes are widened (Bonferroni) so that they hold together 95% of the time.",
    "The strongest and the weakest strategy were picked under the base rules, on other deals. Luck counts the wild "
    "cards dealt to all three layers. Where the first player out wins, the skill gap and luck are measured in wins.",
)


def describe_change(changed: Rules, base: Rules) -> str:
    """In a house rule's own words, if it is one."""
    return str(house_rules()[changed.name]["description"]) if is_house_rule(changed, base) else summarise_rules(changed)


def _level(row: Row, name: str, *, brief: bool = False) -> str:
    scale = AMOUNT if row["measure"].startswith("mean_") else RATE
    return scale.rounded(row[name]) if brief else scale.of(row, name)


def _change(row: Row | None, *, brief: bool = False) -> str:
    """In brief, only a change that is clear is given, so that it stands out."""
    if not row or row["diff"] is None:
        return NOTHING
    scale = scale_of((row["measure"], None))
    if not brief:
        return scale.marked(row, "diff")
    decimals = 1 if abs(row["diff"]) * scale.factor >= 0.05 else 2
    return scale.rounded(row["diff"], decimals) if estimate_in(row, "diff").sign else "·"


def _base_rows(effects: Effects) -> dict[Key, Row]:
    return {key: row for rows in effects.values() for key, row in rows.items()}


def _matrix(title: str, effects: Effects, keys: list[Key], note: str = _FULL_NOTE, *, brief: bool = False) -> DataTable:
    """In brief for the screen, or in full for a report."""
    levels = (_level(_base_rows(effects)[key], "base", brief=brief) for key in keys)
    changes = ((rule, *(_change(rows.get(key), brief=brief) for key in keys)) for rule, rows in effects.items())
    cells = (BASE, *levels), *changes
    return DataTable(title, ("Rule", *map(label, keys)), cells, note, detail=not brief, screen_only=brief)


def _side_by_side(effects: Effects) -> DataTable:
    cells = (
        (label(key), _level(row, "base"), *(_change(rows.get(key)) for rows in effects.values()))
        for key, row in _base_rows(effects).items()
        if row["base"] is not None
    )
    return DataTable(
        "The change under each rule", ("Measure", "Base", *effects), tuple(cells), _FULL_NOTE, screen_only=True
    )


def _one_rule_table(rule: str, rows: dict[Key, Row], *, detail: bool) -> DataTable:
    known = {key: row for key, row in rows.items() if row["base"] is not None or row["value"] is not None}
    cells = ((label(key), _level(row, "base"), _level(row, "value"), _change(row)) for key, row in known.items())
    return DataTable(rule, ("Measure", "Base", "With the rule", "Change"), tuple(cells), _FULL_NOTE, detail=detail)


def _ranked(effects: Effects, key: Key) -> Effects:
    """The largest rise first, and last any rule that lacks the measure."""

    def fall(rule: str) -> float:
        change: float | None = effects[rule].get(key, {}).get("diff")
        return float("inf") if change is None else -change

    return {rule: effects[rule] for rule in sorted(effects, key=fall)}


def _chart(title: str, effects: Effects, keys: list[Key]) -> Intervals | None:
    """Rules ranked by the first key."""
    known = {
        rule: rows
        for rule, rows in _ranked(effects, keys[0]).items()
        if all(rows.get(key, {}).get("diff") is not None for key in keys)
    }
    panels = tuple(
        Panel(
            "Change, turns" if key == TURNS else "Change, points",
            tuple(scale_of(key).point(rule, rows[key], "diff", key[1]) for rule, rows in known.items()),
            label(key) if len(keys) > 1 else "",
            differences=True,
        )
        for key in keys
    )
    return Intervals(title, f"Against the base rules. {JOINT_INTERVALS}", panels) if known else None


def _effect_sections(study: Study, effects: Effects, wording: Wording) -> list[Section]:
    gap, luck, *seats = table_keys(in_losses=wording.loses)
    extremes: list[Key] = list(dict.fromkeys((wording.measure, study.summary[end]) for end in ("strongest", "weakest")))
    headline = [gap, luck] if len(extremes) > 1 else [luck]
    whose = "the strongest and the weakest strategy" if len(extremes) > 1 else study.summary["strongest"]
    charts = (
        _chart("Does a rule reward skill, or a lucky deal?", effects, headline),
        _chart(f"How each rule moves the {wording.rate} of {whose}", effects, extremes),
        _chart("How each rule changes the length of a game", effects, [TURNS]),
    )
    tables: list[DataTable]
    brief: list[Block]
    if len(effects) <= MOST_LISTED_SINGLY:
        tables = [_one_rule_table(*each, detail=len(effects) > 1) for each in effects.items()]
        brief = [_side_by_side(effects)] if len(effects) > 1 else []
    else:
        effects, keys = _ranked(effects, headline[0]), list(_base_rows(effects))
        by_strategy = {name: [key for key in keys if key[0] == name] for name in ("loss_rate", "win_rate")}
        pickups, unfinished = ("mean_pickups", None), ("unfinished_rate", None)
        overview = [*headline, TURNS, pickups, *seats, unfinished]
        rates = by_strategy[wording.measure]
        brief = [
            _matrix("Skill, luck, length and seats", effects, overview, "" if rates[2:] else _BRIEF_NOTE, brief=True)
        ]
        if rates[2:]:  # of two, the gap says it all
            brief.append(_matrix(f"Each strategy's {wording.rate}", effects, rates, _BRIEF_NOTE, brief=True))
        tables = [
            _matrix("Skill, luck and length", effects, [*headline, TURNS]),
            _matrix(f"Each strategy's {wording.rate}", effects, rates),
            _matrix("Seats, pickups and unfinished games", effects, [*seats, pickups, unfinished]),
        ]
        if wording.loses:
            tables.append(_matrix("How often each strategy wins, by going out first", effects, by_strategy["win_rate"]))
    terms = Paragraph(_TERMS if wording.loses else _TERMS_IN_WINS)
    return [section("What the rules change", terms, *charts, *brief), section("The figures in full", *tables)]


def _interaction_section(rows: list[Row]) -> Section:
    cells = tuple(
        (label(key), scale_of(key).of(row, "together"), scale_of(key).of(row, "sum"), _change(row))
        for row in rows
        if row["diff"] is not None and (key := (row["measure"], row["strategy"]))
    )
    header = ("Measure", "Together", "Sum of single effects", "Excess")
    return section("The rules in combination", DataTable("", header, cells, _FULL_NOTE))


def _notes(changes: list[Row]) -> tuple[str, ...]:
    names = (f"{row['rule']} was skipped" if row["status"] == "skipped" else row["rule"] for row in changes)
    notes = [f"{name}: {row['note'].rstrip('.')}." for name, row in zip(names, changes, strict=True) if row["note"]]
    if other_packs := [row["rule"] for row in changes if row["status"] == "measured" and not row["same_deals"]]:
        notes.append(f"{listed(other_packs)}: the pack differs, so the deals do too.")
    return tuple(notes)


def _fit_note(study: Study) -> tuple[str, ...]:
    strongest = study.summary["strongest"]
    is_learned = any(each["name"] == strongest and each.get("network") for each in study.arguments["strategies"])
    if is_learned or strongest == study.summary["weakest"]:
        return ()
    return (f"The skill gap includes how well {strongest} fits each rule. Seat champion to measure skill alone.",)


def chapter(study: Study) -> Chapter:
    wording, changes = Wording(study), study.tables["changes"]
    measured = {row["rule"] for row in changes if row["status"] == "measured"}
    effects: Effects = defaultdict(dict)
    for row in study.tables["effects"]:
        if row["rule"] in measured:
            effects[row["rule"]][row["measure"], row["strategy"]] = row
    sections = [search_section(study)] if study.tables.get("combinations") else []
    if len(study.tables.get("verdicts", ())) > MOST_LISTED_SINGLY:
        sections.append(verdict_section(study, effects))
    sections += _effect_sections(study, effects, wording) if effects else []
    if rows := study.tables["interactions"]:
        sections.append(_interaction_section(rows))
    if notes := _notes(changes) + _fit_note(study):
        sections.append(section("Notes", Bullets("", notes)))
    title = f"What does {changes[0]['rule']} change?" if len(changes) == 1 else "What do the house rules change?"
    scope = f"{study.summary['players']} players, {wording.line_up} · {wording.games} a rule"
    findings = *search_claims(study), *findings_of(study, effects, wording)
    method = (*_METHOD, SEARCH_METHOD) if study.arguments.get("search") else _METHOD
    return Chapter(title, scope, findings, tuple(sections), method)
