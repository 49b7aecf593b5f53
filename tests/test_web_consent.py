"""The host, the table, and a seat's own phone: whose yes each thing needs."""

import base64
import json

import pytest

from tests import test_balderdash as balderdash
from tests import walks
from tests.phones import Phone, eventually
from tests.phones import serve as serve
from tests.table import FakeTable
from tests.test_evening import FAMILY
from tests.test_web_seats import PEACOCKS, TIGERS, allow, asked, leave, restart, start
from tests.test_web_seats import home as home
from tests.test_web_seats import host as host
from voicedealer.desktop import deck_library
from voicedealer.engine.effects import Way
from voicedealer.table.consent import HOST_AWAY


def leaked(words, *phones):
    return any(word.encode() in phone.received for word in words for phone in phones)


def second_tab(host):
    tab = host.phone()
    assert tab.send(do="sit", place="table").status == 200
    return tab


def test_the_host_admits_the_table(host):
    tigers, peacocks = host.phone(TIGERS), host.phone(PEACOCKS)
    tab = second_tab(host)
    assert allow(peacocks, tab) == 403 and tab.send(do="act", verb="no").status == 409
    assert allow(tigers, tab) == 200
    tab.sees(lambda view: view["own"]["place"] == "table" and not view["room"]["asks"])


@pytest.mark.parametrize("way", ["screen", "whisper"])
def test_a_live_phone_must_agree_before_its_secret_goes_another_way(host, way):
    peacocks, tigers, table = host.phone(PEACOCKS), host.phone(TIGERS), host.phone("table")
    words, fake = start(host), host.fake
    table.act("deal_by", choice=way)
    assert allow(peacocks, table) == 403  # not even the host
    assert "A phone of Tigers must allow it" in host.do(host.fake.say, f"Dealer, deal by {way}")
    assert host.table.game.huddle.needed(host.table.game.stage) is None
    assert allow(tigers, table) == 200
    table.act("ready")
    host.settle()
    eventually(
        lambda: leaked(words, table) if way == "screen" else words[0] in fake.loudspeaker.text
    )
    for verb in ("ready", "repeat"):  # that was for one telling
        table.act(verb)
    assert table.at("recall")["room"]["huddle"] is None


def test_a_flat_phone_need_not_agree(host):
    tigers = host.phone(TIGERS)
    words = start(host)
    leave(host, tigers)
    for said in ("Dealer, deal by screen", "Dealer, ready"):
        host.do(host.fake.say, said)
    assert words[0] in host.fake.secret_screen


@pytest.mark.parametrize("way", [Way.SCREEN, Way.WHISPER])
def test_a_table_gets_no_secret_that_was_dealt_before_it_came(serve, way):
    host = serve(FakeTable(keywords=walks.ONE, way=way))
    words, _, tab = host.fake.keywords, host.phone(PEACOCKS), host.phone("table")
    tab.send(do="ping", lead=0.1)
    eventually(lambda: host.hub.loudspeaker.lead == 0.1)
    assert tab.view["own"]["barred"] and tab.send(do="act", verb="ready").status == 409
    host.do(host.fake.say, "Dealer, ready")
    tab.send(do="ping", lead=0.1)
    host.do(host.fake.say, "Dealer, spell")
    assert words[0] in (host.fake.secret_screen or host.fake.loudspeaker.text)
    assert not leaked(words, tab) and (way is Way.SCREEN or not tab.heard("sound"))
    host.do(host.fake.say, "Dealer, we heard that")
    tab.sees(lambda view: not view["own"]["barred"])


def test_a_new_table_does_not_get_the_leaders_truth(serve):
    host = serve(balderdash.Party())
    host.do(host.fake.bluff, "a hat", "a boat", "a cake")
    _, tab = host.phone(1), host.phone("table")
    tab.act("deal_by", choice="screen")
    assert tab.send(do="act", verb="ready").status == 409
    assert not leaked([balderdash.TRUTH], tab)


