"""Each rule in a few plain words: longer or shorter, luckier or more skilful, and whether it can stall."""

from collections.abc import Sequence

from ...estimates import Estimate
from ...study import Row

SAME, UNSURE, MISFIT = "about the same", "too close to call", "misfit"
SAME_LENGTH = 0.05  # a share of the turns
SAME_GAP = 0.02


def _word(row: Row, more: str, less: str, margin: float) -> str | None:
    """A change is called small only where its whole interval is."""
    change = Estimate(row["diff"], row["diff_low"], row["diff_high"])
    if change.low is None or change.high is None:
        return None
    if change.sign:
        return more if change.sign > 0 else less
    return SAME if max(-change.low, change.high) <= margin else UNSURE


def verdict_row(rule: str, effects: Sequence[Row], stalls: Estimate, *, has_gap: bool) -> Row:
    """`effects` are those of every rule. A gap that has turned round shows a misfit, and says nothing of skill."""
    measures = {row["measure"]: row for row in effects if row["rule"] == rule}
    turns, gap = measures["mean_turns"], measures.get("win_skill_gap") or measures["skill_gap"]
    skill = MISFIT if (gap["value_high"] or 0) < 0 else _word(gap, "more skilful", "luckier", SAME_GAP)
    return {
        "rule": rule,
        "length": _word(turns, "longer", "shorter", SAME_LENGTH * (turns["base"] or 0)),
        "skill": skill if has_gap else None,
        **stalls.columns("stall_rate"),
    }
