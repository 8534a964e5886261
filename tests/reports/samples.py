"""Made-up reports, with every kind of block at its easiest and its hardest."""

import math
import random

from shithead.reports.blocks import (
    Bullets,
    Code,
    DataTable,
    HeatMap,
    Histogram,
    Intervals,
    Panel,
    Paragraph,
    Point,
    Report,
    Section,
)

PLAIN = ("miser", "lowest", "blocker", "random")
AWKWARD = ("<script>", "$5 or $10", "#x [y]", "=1+1", "_under", "Vändtia ♠", "[bold]:smile:", "a&amp;b \\ *c*")
LONG = (
    "lowest,swap=keep-pairs,tens=hoard-until-stuck,pickup=smaller",
    "A patient player who saves every ten for the very last round",
    "Supercalifragilisticexpialidociousandthensomemoreletters6060",
)
TWENTY = (*LONG, *AWKWARD, *PLAIN, *(f"tuned-{number}" for number in range(5)))
SEATS = tuple(f"Seat {number}" for number in range(1, 5))
FROM_LEAD = ("Leader", "1 after", "2 after", "3 after")


def points(labels, centre, spread, margin, seed=1):
    chance = random.Random(seed)
    values = sorted(centre + chance.uniform(-spread, spread) for _ in labels)
    return tuple(
        Point(label, value, value - margin, value + margin, label) for label, value in zip(labels, values, strict=True)
    )


def rates(labels, spread=12, margin=0.4, title=""):
    return Panel("Share of games lost", points(labels, 25, spread, margin), title, 25, "fair share", "%")


def loss_rates(names):
    return Intervals("Who loses most often", "Whiskers show 95% intervals; lower is better.", (rates(names),))


def seats():
    panels = (rates(SEATS, 0.1, 0.08, "By seat"), rates(FROM_LEAD, 1.2, 0.08, "From the leader"))
    return Intervals("Does it matter where you sit?", "Loss rate by place at the table.", panels)


def forest(names, panels=1):
    measures = [("Loss rate", "Change, in points", 4, 0.9), ("Length", "Change, in turns", 45, 2)] * 3
    drawn = tuple(
        Panel(axis, points(names, spread / 3, spread, margin, seed), title, 0, "no change", differences=True)
        for seed, (title, axis, spread, margin) in enumerate(measures[:panels])
    )
    return Intervals("What each one changes", "A hollow mark is too close to call.", drawn)


def house_rules():
    kinds = ("seven-or-lower", "eight-skips", "invisible-three", "no-burn-on-four", "jokers-reverse", "free-pickup")
    return forest([f"{kinds[number % 6]}-{number}" for number in range(22)], panels=2)


def lengths():
    values = (*range(30, 700), 2413)
    counts = tuple(int(2e4 * math.exp(-(math.log(value / 85) ** 2) / 0.25)) + 1 for value in values)
    marks = (("median", 96), ("mean", 102.4), ("99 in 100 end by", 221))
    return Histogram("How long a game lasts", "Most are short; a few drag on.", "Turns", values, counts, marks)


def grid(rows, columns):
    cells = tuple(
        tuple(23.5 + 9 * (row / rows - 0.3) ** 2 + 7 * (column / columns - 0.6) ** 2 for column in range(columns))
        for row in range(rows)
    )
    row_axis, row_labels = ("Stock left", tuple(map(str, range(rows)))) if rows > 1 else ("", ("",))
    labels = tuple(map(str, range(columns)))
    best = (int(rows * 0.3), int(columns * 0.6))
    return HeatMap(
        "When to spend a ten", "", row_axis, "Pile size", row_labels, labels, cells, "Loss rate", 25, True, "%", best
    )


def matrix(names):
    places = range(len(names))
    cells = tuple(tuple(None if a == b else 50 + 38 * (a - b) / len(names) for b in places) for a in places)
    caption = "How often the row loses to the column."
    return HeatMap("Who beats whom", caption, "Strategy", "Against", names, names, cells, "Loss rate", 50, unit="%")


def rate_table(title, heading, labels):
    rows = tuple(
        (p.label, f"{p.value:.2f}%", f"{p.low:.2f} to {p.high:.2f}", f"{50 - p.value:.2f}%", "24.10 to 24.90")
        for p in rates(labels).points
    )
    return DataTable(title, (heading, "Loses", "95% interval", "Wins", "95% interval"), rows)


def matrix_table(names):
    rows = tuple(
        (name, *("" if cell is None else f"{cell:.1f}%" for cell in cells))
        for name, cells in zip(names, matrix(names).cells, strict=True)
    )
    return DataTable("Every pairing", ("Strategy", *names), rows, note="Each pairing played 10,000 games.")


def report_of(*blocks, strategies=()):
    return Report("A title", "A subtitle", (), (), (Section("A section", blocks),), strategies=strategies)


def run_report(names=PLAIN, more=()):
    places = (seats(), rate_table("By seat", "Seat", SEATS), rate_table("From the leader", "Place", FROM_LEAD))
    rules = ("A two goes on anything.", f"{names[0]} lays its lowest legal card, and every copy of it that it holds.")
    command = f"sim run --games 1000000 --players 4 --seed 7 -s '{names[0]}' -s '{names[1]}' --with seven-or-lower"
    return Report(
        title="Who loses at a table of four?",
        subtitle="1,000,000 games under classic rules, seed 7",
        warnings=("12 games were cut off at 5,000 turns, and count as nobody's loss.",),
        findings=(
            f"{names[0]} loses least: 16.2% of games at a table of four under classic rules, against a fair 25%.",
            f"Whether {names[1]} does better from the first seat is too close to call.",
        ),
        sections=(
            Section("Strategies", (loss_rates(names), rate_table("By strategy", "Strategy", names))),
            Section("Seats", places),
            Section("Length", (lengths(), Paragraph("A game lasts 102.4 turns on average, with 9.1 pickups."))),
            *more,
        ),
        appendix=(
            Section("The rules", (Bullets("Classic", rules), Bullets("Each turn", rules, numbered=True))),
            Section("To reproduce this", (Code(command), Code('[play]\nclauses = [\n    "lowest",\n]\n'))),
        ),
        strategies=names,
    )


def full_report(names, rows=6, columns=8):
    more = (
        Section("Differences", (forest(names), house_rules())),
        Section("Tuning", (grid(1, columns), grid(rows, columns))),
        Section("Tournament", (matrix(names), matrix_table(names)), own_page=True),
    )
    return run_report(names, more)
