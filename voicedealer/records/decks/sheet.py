"""From a file's bytes to rows of cells, and which of them is the header."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from voicedealer.errors import Problem
from voicedealer.records.decks import cells, layout

_SEPARATORS = ",;\t|"
_TOP = 20  # the header is among this many rows
_TITLES = 4  # or these few, if it is a single word
_WIDEST = 50  # and starts within this many columns
_TOO_MANY = f"It has over {layout.MOST_ROWS:,} rows. Split it into two decks."
_RESAVE = "In your spreadsheet or editor, choose Save As and then CSV UTF-8."


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: list[str]
    written: str


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    separator: str
    header: Row | None = None
    titles: tuple[Row, ...] = ()


def read(data: bytes) -> Sheet:
    lines = _lines(data)
    tops = [(s, list(islice(_rows(lines, s, careful=False), _TOP))) for s in _SEPARATORS]
    headers = [(row, s) for s, top in tops for place, row in enumerate(top) if _heads(row, place)]
    commonest = max(_SEPARATORS[:3], key=lambda s: sum(s in line for line in lines[:_TOP]))
    header, separator = (
        max(headers, key=lambda h: _likeness(h[0])) if headers else (None, commonest)
    )
    rows = list(_rows(lines, separator))
    if header is None or not _likeness(header)[0]:
        _require_header(rows)
    if header is None:
        return Sheet(rows, separator)
    titles = tuple(row for row in rows if row.number < header.number)
    return Sheet(rows[len(titles) + 1 :], separator, header, titles)


def _lines(data: bytes) -> list[str]:
    if len(data) > layout.LARGEST_FILE_MB * 1_000_000:
        raise Problem(f"It is larger than {layout.LARGEST_FILE_MB} MB. Split it into two decks.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")):
        raise Problem(f"It is a workbook or document, such as .xlsx, not plain text. {_RESAVE}")
    if b"\0" in data:
        raise Problem(f'It is not UTF-8 text: it may be UTF-16, or "Unicode text". {_RESAVE}')
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise Problem(f"Line {line} is in another encoding than UTF-8. {_RESAVE}") from None
    # A spreadsheet may save a million empty rows after the last card. And with every line ended,
    # a quotation mark that is never closed always swallows a line end.
    text = text.rstrip(_SEPARATORS + " \r\n") + "\n"
    if max(map(text.count, "\r\n")) > 4 * layout.MOST_ROWS:  # room for empty ones
        raise Problem(_TOO_MANY)
    if sum(map(text.count, _SEPARATORS)) > layout.MOST_CELLS:
        raise Problem(f"It has over {layout.MOST_CELLS:,} cells. Delete the columns not in use.")
    return list(io.StringIO(text, newline=None))


def _rows(lines: list[str], separator: str, *, careful: bool = True) -> Iterator[Row]:
    """The rows that hold anything. While the separator is only a guess, nothing is a mistake."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = number = filled = 0
    try:
        for number, raw in enumerate(reader, 1):
            own, start = lines[start : reader.line_num], reader.line_num
            if careful and "\n" in "".join(raw) and not _well_quoted(own, separator):
                raise Problem(_unclosed(number))
            if not any(raw):
                continue
            row = Row(number, [cells.tidy(cell) for cell in raw], "".join(own))
            first = next(filter(None, row.cells), None)
            if first is not None and not _is_comment(first, row):
                filled += 1
                if filled > layout.MOST_ROWS + 1:
                    raise Problem(_TOO_MANY)
                yield row
    except csv.Error:  # a cell of more than a hundred thousand letters
        if careful:
            raise Problem(
                f"Row {number + 1} has a cell that is far too long. "
                "Look for a quotation mark that is never closed."
            ) from None


def _is_comment(first: str, row: Row) -> bool:
    return row.written.startswith(("# ", "```")) or first.startswith("sep=")


def _well_quoted(lines: list[str], separator: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _unclosed(number: int) -> str:
    return f"Row {number} opens a quotation mark that is never closed. Close it, or take it out."


def _named(row: Row) -> tuple[set[str], set[str]]:
    """The columns and the kinds that its cells name."""
    first = row.cells[:_WIDEST]
    columns, kinds = map(layout.column_named, first), map(layout.kind_named, first)
    return set(filter(None, columns)), set(filter(None, kinds))


def _likeness(row: Row) -> tuple[int, int]:
    """The row that names the most columns is the header; of equals, the first."""
    columns, kinds = _named(row)
    return len(columns) if len(columns) + len(kinds) > 1 else 0, -row.number


def _heads(row: Row, place: int) -> bool:
    """A list may well hold "card" or "film", so one such word does not make a header."""
    columns, kinds = _named(row)
    if len(columns) > 1:
        return bool(kinds or columns & {"kind", "text"})
    if place >= _TITLES:
        return False
    if "keyword" in kinds or (kinds and columns - {"text"}):
        return True
    alone = kinds & {"words", "twist", "drama"} or "text" in map(str.casefold, row.cells)
    return place == 0 and bool(alone)


def _require_header(rows: list[Row]) -> None:
    """Rows that begin with a kind are a table's, and must not pass for a list of words."""
    filled = [[cell for cell in row.cells if cell] for row in rows[: _TITLES + 2]]
    kinds = [layout.kind_named(held[0]) if len(held) > 1 else None for held in filled]
    for row, kind, following in zip(rows, kinds, kinds[1:], strict=False):
        if kind and following:
            header = ",".join(layout.COLUMNS[layout.GAME_OF[kind]])
            raise Problem(f"The header is missing. Above row {row.number}, put: {header}")