def test_removal_revokes_a_device_and_changes_the_code(host, serve):
    tigers, peacocks, spare, code = (
        host.phone(TIGERS),
        host.phone(PEACOCKS),
        host.phone(),
        host.code,
    )
    peacocks.send(do="remove", device=tigers.view["device"])
    tigers.send(do="refuse", ask=asked(peacocks))
    assert tigers.send(do="remove", device=peacocks.view["device"]).status == 200
    eventually(lambda: peacocks.heard("removed"))
    host.settle()
    assert code != host.code and not leaked([f'"{host.code}"'], peacocks, spare)
    assert host.code not in host.fake.public
    assert Phone(host.url).send(do="enter", code=code).status == 403
    restart(host, serve, reopen=1)
    assert [p.send(do="sit", place=PEACOCKS).status for p in (peacocks, spare)] == [401, 401]


@pytest.mark.parametrize("place", [PEACOCKS, "table"])
def test_scores_leaving_and_the_end_wait_for_the_host(host, place):
    tigers, guest, fake = host.phone(TIGERS), host.phone(place), host.fake
    guest.act("join", text="Lions")
    start(host)
    for verb, more, done in [
        ("set_score", {"seat": PEACOCKS, "number": 99}, lambda: 99 in fake.state.scores),
        ("leave", {"seat": 2}, lambda: 2 in fake.state.roster.gone),
        ("end_game", {}, None),
        ("yes", {}, lambda: host.table.game.finished),
        ("good_night", {}, lambda: host.table.dealer.closed),
    ]:
        guest.act(verb, **more)
        if done:
            assert not done() and allow(guest, guest) == 403
            assert allow(tigers, guest) == 200 and done()
            guest.sees(lambda view: not view["room"]["asks"])


def test_a_saved_game_is_left_only_with_the_hosts_yes_and_a_request_lapses(host, serve):
    tigers, peacocks = host.phone(TIGERS), host.phone(PEACOCKS)
    start(host)
    again = restart(host, serve, reopen=1)
    tigers.connect()
    peacocks.connect()
    peacocks.act("new_game")
    number = asked(peacocks)
    tigers.act("yes")
    assert tigers.send(do="allow", ask=number).status == 409
    assert again.fake.phase == "deal" and not again.table.game.over


def test_the_host_is_replaced_by_itself_by_the_room_or_by_staying_away(host):
    tigers, peacocks = host.phone(TIGERS), host.phone(PEACOCKS)
    now = host.table.pages.seats.seating

    def claim_and_wait(meanwhile=lambda: None):
        peacocks.send(do="make_host", device=2)
        meanwhile()
        host.do(host.fake.wait, HOST_AWAY + 1)
        return now.host.number

    assert claim_and_wait() == 1 and allow(tigers, peacocks) == 200 and now.host.number == 2
    assert "is the host" in host.do(host.fake.say, "Dealer, make phone one the host")
    leave(host, tigers)
    assert claim_and_wait(tigers.connect) == 1  # it was only locked
    tigers.send(do="refuse", ask=asked(peacocks))
    leave(host, tigers)
    assert claim_and_wait() == 2 and "unless the host wakes" in host.fake.loudspeaker.text


def test_a_host_is_not_given_up_on_in_a_scene_where_no_warning_is_heard(host):
    tigers, peacocks, spare = host.phone(TIGERS), host.phone(PEACOCKS), host.phone()
    start(host)
    for _ in range(2):
        tigers.act("ready")
    leave(host, tigers)
    peacocks.send(do="make_host", device=2)
    spare.send(do="sit", place=TIGERS, take_over=True)
    host.do(host.fake.wait, 60)
    now = host.table.pages.seats.seating
    assert now.host.number == 1 and [device.number for device in now.at(TIGERS)] == [1]
    host.do(host.fake.wait_for, "guessing")
    assert "unless the host wakes" in host.fake.loudspeaker.text
    assert "Phone 3 has taken over from Tigers" in host.fake.loudspeaker.text


