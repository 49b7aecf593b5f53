"""What may trouble a deck's cards at the table, although they were read."""

from collections.abc import Collection, Iterable

from voicedealer.engine.cards import Card, Keyword
from voicedealer.games.bhasadd import sounding
from voicedealer.language.hardness import why_hard


def review(cards: Iterable[tuple[int, Card]], tested: Collection[str]) -> list[str]:
    keywords = [(card, row) for row, card in cards if isinstance(card, Keyword)]
    rows = {keyword.text: row for keyword, row in keywords}
    found: list[tuple[Keyword, str]] = []
    usable = []
    for keyword, _ in keywords:
        if word := sounding.dealers_own(keyword):
            found.append((keyword, f'sounds like the Dealer\'s own "{word}", so it is never dealt'))
            continue
        usable.append(keyword)
        if reason := why_hard(keyword, tested):
            found.append((keyword, f"may be hard to hear: {reason}"))
    found += [
        (keyword, f'sounds like "{other.text}" in row {rows[other.text]}')
        for keyword, other in sounding.alike(usable)
    ]
    found.sort(key=lambda flag: rows[flag[0].text])
    lines = [f'Row {rows[keyword.text]}: "{keyword.text}" {what}.' for keyword, what in found]
    if keywords and not sounding.enough_keywords(usable):
        lines.append(
            f"A game needs {sounding.FEWEST_KEYWORDS} usable Keywords that sound unlike each "
            "other, so this deck can only be played together with another."
        )
    return lines
