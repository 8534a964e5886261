"""The chapter for each kind of result: `chapter` in `KIND_section.py`, unless two kinds share a file."""

import importlib

from ...analysis.study import Study
from .chapter import Chapter

_SHARED = {"grid": ("compare", "grid_chapter"), "swap-chart": ("swap", "chart_chapter")}


def chapter_of(study: Study) -> Chapter:
    module, function = _SHARED.get(study.kind, (study.kind, "chapter"))
    chapter: Chapter = getattr(importlib.import_module(f".{module}_section", __package__), function)(study)
    return chapter
