import pytest

from shithead.sim.engines import threads as runner
from shithead.sim.engines.threads import Threads

from .contests import SEED, assert_plays_like_one_thread, at_the_pub, many_arms, with_outcomes


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize(("contest", "deals"), [(with_outcomes, 1001), (many_arms, 1001), (at_the_pub, 41)])
def test_threads_give_the_tally_of_one_chunk(contest, deals, jobs):
    assert len(assert_plays_like_one_thread(Threads(jobs), contest(), deals)) > 1


def test_chunks_that_keep_outcomes_stay_small(monkeypatch):
    monkeypatch.setattr(runner, "MAX_OUTCOMES", 10)
    chunks = assert_plays_like_one_thread(Threads(2), with_outcomes(), 700)
    assert max(chunk.deals for chunk in chunks) <= 10


def test_no_deals_make_no_chunks():
    assert not list(Threads(2).play(many_arms(), SEED, 0, 0))
