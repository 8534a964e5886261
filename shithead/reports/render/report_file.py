"""Writing a report to a file, in the format that the file's ending asks for."""

from pathlib import Path

from ...errors import InputError
from ...sim.files import check_writable, replacing
from ..blocks import Report

ENDINGS = (".html", ".htm", ".pdf")


def check_report_path(path: Path, folder_to_come: Path | None = None) -> None:
    """Refuse a path that `write_report` would refuse, so that no games are played in vain."""
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"{path}: a report's name must end in .html or .pdf")
    check_writable(path, folder_to_come)


def write_report(report: Report, path: Path) -> None:
    """Write the whole report, or leave the path as it was."""
    check_report_path(path)
    if path.suffix.lower() == ".pdf":
        from .pdf import to_pdf

        content = to_pdf(report)
    else:
        from .html import to_html

        content = to_html(report).encode()
    with replacing(path) as temporary:
        temporary.write_bytes(content)
