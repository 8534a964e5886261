"""Alternative text: what a chart shows, in words worked out from its figures."""

import math

from ..blocks import Chart, Course, HeatMap, Histogram, Intervals, Panel, Point, Timeline
from .heat_map import cell_in_words, values_of
from .intervals import holds_zero
from .numbers import format_briefly, format_for

MOST_LISTED = 8  # a listener gets the extremes of a longer list


def describe(chart: Chart) -> str:
    match chart:
        case Intervals():
            kind, sentences = "Dot chart with 95% intervals", [_panel(panel) for panel in chart.panels if panel.points]
        case Histogram():
            kind, sentences = "Histogram", _histogram(chart)
        case HeatMap():
            kind, sentences = "Heat map", _heat_map(chart)
        case Timeline():
            kind, sentences = "Line chart", [_course(course) for course in chart.courses]
    return " ".join([f"{kind}: {chart.title.rstrip('.')}.", *(sentences or ["Nothing to show."])])


def _panel(panel: Panel) -> str:
    def in_words(point: Point) -> str:
        value, low, high = (format_for(panel, figure) for figure in (point.value, point.low, point.high))
        unsure = ", too close to call" if panel.differences and holds_zero(point) else ""
        return f"{point.label} {value} ({low} to {high}{unsure})"

    subject = ", ".join(filter(None, (panel.title, panel.axis)))
    if panel.reference is not None and panel.reference_label:
        subject += f", against {panel.reference_label} at {format_for(panel, panel.reference)}"
    ranked = sorted((point for point in panel.points if math.isfinite(point.value)), key=lambda point: point.value)
    if len(ranked) <= MOST_LISTED:
        return f"{subject}: {'; '.join(map(in_words, panel.points))}."
    return f"{subject}: {len(ranked)} estimates, from {in_words(ranked[0])} to {in_words(ranked[-1])}."


def _course(course: Course) -> str:
    figures = [figure for _, figure in course.points]
    first, last, least, most = (f"{each:.0f}%" for each in (figures[0], figures[-1], min(figures), max(figures)))
    return f"{course.label}: from {first} to {last}, and between {least} and {most} on the way."


def _histogram(chart: Histogram) -> list[str]:
    seen = {value: count for value, count in zip(chart.values, chart.counts, strict=True) if count}
    if not seen:
        return []
    commonest = max(seen, key=seen.__getitem__)
    spread = f"from {min(seen):,} to {max(seen):,}, most often {commonest:,}"
    marks = "".join(f"; {label}: {format_briefly(value)}" for label, value in chart.marks)
    return [f"{chart.axis}, over {sum(seen.values()):,} games: {spread}{marks}."]


def _heat_map(chart: HeatMap) -> list[str]:
    figures = values_of(chart)
    if not figures:
        return []
    lowest, highest = (cell_in_words(chart, pick(figures, key=figures.__getitem__)) for pick in (min, max))
    sentences = [f"{chart.scale}, in a grid of {len(chart.rows)} by {len(chart.columns)}: from {lowest} to {highest}."]
    if chart.best in figures:
        sentences.append(f"Outlined: {cell_in_words(chart, chart.best)}.")
    return sentences
