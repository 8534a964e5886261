"""Every experiment by the name that a manifest gives it, and rerunning a stored one."""

from ...errors import InputError
from ..study import Experiment, Study
from .advise.advise import Advise
from .compare import Compare
from .grid import Grid
from .guide.guide import Guide
from .impact.impact import Impact
from .run import Run
from .swap.one_deal import Swap
from .swap.swap_chart import LearnChart
from .tournament import Tournament
from .tune.tune import Tune

KINDS: dict[str, type[Experiment]] = {
    kind.kind: kind for kind in (Run, Compare, Grid, Impact, Tournament, Swap, LearnChart, Advise, Tune, Guide)
}


def experiment_of(study: Study, **changes: object) -> Experiment:
    if study.kind not in KINDS:
        raise InputError(f"it holds a kind of result that this version lacks, {study.kind!r}; upgrade shithead-sim")
    try:
        experiment = KINDS[study.kind](**study.arguments | study.settled | changes)
        if isinstance(experiment, Guide):
            experiment.repeat_parts(study)
        return experiment
    except (KeyError, TypeError) as error:
        raise InputError(f"manifest.json is damaged: arguments: {error}") from None
