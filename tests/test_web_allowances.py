"""What a deck and the news of typing may cost."""

import base64

from tests.phones import Phone
from tests.phones import serve as serve
from tests.table import FakeTable


def deck(size):
    return {"do": "deck", "name": "ours.csv", "data": base64.b64encode(bytes(size)).decode()}


def test_only_a_joined_device_may_send_a_large_deck_and_only_now_and_then(serve):
    host = serve(FakeTable())
    phone = host.phone(0)
    assert Phone(host.url).send(**deck(9000)).status == 401
    assert phone.send(**deck(5_000_000)).status not in (413, 429, 500)
    assert phone.send(**deck(5_500_000)).status == 413
    assert 429 in [phone.send(**deck(9000)).status for _ in range(20)]
    assert phone.send(do="sit", place=0).status == 200


def test_typing_uses_up_no_taps(serve):
    phone = serve(FakeTable()).phone(0)
    assert any(phone.send(do="typing").status == 429 for _ in range(1000))
    assert [phone.send(do="sit", place=0).status for _ in range(20)] == [200] * 20
