"""Reading users' text files and tables as editors and spreadsheets really save them."""

import codecs
import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DELIMITERS = "\t;,|"
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+([eE][+-]?\d+)?")
_HEADER_WITHIN = 20


def read_text(path: Path) -> str:
    """A file's text with `\\n` line ends, from UTF-8, UTF-16 or Windows-1252, with any BOM.

    Raises ValueError, naming the file, where it cannot be read or is not text.
    """
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:200].count(0) > len(data[:200]) // 3:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace") if encoding == "utf-8" else "\0"
    if "\0" in text:
        raise ValueError(f"{path} is not a text file. Save it as UTF-8 text.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def column_key(header: str) -> str:
    """`Start Board`, `start-board` and `START_BOARD` are one column."""
    return re.sub(r"[\s_-]+", "_", header.strip().lower())


def read_table(path: Path, columns: Iterable[str]) -> list[Row]:
    """The rows of a CSV or TSV file, each with its `line` and its non-empty `cells` by column.

    The header is the first row that names most of `columns`; titles above it, empty rows and
    repeated headers are skipped. Column names come back in lower case with underscores. In a file
    split by semicolons a decimal comma reads as a point. Raises ValueError, with the place.
    """
    wanted = {column_key(name) for name in columns}
    text = read_text(path)
    delimiter, header_line = _find_header(path, text, wanted)
    header: list[str] = []
    rows = []
    for line, cells in _records(path, text, delimiter):
        if line == header_line:
            header = [column_key(cell) for cell in cells]
            if twice := {name for name in header if name and header.count(name) > 1}:
                raise ValueError(f"{path}:{line}: the column '{min(twice)}' is given twice.")
        elif line > header_line and [column_key(cell) for cell in cells] != header:
            rows.append(Row(line, _by_column(f"{path}:{line}", header, cells, delimiter)))
    return rows


def _records(path: Path, text: str, delimiter: str) -> Iterable[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            cells = [cell.strip() for cell in record]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{path}:{line}: {error}. Is a quotation mark unclosed?") from None


def _find_header(path: Path, text: str, wanted: set[str]) -> tuple[str, int]:
    top = "\n".join(text.split("\n", 200)[:200])
    best, found = 0, None
    for delimiter in _DELIMITERS:
        for _, (line, cells) in zip(
            range(_HEADER_WITHIN), _records(path, top, delimiter), strict=False
        ):
            named = len(wanted.intersection(map(column_key, cells)))
            if named > best:
                best, found = named, (delimiter, line)
    if found is None:
        names = ", ".join(sorted(wanted))
        raise ValueError(f"{path}: no header row was found. Name the columns, from: {names}.")
    return found


def _by_column(place: str, header: list[str], cells: list[str], delimiter: str) -> dict[str, str]:
    named = {}
    for position, cell in enumerate(cells):
        if not cell:
            continue
        if position >= len(header) or not header[position]:
            raise ValueError(
                f"{place}: '{cell}' stands in column {position + 1}, which has no name. "
                f"Name the column, or quote a value that contains '{delimiter}'."
            )
        decimal = delimiter == ";" and _DECIMAL_COMMA.fullmatch(cell)
        named[header[position]] = cell.replace(",", ".") if decimal else cell
    return named
