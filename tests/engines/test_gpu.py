import importlib.util
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numba
import numpy as np
import pytest

from shithead import InputError
from shithead.sim.engines.contest import Tally
from shithead.sim.kernel.builds import FEATURES
from shithead.sim.kernel.layout import OUTCOME

from .contests import at_the_pub, many_arms

ROOT = Path(__file__).parents[2]
needs_extra = pytest.mark.skipif(not importlib.util.find_spec("numba_cuda"), reason="needs the cuda extra")


def python(*arguments, **environment):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)


def test_without_the_extra_it_says_what_to_install(sim, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba_cuda", None)
    finished = sim("run", "--device", "cuda")
    assert (finished.code, finished.out) == (2, "")
    assert ".[cuda]" in finished.err


@needs_extra
def test_without_a_gpu_it_says_so_and_plays_nothing(tmp_path):
    out = tmp_path / "result"
    finished = python(
        "-m", "shithead", "run", "--device", "cuda", "--out", out, CUDA_VISIBLE_DEVICES="", NUMBA_ENABLE_CUDASIM="0"
    )
    assert (finished.returncode, finished.stdout, out.exists()) == (2, "", False)
    assert "no NVIDIA GPU" in finished.stderr


@pytest.fixture
def display_card(monkeypatch):
    """A pretend card with a watchdog, whose launches take a made-up time: 0.3 seconds, and 0.01 for each deal."""
    from shithead.sim.engines import cuda as gpu

    def launch(self, contest, tables, seed, first, deals):
        launches.append(0.3 + 0.01 * deals)
        return Tally(deals, None, None, None)

    launches, device = [], SimpleNamespace(KERNEL_EXEC_TIMEOUT=1)
    monkeypatch.setattr(gpu, "cuda", SimpleNamespace(is_available=lambda: True, get_current_device=lambda: device))
    monkeypatch.setattr(gpu, "time", SimpleNamespace(perf_counter=lambda: sum(launches)))
    monkeypatch.setattr(gpu.gpu_grid, "fit_device", lambda: ("pretend", 1, (1, 1)))
    monkeypatch.setattr(gpu.Gpu, "_upload", lambda *arguments: [])
    monkeypatch.setattr(gpu.Gpu, "_play_chunk", launch)
    return gpu.Gpu(), launches


@needs_extra
def test_launches_grow_to_half_a_second_and_no_further(display_card):
    card, launches = display_card
    assert sum(tally.deals for tally in card.play(many_arms(), 1, 0, 1000)) == 1000
    assert max(launches) == pytest.approx(0.5, abs=0.02)


@needs_extra
def test_games_that_would_outlast_a_watchdog_are_not_launched(display_card):
    card, launches = display_card
    with pytest.raises(InputError, match="drives a display"):
        card.prepare(at_the_pub())
    assert not launches


@needs_extra
@pytest.mark.parametrize("chosen", ["not slow", pytest.param("slow", marks=pytest.mark.slow)], ids=["small", "rest"])
def test_under_the_simulator(chosen):
    tests = Path(__file__).with_name("on_simulator.py")
    finished = python("-m", "pytest", "-q", "-m", chosen, tests, NUMBA_ENABLE_CUDASIM="1")
    assert finished.returncode == 0, finished.stdout + finished.stderr


@needs_extra
@pytest.mark.parametrize("name", [pytest.param("play_games", marks=pytest.mark.slow), "add_products"])
def test_the_kernels_compile_to_ptx(name, monkeypatch):
    from numba import cuda

    from shithead.sim.engines import gpu_grid
    from shithead.sim.library.compiler import specialised

    hopper = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: hopper)  # every callee asks
    contest, values = many_arms(), np.zeros((2, 2), np.int32)
    sums, tables = Tally.empty(contest), (contest.arms, contest.plans, contest.charts, contest.nets)
    arguments = {
        "play_games": (values, *tables, 0, 0, 0, 0, sums.counts, sums.bins, np.zeros(1, OUTCOME)),
        "add_products": (values, 0, contest.pairs, sums.products),
    }[name]
    built = specialised(getattr(gpu_grid, name), FEATURES - {"WATCHED", "SEARCHES"})
    ptx, _ = cuda.compile_ptx(built, tuple(map(numba.typeof, arguments)), cc=hopper.compute_capability, opt=False)
    assert ".target sm_90" in ptx
    assert ".visible .entry" in ptx
    assert ".extern .func" not in ptx  # nothing is left for a library that only the CPU has
