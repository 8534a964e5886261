"""Finding an experiment by its kind, which is the name that a manifest gives it."""

import importlib

from ...errors import InputError
from ..study import KINDS, Experiment, Study


def experiment_class(kind: str) -> type[Experiment]:
    """It is in the module or package named by the kind's first word."""
    importlib.import_module(f".{kind.partition('-')[0]}", __package__)
    return KINDS[kind]


def experiment_of(study: Study, **changes: object) -> Experiment:
    """The experiment that would repeat a stored study."""
    try:
        experiment = experiment_class(study.kind)(**study.arguments | study.settled | changes)
        experiment.follow(study)
    except (KeyError, TypeError) as error:
        raise InputError(f"manifest.json is damaged: arguments: {error}") from None
    return experiment