def test_a_new_table_does_not_become_the_host(host):
    first, second = host.phone("table"), second_tab(host)
    assert allow(first, second) == 200
    assert second.sees(lambda view: view["own"]["place"] == "table")["room"]["host"] == 1


def test_the_room_allows_only_the_request_that_it_has_heard(host):
    _, peacocks, tab = host.phone(TIGERS), host.phone(PEACOCKS), second_tab(host)
    peacocks.send(do="make_host", device=2)
    assert "several requests. Phone 3 asks to be" in host.do(host.fake.say, "Dealer, allow it")
    host.do(host.fake.say, "Dealer, allow it")
    assert tab.sees(lambda view: view["own"]["place"] == "table")["room"]["host"] == 1


@pytest.mark.parametrize(
    ("verb", "more"),
    [
        ("names", {"text": "Ben, Chitra, Esha, Farid"}),
        ("head_count", {"number": 4}),
        ("side", {"text": "Ben", "seat": 2}),
        ("set_teams", {"number": 2}),
        ("undo", {}),
    ],
)
def test_no_other_route_unseats_a_phone_without_the_host(host, verb, more):
    for words in ("Dealer, our names are Asha, Ben, Chitra, Dev", "Dealer, three teams"):
        host.do(host.fake.say, words)
    elephants, guest = host.phone(2), host.phone(PEACOCKS)
    before = (host.fake.state, host.table.lobby.evening)
    guest.act(verb, **more)
    assert asked(guest) and (host.fake.state, host.table.lobby.evening) == before
    assert elephants.view["own"]["place"] == 2


def test_a_guest_can_not_undo_a_score_or_take_its_teammates_out(host):
    tigers, guest, mate = host.phone(TIGERS), host.phone(PEACOCKS), host.phone(PEACOCKS)
    allow(guest, mate)
    tigers.act("join", text="Lions")
    start(host)
    tigers.act("set_score", seat=TIGERS, number=70)
    before = host.fake.state
    guest.act("undo")
    mate.act("leave", seat=PEACOCKS)
    assert asked(guest) and asked(mate) and host.fake.state == before


def test_a_device_can_not_wait_unseated_under_a_name_for_that_seat(host):
    host.do(host.fake.say, "Dealer, play Balderdash")
    tab = host.phone(name="Asha")
    for place in ("screen", None):
        tab.send(do="sit", place=place)
    asha = host.phone(0)
    for words in ("Dealer, all play", "Dealer, another game", "Dealer, another game"):
        host.do(host.fake.say, words)
    assert [d.number for d in host.table.pages.seats.seating.at(0)] == [asha.view["device"]]


def test_a_deck_from_a_page_is_kept_once_the_host_agrees(host):
    tigers, peacocks = host.phone(TIGERS), host.phone(PEACOCKS)

    def send(phone, text):
        data = base64.b64encode(text.encode()).decode()
        assert phone.send(do="deck", name="../Our family.csv", data=data).status == 200
        host.settle()

    send(peacocks, FAMILY)
    assert "our-family" not in deck_library.names()
    allow(tigers, peacocks)
    send(tigers, FAMILY)
    eventually(lambda: tigers.heard("evening")[-1]["decks"][1:] == ["our-family", "our-family-2"])
    send(tigers, "kind,text\nsonnet,Shall I\n")
    assert "sonnet" in host.fake.lines[-1].shown and len(deck_library.names()) == 4


def test_a_past_round_is_shown_only_once_it_is_revealed(host):
    peacocks = host.phone(PEACOCKS)
    words = start(host)
    assert json.loads(json.loads(peacocks.send(do="look", round=1).body)["text"])["room"] is None
    host.do(host.fake.play_scene)
    assert not leaked(words, peacocks)
    host.do(host.fake.finish_round)
    assert all(word.encode() in peacocks.send(do="look", round=1).body for word in words)
    assert not any(w.encode() in peacocks.send(do="look", round=2).body for w in host.fake.keywords)
