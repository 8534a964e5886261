"""Reading text, tables and charts back out of finished reports. A table is a list of rows, its header first."""

from base64 import b64decode
from collections import defaultdict
from html.parser import HTMLParser
from io import BytesIO
from xml.etree import ElementTree

from pypdf import PdfReader


def squeezed(value):
    """Text, or lists of it, without white space, for comparing what may have been wrapped in the middle of a word."""
    return "".join(value.split()) if isinstance(value, str) else [squeezed(item) for item in value]


def cells_of(table):
    """A report's DataTable, in the form in which tables are read back."""
    return [list(row) for row in (table.header, *table.rows)]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements = []
        self.pieces = []
        self.tables = []
        self._inside = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))
        self._inside = tag
        if tag == "table":
            self.tables.append([])
        elif tag == "tr":
            self.tables[-1].append([])
        elif tag in ("th", "td"):
            self.tables[-1][-1].append("")

    def handle_endtag(self, tag):
        self._inside = None

    def handle_data(self, data):
        if self._inside in ("th", "td"):
            self.tables[-1][-1][-1] += data
        if self._inside != "style":
            self.pieces.append(data)


def html_text(html):
    return " ".join(" ".join(Page(html).pieces).split())


def html_tables(html):
    return Page(html).tables


def html_elements(html, tag):
    """The attributes of each element with this tag."""
    return [attributes for name, attributes in Page(html).elements if name == tag]


def html_charts(html):
    """The lines of text in each chart's wide drawing."""
    return [svg_lines(b64decode(image["src"].partition(",")[2])) for image in html_elements(html, "img")]


def svg_lines(svg):
    return [element.text or "" for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def pdf_pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def pdf_text(pdf):
    return " ".join(pdf_pages(pdf))


def pdf_tables(pdf):
    """From the tags that a screen reader follows. A table too wide for the page comes back as its several parts."""
    reader = PdfReader(BytesIO(pdf))
    marked = {page.indirect_reference.idnum: _marked_text(page) for page in reader.pages}
    return [
        [
            [" ".join(_text(cell, marked).split()) for cell in _tagged(row, "/TH", "/TD")]
            for row in _tagged(table, "/TR")
        ]
        for table in _tagged(reader.root_object["/StructTreeRoot"], "/Table")
    ]


def pdf_alternative_texts(pdf):
    return [figure["/Alt"] for figure in _tagged(PdfReader(BytesIO(pdf)).root_object["/StructTreeRoot"], "/Figure")]


def _children(element):
    children = element.get("/K", [])
    return [child.get_object() for child in (children if isinstance(children, list) else [children])]


def _tagged(element, *tags):
    for child in _children(element):
        if isinstance(child, dict):
            yield from [child] if child.get("/S") in tags else _tagged(child, *tags)


def _text(element, marked):
    if "/MCID" in element:
        return marked[element.raw_get("/Pg").idnum][element["/MCID"]]
    return " ".join(
        _text(child, marked) if isinstance(child, dict) else marked[element.raw_get("/Pg").idnum][child]
        for child in _children(element)
    )


def _marked_text(page):
    texts = defaultdict(str)
    open_marks = [None]

    def follow_marks(operator, operands, *_):
        if operator in (b"BDC", b"BMC"):
            properties = operands[-1] if isinstance(operands[-1], dict) else {}
            open_marks.append(properties.get("/MCID", open_marks[-1]))
        elif operator == b"EMC":
            open_marks.pop()

    def collect(text, *_):
        texts[open_marks[-1]] += text

    page.extract_text(visitor_operand_before=follow_marks, visitor_text=collect)
    return texts
