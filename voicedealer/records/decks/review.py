"""What may trouble a deck's cards at the table, although they were read."""

from voicedealer.engine.cards import Keyword
from voicedealer.language.hardness import why_hard
from voicedealer.records.decks import shuffling, sounding
from voicedealer.records.decks.reading import Deck


def flags(deck: Deck) -> list[str]:
    placed = zip(deck.cards, deck.rows, strict=True)
    keywords = [(card, row) for card, row in placed if isinstance(card, Keyword)]
    rows = {keyword.text: row for keyword, row in keywords}
    found: list[tuple[Keyword, str]] = []
    usable = []
    for keyword, _ in keywords:
        if word := sounding.dealers_own(keyword):
            found.append((keyword, f'sounds like the Dealer\'s own "{word}", so it is never dealt'))
            continue
        usable.append(keyword)
        if reason := why_hard(keyword):
            found.append((keyword, f"may be hard to hear: {reason}"))
    found += [
        (keyword, f'sounds like "{other.text}" in row {rows[other.text]}')
        for keyword, other in sounding.alike(usable)
    ]
    found.sort(key=lambda flag: rows[flag[0].text])
    lines = [f'Row {rows[keyword.text]}: "{keyword.text}" {what}.' for keyword, what in found]
    if keywords and not sounding.enough_keywords(usable, shuffling.FEWEST_KEYWORDS):
        lines.append(
            f"A game needs {shuffling.FEWEST_KEYWORDS} usable Keywords that sound unlike each "
            "other, so this deck can only be played together with another."
        )
    return lines
