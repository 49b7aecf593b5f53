"""One cell's text, on its way into a spreadsheet and back."""

import re
import unicodedata
from datetime import date

from voicedealer.text import printable

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_MONTH = "(?:" + "|".join(month[:3] for month in _MONTHS) + ")[a-z]*"

# What a spreadsheet would turn into a formula, a truth value, a number, a time or a date.
_NOT_TEXT = re.compile(
    rf"'*+(?:[=+@-]|(?:true|false)$|(?=\D*+\d)(?:[\d\s.,/:%$£€₹()e+-]|[ap]m|{_MONTH})++$)", re.I
)
_ERROR = re.compile(r"#(NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|ERROR!)|Err:\d+|#{3,}")
# The replacement character, and UTF-8 that was once opened as Windows-1252.
_GARBLED = re.compile("\ufffd|[\xc2\xc3][\x80-\xbf]|\xe2\u20ac|\xe0[\xa4\xa5]")


class BadCell(Exception):
    """The cause, then the cure."""


def guarded(text: str) -> str:
    """A leading apostrophe keeps it text in a spreadsheet."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


def tidy(cell: str) -> str:
    text = unicodedata.normalize("NFC", printable(cell)) if cell else ""
    return text[1:] if text[:1] == "'" and _NOT_TEXT.match(text) else text


def check(text: str) -> None:
    if text[:1] in "#E" and _ERROR.fullmatch(text):
        raise BadCell(f"a spreadsheet left the error {text} here. Type the text again after a '.")
    if not text.isascii() and _GARBLED.search(text):
        raise BadCell(
            f"{quoted(text)} was garbled by opening it in the wrong encoding. "
            "Type it again, and save as CSV UTF-8."
        )


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 50 else f'"{text[:47]}..."'


def spoken_date(text: str) -> str:
    """Spreadsheets rewrite dates. Those that still mean one day are put back into words."""
    unclear = BadCell(
        f"{quoted(text)} does not name one day for certain. Write it like '31 January 1961; "
        "the apostrophe stops a spreadsheet from changing it."
    )
    if re.fullmatch(r"\d{5,}(\.0+)?", text):  # a spreadsheet's count of days
        raise unclear
    found = re.fullmatch(
        rf"(\d{{1,4}})([-/.])(\d\d?|{_MONTH})\2(\d{{1,4}})(?:[ T]0?0:00(?::00)?)?", text, re.I
    )
    if not found:
        return text
    first, _, month, last = found.groups()
    day, year = (last, first) if len(first) == 4 else (first, last)
    if len(year) != 4:
        raise unclear
    if not month.isdecimal():
        readings = {(n, int(day)) for n, m in enumerate(_MONTHS, 1) if m[:3] == month[:3].title()}
    elif len(first) == 4:
        readings = {(int(month), int(day))}
    else:
        readings = {(int(m), int(d)) for m, d in ((month, day), (day, month)) if int(m) <= 12}
    try:
        (when,) = (date(int(year), *reading) for reading in readings)
    except ValueError:
        raise unclear from None
    return f"{when.day} {_MONTHS[when.month - 1]} {when.year}"
