import pytest

from shithead.analysis.estimates import Estimate
from shithead.reports.scales import size_of


@pytest.mark.parametrize(
    ("estimate", "words"),
    [
        (Estimate(-0.059, -0.062, -0.056), "5.9 points (±0.3)"),
        (Estimate(0.002, -0.003, 0.007), "0.2 points (±0.5)"),
        (Estimate(1, 0.963, 1), "100.0 points (96.3 to 100.0)"),
        (Estimate(-1, -1, -0.963), "100.0 points (96.3 to 100.0)"),
        (Estimate(0.5), "50.0 points"),
    ],
)
def test_a_difference_in_a_sentence_keeps_to_its_interval(estimate, words):
    assert size_of(estimate) == words
