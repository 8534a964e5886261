"""The guide's first page, which is for a player to print, and the evidence for it, which goes further back."""

from dataclasses import replace

from ...analysis.estimates import Estimate
from ...analysis.study import Row, Study
from ...play.view import view_from_data
from ...sim.rules.powers import POWERS
from ...sim.rules.ranks import pack_of, powers_of
from ...sim.words import counted, listed
from ..blocks import CardGroup, CardRow, Cards, DataTable, Paragraph, Section
from ..card_pictures import faces, in_pairs, position_picture
from ..move_words import move_from_hand
from ..scales import POINTS, RATE, estimate_in, size_of
from .chapter import often_stalls, section
from .sheet_words import FIELDS, SheetWording, as_far_as_known

_POWER_WORDS = {
    "wild": "wild",
    "any": "any rank that you name",
    "choose-direction": "you choose the direction",
    "reset": "anything follows it",
    "burn": "burns the pile",
    "transparent": "see-through",
    "lower": "the next card is equal or lower",
    "strictly-lower": "the next card is lower",
    "give-pile": "gives the pile away",
    "call": "you call higher or lower",
}
_BUILT = {  # by revision
    1: "The sheet was built from casual play, one change at a time: ",
    2: "The sheet starts from the strategy “steady”. Tips for the ending were tried on it, against casual players and "
    "against ones who are steady until the ending and good in it; such tips' gains against good players are also "
    "measured so. Then it was changed in one way at a time: ",
}
_METHOD = (
    "each special card's place in both rows, habits, exceptions and the choices that house rules ask. A change had to "
    "gain clearly against casual players, and not cost more than that against good ones. It is the best that this "
    "search found, and not perfect play.",
    "Each line was then measured on fresh deals, by playing the whole sheet with and without it on the same cards. "
    "The gains do not add up to the whole, and each interval holds on its own.",
    "A drawn position comes from a game among good players. It was chosen for being a clear case, so the habit gains "
    "less in most. Its moves were solved, searched or played out on imagined deals, for a player who "
    "remembers what has left the game.",
)


def method(study: Study) -> tuple[str, ...]:
    return _BUILT[study.arguments.get("revision", 1)] + _METHOD[0], *_METHOD[1:]


def _gains(line: Row) -> tuple[str, ...]:
    return tuple(as_far_as_known(estimate_in(line, f"{field}_gain")) for field in FIELDS)


def _change(wording: SheetWording, field: str) -> str:
    gain = estimate_in(wording.player(0, field), "gain")
    if not gain.sign:
        return "it is too close to call"
    ends = sorted(abs(end or 0) for end in (gain.low, gain.high))
    size = as_far_as_known(Estimate(abs(gain.value or 0), *ends), " to ")
    return f"you {wording.you_do} {size} {'fewer' if (gain.sign > 0) == wording.loses else 'more'} games in 100"


def headline(study: Study) -> str:
    wording = SheetWording(study)
    return (
        f"Follow this sheet instead of playing casually. Against {wording.fields['casual']} players "
        f"{_change(wording, 'casual')}, and against good players {_change(wording, 'good')}."
    )


def against_steady(study: Study) -> list[str]:
    if study.arguments.get("revision", 1) == 1:
        return []
    if not (rows := study.tables["over_steady"]):
        return ["Nothing was shown to beat the built-in strategy “steady” here, so the sheet describes that."]
    fields = SheetWording(study).fields
    gains = (f"{size_of(estimate_in(row, 'gain'))} among {fields[row['field']]} players" for row in rows)
    return [f"On fresh deals the sheet beat the built-in strategy “steady” by {listed(gains)}."]


def _row(line: Row, words: str = "") -> CardRow:
    groups = (CardGroup(faces(line["cards"].split())),) if line["cards"] else ()
    aside = f"vs\u00a0{line['instead_of']}" if line["instead_of"] else ""
    return CardRow("", groups, words or line["note"], aside, _gains(line))


def _card_row(line: Row, wording: SheetWording) -> CardRow:
    if line["kind"] == "exception":
        return _row(line, f"But {line['note'][0].lower()}{line['note'][1:]}")
    if line["kind"] != "card":
        return _row(line)
    powers = powers_of(wording.rules, pack_of(wording.rules).names.index(line["cards"]))
    does = "; ".join(_POWER_WORDS.get(power, POWERS[power].effect) for power in powers)
    return _row(line, f"{does.capitalize()}. {line['note']}" if does else "")


