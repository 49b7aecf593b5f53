"""Lays the table, and plays a saved game or a new one on it."""

import sys
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from voicedealer.desktop import equipment
from voicedealer.desktop.models import Ears, find_ears
from voicedealer.desktop.play.choices import Choices
from voicedealer.desktop.play.memory import Memory, only_copy, recall
from voicedealer.desktop.play.openings import opening
from voicedealer.desktop.sound.ports import Input
from voicedealer.desktop.store import games, settings
from voicedealer.desktop.terminal.screen import Screen
from voicedealer.desktop.terminal.terminal import Terminal
from voicedealer.desktop.voice.engines import USUAL_RATE
from voicedealer.engine.effects import Effect, Way, say
from voicedealer.engine.events import Reopened
from voicedealer.engine.game import Game
from voicedealer.engine.huddle import Huddle
from voicedealer.errors import Problem
from voicedealer.games.bhasadd.state import State
from voicedealer.language.script import Script
from voicedealer.records import decks
from voicedealer.table.loop import Table


def run(asked: Choices) -> None:
    with ExitStack() as stack:
        stack.enter_context(only_copy())
        memory = recall(asked)
        choices = _with_remembered(asked, memory)
        screen = Screen(sys.stdout)
        huddle = _huddle(choices, screen)
        spoken = choices.speaker or choices.private_output or choices.phones
        voice = (
            equipment.open_voice(stack, choices.voice, choices.rate or USUAL_RATE)
            if spoken
            else None
        )
        state = opening(choices, memory.times_dealt)  # the voice loads meanwhile
        devices = equipment.open_devices(stack, _wanted(choices))
        can_listen = choices.mic or choices.phones
        ears = find_ears(choices.vosk_model, choices.whisper_model) if can_listen else Ears()
        hearing = bool(ears.vosk or ears.whisper)
        if isinstance(state, State) and not hearing:
            state = replace(state, settings=replace(state.settings, judging=False))
        fresh, greeting = games.start(choices.name, state, huddle, bool(choices.brief))
        first = memory.unfinished or fresh

        script = Script(choices.seed)
        table = Table(
            first.game, script, voice and voice.ready(), devices.loudspeaker, journal=first.journal
        )
        table.errands.earphones = devices.earphones
        table.announcer.volume = (choices.volume or 100) / 100
        terminal = Terminal(table, screen, screen_reader=bool(choices.screen_reader))
        if "balderdash" in (first.game.rules.name, choices.name):
            memory.notes += equipment.give_comparer(stack, table)
        microphone: Input | None = devices.microphone
        if choices.phones:
            from voicedealer.desktop.web import open_phones

            microphone = open_phones(stack, table, terminal, devices, voice, choices.port)
        settings.remember(asked.to_remember())

        for note in (*memory.notes, *ears.missing):
            terminal.note(note)
        news: list[Effect] = [*memory.news]
        if can_listen and (ears.missing or not hearing):
            news.append(say("one_ear" if hearing else "no_ears"))
        with terminal.attached():
            if memory.unfinished:
                table.perform(news)
                way = memory.unfinished.game.huddle.way
                if choices.deal or asked.private_output or way not in huddle.ways:
                    way = huddle.way
                table.handle(Reopened(way, huddle.ways, bool(choices.brief)))
            else:
                table.change_game(fresh.game, fresh.journal, [greeting[0], *news, *greeting[1:]])
            if hearing and microphone:
                equipment.give_ears(
                    stack, table, microphone, ears, _vocabulary(choices, table.game)
                )
            table.run()
            if table.game.declined:
                table.change_game(fresh.game, fresh.journal, greeting)
                table.run()
        if table.game.brief != choices.brief:  # asked for by voice
            settings.remember({"brief": table.game.brief})


def _vocabulary(choices: Choices, game: Game[Any]) -> list[str]:
    """A saved game brings its own cards; they are all listed, whatever was dealt."""
    if "bhasadd" not in (game.rules.name, choices.name):
        return []
    piled = game.state.piles.keywords if isinstance(game.state, State) else ()
    return sorted({*decks.keywords_of(choices.deck or []), *(card.text for card in piled)})


def _with_remembered(asked: Choices, memory: Memory) -> Choices:
    """A remembered microphone or loudspeaker that is not plugged in tonight gives way."""
    choices = asked.over(memory.settings)
    if choices.mic and not asked.input and equipment.absent(choices.input, "input"):
        memory.notes.append(f"{choices.input} is not here, so the default microphone is used.")
        choices = replace(choices, input=None)
    if choices.speaker and not asked.output and equipment.absent(choices.output, "output"):
        memory.notes.append(f"{choices.output} is not here, so the default loudspeaker is used.")
        choices = replace(choices, output=None)
    if not asked.private_output and equipment.absent(choices.private_output, "output"):
        # Never quietly: its owner expects secrets to stay off the loudspeaker.
        raise Problem(
            f"The earphones {choices.private_output} are not here. "
            "Plug them in, or forget them with --private-output default."
        )
    return choices


def _wanted(choices: Choices) -> equipment.Wanted:
    """With phones, one of them can be the ears and the voice of a computer that has neither."""
    mic = choices.mic and not (choices.phones and equipment.lacks("input"))
    speaker = choices.speaker and not (choices.phones and equipment.lacks("output"))
    return equipment.Wanted(mic, speaker, choices.input, choices.output, choices.private_output)


def _huddle(choices: Choices, screen: Screen) -> Huddle:
    has = {
        Way.EARPHONES: choices.private_output is not None,
        Way.WHISPER: choices.speaker or choices.phones,
        Way.SCREEN: screen.can_wipe and not choices.screen_reader,
    }
    needs = {
        Way.EARPHONES: "--private-output DEVICE",
        Way.WHISPER: "a loudspeaker",
        Way.SCREEN: "a terminal that can be wiped, without --screen-reader",
    }
    if choices.deal and not has[choices.deal]:
        raise Problem(f"--deal {choices.deal} needs {needs[choices.deal]}.")
    ways = tuple(way for way in has if has[way])
    if not ways:
        raise Problem(f"There is no way to deal in secret. Use {', or '.join(needs.values())}.")
    # Where people have secrets to type, they have their hands on the screen anyway.
    typing = choices.own_cards or (choices.name == "balderdash" and not choices.paper)
    usual = Way.SCREEN if typing and has[Way.SCREEN] and not has[Way.EARPHONES] else ways[0]
    return Huddle(choices.deal or usual, ways)
