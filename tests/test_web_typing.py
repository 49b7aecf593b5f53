"""Nothing that somebody is typing or choosing is lost, and no secret of theirs stays behind."""

import re

import pytest
from playwright.sync_api import expect

from tests import test_balderdash as balderdash
from tests.browser import (
    SMALL,
    TABLET,
    button,
    check_access,
    in_view,
    join,
    shows,
    tap,
    turn_over,
    type_in,
)
from tests.browser import browser as browser
from tests.phones import eventually
from tests.phones import serve as serve
from tests.table import FakeTable

pytestmark = pytest.mark.slow

ALL_KEPT = """() => JSON.stringify([
  sessionStorage, localStorage, document.body.outerHTML,
  [...document.querySelectorAll("input, textarea")].map((field) => field.value),
])"""


def words(page):
    return [page.get_by_label(f"{n} word").input_value() for n in ("First", "Second", "Third")]


def guessing(browser, serve):
    host = serve(FakeTable(pace=None, tutorial=True))
    peacocks, tigers = join(browser, host, "Peacocks", SMALL), host.phone(0)
    for verb in ("no", "ready", "ready", "call_twist", "end_scene"):
        tigers.act(verb)
        host.settle()
    host.do(host.fake.hear, (2, 1, 1))
    shows(peacocks, "expose them")
    return host, peacocks, tigers


def bluffing(browser, serve, name, size=SMALL):
    host = serve(balderdash.Party())
    page = join(browser, host, name, size)
    host.do(host.fake.say, "words")
    shows(page, "Write a bluff")
    return host, page


def test_a_guess_is_typed_through_a_pause_an_overrule_a_reload_and_a_read_back(browser, serve):
    host, page, tigers = guessing(browser, serve)
    page.get_by_label("First word").tap()
    type_in(page, "mamg")
    tigers.act("pause")
    shows(page, "Paused")
    type_in(page, "<<ngo\tlad")
    check_access(page)
    tigers.act("resume")
    shows(page, "expose them")
    type_in(page, "fer")
    tigers.act("overrule")
    shows(page, "What is to change")
    type_in(page, "<<<der\tvsa")
    tigers.act("resume")
    shows(page, "expose them")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    page.reload()
    expect(page.get_by_label("Third word")).to_be_focused()
    type_in(page, "o\n")
    expect(page.locator(".turned")).to_have_text(["mango", "ladder", "vosa"])
    tap(page, "No, change it")
    assert words(page) == ["mango", "ladder", "vosa"]
    tap(page, "Guess")
    tap(page, "Yes, that is our guess")
    expect(page.locator(".chances")).to_contain_text("2 right")
    assert words(page) == ["", "", ""]
    assert host.fake.phase == "guessing"


def test_a_composition_and_a_bluff_outlast_what_others_do(browser, serve):
    host, page = bluffing(browser, serve, "Ben")
    chitra, bluff = host.phone(2), page.get_by_label("Your bluff")
    bluff.tap()
    type_in(page, "A knid<<<ind of ")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "da", "selectionStart": 2, "selectionEnd": 2})
    chitra.act("bluff", text="a fish")
    expect(page.locator(".awaited .chip")).to_have_text(["Ben", "Dev"])
    chitra.act("pause")
    shows(page, "Paused")
    chitra.act("resume")
    chitra.act("rename", seat=3, text="Devika")
    expect(page.locator(".awaited .chip")).to_have_text(["Ben", "Devika"])
    keyboard.send("Input.insertText", {"text": "दाढ़ी"})
    expect(bluff).to_have_value("A kind of दाढ़ी")

    page.keyboard.insert_text(" that goes on and on" * 9)
    assert bluff.evaluate("e => e.scrollHeight <= e.clientHeight + 1")
    in_view(bluff)
    check_access(page)
    page.keyboard.press("Enter")
    expect(button(page, "Change my bluff")).to_be_visible()
    assert host.fake.state.round.bluffs[1].startswith("A kind of दाढ़ी that goes")
    eventually(lambda: "kind of" not in page.evaluate(ALL_KEPT))


def test_a_name_is_typed_while_others_join_and_a_double_tap_joins_once(browser, serve):
    host = serve(balderdash.Party(names=()))
    page = join(browser, host, None, SMALL)
    page.get_by_label("Your name").tap()
    type_in(page, "Chirt")
    host.phone(name="Asha")
    expect(button(page, re.compile("^Asha"))).to_be_visible()  # the list is not held back
    type_in(page, "<<tr")
    page.reload()
    expect(page.get_by_label("Your name")).to_be_focused()
    type_in(page, "a")
    button(page, "Join the game").evaluate("e => (e.click(), e.click())")
    shows(page, "Who is playing")
    host.phone(name="Dev")
    expect(page.locator("#stage")).to_contain_text("Dev")
    expect(page.locator("#problem")).to_be_empty()
    assert host.fake.state.names == ("Asha", "Chitra", "Dev")


