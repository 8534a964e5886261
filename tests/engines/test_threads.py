import pytest

from shithead.sim.engines import threads as runner
from shithead.sim.engines.threads import Threads

from .contests import CONTESTS, SEED, assert_plays_like_one_thread, many_arms, with_outcomes


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("contest", CONTESTS)
def test_threads_give_the_tally_of_one_chunk(contest, jobs):
    assert_plays_like_one_thread(Threads(jobs), contest(), 1001)


def test_chunks_that_keep_outcomes_stay_small(monkeypatch):
    monkeypatch.setattr(runner, "MAX_OUTCOMES", 10)
    chunks = assert_plays_like_one_thread(Threads(2), with_outcomes(), 700)
    assert max(chunk.deals for chunk in chunks) <= 10


def test_no_deals_make_no_chunks():
    assert not list(Threads(2).play(many_arms(), SEED, 0, 0))
