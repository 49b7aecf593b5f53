"""BHASADD's own part of the page, in Chromium on the fake clock."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser import SMALL, TV, all_show, button, check_access, join, shows, tap, turn_over
from tests.browser import browser as browser
from tests.phones import serve as serve
from tests.table import FakeTable, opening
from voicedealer.engine.actions import Action

pytestmark = pytest.mark.slow

LONG = "The Extraordinarily Long Named Peacocks"


def named(*names, **settings):
    state = opening(**settings)
    return FakeTable(replace(state, roster=replace(state.roster, names=names)))


def test_the_guesses_and_the_timeline_show_what_was_ruled(browser, serve):
    host = serve(named("Tigers", LONG))
    fake = host.fake
    host.do(fake.play_scene, (1, 1, 0), unknown=((70.0, 76.0),))
    phones = tigers, peacocks = [join(browser, host, name, SMALL) for name in ("Tigers", LONG)]
    tv = join(browser, host, None, TV, path="/tv")
    host.do(fake.guess, "mangoes", "refrigerator", "visa")
    expect(peacocks.locator(".chances .right")).to_have_text(["mangoes (right)", "visa (right)"])
    assert peacocks.locator(".chances .words").bounding_box()["width"] > 140
    for words in ("Dealer, we pass", "yes", "objection twist", "yes"):
        host.do(fake.say, words)
    host.do(fake.wait_for, "guessing")
    host.do(fake.guess, "cat", "ladder", "hen")
    host.do(fake.wait_for, "audit")
    expect(tv.locator(".rulings p")).to_have_text(
        ["The Dealer: unsure", "Your ruling: keyword rule kept; they missed the Twist"]
    )

    tap(tigers, "Add a use of visa")
    host.do(fake.press, Action("add_use", words=("visa",), number=0, by=1))  # the same count
    tap(peacocks, "3: visa added by you, counted")
    all_show([*phones, tv], "30 to")
    tap(peacocks, "Strike it")
    expect(tv.get_by_role("img", name="3: visa added by you, struck")).to_be_visible()
    assert fake.state.round.added == ("visa",)


def test_with_all_three_guessed_no_screen_states_a_miss(browser, serve):
    host = serve(FakeTable())
    host.do(host.fake.play_scene, (1, 0, 0), unknown=((20.0, 25.0),))
    host.do(host.fake.guess, "mango", "ladder", "visa")
    shows(join(browser, host, None, TV, path="/tv"), "Last call to overrule")


def test_a_crowd_sees_every_guess_but_not_which_words_were_right(browser, serve):
    host = serve(FakeTable(teams=12))
    host.do(host.fake.play_scene)
    host.do(host.fake.wait_for, "guessing")
    for n in range(20):
        host.do(host.fake.guess, "mango", f"cat{n}", "hen")
    tv, phone = join(browser, host, None, TV, path="/tv"), join(browser, host, "Buffaloes", SMALL)
    for page in (tv, phone):
        expect(page.locator(".chances li")).to_have_count(20)
        expect(page.locator(".chances .right")).to_have_count(0)
        expect(page.locator(".chances li").last).to_be_in_viewport()
        check_access(page)
    expect(tv.locator(".chances li").first).to_be_in_viewport()


def test_a_guess_is_kept_for_its_own_chance_and_no_other(browser, serve):
    host = serve(FakeTable(teams=3))
    host.do(host.fake.play_scene)
    host.do(host.fake.wait_for, "guessing")
    table = join(browser, host, "The table")
    table.get_by_label("First word").fill("mango")
    for words in ("Dealer, we guess cat, dog, hen", "no", "Dealer, pause", "Dealer, resume"):
        host.do(host.fake.say, words)
    shows(table, "Peacocks, expose them")
    expect(table.get_by_label("First word")).to_have_value("mango")
    late = host.phone(2)
    step = late.view["room"]["step"]
    host.do(host.fake.say, "Dealer, we pass")
    shows(table, "Elephants, expose them")
    expect(table.get_by_label("First word")).to_have_value("")
    assert late.send(do="act", verb="guess", words=["a", "b", "c"], step=step).status == 409


@pytest.mark.parametrize("own_cards", [False, True])
def test_a_phone_that_came_after_the_cards_gets_new_ones(browser, serve, own_cards):
    host = serve(FakeTable(own_cards=own_cards))
    host.do(host.fake.say, "Dealer, ready")
    host.do(host.fake.say, "our words are mango, ladder, visa" if own_cards else "Dealer, skip")
    page = join(browser, host, "Tigers", SMALL)
    tap(page, "Deal new cards to this phone")
    if own_cards:
        page.get_by_label(re.compile("^Three keywords")).fill("pillow, walrus, cactus")
        tap(page, "Use these keywords")
    turn_over(page)
    expect(page.locator(".keyword .text")).to_have_text(["pillow", "walrus", "cactus"])
    expect(button(page, "We have our cards")).to_be_visible()
