"""From rows to cards. A row that could mean two things is a problem, never a guess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from voicedealer import games
from voicedealer.engine.cards import Card, Kind
from voicedealer.errors import Problem
from voicedealer.records.decks import cells, layout, sheet
from voicedealer.records.decks.cells import BadCell, quoted
from voicedealer.records.decks.sheet import Row, Sheet

_BULLET = re.compile(r"^(?:[-*\u2022]|\d+[.)]) ")
_LETTER = re.compile(r"[^\W_]")
_IN_QUOTES = "If a text holds the separator, put that text in quotation marks."


@dataclass
class Deck:
    game: str = games.DEFAULT
    cards: list[Card] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)  # where each card stands
    problems: list[str] = field(default_factory=list)  # rows that could not be read
    notes: list[str] = field(default_factory=list)  # what was left out on purpose


def read(data: bytes) -> Deck:
    found, deck = sheet.read(data), Deck()
    deck.notes += [_title(row) for row in found.titles]
    seen: dict[tuple[str, str], int] = {}
    for row, values in _table(found, found.header, deck) if found.header else _list(found, deck):
        try:
            card = _card(values, row, found.separator)
        except BadCell as fault:
            deck.problems.append(f"Row {row.number}: {fault}")
            continue
        identity = layout.identity(card)
        game = layout.GAME_OF[identity[0]]
        if deck.cards and game != deck.game:
            deck.problems.append(
                f"Row {row.number}: this card is for {game}, but row {deck.rows[0]} is for "
                f"{deck.game}. Keep a deck for each game."
            )
        elif identity in seen:
            deck.notes.append(f"Row {row.number} repeats row {seen[identity]}; it is dealt once.")
        else:
            seen[identity], deck.game = row.number, game
            deck.cards.append(card)
            deck.rows.append(row.number)
    if not deck.cards and not deck.problems:
        raise Problem("It holds no cards. Write one on each row.")
    return deck


def _title(row: Row) -> str:
    text = " ".join(filter(None, row.cells))
    return f"Row {row.number}, {quoted(text)}, is taken for a title and left out."


def _table(found: Sheet, header: Row, deck: Deck) -> Iterator[tuple[Row, dict[str, str]]]:
    columns, kind = _columns(header, deck)
    again = [cell.casefold() for cell in header.cells]
    for row in found.rows:
        if row.cells[0].casefold() == again[0] and [c.casefold() for c in row.cells] == again:
            continue  # two files, pasted together
        values = {"kind": kind}
        for place, cell in enumerate(row.cells):
            if cell and (column := columns.get(place, "unnamed")):
                values[column] = cell
        yield row, values


def _columns(header: Row, deck: Deck) -> tuple[dict[int, str], str]:
    """What each column holds, "" for those to ignore; and the kind, if the header gives it."""
    columns = {n: layout.column_named(cell) or "" for n, cell in enumerate(header.cells) if cell}
    if not header.cells[0]:
        columns[0] = ""  # row numbers
    kind = ""
    if "text" not in columns.values():
        for place, cell in enumerate(header.cells):
            if named := layout.kind_named(cell):
                columns[place], kind = "text", named
    held = [column for column in columns.values() if column]
    if twice := next((column for column in held if held.count(column) > 1), None):
        raise Problem(
            f'Row {header.number}, the header, has two columns for "{twice}". '
            'Keep one, with a card on each row and a "kind" column beside it.'
        )
    if "text" not in held:
        raise Problem(f'Row {header.number}, the header, needs a "text" column for the cards.')
    if "kind" not in held and "answer" in held and not kind:
        raise Problem(f'Row {header.number}, the header, needs a "kind" column for the category.')
    if "kind" not in held and "answer" not in held and kind in ("", "words"):
        kind = "drama" if "character 1" in held else "keyword"
    deck.notes += [
        f"The column {quoted(header.cells[place])} is not one of a deck's, and is left out."
        for place, column in columns.items()
        if not column and header.cells[place]
    ]
    return columns, kind


def _list(found: Sheet, deck: Deck) -> Iterator[tuple[Row, dict[str, str]]]:
    rows = found.rows
    if len(rows) > 2 and _is_title(*rows[:3]):
        deck.notes.append(_title(rows[0]))
        rows = rows[1:]
    listed = [(row, cell) for row in rows for cell in _words(row, found)]
    if len(listed) > layout.MOST_ROWS:
        raise Problem(f"It has over {layout.MOST_ROWS:,} words. Split it into two decks.")
    for row, cell in listed:
        text, _, spellings = _BULLET.sub("", cell).partition("|")
        yield row, {"kind": "keyword", "text": text.strip(), "heard as": spellings}


def _words(row: Row, found: Sheet) -> list[str]:
    """People type "mango, ladder"; but a spreadsheet's second column could hold anything."""
    words = [cell for cell in row.cells if cell]
    if len(words) > 1 and words[0].isdecimal():  # it numbers the rows
        words = words[1:]
    if len(words) > 1 and len(found.rows) > 1 and f"{found.separator} " not in row.written:
        raise Problem(
            f"Row {row.number} has several cells, and no header says what they are. "
            'Put one word on each row, or write "keyword" above the column of words.'
        )
    return words


