"""Games a second with four `lowest` under classic rules: the GPU against one CPU core. Run: python benchmarks/gpu.py"""

import argparse
import statistics
import sys
import time

import numpy as np

from shithead import InputError, load_rules, load_strategy
from shithead.analysis.design import Link, design
from shithead.play.arm import Arm
from shithead.sim.codes import BIN_LENGTH, Measure
from shithead.sim.engines.contest import Tally
from shithead.sim.engines.selection import open_engine

SEED = 1


def four_lowest():
    arm = Arm.mixed(load_rules("classic"), [load_strategy("lowest")] * 4)
    measures = [Measure.FINISHED, Measure.TURNS, Measure.PICKUPS, *range(Measure.SEAT_LOST, Measure.SEAT_LOST + 4)]
    return design([arm], [Link([0], measures)], BIN_LENGTH, arm.rules.max_turns + 1).contest


def timed(engine, contest, games):
    """The tally, and games a second."""
    engine.prepare(contest)
    start = time.perf_counter()
    tally = sum(engine.play(contest, SEED, 0, games), Tally.empty(contest))
    return tally, games / (time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu-games", type=float, default=5e8)
    parser.add_argument("--cpu-games", type=float, default=2e6, help="the tallies are compared on these")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    try:
        gpu = open_engine(None, "cuda", None)
    except InputError as error:
        sys.exit(f"Nothing was measured: {error}")
    core, contest = open_engine(1, "cpu", None), four_lowest()

    on_gpu, _ = timed(gpu, contest, int(options.cpu_games))
    gpu_speeds, core_speeds = [], []
    for _ in range(options.repeats):
        on_core, speed = timed(core, contest, int(options.cpu_games))
        for sums in ("products", "counts", "bins"):
            if not np.array_equal(getattr(on_gpu, sums), getattr(on_core, sums)):
                sys.exit(f"The GPU's {sums} differ from the CPU's.")
        core_speeds.append(speed)
        gpu_speeds.append(timed(gpu, contest, int(options.gpu_games))[1])

    gpu_speed, core_speed = statistics.median(gpu_speeds), statistics.median(core_speeds)
    print(f"The tallies of {on_gpu.deals:,} games are identical. Medians of {options.repeats} runs, in games a second:")
    print(f"{core_speed:>15,.0f}  one CPU core")
    print(f"{gpu_speed:>15,.0f}  {gpu.name} ({gpu_speed / core_speed:,.0f} times one core)")


if __name__ == "__main__":
    main()
