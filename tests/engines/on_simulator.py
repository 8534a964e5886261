"""Tests that need NUMBA_ENABLE_CUDASIM=1 from the start. `test_gpu` runs each set in a process of its own."""

import numpy as np
import pytest

from shithead.sim.codes import MEASURES
from shithead.sim.engines import cuda as gpu
from shithead.sim.engines import gpu_grid as grid
from shithead.sim.engines.selection import open_engine
from shithead.sim.kernel.entries import bulk
from shithead.sim.library.interpreter import _as_compiled

from .contests import CONTESTS, assert_plays_like_one_thread, figures, many_arms, with_outcomes


@pytest.fixture(autouse=True)
def narrow_warps(monkeypatch):
    """Simulated threads are slow. This way a few deals still span several tiles and chunks."""
    monkeypatch.setattr(grid, "WARP", 2)
    monkeypatch.setattr(grid, "_TILE", 4)


def test_the_grid_gives_the_tally_of_the_cpu_with_its_games_in_plain_python(monkeypatch):
    """It is compiling the games that makes the other tests slow."""

    def play_game(*arguments):
        with np.errstate(over="ignore"):
            return int(bulk.play_game(*map(_as_compiled, arguments)))

    monkeypatch.setattr(grid, "njit", lambda **options: lambda function: play_game)
    monkeypatch.setattr(grid, "build_for_gpu", grid.build_for_gpu.__wrapped__)  # or the others would get this build
    assert len(assert_plays_like_one_thread(open_engine(None, "cuda", None), with_outcomes(), 7)) > 1


@pytest.mark.slow
@pytest.mark.parametrize("contest", CONTESTS)
def test_the_gpu_gives_the_tally_of_the_cpu(contest):
    assert len(assert_plays_like_one_thread(open_engine(None, "cuda", None), contest(), 41)) > 1


@pytest.mark.slow
@pytest.mark.parametrize("contest", [with_outcomes, many_arms])
def test_a_chunk_too_large_for_the_device_is_split(contest, monkeypatch):
    monkeypatch.setattr(gpu, "MAX_VALUES", 9 * MEASURES)
    monkeypatch.setattr(gpu, "CHUNK_SECONDS", 1000)
    assert_plays_like_one_thread(gpu.Gpu(), contest(), 30)


@pytest.mark.slow
@pytest.mark.parametrize("command", [["run"], ["compare", "lowest", "miser"]])
def test_commands_print_the_figures_of_the_cpu(sim, command, monkeypatch):
    command = [*command, "--games", 30, "--seed", 4, "--format", "json"]
    on_cpu = sim(*command)
    monkeypatch.delattr("shithead.sim.engines.contest.native")
    on_gpu = sim(*command, "--device", "cuda")
    assert on_gpu.code == 0, on_gpu.err
    assert figures(on_gpu.out) == figures(on_cpu.out)
