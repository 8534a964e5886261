"""A report in the terminal: its findings and main tables, in about a screen."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..blocks import Bullets, Card, CardRow, Cards, Code, DataTable, Paragraph, Report, SideBySide
from ..text import printable, wrap
from .columns import Column, fit_columns

PROSE_WIDTH = 100  # longer lines are hard to read, however wide the window
COLUMN_GAP = 2
TABLE_GAP = 5
ITEM_GAP = " · "

Lines = list[Text]
TextBlock = Paragraph | Bullets | Code | Cards | SideBySide


def print_report(report: Report, console: Console) -> None:
    """Print all but the charts, the detail tables, the appendix and the warnings, which belong on standard error."""
    report = printable(report)
    width = console.width
    parts = [
        _prose(report.title, width, "bold") + _subtitle(report.subtitle, width),
        _list(Bullets("", report.findings), width),
    ]
    for _, run in groupby(_shown(report), key=type):
        blocks = list(run)
        parts += _tables([block for block in blocks if isinstance(block, DataTable)], width)
        parts += [_text_block(block, width) for block in blocks if isinstance(block, TextBlock)]
    page = Text("\n\n").join(Text("\n").join(lines) for lines in parts if lines)
    # Rich reads no markup in a Text, and soft wrapping keeps it from breaking or cropping what is laid out here.
    console.print(page, soft_wrap=True)


def _shown(report: Report) -> Iterator[DataTable | TextBlock]:
    for section in report.sections:
        blocks = [
            block
            for block in section.blocks
            if isinstance(block, TextBlock) or (isinstance(block, DataTable) and not block.detail)
        ]
        # Lines are scarce, so a section's title appears only on a table or list that opens it and has none.
        if blocks and isinstance(blocks[0], DataTable | Bullets) and not blocks[0].title:
            blocks[0] = replace(blocks[0], title=section.title)
        yield from blocks


def _text_block(block: TextBlock, width: int) -> Lines:
    match block:
        case Paragraph():
            return _prose(block.text, width)
        case Bullets():
            return _list(block, width)
        case Code():
            return [_line(line, "cyan") for line in block.text.splitlines()]
        case Cards():
            return _cards(block, width)
        case SideBySide():
            return [line for each in block.pictures for line in (_line(""), *_cards(each, width))][1:]


def _card(card: Card) -> str:
    """Stars mark a card, since colour is lost in a pipe."""
    name = card.rank + card.colour[:1] if card.rank else "?" if card.count == 1 else f"?×{card.count}"
    return f"[*{name}*]" if card.marked else f"[{name}]"


def _card_row(row: CardRow, headings: tuple[str, ...]) -> str:
    figures = map(": ".join, zip(headings, row.figures, strict=True))
    groups = (": ".join(filter(None, [group.label, " ".join(map(_card, group.cards))])) for group in row.groups)
    return ITEM_GAP.join(filter(None, [*groups, f"{row.heading} {row.note}".strip(), row.aside, *figures]))


def _cards(picture: Cards, width: int) -> Lines:
    lines = _prose(picture.title, width, "bold")
    indent = min(max((cell_len(row.label) + COLUMN_GAP for row in picture.rows if row.label), default=0), width // 3)
    for row in picture.rows:
        lines += _hanging(
            wrap(row.label, indent - COLUMN_GAP, cell_len), _card_row(row, picture.headings), indent, width
        )
    return lines + _prose(picture.caption, width)


def _line(text: str, style: str = "") -> Text:
    return Text(text.rstrip(), style)


def _prose(text: str, width: int, style: str = "") -> Lines:
    return [_line(line, style) for line in wrap(text, min(width, PROSE_WIDTH), cell_len) if line]


def _hanging(margin: list[str], text: str, indent: int, width: int) -> Lines:
    """Indented text, with the lines of a label or a bullet in its margin."""
    pairs = zip_longest(margin, wrap(text, min(width, PROSE_WIDTH) - indent, cell_len), fillvalue="")
    return [_line(label + " " * (indent - cell_len(label)) + line) for label, line in pairs]


def _subtitle(text: str, width: int) -> Lines:
    """Broken between its items, so that none is split from its figure."""
    lines: list[str] = []
    for item in text.split(ITEM_GAP):
        if lines and cell_len(lines[-1] + ITEM_GAP + item) <= min(width, PROSE_WIDTH):
            lines[-1] += ITEM_GAP + item
        else:
            lines.append(item)
    return [part for line in lines for part in _prose(line, width, "dim")]


def _list(bullets: Bullets, width: int) -> Lines:
    lines = _prose(bullets.title, width, "bold")
    indent = len(f"{len(bullets.items)}. ") if bullets.numbered else 2
    for number, item in enumerate(bullets.items, 1):
        lines += _hanging([f"{number}." if bullets.numbered else "•"], item, indent, width)
    return lines


def _tables(tables: list[DataTable], width: int) -> list[Lines]:
    """Each table goes beside the one before if there is room, and otherwise below it."""
    rows: list[Lines] = []
    fitted = [fit_columns(table, width, COLUMN_GAP, cell_len) for table in tables]
    for table, parts in zip(tables, fitted, strict=True):
        lines = _table(table, [_aligned(columns, fitted, width) for columns in parts], width)
        if rows and _width(rows[-1]) + TABLE_GAP + _width(lines) <= width:
            rows[-1] = _beside(rows[-1], lines)
        else:
            rows.append(lines)
    return rows


def _aligned(columns: list[Column], tables: list[list[list[Column]]], width: int) -> list[Column]:
    """Widened to match the tables with the same figures, if those will lie one above the other."""
    alike = [part for parts in tables for part in parts if _headings(part) == _headings(columns)]
    widths = [max(column.width for column in same) for same in zip(*alike, strict=True)]
    total = sum(widths) + COLUMN_GAP * (len(widths) - 1)
    if not width / 2 < total <= width:
        return columns
    return [replace(column, width=widest) for column, widest in zip(columns, widths, strict=True)]


def _headings(columns: list[Column]) -> list[list[str]]:
    return [column.cells[0] if column.figures else [] for column in columns]


def _table(table: DataTable, parts: list[list[Column]], width: int) -> Lines:
    grids = [_grid(columns) for columns in parts]
    body = [line for grid in grids for line in (Text(), *grid)][1:]
    return _prose(table.title, width, "bold") + body + _prose(table.note, width, "dim")


def _grid(columns: list[Column]) -> Lines:
    lines = []
    for index, row in enumerate(zip(*(column.cells for column in columns), strict=True)):
        heading = index == 0
        if heading:
            depth = max(map(len, row))
            row = tuple([""] * (depth - len(cell)) + cell for cell in row)
        for pieces in zip_longest(*row, fillvalue=""):
            lines.append(_line((" " * COLUMN_GAP).join(map(_padded, pieces, columns)), "cyan" if heading else ""))
    return lines


def _padded(text: str, column: Column) -> str:
    padding = " " * (int(column.width) - cell_len(text))
    return padding + text if column.figures else text + padding


def _width(lines: Lines) -> int:
    return max((line.cell_len for line in lines), default=0)


def _beside(left: Lines, right: Lines) -> Lines:
    start = _width(left) + TABLE_GAP
    return [
        Text.assemble(first, " " * (start - first.cell_len), second) if second else first
        for first, second in zip_longest(left, right, fillvalue=Text())
    ]