def _example(topic: str, example: Row, wording: SheetWording) -> Cards:
    view = view_from_data(example["view"])
    move, obvious = (move_from_hand(example[key], view) for key in ("move", "obvious"))
    sentences = [f"It is tempting to {obvious}. Instead, {move}.", example.get("why")]
    if "gain" in example and estimate_in(example, "gain").sign:
        size = as_far_as_known(estimate_in(example, "gain"), " to ")
        sentences.append(f"Among good players you {wording.you_do} {size} {wording.fewer} games in 100 from here.")
    marked = () if example["move"].startswith("pickup") else example["move"].split()
    return position_picture(view, topic, " ".join(filter(None, sentences)), marked=marked)


def examples(study: Study) -> Section | None:
    wording = SheetWording(study)
    pictures = [_example(topic, example, wording) for topic, example in study.summary["examples"].items()]
    note = Paragraph("Cards shown in another player's hand were seen to be picked up.", small=True)
    return section("The sheet in play", *in_pairs(pictures), note) if pictures else None


def _tips(title: str, kind: str, wording: SheetWording) -> Cards | None:
    rows = tuple(replace(_row(line), heading=f"{line['topic']}.") for line in wording.lines(kind))
    return Cards(title, rows, headings=wording.headings) if rows else None


def _legend(wording: SheetWording) -> str:
    others = "" if wording.is_casual else f"Others play as {wording.fields['casual']}. "
    varies = often_stalls(wording.study) or wording.study.arguments.get("revision", 1) > 1
    return (
        "Casual players put wild and high cards face up, then always lay their lowest card. The good ones are a "
        f"program that taught itself the game. {others}A wild card goes on anything, the stock is what you draw "
        "from, and your lowest card is the one furthest left in “What to lay first”. Decide first whether to take the "
        "pile; if two other tips clash, follow the one that is higher in its list."
        + " If the same position comes round again, lay any card at random." * varies
        + " A dash is too close to call, a range is as near as the games can tell, and a minus is a cost."
    )


def front_page(study: Study) -> Section:
    wording = SheetWording(study)
    orders = (Cards(line["topic"], (_row(line),), headings=wording.headings) for line in wording.lines("swap", "order"))
    rows = tuple(_card_row(line, wording) for line in wording.lines("card", "exception", "option"))
    return section(
        "",
        Paragraph(f"{headline(study)} Beside each tip are the games {wording.gained} in 100."),
        *orders,
        Cards("The special cards", rows, headings=wording.headings) if rows else None,
        _tips("Habits, which overrule “What to lay first”", "habit", wording),
        _tips("The ending and blocks, which overrule all the rest", "ending", wording),
        Paragraph(_legend(wording), small=True),
        is_sheet=True,
    )


def _in_words(line: Row) -> str:
    """A line without its picture."""
    if line["kind"] == "option":
        return str(line["note"])
    cards = f" {line['cards']}" if line["kind"] in ("swap", "order") else ""
    return f"{line['topic']}: {line['note']}{cards}"


def screen_table(study: Study) -> DataTable:
    wording = SheetWording(study)
    cells = tuple((_in_words(line), *_gains(line)) for line in study.tables["lines"])
    note = f"The figures are games {wording.gained} in 100. {_legend(wording)}"
    return DataTable("The sheet", ("Advice", *wording.headings), cells, note)


def _evidence_cells(line: Row) -> tuple[str, ...]:
    advice = line["topic"] + (": its exception" if line["kind"] == "exception" else "")
    gains = (POINTS.of(line, f"{field}_gain") for field in FIELDS)
    return advice, line["instead_of"] or "the sheet without it", *gains


def evidence(study: Study) -> Section:
    wording, summary = SheetWording(study), study.summary
    among = tuple(f"Against {name} players" for name in wording.fields.values())
    players = tuple(
        (name, *(RATE.of(wording.player(number, field), wording.measure) for field in FIELDS))
        for number, name in ((1, "A casual player"), (0, "The sheet"), (2, "The tuned strategy"))
    )
    games = (
        f"Each was played for {counted(summary['games'], 'game')} against {wording.fields['casual']} players and "
        f"{summary['good_games']:,} against good ones. A figure after ± is the margin of its 95% interval."
    )
    return section(
        "The evidence for the sheet",
        *map(Paragraph, against_steady(study)),
        DataTable(f"How often each player {wording.verb}", ("Player", *among), players, games),
        DataTable(
            f"Games {wording.gained} in 100 by each line",
            ("Line", "Compared with", *wording.headings),
            tuple(map(_evidence_cells, study.tables["lines"])),
            text_columns=2,
        ),
    )
