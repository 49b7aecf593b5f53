"""What a screen reader is given. `python -m benchmarks.orca` shows what a real one makes of it."""

import pytest
from playwright.sync_api import expect

from tests.browser import browser as browser
from tests.browser import button, check_access, join, shows, tap
from tests.phones import serve as serve
from tests.table import FakeTable

pytestmark = pytest.mark.slow


def told(page):
    return page.get_by_role("log").locator("p")


def test_each_step_is_told_once_and_a_reader_keeps_their_place(browser, serve):
    host = serve(FakeTable())
    page = join(browser, host, "Peacocks")
    expect(page.locator("h1")).to_be_focused()
    button(page, "Menu").focus()
    host.do(host.fake.take_cards)
    expect(told(page).last).to_contain_text("Tigers, plan!")
    page.evaluate("document.activeElement.blur()")  # as reading on with the arrow keys does
    host.do(host.fake.say, "Dealer, what is the score")
    expect(page.locator("#caption")).to_contain_text("Scores")
    host.phone().send(do="sit", place=1)
    expect(told(page).last).to_contain_text("Allow and Refuse")
    expect(told(page).filter(has_text="Tigers, plan!")).to_have_count(1)
    expect(page.locator("h1")).not_to_be_focused()


def test_lines_that_come_together_are_one_announcement_with_no_preamble(browser, serve):
    host = serve(FakeTable())
    page = join(browser, host, "Peacocks")
    host.phone().send(do="sit", place=1)
    tap(page, "Allow")
    expect(told(page).filter(has_text="may join")).to_contain_text("Phone 2 has joined")
    expect(page.get_by_role("log")).to_have_accessible_name("")


def test_the_cards_the_clock_the_timeline_and_a_dialog_say_what_they_are(browser, serve):
    host = serve(FakeTable(tutorial=True))
    tigers, peacocks = (join(browser, host, name) for name in ("Tigers", "Peacocks"))
    tap(tigers, "Start the game")
    tigers.get_by_role("button", name="Your secret cards", pressed=False).press("Enter")
    expect(tigers.locator("#cover")).to_have_attribute("aria-pressed", "true")
    tap(tigers, "We have our cards")
    shows(tigers, "plan")
    host.do(host.fake.play_scene)
    expect(peacocks.get_by_role("timer")).to_have_accessible_name("")  # it would hide the number
    expect(peacocks.get_by_role("timer")).to_contain_text("seconds left")
    expect(peacocks.get_by_label("First word")).to_have_attribute("aria-invalid", "false")
    host.do(host.fake.guess, *host.fake.keywords)
    button(peacocks, "Go on").press("Enter")
    expect(told(peacocks).last).to_contain_text("Waiting for the others.")
    check_access(peacocks)
    tap(tigers, "Go on")
    expect(peacocks.locator(".timeline")).to_contain_text("90 seconds, with the Twist at 60")
    for title in ("Menu", "Rules"):
        tap(peacocks, title)
        expect(peacocks.get_by_role("group", name=title)).to_be_focused()
    host.do(host.fake.wait_for, "deal")
    expect(told(peacocks).last).to_contain_text("Cards for Peacocks")
    tap(peacocks, "Close")
    expect(told(peacocks).filter(has_text="Cards for Peacocks")).to_have_count(2)