def _is_title(first: Row, second: Row, third: Row) -> bool:
    text, *others = filter(None, first.cells)
    set_apart = second.number - first.number > third.number - second.number
    words = len(_BULLET.sub("", text).split())
    return not others and (text.endswith(":") or words > 2 or (words == 2 and set_apart))


def _card(values: dict[str, str], row: Row, separator: str) -> Card:
    kind = _kind(values["kind"])
    _check_columns(kind, values)
    values = values | {"kind": kind.name}
    if kind.name == "keyword":
        spellings = (s.strip() for s in re.split("[|,;]", values.get("heard as", "")))
        values["heard as"] = _spellings(values["text"], tuple(filter(None, spellings)))
    if kind.name == "dates":
        values["text"] = cells.spoken_date(values["text"])
    # Typed with no spaces between cells, a space after the comma belongs to the sentence.
    source = values.get("source")
    if source and f"{separator}{values.get('answer')}{separator} {source}" in row.written:
        raise BadCell(f"the answer seems to run on into the source column. {_IN_QUOTES}")
    return kind.make(values)


def _kind(cell: str) -> Kind:
    if kind := cell if cell in layout.GAME_OF else layout.kind_named(cell):
        return layout.KINDS[layout.GAME_OF[kind]][kind]
    fault = f"{quoted(cell)} is not a kind of card" if cell else "the kind is empty"
    raise BadCell(f"{fault}. Use one of: {', '.join(layout.GAME_OF)}.")


def _check_columns(kind: Kind, values: dict[str, str]) -> None:
    needed = ("text", *kind.needs)
    for column, cell in values.items():
        if column == "kind":
            continue
        if column not in needed and column not in kind.allows:
            where = "a column with no name" if column == "unnamed" else f'the "{column}" column'
            raise BadCell(
                f"{quoted(cell)} stands in {where}, which {kind.name} cards do not use. "
                + _IN_QUOTES
            )
        if len(cell) > layout.LONGEST_TEXT:
            raise BadCell(f"{quoted(cell)} is too long. Keep to {layout.LONGEST_TEXT} letters.")
        cells.check(cell)
    for column in needed:
        cell = values.get(column, "")
        if "??" in cell and not _LETTER.search(cell):
            raise BadCell(_lost(cell))
        if not _LETTER.search(cell):
            raise BadCell(f'{kind.name} cards need words in the "{column}" column. Fill it in.')


def _spellings(text: str, spellings: tuple[str, ...]) -> str:
    if re.search(r"\?\S", text):
        raise BadCell(_lost(text))
    if text.count(" ") > 1 or len(text) > layout.LONGEST_KEYWORD or re.search("[,;|]", text):
        raise BadCell(
            f"{quoted(text)} can't be a Keyword. Give one or two words of up to "
            f"{layout.LONGEST_KEYWORD} letters in all, on a row of their own."
        )
    if len(spellings) > layout.MOST_SPELLINGS or any(
        len(spelling) > layout.LONGEST_KEYWORD or not _LETTER.search(spelling)
        for spelling in spellings
    ):
        raise BadCell(
            f'"heard as" takes up to {layout.MOST_SPELLINGS} spellings of up to '
            f"{layout.LONGEST_KEYWORD} letters, with | between."
        )
    return "|".join(spellings)


def _lost(text: str) -> str:
    return (
        f"{quoted(text)} lost letters when it was saved in an encoding that lacks them. "
        "Type it again, and save as CSV UTF-8."
    )
