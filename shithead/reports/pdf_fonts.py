"""The fonts that a PDF is set in, and the characters that they lack."""

import logging
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import typst

from .charts.theme import FONT_FOLDER

_FACES = ("Sans", "Sans-Bold", "SansMono", "Serif", "Serif-Bold")


@contextmanager
def fonts_for(text: str) -> Iterator[typst.Fonts]:
    """DejaVu, with the system's fonts behind it for other scripts. It warns of whatever none of them can draw."""
    # typst takes whole folders, and matplotlib's also holds Last Resort, which would turn a whole label into boxes.
    with TemporaryDirectory() as folder:
        for face in _FACES:
            shutil.copy(FONT_FOLDER / f"DejaVu{face}.ttf", folder)
        fonts = typst.Fonts(font_paths=[folder])
        if lacking := _lacking(fonts, text):
            logging.getLogger("shithead").warning(
                "No font here has %s, so the PDF shows boxes instead. Install one that does, or write an .html report.",
                " ".join(lacking),
            )
        yield fonts


def _lacking(fonts: typst.Fonts, text: str) -> list[str]:
    """typst tells of a missing character only as a breach of PDF/A."""
    sample = {"text": " ".join(dict.fromkeys(text))}
    try:
        typst.compile(b"#sys.inputs.text", font_paths=fonts, sys_inputs=sample, pdf_standards="a-2b")
    except typst.TypstError as error:
        return re.findall(r'the text `"(.+)"` could not be displayed', error.diagnostic)
    return []
