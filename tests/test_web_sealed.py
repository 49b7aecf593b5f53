"""What someone who records the Wi-Fi's traffic gets, and can do with it."""

import http.client
import json
import re
import socket
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests import test_balderdash as balderdash
from tests.browser import SILENT, shows, tap, turn_over
from tests.browser import browser as browser
from tests.phones import PATIENCE, Phone, eventually
from tests.phones import serve as serve
from tests.relay import Relay
from tests.table import FakeTable
from voicedealer.desktop.web import entrance, lines, seal
from voicedealer.desktop.web.sound import pcm


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEDEALER_HOME", str(tmp_path / "home"))


def join_through(relay, browser, host, name):
    page = browser.page(f"{relay.url}/#code={host.code}", script=SILENT)
    tap(page, re.compile(f"^{name}"))
    return page


def posts(tapes):
    """All that was not a file of the page, which is the same for everyone."""
    start = rb"(?=(?:POST|GET) /\S* HTTP/1\.1\r\n)"
    return [r for tape in tapes for r in re.split(start, bytes(tape)) if r.startswith(b"POST")]


def sealed_requests(relay):
    return [request for request in posts(relay.up) if not request.startswith(b"POST /line")]


def status_of(host, request):
    with socket.create_connection(("127.0.0.1", host.hub.network.port), PATIENCE) as connection:
        connection.sendall(request)
        with http.client.HTTPResponse(connection) as response:
            response.begin()
            return response.status


def assert_unread(relay, page, host, *secrets):
    recording = b"".join(relay.up + relay.down)
    token = page.evaluate("localStorage.token")
    for secret in (*secrets, token, '"room":', '"do":"enter"', 'class="segno"'):
        assert secret.encode() not in recording
    assert not re.search(rf"(?<![\w.:-]){host.code}(?![\w\r])".encode(), recording)
    assert len(token) > 20 and b"POST /do" in recording


def test_a_recording_holds_no_card_code_or_token_and_none_of_it_can_be_sent_again(browser, serve):
    host = serve(FakeTable(tutorial=True, saved=True))
    with closing(Relay(host.hub.network.port)) as relay:
        page = join_through(relay, browser, host, "Tigers")
        eventually(lambda: page.evaluate("document.querySelector('[alt*=QR]')?.naturalWidth"))
        tap(page, "Start the game")
        turn_over(page)
        expect(page.locator(".keyword .text")).to_have_text(host.fake.keywords)
        page.get_by_text("Listen with earphones").click()
        with page.expect_response(lambda response: "sample-rate" in response.headers) as spoken:
            tap(page, "Say my cards")
        spoken.value.finished()
        assert_unread(relay, page, host, *host.fake.keywords)
        sound = pcm(host.fake.voice.render(host.fake.voice.texts[-1]).result())
        assert sound[:64] not in b"".join(relay.down)
        page.close()
        eventually(lambda: not host.online(1))
    recorded = sealed_requests(relay)
    assert {b"/events", b"/do", b"/qr.svg"} <= {re.split(rb"[ ?]", r)[1] for r in recorded}
    assert {status_of(host, request) for request in recorded} <= {403, 410}
    host.settle()
    assert not host.online(1) and len(host.table.pages.seats.seating.devices) == 1

    host.close()
    again = serve(FakeTable(reopen=1))
    assert {status_of(again, request) for request in recorded} == {410}


def test_a_recording_holds_no_bluff(browser, serve):
    host = serve(balderdash.Party(all_play=True))
    with closing(Relay(host.hub.network.port)) as relay:
        page = join_through(relay, browser, host, "Ben")
        page.get_by_label("Your bluff").fill("A ferry for goats")
        tap(page, "Hand in my bluff")
        expect(page.get_by_role("button", name="Change my bluff")).to_be_visible()
        assert_unread(relay, page, host, "ferry for goats")


def test_a_stream_that_is_asked_for_again_puts_out_none_of_the_devices_own(serve):
    host = serve(FakeTable(tutorial=True))
    with closing(Relay(host.hub.network.port)) as relay, Phone(relay.url) as phone:
        phone.enter(host.code)
        [stream] = [r for r in sealed_requests(relay) if r.startswith(b"POST /events")]
        assert [status_of(host, stream) for _ in range(5)] == [403] * 5
        host.phone(0).act("no")
        assert phone.at("deal")


def test_a_request_that_was_lost_can_not_be_altered_or_brought_in_much_later(serve, monkeypatch):
    host = serve(FakeTable(tutorial=True))
    with closing(Relay(host.hub.network.port)) as relay:
        phone = Phone(relay.url, host.phone(0).token)
        phone.send(do="ping")
        relay.fail()
        monkeypatch.setattr("tests.phones.PATIENCE", 1)
        with pytest.raises(TimeoutError):
            phone.act("no")
        eventually(lambda: len(sealed_requests(relay)) == 2)
    lost = sealed_requests(relay)[-1]
    assert status_of(host, lost.replace(b"/do", b"/events", 1)) == 403
    monkeypatch.setattr(lines, "UNUSED_FOR", 0)
    assert status_of(host, lost) == 410


def test_a_length_tells_neither_words_nor_codes_apart(serve):
    host = serve(FakeTable(tutorial=True))
    with closing(Relay(host.hub.network.port)) as relay:
        phone = Phone(relay.url, host.phone(0).token)
        for text in ("ox", "hippopotamus" * 16):
            phone.send(do="act", verb="guess", text=text)
    assert len({len(request) for request in sealed_requests(relay)}) == 1
    assert len({seal.sealed_size(size) for size in range(2100, 4000)}) == 1  # a view
    assert len({seal.sealed_size(size) for size in range(140_000, 260_000)}) == 1  # a spoken card
    assert all(len(seal.pad(bytes(n))) + 16 == seal.sealed_size(n) for n in (0, 1020, 1021, 10**6))


def test_tabs_share_a_device(browser, serve):
    host = serve(FakeTable(tutorial=True))
    first = browser.page(f"{host.url}/#code={host.code}", script=SILENT)
    tap(first, re.compile("^Tigers"))
    second = first.context.new_page()
    second.goto(host.url)
    tap(second, "Start the game")
    second.close()
    shows(first, "Cards for Tigers")
    tap(first, "We have our cards")
    assert host.online(1) and len(host.table.pages.seats.seating.devices) == 1


def test_a_pass_to_the_secure_page_is_good_once_and_not_for_long(serve, monkeypatch):
    host = serve(FakeTable())
    phone, other = host.phone(0), Phone(host.url)

    def new_pass():
        return json.loads(phone.request("POST", "/pass").body)["pass"].encode()

    given = new_pass()
    assert json.loads(other.request("POST", "/redeem", given).body)["token"] == phone.token
    assert other.request("POST", "/redeem", given).status == 403
    monkeypatch.setattr(entrance, "PASS_LASTS", 0)
    assert other.request("POST", "/redeem", new_pass()).status == 403
    assert other.request("POST", "/pass").status == 401
