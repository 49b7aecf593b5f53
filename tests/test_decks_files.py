"""Deck files as people really save them."""

import csv
import io

import pytest

from voicedealer.desktop import deck_library
from voicedealer.engine.cards import Keyword
from voicedealer.errors import Problem
from voicedealer.games.balderdash.cards import Category, Prompt
from voicedealer.games.bhasadd.cards import Drama, Twist
from voicedealer.records.decks import layout, reading, writing

ROWS = [
    ["kind", "text", "character 1", "character 2", "heard as", "say as"],
    [
        "drama",
        'The horse sat down, and the "band" left; nobody knew why.',
        "a groom",
        "a café owner",
    ],
    ["keyword", "ice cream", "", "", "icecream|I scream"],
    ["keyword", "मेहंदी", "", "", "mehndi", "mehendee"],
    ["twist", "Suddenly, the lights go out."],
]
CARDS = [
    Drama(ROWS[1][1], ("a groom", "a café owner")),
    Keyword("ice cream", ("icecream", "I scream")),
    Keyword("मेहंदी", ("mehndi",), "mehendee"),
    Twist("Suddenly, the lights go out."),
]
BHASADD = "kind,text,character 1,character 2,heard as\n"
BALDERDASH = "kind,text,answer,source,say as\n"


def saved(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def cards_in(text):
    deck = reading.read(text.encode())
    assert deck.problems == []
    return deck.cards


FORMS = {
    "clean": saved(),
    "byte-order mark": "\ufeff" + saved(),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "Excel's separator line": "sep=;\n" + saved(delimiter=";"),
    "CRLF": saved(lineterminator="\r\n"),
    "CR": saved(lineterminator="\r"),
    "no last line end": saved().rstrip(),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "header case": saved([[" Kind", "TEXT ", "Character1", "character_2", "Heard-As", "Say As"]])
    + saved(ROWS[1:]),
    "kind case": saved().replace("keyword,", "Keywords ,"),
    "empty rows": "\n,,,\n" + saved().replace("\n", "\n\n , ,\n"),
    "title": saved([["Diwali, 2026"], ["Drama", "Keyword", "Twist"], [], *ROWS], delimiter=";"),
    "columns reversed": saved([[*row, *[""] * (6 - len(row))][::-1] for row in ROWS]),
    "empty first column": saved([["", *row] for row in ROWS]),
    "column of notes": saved([["note" if row is ROWS[0] else "x", *row] for row in ROWS]),
    "pasted twice": saved() + saved(),
    "decomposed accent": saved().replace("é", "e\u0301"),
    "invisible marks": saved().replace("ice cream", "\u200bice\xa0cream\u202e"),
    "line break in a cell": saved().replace("Suddenly, ", "Suddenly,\n"),
    "a sheet's worth of empty rows": saved() + ",,,,,\r\n" * 1_048_000,
    "comments": "# our cards\n" + saved() + "# the end\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_as_the_clean_one(form):
    assert cards_in(FORMS[form]) == CARDS


@pytest.mark.parametrize(
    "text",
    [
        "mango\nice cream\ncard\nfilm",
        "mango, ice cream, card, film\n",
        "mango, ice cream\ncard, film\n",
        "mango;ice cream;card;film",
        "Keywords\r\nmango\r\nice cream\r\ncard\r\nfilm\r\n",
        "word,notes\nmango,a fruit\nice cream,\ncard,\nfilm,\n",
        "Our party words\nmango\nice cream\ncard\nfilm\n",
        "Party words\n\nmango\nice cream\ncard\nfilm\n",
        "Diwali\nkeyword\nmango\nice cream\ncard\nfilm\n",
        "1. mango\n2. ice cream\n3. card\n4. film\n",
        "1,mango\n2,ice cream\n3,card\n4,film\n",
        "- mango\n- ice cream\n\n- card\n- film\n- Mango\n",
    ],
)
def test_a_plain_list_is_a_keyword_deck(text):
    assert cards_in(text) == [Keyword(word) for word in ("mango", "ice cream", "card", "film")]


def test_a_listed_word_may_carry_its_spellings():
    assert cards_in("mehndi|mehendi|men dee\n") == [Keyword("mehndi", ("mehendi", "men dee"))]


def test_whatever_is_left_out_is_noted():
    deck = reading.read(b"My deck\nkind,text,hear as\nkeyword,mango,mungo\nkeyword,MANGO\n")
    title, column, repeat = deck.notes
    assert "My deck" in title and "hear as" in column and "Row 4 repeats row 3" in repeat


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("mango\ncafé".encode("cp1252"), "Line 2 is in another encoding.*CSV UTF-8"),
        (saved().encode("utf-16"), "UTF-16.*CSV UTF-8"),
        (b"PK\x03\x04\x14\x00", r"\.xlsx.*CSV UTF-8"),
        (b"", "no cards"),
        (BHASADD.encode(), "no cards"),
        (saved(ROWS[1:]).encode(), "header is missing. Above row 1, put: kind,text,character 1"),
        (b"words,zarf,A sleeve\nwords,fipple,A plug\n", "put: kind,text,answer"),
        (b"kind,txet,answer\nwords,zarf,A sleeve\n", 'needs a "text" column'),
        (b"text,answer\nzarf,A sleeve\n", 'needs a "kind" column'),
        (b"kind,text,text\nkeyword,a,b\n", 'two columns for "text"'),
        (b"mango,fruit\nladder,tool\n", "Row 1 has several cells"),
        (b'kind,text\ntwist,"It rains.\ntwist,"It snows."\n', "Row 2 opens a quotation mark"),
        (b'kind,text\ntwist,It rains.\ntwist,"It snows.', "Row 3 opens a quotation mark"),
        (b"x," * (layout.MOST_CELLS + 2), "over 1,000,000 cells"),
        (b"x" * 200_000, "Row 1 has a cell that is far too long"),
        (b"mango\n" * (layout.MOST_ROWS + 2), "over 50,000 rows"),
        (b"x" * (layout.LARGEST_FILE_MB * 1_000_000 + 1), "larger than 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_the_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        reading.read(data)


@pytest.mark.parametrize(
    ("header", "row", "cause"),
    [
        (BHASADD, "keywrod,mango", "not a kind of card"),
        (BHASADD, ",mango", "kind is empty"),
        (BHASADD, "drama,It rains.,a farmer,,", '"character 2"'),
        (BHASADD, "drama,Well, it rains.,a farmer,a duck,", "quotation marks"),
        (BHASADD, "twist,Well, it rains.,,,", "quotation marks"),
        (BHASADD, "keyword,one too many", "one or two words"),
        (BHASADD, "keyword,mango,,," + "|".join("abcdefghijk"), "up to 10 spellings"),
        (BHASADD, "twist," + "a" * 501, "too long"),
        (BHASADD, "keyword,??????", "lost letters"),
        (BHASADD, "keyword,cafÃ©", "wrong encoding"),
        (BHASADD, "twist,#NAME?", "spreadsheet left the error"),
        (BALDERDASH, "words,zarf,,,", '"answer"'),
        (BALDERDASH, "words,zarf,A sleeve, for coffee,,", "run on into the source"),
        (BALDERDASH, "dates,01/02/1961,A chimp flew", "one day for certain"),
        (BALDERDASH, "dates,31-Jan-61,A chimp flew", "one day for certain"),
        (BALDERDASH, "dates,22312,A chimp flew", "one day for certain"),
    ],
)
def test_a_bad_row_is_named_and_makes_no_card(header, row, cause):
    deck = reading.read(f"{header}\n{row}\n".encode())
    (problem,) = deck.problems
    assert problem.startswith("Row 3: ") and cause in problem and not deck.cards


def test_one_deck_is_for_one_game():
    deck = reading.read(b"kind,text,answer\nwords,zarf,A sleeve\nkeyword,mango,\n")
    assert "Row 3: this card is for bhasadd" in deck.problems[0]


@pytest.mark.parametrize(
    "date", ["1961-01-31", "31/01/1961", "1/31/1961", "31-Jan-1961", "'31 January 1961"]
)
def test_a_date_that_a_spreadsheet_rewrote_is_put_back_into_words(date):
    assert cards_in(f"{BALDERDASH}dates,{date},A chimp flew")[0].text == "31 January 1961"


@pytest.mark.parametrize(
    "text", ["=1+1", "+a", "-ish", "@home", "TRUE", "007", "9 March 1959", "3:10", "'=x"]
)
def test_exported_text_stays_text_and_reads_back(text):
    card = Prompt(Category.MOVIES, text, "'Tis a film")
    data = writing.to_csv("balderdash", [card])
    assert list(csv.reader(data.decode().splitlines()))[1][1:3] == [f"'{text}", "'Tis a film"]
    assert reading.read(data).cards == [card]


@pytest.mark.parametrize("game", deck_library.SHIPPED)
def test_a_shipped_deck_reads_whole_and_survives_an_export(game):
    deck = deck_library.shipped(game)
    assert deck.problems == deck.notes == []
    assert reading.read(writing.to_csv(game, deck.cards)).cards == deck.cards
