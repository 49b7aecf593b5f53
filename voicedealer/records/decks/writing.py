"""From cards to a file that a spreadsheet opens as it is."""

import csv
import io
from collections.abc import Iterable

from voicedealer.engine.cards import Card
from voicedealer.records.decks import cells, layout


def to_csv(game: str, cards: Iterable[Card]) -> bytes:
    text = io.StringIO()
    # Quoted throughout, or a spreadsheet that splits at semicolons too would cut a cell in two.
    writer = csv.DictWriter(text, layout.COLUMNS[game], quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for card in cards:
        writer.writerow({name: cells.guarded(c) for name, c in card.cells().items()})
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8
