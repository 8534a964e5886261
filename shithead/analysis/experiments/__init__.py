"""The experiments, each found by its kind, which is the name that a manifest gives it."""

import importlib

from ..study import KINDS, Experiment


def experiment_class(kind: str) -> type[Experiment]:
    """Its file is named after it, and may be in a folder named after its first word."""
    home = importlib.import_module(f".{kind.partition('-')[0]}", __package__)
    if hasattr(home, "__path__"):
        importlib.import_module(f".{kind.replace('-', '_')}", home.__name__)
    return KINDS[kind]
