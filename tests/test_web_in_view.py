"""What people need stays in view and within a screen reader's reach, on the smallest phone."""

import pytest
from playwright.sync_api import expect

from tests import test_balderdash as balderdash
from tests.browser import SMALL, TV, button, check_access, in_view, join, shows, tap, turn_over
from tests.browser import browser as browser
from tests.phones import eventually
from tests.phones import serve as serve
from tests.table import FakeTable
from tests.test_web_pages import NOTE_FLASHES, bhasadd

pytestmark = pytest.mark.slow


def test_a_held_finger_shows_every_card(browser, serve):
    host = serve(bhasadd())
    page = join(browser, host, "Tigers", SMALL)
    tap(page, "Start the game")
    page.locator("#cover").hover()
    page.mouse.down()
    expect(page.locator(".secret")).to_have_count(4)
    for card in page.locator(".secret").all():
        expect(card).to_be_in_viewport(ratio=0.99)
    page.wait_for_timeout(500)
    page.mouse.up()
    expect(page.locator("#cards")).to_be_empty()


def test_a_step_opens_at_its_heading_and_the_clock_follows_a_typist(browser, serve):
    host = serve(bhasadd())
    tigers, peacocks = (join(browser, host, name, SMALL) for name in ("Tigers", "Peacocks"))
    tap(tigers, "Start the game")
    turn_over(tigers)
    tap(tigers, "We have our cards")
    shows(tigers, "plan")
    in_view(tigers.locator("h1"))
    in_view(tigers.get_by_role("timer"))
    host.do(host.fake.play_scene)
    peacocks.get_by_label("Third word").tap()
    expect(peacocks.locator("#flash")).to_be_empty()
    peacocks.set_viewport_size({"width": 320, "height": 280})  # the keyboard is up
    peacocks.get_by_label("Third word").evaluate("e => e.scrollIntoView({block: 'center'})")
    expect(peacocks.locator("h1")).not_to_be_in_viewport()
    in_view(peacocks.locator("#clock span"))


def test_the_timeline_stays_under_a_hold_with_resume_in_reach(browser, serve):
    host = serve(FakeTable())
    host.do(host.fake.play_scene)
    host.do(host.fake.wait_for, "audit")
    page = join(browser, host, "Tigers", SMALL)
    for hold, way_out in (("Pause", "Resume"), ("Overrule", "Leave it, and resume")):
        tap(page, hold)
        in_view(button(page, way_out))
        page.evaluate("scrollTo(0, 0)")
        expect(page.locator(".timeline")).to_be_in_viewport()
        in_view(button(page, way_out))
        check_access(page)
        tap(page, way_out)


def test_the_game_gets_through_an_open_dialog(browser, serve):
    host = serve(FakeTable())
    page = join(browser, host, "Peacocks", SMALL)
    host.do(host.fake.take_cards)
    host.do(host.fake.say, "Dealer, ready")
    shows(page, "on stage")
    tap(page, "Menu")
    page.evaluate(NOTE_FLASHES)
    host.phone(1)
    host.do(host.fake.wait, 61)
    assert eventually(lambda: page.evaluate("flashes[0]")) == "TWIST!"
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("#flash")).to_be_empty()
    expect(dialog.get_by_role("log")).to_contain_text("hone")
    for part in (dialog.get_by_role("timer"), dialog.locator("#caption")):
        expect(part).to_be_in_viewport(ratio=0.99)
    check_access(page)
    tap(dialog, "Allow")
    expect(page.locator("#alerts")).to_be_empty()
    tap(page, "Close")
    in_view(page.locator("main").get_by_role("timer"))
    in_view(page.locator("footer #caption"))


def test_twelve_long_names_are_whole_on_a_tv(browser, serve):
    host = serve(bhasadd(teams=12, tutorial=False))
    for name in host.fake.state.names:
        host.do(host.fake.say, f"Dealer, rename {name} to {name} Venkataraghavan")
    tv = join(browser, host, None, TV, path="/tv")
    expect(tv.locator(".scores li span")).to_have_text(list(host.fake.state.names))
    for name in tv.locator(".scores li span").all():
        in_view(name)
        assert name.evaluate("e => e.offsetHeight < 2 * parseFloat(getComputedStyle(e).fontSize)")


def test_the_leader_is_told_that_the_work_is_on_the_cards(browser, serve):
    host = serve(balderdash.Party())
    asha = join(browser, host, "Asha", SMALL)
    host.do(host.fake.bluff, "a hat", "a fish", "a dance")
    shows(asha, "checks the bluffs")
    expect(asha.locator("#cover strong")).to_contain_text("bluffs")
    expect(button(asha, "Read them out")).not_to_contain_class("main")
    turn_over(asha)
    expect(button(asha, "Read them out")).to_contain_class("main")


def test_a_lost_connection_shows_wherever_the_page_is_scrolled(browser, serve):
    host = serve(bhasadd())
    page = join(browser, host, "Tigers", SMALL)
    tap(page, "Start the game")
    turn_over(page)
    page.evaluate("scrollTo(0, 9999)")
    page.context.set_offline(True)
    expect(page.locator("#offline")).not_to_be_empty()
    expect(page.locator("h1")).not_to_be_in_viewport()
    in_view(page.locator("#offline"))
    tap(page, "Menu")
    in_view(page.get_by_role("dialog").locator("#offline"))
