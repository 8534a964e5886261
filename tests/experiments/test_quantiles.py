import pytest
from scipy.special import ndtri, stdtrit

from shithead.analysis.quantiles import quantile


@pytest.mark.parametrize("level", [0.6, 0.975, 1 - 0.025 / 45, 1 - 0.025 / 5000])
def test_quantiles_are_scipys(level):
    assert quantile(level, None) == pytest.approx(ndtri(level), rel=1e-12)
    for degrees in (1, 2, 3, 4, 9, 30, 299, 1000, 1001, 5000, 10**9):
        assert quantile(level, degrees) == pytest.approx(stdtrit(degrees, level), rel=1e-10)
