import math
import warnings
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import matplotlib
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from shithead.reports.blocks import HeatMap, Histogram, Intervals, Panel, Point
from shithead.reports.charts import NARROW, WIDE, draw, to_svg
from shithead.reports.charts.alt_text import describe
from shithead.reports.charts.theme import colour_and_shape
from tests.reports import samples
from tests.reports.reading import squeezed, svg_lines
from tests.reports.samples import AWKWARD, LONG, PLAIN, TWENTY


def one_panel(*estimates, **settings):
    points = tuple(Point(f"row {number}", *estimate) for number, estimate in enumerate(estimates))
    return Intervals("Title", "", (Panel("Axis", points, **settings),))


CHARTS = {
    "two long names": samples.loss_rates(LONG[:2]),
    "twenty names": samples.loss_rates(TWENTY),
    "seats": samples.seats(),
    "house rules": samples.house_rules(),
    "five panels": samples.forest(LONG, panels=5),
    "tiny interval": one_panel((25.003, 25.001, 25.005), reference=25, reference_label="fair share", unit="%"),
    "no width": one_panel((0, 0, 0), differences=True),
    "huge interval": one_panel((3, -2e6, 4e6), (1, -math.inf, math.inf), (math.nan,) * 3, differences=True),
    "no points": one_panel(),
    "lengths": samples.lengths(),
    "one length": Histogram("Title", "", "Turns", (57,), (1,), (("median", 57), ("mean", 57), ("longest", 57))),
    "no lengths": Histogram("Title", "", "Turns", (), ()),
    "one row": samples.grid(1, 6),
    "one long row": samples.grid(1, 30),
    "large grid": samples.grid(30, 30),
    "named columns": HeatMap("Title", "", "Swap", "Tens", LONG, TWENTY, ((1.0,) * 20,) * 3, "Loss rate", 1),
    "pair": samples.matrix(LONG[:2]),
    "tournament": samples.matrix(TWENTY),
}


@pytest.mark.parametrize("width", [WIDE, NARROW])
@pytest.mark.parametrize("name", CHARTS)
def test_no_text_overlaps_or_is_clipped(name, width):
    figure = draw(CHARTS[name], TWENTY, width)
    figure.set_dpi(288)  # so that hinting hardly changes a word's width
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [(text.get_text(), text.get_window_extent(renderer).padded(-2)) for text in figure.axes[0].texts]
    assert [text for text, box in boxes if figure.bbox.count_contains(box.corners()) < 4] == []
    extents = [(text, *box.extents) for text, box in boxes]
    overlapping = [
        (a[0], b[0]) for a, b in combinations(extents, 2) if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]
    ]
    assert overlapping == []
    assert describe(CHARTS[name])


@pytest.mark.parametrize("chart", [samples.loss_rates, samples.matrix])
def test_awkward_names_stay_text(chart):
    assert set(AWKWARD) <= set(svg_lines(to_svg(chart(AWKWARD), AWKWARD).svg))


def test_long_names_are_wrapped_and_never_cut():
    text = squeezed("".join(svg_lines(to_svg(samples.loss_rates(LONG), LONG, NARROW).svg)))
    assert all(name in text for name in squeezed(LONG))


def test_controls_and_other_scripts_make_valid_svg(recwarn):
    assert {"a\ufffdb", "大富豪"} <= set(svg_lines(to_svg(samples.loss_rates(("a\x00b", "大富豪"))).svg))
    assert not recwarn


def test_panels_share_their_labels():
    assert svg_lines(to_svg(samples.forest(PLAIN, panels=2)).svg).count("miser") == 1


def test_marks_lie_where_the_axis_says():
    axes = draw(one_panel((20, 10, 30), (40, 40, 40), unit="%")).axes[0]
    ticks = {text.get_text(): text.get_position()[0] for text in axes.texts}
    assert [mark.get_xdata()[0] for mark in axes.lines] == pytest.approx([ticks["20%"], ticks["40%"]])


def test_a_difference_that_may_be_zero_is_hollow():
    marks = draw(one_panel((1, -1, 3), (2, 1, 3), differences=True)).axes[0].lines
    assert [mark.get_markerfacecolor() != mark.get_markeredgecolor() for mark in marks] == [True, False]


def test_a_strategy_keeps_its_own_look():
    def colours(names):
        marks = draw(samples.loss_rates(names), PLAIN).axes[0].lines
        return {name: mark.get_markeredgecolor() for name, mark in zip(names, marks, strict=True)}

    assert colours(PLAIN) == colours(PLAIN[::-1])
    assert len({colour_and_shape(name, TWENTY) for name in TWENTY}) == 20


def test_the_tail_that_is_not_drawn_is_told():
    chart = Histogram("Title", "", "Turns", (10, 11, 12, 5000), (400, 400, 199, 1))
    assert "Off the scale: 1 of 1,000 games, reaching 5,000." in svg_lines(to_svg(chart).svg)


def test_the_users_settings_neither_change_nor_matter():
    chart = samples.loss_rates(("$x^$", "$5 or $10"))
    picture, _ = draw(chart)._repr_png_()
    with matplotlib.rc_context({"font.size": 30, "font.family": "serif", "figure.autolayout": True}):
        before = matplotlib.rcParams.copy()
        assert draw(chart)._repr_png_()[0] == picture
        assert to_svg(chart) == to_svg(chart)
        assert dict.items(matplotlib.rcParams) == dict.items(before)


def test_alternative_text_gives_the_figures():
    assert "row 0 +1.0 (−1.0 to +3.0, too close to call)" in describe(one_panel((1, -1, 3), differences=True))
    assert "from 30 to 2,413, most often 85; median: 96" in describe(samples.lengths())
    assert "from 21.5% (Strategy miser, Against random)" in describe(samples.matrix(PLAIN))


def test_threads_draw_alike_and_leave_the_users_settings():
    chart = samples.loss_rates(PLAIN)
    with matplotlib.rc_context({"font.size": 30}), ThreadPoolExecutor(4) as threads:
        alone, settings, filters = to_svg(chart), matplotlib.rcParams.copy(), list(warnings.filters)
        drawn = list(threads.map(lambda _: draw(chart) and to_svg(chart), range(12)))
        assert set(drawn) == {alone}
        assert (dict.items(matplotlib.rcParams), warnings.filters) == (dict.items(settings), filters)
