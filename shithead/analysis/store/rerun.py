"""Whether a study that was played again came out as it was stored."""

import math

from ..study import Study

_WORDS = ("clause", "note", "verdict", "why")
_NOT_FIGURES = ("games_per_second", "reproduced")


def _agree(stored: object, again: object) -> bool:
    """Only what was stored counts, since a later release may report more. Words may be reworded; figures may not."""
    if isinstance(stored, dict) and isinstance(again, dict):
        return all(key in _WORDS or _agree(value, again.get(key)) for key, value in stored.items())
    if isinstance(stored, list) and isinstance(again, list):
        return len(stored) == len(again) and all(map(_agree, stored, again))
    if isinstance(stored, float) and isinstance(again, float | int):
        return math.isclose(stored, again, rel_tol=1e-9, abs_tol=1e-12)
    return stored == again


def check_rerun(stored: Study, again: Study) -> None:
    """Note the verdict in `again`, unless it was cut short."""
    if again.stopped_at != stored.stopped_at:
        return
    theirs, ours = stored.summary | stored.tables, again.summary | again.tables
    changed = [name for name in theirs if name not in _NOT_FIGURES and not _agree(theirs[name], ours.get(name))]
    again.summary["reproduced"] = not changed
    if changed:
        was, now = (f"shithead-sim {each.program_version} (engine {each.engine_version})" for each in (stored, again))
        versions = f" It was made by {was}, and this is {now}." if was != now else ""
        again.warnings.insert(0, f"The stored result does not reproduce in: {', '.join(changed)}.{versions}")
