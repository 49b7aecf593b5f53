"""What the views hold, all along random walks through both games."""

import json

import pytest

from tests import walks
from tests.test_balderdash import TRUTH
from voicedealer.engine import view


def seen_by(game, seat):
    hand = view.hand(game, seat)
    return json.dumps([view.public(game), hand.cards]) + repr((hand.lines, hand.spelling))


@pytest.mark.parametrize("teams", [2, 4])
def test_the_room_sees_the_same_whatever_the_keywords(teams):
    steps = 0
    for seed in range(15):
        games = (walks.bhasadd(words, teams=teams) for words in (walks.ONE, walks.OTHER))
        both = zip(*(walks.walk(seed, game, guess_right=False) for game in games), strict=True)
        for (_, _, one, _), (_, _, other, _) in both:
            round = one.state.round
            if round.revealed:
                continue
            steps += 1
            for seat in set(range(len(one.state.names))) - {round.playing}:
                assert seen_by(one, seat) == seen_by(other, seat)
            assert round.keywords[0].text in seen_by(one, round.playing)
            if not (round.twist_called or round.twist_seen):
                assert all(round.twist.text not in seen_by(one, seat) for seat in range(teams))
    assert steps > 1000


def test_with_three_teams_the_room_never_learns_how_many_words_were_right():
    vague = 0
    for seed in range(20):
        for _, _, game, _ in walks.walk(seed, walks.bhasadd(teams=3)):
            round = game.state.round
            if len(round.opponents) > 1 and not round.revealed:
                told = [chance["right"] for chance in view.public(game)["board"]["chances"]]
                assert not {1, 2} & set(told)
                assert not any(c["which"] for c in view.public(game)["board"]["chances"])
                vague += None in told
    assert vague


@pytest.mark.parametrize("settings", [{}, {"all_play": True}, {"paper": True}])
def test_only_the_leader_sees_the_truth_or_an_author_before_the_reveal(settings):
    votings = 0
    for seed in range(15):
        for _, _, game, _ in walks.walk(seed, walks.balderdash(**settings)):
            round = game.state.round
            if round.revealed:
                assert view.public(game)["board"]["reveal"]["truth"] == TRUTH
                continue
            read_out = [answer.text for answer in round.answers]
            votings += bool(read_out)
            room = view.public(game)
            assert room["board"].pop("answers") == read_out
            assert not any(text in json.dumps(room) for text in (TRUTH, *walks.BLUFFS))
            for seat in set(range(len(game.state.names))) - {round.leader}:
                own = {round.bluffs.get(seat), round.drafts.get(seat), str(round.votes.get(seat))}
                assert {card["text"] for card in view.hand(game, seat).cards} <= own
    assert votings
