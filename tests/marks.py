"""Leaving some of a test's cases to the slow set."""

import pytest


def slow(*cases):
    """A tuple is the values of several arguments."""
    return [pytest.param(*case if isinstance(case, tuple) else [case], marks=pytest.mark.slow) for case in cases]


def slow_among(cases, *chosen):
    assert set(chosen) <= set(cases)
    return [slow(case)[0] if case in chosen else case for case in cases]


def first_is_quick(cases):
    first, *rest = cases
    return [first, *slow(*rest)]
