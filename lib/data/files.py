"""The text of a data file. A spreadsheet becomes comma-separated text."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from os import PathLike, fspath
from pathlib import Path
from typing import Any

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 50_000_000  # an xlsx file is a zip archive, and far slower to read than text
MAX_CELLS = 30_000_000
TOO_BIG = "Keep only the columns you need, or add the rows up into successes and trials."


def read_texts(path: str | PathLike[str]) -> dict[str, str]:
    """The text of each sheet that is not empty, by its name. A text file is one nameless sheet."""
    from bs4 import UnicodeDammit

    if re.match(r"\w{2,}://", fspath(path)):
        raise ValueError("That is a web address. Download the file, then give its path.")
    file = Path(path).expanduser()
    if not file.is_file():
        raise ValueError(f"There is no file {fspath(path)!r}. Paths start from {Path.cwd()}.")
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{file.name} is over the limit of {MAX_BYTES // 10**6} MB. {TOO_BIG}")
    content = file.read_bytes()
    if content.startswith(b"PK\x03\x04"):
        return _sheets(content)
    if not content:
        return {}
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError(f'{file.name} is not plain text. Save it as "CSV UTF-8" or as xlsx.')
    return {"": io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)}


def check_size(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(f"The table is over the limit of {MAX_CELLS:,} cells. {TOO_BIG}")


def _sheets(content: bytes) -> dict[str, str]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError(
                    f"The workbook unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB. "
                    "Save the sheet as CSV."
                )
        with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            texts = {sheet.title: _as_csv(sheet) for sheet in book.worksheets}
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, SyntaxError) as error:
        raise ValueError("This is not a readable xlsx workbook. Save it as xlsx or CSV.") from error
    return {name: text for name, text in texts.items() if text}


def _as_csv(sheet: Any) -> str:
    sheet.reset_dimensions()  # the size that a workbook states is often wrong
    rows: list[list[str]] = []
    width = 0
    for values in sheet.values:
        cells = ["" if value is None else " ".join(str(value).split()) for value in values]
        check_size(len(rows), max(width, len(cells), 1))
        while cells and not cells[-1]:
            cells.pop()
        rows.append(cells)
        width = max(width, len(cells))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    writer.writerows(row + [""] * (width - len(row)) if row else [] for row in rows)
    return text.getvalue() if width else ""
