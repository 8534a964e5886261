"""What the benchmarks share: rounds taken side by side, and a table of medians."""

import platform
from statistics import median


def side_by_side(measures, rounds):
    """Each measure's values, taken in turn so that a busy moment falls on all of them alike."""
    values = {name: [] for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            values[name].append(measure())
    return values


def ratio(values, over, under):
    """The median of the ratios within each round."""
    return median(a / b for a, b in zip(values[over], values[under], strict=True))


def print_table(rows):
    print(f"{platform.platform(terse=True)}, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Measure | Figure | Target |\n| --- | --- | --- |")
    for row in rows:
        print(f"| {' | '.join(row)} |")
