"""The time to go is judged from play at full speed, not from an engine's first, tiny chunks."""

import logging
from dataclasses import replace
from types import SimpleNamespace

import pytest

from shithead import load_rules, load_strategy
from shithead.analysis import session
from shithead.analysis.design import Link, design
from shithead.play.arm import Arm
from shithead.sim.engines.contest import Tally


class PretendEngine:
    """Yields chunks of these sizes, each after so many seconds of its own clock."""

    def __init__(self, chunks):
        self.chunks, self.now = chunks, 0.0

    def prepare(self, contest):
        pass

    def play(self, contest, seed, first, deals):
        for size, seconds in self.chunks:
            self.now += seconds
            yield replace(Tally.empty(contest), deals=size)


@pytest.mark.parametrize(
    ("chunks", "said"),
    [
        ([(4**step, 1.5) for step in range(7)] + [(100_000, 0.25)] * 520, ["2 minutes"]),
        ([(1, 1.5), (4, 9), (16, 0.1)] + [(100_000, 0.25)] * 40, []),
        ([(1, 5)] * 120, ["10 minutes"]),
    ],
    ids=["slow start", "short run", "slow games"],
)
def test_the_time_to_go(monkeypatch, chunks, said):
    engine, heard = PretendEngine(chunks), []
    monkeypatch.setattr(session, "time", SimpleNamespace(perf_counter=lambda: engine.now))
    monkeypatch.setattr(logging.getLogger("shithead"), "log", lambda level, form, words: heard.append(words))
    table = design([Arm.mixed(load_rules(), [load_strategy("lowest")] * 2)], [Link([0], [])])
    with session.Session(1, engine) as playing:
        playing.play(table, sum(size for size, _ in chunks))
    assert heard == [f"Playing: about {wait} to go. Ctrl-C gives the result so far." for wait in said]
