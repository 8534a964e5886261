"""Every experiment by the name that a manifest gives it, and rerunning a stored one."""

import math

from ...errors import InputError
from ..study import Experiment, Study
from .advise import Advise
from .compare import Compare
from .grid import Grid
from .guide import Guide
from .impact import Impact
from .run import Run
from .swap import Swap
from .swap_chart import LearnChart
from .tournament import Tournament
from .tune import Tune

KINDS: dict[str, type[Experiment]] = {
    kind.kind: kind for kind in (Run, Compare, Grid, Impact, Tournament, Swap, LearnChart, Advise, Tune, Guide)
}


def experiment_of(study: Study, **changes: object) -> Experiment:
    if study.kind not in KINDS:
        raise InputError(f"it holds a kind of result that this version lacks, {study.kind!r}; upgrade shithead-sim")
    try:
        return KINDS[study.kind](**study.arguments | study.settled | changes)
    except TypeError as error:
        raise InputError(f"manifest.json is damaged: arguments: {error}") from None


def _agree(stored: object, again: object) -> bool:
    """Only what was stored counts, since a later release may report more. Words may be reworded; figures may not."""
    if isinstance(stored, dict) and isinstance(again, dict):
        return all(key in ("clause", "note") or _agree(value, again.get(key)) for key, value in stored.items())
    if isinstance(stored, list) and isinstance(again, list):
        return len(stored) == len(again) and all(map(_agree, stored, again))
    if isinstance(stored, float) and isinstance(again, float | int):
        return math.isclose(stored, again, rel_tol=1e-9, abs_tol=1e-12)
    return stored == again


def differences(stored: Study, again: Study) -> list[str]:
    """The names of the stored figures and tables that came out otherwise."""
    theirs, ours = stored.summary | stored.tables, again.summary | again.tables
    return [name for name in theirs if name != "games_per_second" and not _agree(theirs[name], ours.get(name))]
