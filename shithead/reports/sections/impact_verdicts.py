"""What `sim impact` says in plain words: its verdict on each rule, and the best combinations."""

from collections.abc import Mapping

from ...analysis.experiments.impact.combinations import MOST_RULES, MOST_STALLS, TURNS_A_UNIT
from ...analysis.experiments.impact.verdicts import MISFIT, SAME, UNSURE
from ...analysis.study import Row, Study
from ...sim.words import counted, listed
from ..blocks import DataTable, Paragraph, Section
from ..scales import AMOUNT, NOTHING, POINTS, RATE, Scale, estimate_in
from .chapter import a_few, section

BASE = "(base rules)"
_PLAIN_PLAYERS = "everyone lays their lowest card"
_GAP = Scale(100)
_LENGTH = {"longer": "longer", "shorter": "shorter", SAME: "about as long"}
_SKILL = {"more skilful": "more skilful", "luckier": "luckier", SAME: "about as skilful"}
SEARCH_METHOD = (
    f"The search grew combinations of up to {MOST_RULES} house rules, one rule at a time, from those that did best "
    f"alone. It passed over any that change how a game ends, or that stall in more than 1 game in "
    f"{1 / MOST_STALLS:,.0f} and twice as often as the base rules. The best few were then played on fresh deals, from "
    "which all their figures come."
)


def _one_in(rate: float) -> str:
    """A rate as `1 game in 340`: to two figures, which is all that the count of a rare event supports."""
    return f"1 game in {float(f'{1 / rate:.2g}'):,.0f}" if rate < 0.5 else f"{RATE.rounded(rate, 0)} of games"


def _stalls(row: Row) -> str:
    return NOTHING if row["stall_rate"] is None else _one_in(row["stall_rate"]) if row["stall_rate"] else "none seen"


def verdict_claim(study: Study, row: Row) -> str:
    words = [known[row[key]] for key, known in (("length", _LENGTH), ("skill", _SKILL)) if row[key] in known]
    claims = [f"the game is {listed(words)}"] if words else []
    if row["stall_rate"]:
        before = study.summary["stall_rate"]
        without = f"{_one_in(before)} without it" if before else "none without it"
        claims.append(f"it can stall ({_stalls(row)} where {_PLAIN_PLAYERS}; {without})")
    elif row["stall_rate"] is not None:
        claims.append(f"no game was seen to stall where {_PLAIN_PLAYERS}")
    return f"With {row['rule']}, {', and '.join(claims) or 'too few games were played for a verdict'}"


def stall_claims(study: Study) -> list[str]:
    rows = [row for row in study.tables.get("verdicts", ()) if row["stall_rate"] is not None]
    stalling = sorted((row for row in rows if row["stall_rate"]), key=lambda row: -row["stall_rate"])
    if rows and study.summary["stall_rate"]:
        worse = [row["rule"] for row in stalling if row["stall_low"] > study.summary["stall_high"]]
        more = f", and more often with {a_few(worse)}" if worse else ""
        return [f"Where {_PLAIN_PLAYERS}, the base rules stall in {_stalls(study.summary)}{more}"]
    if stalling:
        return [f"Where {_PLAIN_PLAYERS}, a game can stall with {a_few([row['rule'] for row in stalling])}"]
    return [f"Where {_PLAIN_PLAYERS}, no rule was seen to stall a game"] if rows else []


def verdict_section(study: Study, effects: Mapping[str, Mapping[tuple[str, str | None], Row]]) -> Section:
    def length(row: Row) -> str:
        if row["length"] in (None, SAME, UNSURE):
            return row["length"] or NOTHING
        turns = effects[row["rule"]]["mean_turns", None]
        share = abs(turns["diff"]) / turns["base"]
        return f"{share:.0%} {row['length']}" if share >= 0.01 else f"a shade {row['length']}"

    def skill(row: Row) -> str:
        return "cannot say" if row["skill"] == MISFIT else row["skill"] or NOTHING

    def order(row: Row) -> tuple[int, str]:
        return {"more skilful": 0, "luckier": 2}.get(row["skill"], 1), row["rule"]

    cells = (
        (row["rule"], length(row), skill(row), _stalls(row)) for row in sorted(study.tables["verdicts"], key=order)
    )
    note = (
        f"A game stalls if it never ends. That was tried where {_PLAIN_PLAYERS}; base rules: {_stalls(study.summary)}."
    )
    header = "Rule", "Length", "Luck or skill", "Stalls"
    return section("Each rule in plain words", DataTable("", header, tuple(cells), note, text_columns=4))


def search_claims(study: Study) -> list[str]:
    if not study.arguments.get("search"):
        return []
    if not study.tables["combinations"]:
        why = "it was interrupted" if study.partial else "every rule stalls too often, or changes how a game ends"
        return [f"The search confirmed no combination: {why}."]
    base, best, *_ = study.tables["combinations"]
    tried = f"Of {counted(study.summary['combinations_tried'], 'combination')} tried"
    if estimate_in(best, "diff").sign <= 0:
        return [f"{tried}, none was confirmed on fresh deals to give more skill for the length than the base rules."]
    return [
        f"{tried}, {best['rule']} gave the most skill for the length. On fresh deals its skill gap is "
        f"{_GAP.rounded(best['skill_gap'])} points in {best['mean_turns']:,.0f} turns, against "
        f"{_GAP.rounded(base['skill_gap'])} in {base['mean_turns']:,.0f} under the base rules."
    ]


def search_section(study: Study) -> Section:
    base, *rows = study.tables["combinations"]
    named = [base | {"rule": BASE}, *rows]
    cells = (
        (
            row["rule"],
            _GAP.rounded(row["skill_gap"]),
            AMOUNT.rounded(row["mean_turns"], 0),
            _GAP.rounded(row["skill_for_length"]),
            POINTS.marked(row, "diff") if place else "",
            _stalls(row),
        )
        for place, row in enumerate(named)
    )
    header = "Rules", "Skill gap", "Turns", f"Gap per {TURNS_A_UNIT} turns", "Change", "Stalls"
    adding = " ".join(f"--with {name}" for name in rows[0]["rule"].split(" + "))
    return section(
        "The most skill for the length",
        DataTable("", header, tuple(cells), "Gaps are in points, on fresh deals. ○ is too close to call."),
        Paragraph(f"To play the best of these, add {adding}") if estimate_in(rows[0], "diff").sign > 0 else None,
    )
