"""The guide's first page, which is for a player to print, and the evidence for it, which goes further back."""

from collections.abc import Sequence

from ...analysis.estimates import Estimate
from ...analysis.study import Row, Study
from ...play.view import view_from_data
from ...sim.rules.powers import POWERS
from ...sim.rules.ranks import pack_of, powers_of
from ...sim.words import counted
from ...strategies.language.rank_words import kind_of_card
from ...strategies.lookup import load_strategy
from ..blocks import CardGroup, CardRow, Cards, DataTable, Paragraph, Section, SideBySide
from ..card_pictures import faces, position_picture
from ..scales import POINTS, RATE, estimate_in
from ..text import format_number
from .chapter import Wording, often_stalls, section
from .reference_pages import strategy_steps

FIELDS = ("casual", "good")
TOO_SMALL = "–"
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
METHOD = (
    "The sheet was built from casual play, one change at a time: each special card's place in both rows, then habits, "
    "exceptions and the choices that house rules ask. A change had to gain clearly against casual players, and not "
    "cost more than that against good ones. It is the best that this search found, and not perfect play.",
    "Each line was then measured on fresh deals, by playing the whole sheet with and without it on the same cards. "
    "The gains do not add up to the whole, and each interval holds on its own.",
    "A drawn position comes from a game among good players. It was chosen for being a clear case, so the habit gains "
    "less in most. Its moves were solved, searched or played out on imagined deals, for a player who "
    "remembers what has left the game.",
)


class SheetWording(Wording):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        against = study.arguments["against"]["name"]
        self.is_casual = against == "lowest"
        self.fields = {"casual": "casual" if self.is_casual else f"“{against}”", "good": "good"}
        self.you_do, self.gained = ("lose", "saved") if self.loses else ("win", "gained")
        self.outcomes = "losses" if self.loses else "wins"
        self.headings = tuple(name.capitalize() if name.isalpha() else "Others" for name in self.fields.values())

    def lines(self, *kinds: str) -> list[Row]:
        return [row for row in self.study.tables["lines"] if row["kind"] in kinds]

    def player(self, number: int, field: str) -> Row:
        """The row of the sheet (0), a casual player (1) or the tuned strategy (2), against `field`."""
        return [row for row in self.study.tables["players"] if row["field"] == field][number]


def _in_a_hundred(share: float) -> str:
    return format_number(100 * share, 0)


def _gain(estimate: Estimate) -> str:
    value = 100 * (estimate.value or 0)
    return format_number(value, int(abs(value) < 9.95)) if estimate.sign and abs(value) >= 0.05 else TOO_SMALL


def _gains(line: Row) -> tuple[str, ...]:
    return tuple(_gain(estimate_in(line, f"{field}_gain")) for field in FIELDS)


def headline(study: Study) -> str:
    wording = SheetWording(study)
    (mine, usual), (mine_good, usual_good) = (
        [_in_a_hundred(wording.player(number, field)[wording.measure]) for number in (0, 1)] for field in FIELDS
    )
    return (
        f"Follow this sheet, and against {wording.fields['casual']} players you {wording.you_do} {mine} games in 100, "
        f"where a casual player in your seat {wording.verb} {usual}. Against good players it is {mine_good} "
        f"instead of {usual_good}."
    )


def beats_tuned(study: Study) -> bool:
    mine, tuned = (SheetWording(study).player(number, "casual") for number in (0, 2))
    return bool((mine["gain_low"] or 0) > (tuned["gain_high"] or 0))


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


def _move_for_sheet(move: str, held: Sequence[str]) -> str:
    """`take the pile`, `lay the king`, `lay a single king` or `lay both kings`."""
    word, *more = move.split()
    if "=" in move:
        return f"lay {move}"
    if word not in held:
        return "take the pile" if word == "pickup" else "turn the top stock card"
    if set(more) - {word}:
        return f"lay {move}"
    if len(more) + 1 < held.count(word):
        how_many = str(len(more) + 1) if more else "a single"
    else:
        how_many = "the" if not more else "both" if len(more) == 1 else "all the"
    return f"lay {how_many} {kind_of_card(word, plural=bool(more))}"


def _example(example: Row, wording: SheetWording) -> Cards:
    view = view_from_data(example["view"])
    move, obvious = (
        _move_for_sheet(example[key], view.hand or view.seats[view.seat].face_up) for key in ("move", "obvious")
    )
    better, worse = (_in_a_hundred(example[key]) for key in ("good", "good_obvious"))
    caption = (
        f"It is tempting to {obvious}. Instead, {move}. Among good players, that takes your {wording.outcomes} from "
        f"{worse} in 100 to {better}."
    )
    marked = () if example["move"].startswith("pickup") else example["move"].split()
    return position_picture(view, caption=caption, marked=marked)


def _habit(line: Row, wording: SheetWording) -> tuple[Cards, ...]:
    casual, good = ("too close to call" if gain == TOO_SMALL else gain for gain in _gains(line))
    gains = f"Games {wording.gained} in 100: {casual} against {wording.fields['casual']} players, {good} against good."
    words = Cards(line["topic"], (CardRow("", (), line["note"]),), gains)
    example = wording.study.summary["examples"].get(line["topic"])
    return (words, _example(example, wording)) if example else (words,)


def _legend(wording: SheetWording, *, pictures: bool = False) -> str:
    others = "" if wording.is_casual else f"Others play as {wording.fields['casual']}. "
    return (
        "Casual players put wild and high cards face up, then always lay their lowest card. The good ones are a "
        f"program that taught itself the game. {others}A wild card goes on anything, and the stock is what you draw "
        "from. A dash is too close to call, and a minus is a cost."
        + (" If two habits clash, follow the first." if len(wording.lines("habit")) > 1 else "")
        + (" Cards shown in another player's hand were seen to be picked up." if pictures else "")
        + (" If the same position comes round again, vary your move." if often_stalls(wording.study) else "")
    )


def front_page(study: Study) -> Section:
    wording = SheetWording(study)
    orders = (Cards(line["topic"], (_row(line),), headings=wording.headings) for line in wording.lines("swap", "order"))
    rows = tuple(_card_row(line, wording) for line in wording.lines("card", "exception", "option"))
    habits = tuple(_habit(line, wording) for line in wording.lines("habit"))
    return section(
        "",
        Paragraph(
            f"{headline(study)} Beside each tip are the games {wording.gained} in 100, against each kind of player."
        ),
        *orders,
        Cards("The special cards", rows, headings=wording.headings) if rows else None,
        SideBySide("Habits worth learning, which overrule “What to lay first”", habits) if habits else None,
        Paragraph(_legend(wording, pictures=bool(study.summary["examples"])), small=True),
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
    examples = tuple(
        (topic, *(f"{_in_a_hundred(row[field])} against {_in_a_hundred(row[f'{field}_obvious'])}" for field in FIELDS))
        for topic, row in summary["examples"].items()
    )
    return section(
        "The evidence for the sheet",
        DataTable(f"How often each player {wording.verb}", ("Player", *among), players, games),
        DataTable(
            f"Games {wording.gained} in 100 by each line",
            ("Line", "Compared with", *wording.headings),
            tuple(map(_evidence_cells, study.tables["lines"])),
            text_columns=2,
        ),
        DataTable(
            f"The drawn positions: times in 100 that you {wording.you_do}",
            ("Position", "If all play casually", "If all play well"),
            examples,
            "With the habit's move, against the tempting one.",
        )
        if examples
        else None,
        strategy_steps("The sheet, exactly as the computer played it", load_strategy(summary["strategy"]), study.rules),
    )