def test_the_menu_stays_as_it_is_while_the_game_moves_on(browser, serve):
    host = serve(FakeTable(tutorial=True))
    tigers, page = host.phone(0), join(browser, host, "Peacocks", SMALL)
    tigers.act("no")
    shows(page, "Cards for Tigers")
    tap(page, "Menu")
    rename = page.locator("dialog details", has_text="New name")
    rename.locator("summary").click()
    expect(rename.get_by_label("Who?")).to_have_value("")
    rename.get_by_label("Who?").select_option(label="Peacocks")
    rename.get_by_label("New name").tap()
    type_in(page, "Pea hwn")
    tigers.act("ready")
    shows(page, "plan")
    expect(rename.get_by_label("New name")).to_be_in_viewport()
    type_in(page, "<<en")
    tigers.act("undo")
    shows(page, "Cards for Tigers")
    page.reload()
    tap(page, "Menu")
    rename.get_by_label("New name").tap()
    page.keyboard.press("End")
    type_in(page, "s\n")
    expect(page.locator("header .chip")).to_have_text("Pea hens")
    tap(page, "Menu")
    expect(rename.get_by_label("New name")).to_have_value("")
    expect(rename.get_by_label("Who?")).to_have_value("")


def test_a_spelling_fix_outlasts_a_pause_and_is_sent_before_the_reading(browser, serve):
    host, asha = bluffing(browser, serve, "Asha")
    host.do(host.fake.bluff, "a boat of chease", "a fish", "a dance")
    shows(asha, "checks the bluffs")
    turn_over(asha)
    card = asha.locator(".check", has_text="by Ben")
    card.get_by_text("Fix its spelling").click()
    card.get_by_label("As it should read").tap()
    asha.keyboard.press("Control+End")
    type_in(asha, "<<<")
    host.do(host.fake.say, "Dealer, pause the game")
    shows(asha, "Paused")
    type_in(asha, "es")
    host.do(host.fake.say, "Dealer, resume")
    shows(asha, "checks the bluffs")
    type_in(asha, "e")
    turn_over(asha)
    assert "cheese" not in asha.content()
    turn_over(asha)
    expect(card.get_by_label("As it should read")).to_be_visible()
    expect(card.get_by_label("As it should read")).to_have_value(re.compile("boat of cheese"))
    unchanged = asha.locator(".check", has_text="by Dev")
    unchanged.get_by_text("Fix its spelling").click()
    unchanged.get_by_label("As it should read").tap()
    type_in(asha, "x<")
    turn_over(asha)
    asha.reload()
    tap(asha, "Read them out")
    expect(asha.locator(".answers")).to_contain_text("boat of cheese")


def test_corrected_own_keywords_are_sent_by_the_main_button_and_not_left_readable(browser, serve):
    host = serve(FakeTable(own_cards=True))
    page = join(browser, host, "Tigers", SMALL)
    field = page.get_by_label("Three keywords")
    field.tap()
    type_in(page, "mango, ladder, vista\n")
    expect(button(page, "We have our cards")).to_be_visible()
    eventually(lambda: "ladder" not in page.evaluate(ALL_KEPT))
    field.tap()
    type_in(page, "mango, ladder, visa")
    tap(page, "We have our cards")
    shows(page, "plan")
    assert host.fake.keywords == ["mango", "ladder", "visa"]


def test_the_table_keeps_a_secret_only_for_the_one_who_typed_it(browser, serve):
    host, table = bluffing(browser, serve, "The table", TABLET)
    tap(table, "Only Ben can see or hear")
    table.get_by_label("Your bluff").tap()
    type_in(table, "a kind of hst<<at")
    host.do(host.fake.say, "Dealer, pause the game")
    shows(table, "Paused")
    expect(table.get_by_label("Your bluff")).to_have_count(0)
    assert "kind of" not in table.content()
    tap(table, "Resume")
    tap(table, "Only Ben can see or hear")
    expect(table.get_by_label("Your bluff")).to_have_value("a kind of hat")
    host.do(host.fake.say, "Dealer, go on without Ben")
    tap(table, "Only Chitra can see or hear")
    expect(table.get_by_label("Your bluff")).to_have_value("")
    assert "kind of" not in table.evaluate(ALL_KEPT)


def test_the_next_voter_at_the_table_finds_no_trace_of_the_last_vote(browser, serve):
    host, table = bluffing(browser, serve, "The table")
    host.do(host.fake.bluff, "a hat", "a fish", "a dance")
    host.do(host.fake.check)
    expect(table.locator("#stage h2")).to_have_text("Ben, your vote:")
    table.locator("button.answer").last.focus()
    table.evaluate("scrollTo(0, 200)")
    table.keyboard.press("Enter")
    expect(table.locator("#stage h2")).to_have_text("Chitra, your vote:")
    expect(table.locator("h1")).to_be_focused()
    assert table.evaluate("scrollY") == 0
    table.keyboard.press("Tab")
    expect(table.locator("button.answer").first).to_be_focused()


def test_a_dictation_goes_on_through_a_pause(browser, serve):
    host, page = bluffing(browser, serve, "Ben")
    tap(page, "Dictate")
    host.do(host.fake.say, "Dealer, pause the game")
    shows(page, "Paused")
    host.do(host.fake.say, "Dealer, resume")
    shows(page, "Write a bluff")
    expect(button(page, "Stop dictating")).to_be_visible()
