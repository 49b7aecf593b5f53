"""Lays the table, and plays a saved game or a new one on it."""

import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime

from voicedealer.desktop import deck_library
from voicedealer.desktop.ears.table_ears import TableEars
from voicedealer.desktop.home import only_copy
from voicedealer.desktop.models import Ears, find_ears
from voicedealer.desktop.play import equipment
from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.play.memory import given, recall
from voicedealer.desktop.play.opening import opening, rules_for
from voicedealer.desktop.runner import Runner
from voicedealer.desktop.store import settings
from voicedealer.desktop.store.games import Saver
from voicedealer.desktop.terminal.screen import Screen
from voicedealer.desktop.terminal.terminal import Terminal
from voicedealer.desktop.voice.engines import USUAL_RATE
from voicedealer.desktop.voice.speaker import Speaker
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.words import Words
from voicedealer.engine import host
from voicedealer.engine.effects import Compare, say
from voicedealer.engine.events import Reopened
from voicedealer.engine.game import begin
from voicedealer.engine.huddle import Huddle
from voicedealer.records.journal import Journal
from voicedealer.table.dealer import Equipment
from voicedealer.table.inputs import Begin, Leaving, News
from voicedealer.table.loop import Table


def run(asked: Choices) -> None:
    rules = rules_for(asked)
    with ExitStack() as stack:
        stack.enter_context(only_copy())
        memory = recall(asked)
        choices = replace(asked, **(settings.DEFAULTS | memory.settings | given(asked)))
        choices = equipment.plugged_in(choices, asked, memory.notes)
        screen, typing = Screen(sys.stdout), rules.settings(**choices.options).typing
        huddle = equipment.private_ways(choices, can_wipe=screen.can_wipe, typing=typing)
        voice, volume, brief = None, choices.volume or 100, bool(choices.brief)
        if choices.speaker or choices.private_output or choices.phones:
            voice = stack.enter_context(closing(Voice(choices.voice, choices.rate or USUAL_RATE)))
        state = opening(rules, choices, memory.times_dealt)  # the voice loads meanwhile
        microphone, loudspeaker, earphones = equipment.open_devices(stack, choices)
        can_listen = choices.mic or choices.phones
        ears = find_ears(choices.vosk_model, choices.whisper_model) if can_listen else Ears()
        hearing = bool(ears.vosk or ears.whisper)
        if can_listen and (ears.missing or not hearing):
            memory.news.append(say("one_ear" if hearing else "no_ears"))
        game, greeting = begin(rules, state.choose(judging=hearing), huddle, brief=brief)
        journal = Journal(datetime.now().astimezone().isoformat(timespec="seconds"))
        insist = bool(choices.deal or asked.private_output)
        offers = [_offer(saved, huddle, brief, insist) for saved in memory.offers]
        first, *others = *offers, Begin(game, journal, greeting)

        rate, voiced = voice.ready().rate if voice else None, bool(loudspeaker or choices.phones)
        has = Equipment(hearing, voiced, rate, volume, choices.seed)
        runner, hub = Runner(Table(first.game, first.journal, has)), None
        if choices.phones:
            from voicedealer.desktop.web.hub import Hub
            from voicedealer.desktop.web.server import Server

            kept = next((o.journal.notes for o in offers if o.journal.notes), {})
            hub = Hub(runner, choices.port, kept, loudspeaker, microphone)
            loudspeaker, microphone = hub.loudspeaker, hub.microphone
            memory.notes[:0] = hub.directions(picture=not choices.screen_reader)
        terminal = Terminal(runner, screen, screen_reader=bool(choices.screen_reader))
        speaker = Speaker(runner.post, runner.now, voice, loudspeaker, earphones, volume)
        saver, compare = Saver(runner, terminal.note), None
        if any(Compare in each.game.rules.needs for each in (first, *others)):
            from voicedealer.desktop.meaning.comparer import open_comparer

            comparer, missing = open_comparer()
            compare = stack.enter_context(closing(comparer)).compare if comparer else None
            memory.notes += missing
        runner.adapters += filter(None, [saver, terminal, speaker, Words(runner, compare), hub])
        stack.callback(_leave, runner, saver)
        settings.remember(given(asked))
        for note in (*memory.notes, *ears.missing):
            terminal.note(note)

        with terminal.attached():
            for news in (*([hub.invitation] if hub else ()), *map(News, memory.news), first):
                runner.send(news)
            listener = None
            if hearing and microphone:
                cards = deck_library.for_game(rules.name, choices.deck or [])
                cards += getattr(first.game.state.piles, "keywords", ())  # a saved game's own
                known = sorted(deck_library.keywords(cards))  # all, whatever is dealt
                listening = TableEars(runner, speaker, microphone, ears, known, terminal.note)
                runner.adapters.append(stack.enter_context(closing(listening)))
                listener = listening.listener
            if hub:
                stack.enter_context(closing(Server(hub, voice, listener)))
            runner.run()
            while others and runner.table.game.declined:
                runner.send(others.pop(0))
                runner.run()
        if runner.table.game.brief != brief:  # asked for by voice
            settings.remember({"brief": not brief})


def _offer(saved: Begin, huddle: Huddle, brief: bool, insist: bool) -> Begin:
    """It keeps its private way if it can, unless people asked for another."""
    way = saved.game.huddle.way
    way = huddle.way if insist or way not in huddle.ways else way
    game, question = host.step(saved.game, Reopened(way, huddle.ways, brief))
    return Begin(game, saved.journal, question)


def _leave(runner: Runner, saver: Saver) -> None:
    runner.adapters[:] = [saver]
    runner.send(Leaving())
    if saver.problem:
        print(f"voicedealer: This game is not saved as it stands. {saver.problem}", file=sys.stderr)
