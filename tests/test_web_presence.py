"""A page and the host each know when the other has gone, and find each other again."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import SILENT, SMALL, button, check_access, join, shows, tap, turn_over
from tests.browser import browser as browser
from tests.phones import eventually
from tests.phones import serve as serve
from tests.relay import Relay
from tests.room import without_sound
from tests.table import FakeTable
from tests.test_web_seats import restart
from voicedealer.desktop.web import feeds
from voicedealer.table.outputs import Send

pytestmark = pytest.mark.slow

NOTE_TRACKS = """
window.tracks = [];
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wish) => {
  const stream = await open(wish);
  tracks.push(...stream.getTracks());
  return stream;
};
"""
NOTE_WARNINGS = """() => {
  const banner = document.getElementById("offline");
  window.warnings = [];
  new MutationObserver(() => warnings.push(banner.textContent)).observe(banner, {childList: true});
}"""
NO_TIMERS = "window.setInterval = () => {}"  # as good as a browser's background throttling


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEDEALER_HOME", str(tmp_path / "home"))


def open_microphones(page, count):
    live = "tracks.filter((track) => track.readyState == 'live').length"
    eventually(lambda: page.evaluate(live) == count)


def lay_table(browser, url, code):
    table = browser.page(f"{url}/#code={code}", SMALL, script=f"{SILENT}; {NOTE_TRACKS}")
    tap(table, re.compile("^The table"))
    expect(button(table, "Listen here")).to_have_attribute("aria-pressed", "true")
    open_microphones(table, 1)
    return table


def test_a_phone_that_vanishes_is_missed_and_gets_a_fresh_view_when_it_is_back(serve):
    host = serve(FakeTable(tutorial=True))
    lost, other = host.phone(0), host.phone(1)
    lost.vanish()
    other.sees(lambda view: [d["online"] for d in view["room"]["devices"]] == [False, True])
    other.act("no")
    lost.connect()
    assert lost.at("deal") and host.online(1)


def test_both_ends_notice_a_network_that_silently_fails_and_the_table_listens_again(browser, serve):
    host = serve(FakeTable(tutorial=True))
    with closing(Relay(host.hub.network.port)) as relay:
        table = lay_table(browser, relay.url, host.code)
        table.evaluate("scrollTo(0, document.body.scrollHeight)")
        relay.fail()
        expect(table.locator("#offline")).to_contain_text("Not connected")
        expect(table.locator("#offline")).to_be_in_viewport(ratio=1)
        open_microphones(table, 0)
        eventually(lambda: not host.online(1))
        host.phone(0).act("no")

        relay.mend()
        expect(table.locator("#offline")).to_be_empty(timeout=60_000)
        shows(table, "Cards for Tigers")
        open_microphones(table, 1)
        assert host.online(1)


def test_a_page_that_is_busy_or_in_the_background_is_not_taken_for_gone(browser, serve):
    host = serve(FakeTable(tutorial=True))
    busy = join(browser, host, "Tigers")
    hidden = browser.page(f"{host.url}/#code={host.code}", script=f"{SILENT}; {NO_TIMERS}")
    tap(hidden, re.compile("^Peacocks"))
    watcher = host.phone("screen")
    busy.evaluate(NOTE_WARNINGS)
    busy.evaluate("() => { for (const end = Date.now() + 3000; Date.now() < end; ); }")
    eventually(lambda: len(watcher.heard("beat")) > feeds.MOST_UNANSWERED + 2)
    assert all(d["online"] for view in watcher.heard("view") for d in view["room"]["devices"])
    assert not any(busy.evaluate("warnings"))


def test_pages_say_when_the_host_has_stopped_and_carry_on_when_it_is_back(browser, serve):
    host = serve(FakeTable(tutorial=True, saved=True))
    table, tigers = lay_table(browser, host.url, host.code), join(browser, host, "Tigers")
    tap(tigers, "Start the game")
    shows(table, "Cards for Tigers")
    tap(tigers, "Menu")
    host.close()
    expect(table.locator("#offline")).to_contain_text("has stopped")
    expect(tigers.get_by_role("dialog")).to_contain_text("has stopped")
    check_access(table)
    open_microphones(table, 0)

    again = restart(host, serve, reopen=1)
    for page in (tigers, table):
        expect(page.locator("#offline")).to_be_empty()
    expect(tigers.locator("html")).to_have_attribute("data-role", "player")
    eventually(again.hub.microphone.working)


def test_after_good_night_the_microphone_stops_with_no_warning(browser, serve):
    host = serve(FakeTable(tutorial=True))
    table = lay_table(browser, host.url, host.code)
    state = "import('/static/state.js').then(({state}) => state.%s)"
    host.settle()
    view = table.evaluate(state % "view")
    view["room"]["closed"] = True
    host.do(host.hub.take, Send(1, "view", json.dumps(view)))
    open_microphones(table, 0)
    host.close()
    eventually(lambda: table.evaluate(state % "gone"))
    expect(table.locator("#offline")).to_be_empty()


def test_the_tables_microphone_stops_when_the_program_is_killed(ears, browser, run, folder):
    game = run("play", "bhasadd", "--phones", "--port", 0, "--teams", 2, env=without_sound(folder))
    url, code = game.expect(r"open (http://127\.0\.0\.1:\d+) and enter (\d+)").groups()
    table = lay_table(browser, url, code)
    game.process.kill()
    expect(table.locator("#offline")).to_contain_text("the computer has gone")
    open_microphones(table, 0)


def test_a_removed_page_is_told_so_and_keeps_nothing(browser, serve):
    host = serve(FakeTable(tutorial=True))
    page = join(browser, host, "Tigers")
    tap(page, "Start the game")
    turn_over(page)
    expect(page.locator(".keyword .text")).to_have_text(host.fake.keywords)
    host.do(host.hub.take, Send(1, "removed"))
    expect(page.locator("#problem")).to_have_text("The host removed this device.")
    expect(page.get_by_label("The code")).to_be_visible()
    assert not page.evaluate("localStorage.token")
    assert not any(word in page.content() for word in host.fake.keywords)
    eventually(lambda: not host.online(1))
