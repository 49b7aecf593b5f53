"""From the draw to the end of the scene."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from voicedealer.engine.actions import Action, Verb
from voicedealer.engine.cards import Card, Drama, Keyword
from voicedealer.engine.effects import Dealt, Effect, Pronounced, say
from voicedealer.games.bhasadd.state import Phase, Round, State, Step
from voicedealer.language.words import Sounds

C = TypeVar("C", bound=Card)


def wording(card: Card | None) -> tuple[str, ...]:
    match card:
        case Drama():
            return (card.text, *card.characters)
        case Keyword():
            return (card.text, *card.heard_as)
    return (card.text,) if card else ()


def pronounced(round: Round) -> tuple[Pronounced, ...]:
    return tuple(Pronounced(keyword.text, keyword.say_as) for keyword in round.keywords)


def draw(pile: tuple[C, ...], unlike: Iterable[str] = ()) -> tuple[C, tuple[C, ...]]:
    """The top card with no word that sounds like one in `unlike`, and the pile after it."""
    taken = Sounds(unlike)
    place = next((n for n, card in enumerate(pile) if not taken.clash(wording(card))), 0)
    return pile[place], (*pile[:place], *pile[place + 1 :], pile[place])


def up_next(state: State) -> tuple[int, int]:
    """The next team to perform, and how many times the turn will have gone round."""
    if not state.rounds:
        return state.roster.present[0], 0
    last = state.round
    playing = state.roster.after(last.playing)[0]
    return playing, last.cycle + (playing < last.playing)


def seat_opponents(state: State) -> State:
    opponents = state.roster.after(state.round.playing)
    return state.amend(opponents=opponents, twister=opponents[state.round.cycle % len(opponents)])


def deal(state: State) -> Step:
    playing, cycle = up_next(state)
    rounds = (*state.rounds, Round(playing, (), playing, cycle))
    state = seat_opponents(replace(state, phase=Phase.DEAL, rounds=rounds))
    call = say("round", number=len(rounds), name=state.names[playing])
    if state.settings.own_cards:
        return state.amend(own_twist=True, twist_seen=True), [call]
    # The public cards come first, so that they never depend on the secret ones.
    drama, dramas = draw(state.piles.dramas)
    twist, twists = draw(state.piles.twists)
    state = replace(state, piles=replace(state.piles, dramas=dramas, twists=twists))
    state = _fill_hand(state.amend(drama=drama, twist=twist))
    return state, [Dealt((drama, twist, *state.round.keywords)), call]


def replay(state: State, _: object) -> Step:
    """After an interruption: the same Drama, with new Keywords and a new Twist."""
    round = state.round
    fresh = Round(round.playing, round.opponents, round.twister, round.cycle, round.drama)
    state = replace(state, phase=Phase.DEAL, rounds=(*state.rounds[:-1], fresh))
    state = state.amend(deals=round.deals + 1)
    if state.settings.own_cards:
        return state.amend(own_twist=True, twist_seen=True), []
    twist, twists = draw(state.piles.twists)
    state = _fill_hand(replace(state, piles=replace(state.piles, twists=twists)).amend(twist=twist))
    return state, [Dealt((twist, *state.round.keywords))]


def skip_card(state: State, action: Action) -> Step:
    round = state.round
    if round.skipped:
        return state, [say("skip_used")]
    if action.choice == "drama" or action.number == 4:  # a keyboard answers by number
        drama, dramas = draw(state.piles.dramas, _secret_words(round))
        state = replace(state, piles=replace(state.piles, dramas=dramas)).amend(drama=drama)
        new: Card = drama
    elif action.number in (1, 2, 3):
        new, state = _draw_keyword(state)
        hand = list(round.keywords)
        hand[action.number - 1] = new
        state = state.amend(keywords=tuple(hand))
    else:
        return state.at(Phase.WHICH_CARD), [say("which_card")]
    return state.amend(skipped=True).at(Phase.DEAL), [Dealt((new,))]


def keep_cards(state: State, _: object) -> Step:
    return state.at(Phase.DEAL), [say("cards_kept")]


def deal_again(state: State, _: object) -> Step:
    """Somebody overheard. In prep it may have been either secret, so both are drawn afresh."""
    round, peeking = state.round, state.phase is Phase.PEEK
    state = state.amend(deals=round.deals + 1)
    dealt: list[Card] = []
    if round.twist and (peeking or (round.twist_seen and state.phase is Phase.PREP)):
        twist, twists = draw(state.piles.twists, _secret_words(round))
        state = replace(state, piles=replace(state.piles, twists=twists))
        state = state.amend(twist=twist, twist_seen=peeking, own_twist=peeking and round.own_twist)
        dealt.append(twist)
    if not peeking:
        state = state.amend(keywords=()).at(Phase.DEAL)
        state = state if state.settings.own_cards else _fill_hand(state)
        dealt += state.round.keywords
    return state, [Dealt(tuple(dealt)), say("overheard")]


def prepare(state: State, _: object) -> Step:
    if not state.round.keywords:
        return state, [say("need_keywords")]
    return state.at(Phase.PREP), []


def recall(state: State, action: Action) -> Step:
    spell_out = action.verb is Verb.SPELL
    return state.amend(spell_out=spell_out).at(Phase.RECALL), []


def peek(state: State, _: object) -> Step:
    return state.amend(twist_seen=True).at(Phase.PEEK), []


def own_twist(state: State, _: object) -> Step:
    state = state.amend(own_twist=True)
    if not state.round.twist_seen:  # they can't announce what they haven't got
        state, _ = peek(state, None)
    return state, [say("own_twist")]


def act(state: State, _: object) -> Step:
    unread = state.round.drama is None and state.phase is Phase.PREP
    return state.at(Phase.READ_DRAMA if unread else Phase.SCENE), []


def twist(state: State, event: object) -> Step:
    round = state.round
    if round.twist_called:
        return state, []
    card = say("announce_twist", name=state.names[round.twister])
    if round.twist and not round.own_twist:
        card = say("twist", twist=round.twist.text)
    # On the clock, the shout is its cue and has already sounded.
    shout: list[Effect] = [say("twist_call")] if isinstance(event, Action) else []
    return state.amend(twist_called=True), [*shout, card]


def _secret_words(round: Round) -> list[str]:
    return [word for keyword in round.keywords for word in wording(keyword)]


def _draw_keyword(state: State) -> tuple[Keyword, State]:
    round = state.round
    spoken = (*wording(round.drama), *wording(round.twist), *state.names, *_secret_words(round))
    keyword, pile = draw(state.piles.keywords, spoken)
    return keyword, replace(state, piles=replace(state.piles, keywords=pile))


def _fill_hand(state: State) -> State:
    while len(state.round.keywords) < 3:
        keyword, state = _draw_keyword(state)
        state = state.amend(keywords=(*state.round.keywords, keyword))
    return state
