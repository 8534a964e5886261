"""What a report says, apart from how it is drawn. Every string here is plain text, never markup."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    """One estimate with its 95% interval, in the units of the axis."""

    label: str
    value: float
    low: float
    high: float
    strategy: str | None = None  # whose colour it takes


@dataclass(frozen=True)
class Panel:
    """Labelled estimates along one axis."""

    axis: str
    points: tuple[Point, ...]
    title: str = ""
    reference: float | None = None
    reference_label: str = ""
    unit: str = ""  # written after each figure, such as "%"
    differences: bool = False  # a forest plot: signed figures, and hollow marks where the interval holds zero


@dataclass(frozen=True)
class Intervals:
    """A dot-and-whisker chart of one or more panels."""

    title: str
    caption: str
    panels: tuple[Panel, ...]


@dataclass(frozen=True)
class Histogram:
    """In how many games each whole number came up."""

    title: str
    caption: str
    axis: str
    values: tuple[int, ...]
    counts: tuple[int, ...]
    marks: tuple[tuple[str, float], ...] = ()  # labelled places on the axis, such as the median


@dataclass(frozen=True)
class HeatMap:
    """A grid of figures, shaded by their distance from `centre`."""

    title: str
    caption: str
    row_axis: str
    column_axis: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[float | None, ...], ...]
    scale: str  # what the figures are
    centre: float
    lower_is_better: bool = True
    unit: str = ""
    best: tuple[int, int] | None = None  # the row and column to outline
    decimals: int = 1
    ends: tuple[str, str] | None = None  # words for low and high figures, in the place of better and worse


@dataclass(frozen=True)
class Course:
    """One line of a timeline, as pairs of a step and a percentage."""

    label: str
    points: tuple[tuple[int, float], ...]
    marked: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True)
class Timeline:
    """How some chances rose and fell."""

    title: str
    caption: str
    axis: str
    scale: str  # what the percentages are
    courses: tuple[Course, ...]


@dataclass(frozen=True)
class DataTable:
    """Cells as they are to be read. The first `text_columns` are words; the rest are figures, set to the right."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    text_columns: int = 1
    detail: bool = False  # left out of the terminal, which keeps to about a screen
    screen_only: bool = False  # a report has the same figures in full


@dataclass(frozen=True)
class Paragraph:
    text: str
    small: bool = False


@dataclass(frozen=True)
class Bullets:
    title: str
    items: tuple[str, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Code:
    """A command or a file, to be copied exactly."""

    text: str


@dataclass(frozen=True)
class Card:
    """A card face up, or with no `rank` a heap of `count` cards face down."""

    rank: str = ""
    colour: str = ""  # "red" or "black", where the rules tell them apart
    marked: bool = False
    count: int = 1

    @property
    def words(self) -> str:
        return f"{self.colour} {self.rank}".strip() or f"{self.count} unseen"


@dataclass(frozen=True)
class CardGroup:
    """Cards side by side, with a word or two beneath them."""

    cards: tuple[Card, ...]
    label: str = ""


@dataclass(frozen=True)
class CardRow:
    label: str
    groups: tuple[CardGroup, ...]
    note: str = ""  # follows the cards
    aside: str = ""  # follows the note, in smaller print
    figures: tuple[str, ...] = ()  # set to the right, one under each of the picture's headings
    heading: str = ""  # in bold, before the note


@dataclass(frozen=True)
class Cards:
    """A picture of cards, such as an order of ranks or a position. `card_pictures.py` makes them."""

    title: str
    rows: tuple[CardRow, ...]
    caption: str = ""
    headings: tuple[str, ...] = ()


@dataclass(frozen=True)
class SideBySide:
    """Up to two pictures, which go one below the other where there is no room."""

    pictures: tuple[Cards, ...]


Chart = Intervals | Histogram | HeatMap | Timeline
Block = Chart | DataTable | Paragraph | Bullets | Code | Cards | SideBySide


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Block, ...]
    own_page: bool = False
    is_sheet: bool = False  # set close, and in a PDF made to fit one page: with the title, if it comes first


@dataclass(frozen=True)
class Report:
    """Read in this order: warnings, findings, the sections with charts and tables, then the appendix."""

    title: str
    subtitle: str
    warnings: tuple[str, ...]
    findings: tuple[str, ...]
    sections: tuple[Section, ...]
    appendix: tuple[Section, ...] = ()
    strategies: tuple[str, ...] = ()  # every strategy named, in the order in which they take colours
