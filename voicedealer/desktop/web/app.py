"""The addresses that a page uses: its files in the clear, and all else sealed."""

import asyncio
import io
import math
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from importlib.resources import files
from typing import TypeVar, cast

import segno
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route, request_response
from starlette.staticfiles import StaticFiles

from voicedealer import games
from voicedealer.audio import EAR_RATE, VOICE_RATE, resample
from voicedealer.desktop.ears.listener import Listener
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.web.door import Door
from voicedealer.desktop.web.entrance import Entrance
from voicedealer.desktop.web.guard import Allowance, Guard, address
from voicedealer.desktop.web.hub import STATIC, Hub
from voicedealer.desktop.web.lines import Call, Lines, read
from voicedealer.desktop.web.network import LOOPBACK
from voicedealer.desktop.web.seal import sealed_size
from voicedealer.desktop.web.sound import parse_audio, pcm
from voicedealer.table import requests
from voicedealer.table.inputs import Online
from voicedealer.table.requests import Enter, Hear, Late, Ping, Refused
from voicedealer.table.seating import TABLE, Device

T = TypeVar("T")

LONGEST_MESSAGE = 8188  # with its length, it fills a padded size, so a longer one shows at once
LARGEST_DECK = 7_000_000
LARGEST_AUDIO = 4_000_000  # bytes; 40 seconds at 48 kHz
LONGEST_DICTATION = 30
PATIENCE = 20.0
SEALED = "application/x-sealed"  # not a type that a browser holds back, to guess at its content

# Windows takes this from its registry, where it is often wrong, and modules then won't load.
mimetypes.add_type("text/javascript", ".js")


class App:
    def __init__(self, hub: Hub, door: Door, voice: Voice | None, ears: Listener | None) -> None:
        self._hub, self._door, self._voice, self._ears = hub, door, voice, ears
        self._lines, self._entrance = Lines(), Entrance()
        self._taps = Allowance(burst=40, per_second=4)
        self._pings = Allowance(burst=40, per_second=8)
        self._errands = Allowance(burst=6, per_second=0.2)  # these keep the voice or an ear busy
        self._audio_seconds = Allowance(burst=15, per_second=1.5)
        self._allowances = dict.fromkeys(("ping", "late", "typing"), self._pings)
        self._allowances |= dict.fromkeys(("hear", "deck"), self._errands)
        routes = [
            self._sealed("/audio", self._audio),
            self._sealed("/here", self._here),
            self._sealed("/do", self._do),
            self._sealed("/events", self._events),
            self._sealed("/qr.svg", self._qr),
            self._sealed("/dictation", self._dictation),
            self._sealed("/pass", self._pass),
            self._sealed("/redeem", self._redeem),
            Route("/line", self._line, methods=["POST"]),
            Route("/", self._page),
            Route("/tv", self._page),
            Route("/games/{game}/{file}", GZipMiddleware(request_response(_game_file))),
            Mount("/static", GZipMiddleware(StaticFiles(directory=STATIC))),
        ]
        self.guarded = Guard(Starlette(routes=routes, exception_handlers={Refused: _refusal}))

    async def _page(self, request: Request) -> Response:
        self._note_arrival(request)
        return FileResponse(STATIC / "index.html")

    async def _line(self, request: Request) -> Response:
        return Response(self._lines.open(await read(request, 32)), media_type=SEALED)

    def _sealed(self, path: str, handle: Callable[[Call], Awaitable[Response]]) -> Route:
        async def answer(request: Request) -> Response:
            call = self._lines.call(request)
            if device := self._hub.holder(call.token):
                self._lines.trust(call.line)
                self._door.trust(request.scope, device.number)
            try:
                plain = await handle(call)
            except Refused as refusal:
                plain = _refusal(request, refusal)
            if isinstance(plain, StreamingResponse):
                parts = (call.answer(cast(bytes, part)) async for part in plain.body_iterator)
                return StreamingResponse(parts, media_type=SEALED, background=plain.background)
            headers = {k: v for k, v in plain.headers.items() if not k.startswith("content-")}
            sealed = call.answer(bytes(plain.body), plain.status_code)
            return Response(sealed, headers=headers, media_type=SEALED)

        return Route(path, answer, methods=["POST"])

    async def _events(self, call: Call) -> Response:
        feeds, device = self._hub.feeds, self._device(call)
        _spend(self._taps, device)
        self._note_arrival(call.request)
        feed = feeds.open(device.number)

        async def stream() -> AsyncIterator[bytes]:
            yield str(feed.number).encode()
            async for data in feed:
                yield data

        async def close() -> None:
            feeds.close(device.number, feed)

        return StreamingResponse(stream(), background=BackgroundTask(close))

    async def _here(self, call: Call) -> Response:
        feed = call.request.query_params.get("feed", "")
        self._hub.feeds.answered(self._device(call).number, feed)
        return Response()

    async def _pass(self, call: Call) -> Response:
        _spend(self._taps, self._device(call))
        return JSONResponse({"pass": self._entrance.new_pass(call.token)})

    async def _redeem(self, call: Call) -> Response:
        return JSONResponse({"token": self._entrance.redeem(await call.body(LONGEST_MESSAGE))})

    async def _qr(self, call: Call) -> Response:
        _spend(self._taps, self._device(call))  # it holds the join code
        picture = io.BytesIO()
        qr = segno.make_qr(self._hub.link)
        qr.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
        return Response(picture.getvalue())

    async def _do(self, call: Call) -> Response:
        hub, message = self._hub, await self._message(call)
        if isinstance(message, Enter):
            sender = address(call.request.scope)
            token = self._entrance.new_token(sender, message.code, hub.invitation.code)
            await _answer(hub.ask(token, message))
            return JSONResponse({"token": token})
        asked = hub.ask(call.token, message)
        if isinstance(message, Hear):
            secret = await _answer(asked)
            assert self._voice and secret, "the table refuses if there is nothing to hear"
            sound = await _finished(self._voice.render(secret, secret=True))
            return Response(pcm(sound), headers={"Sample-Rate": str(VOICE_RATE)})
        # A ping is answered at once: the page sets its clock by it.
        text = None if isinstance(message, Ping | Late) else await _answer(asked)
        return JSONResponse({"now": hub.runner.now(), "text": text})

    async def _message(self, call: Call) -> requests.Request:
        """Only a deck may be large, and a large message is paid for before it is read."""
        large = int(call.request.headers.get("content-length", 0)) > sealed_size(LONGEST_MESSAGE)
        if large:
            _spend(self._errands, self._device(call))
        message = requests.parse(await call.body(LARGEST_DECK if large else LONGEST_MESSAGE))
        if large and str(message.do) != "deck":
            raise Refused("That is too long to send.", 413)
        if not (large or isinstance(message, Enter)):
            _spend(self._allowances.get(message.do, self._taps), self._device(call))
        return message

    async def _audio(self, call: Call) -> Response:
        device, query = self._device(call), call.request.query_params
        if device.place != TABLE:
            raise Refused("Only the table listens.", 403)
        body = await call.body(LARGEST_AUDIO)
        samples, rate = parse_audio(body, query.get("rate", ""))
        _spend(self._audio_seconds, device, max(len(samples) / rate, 0.05))
        try:
            ended = float(query.get("ended", ""))
        except ValueError:
            ended = math.nan
        if not math.isfinite(ended):
            raise Refused("That sound has no time.", 400)
        self._hub.microphone.put(samples, rate, ended)
        return JSONResponse({})

    async def _dictation(self, call: Call) -> Response:
        device = self._device(call)
        _spend(self._errands, device)
        body = await call.body(LARGEST_AUDIO)
        samples, rate = parse_audio(body, call.request.query_params.get("rate", ""))
        if len(samples) > LONGEST_DICTATION * rate:
            raise Refused(f"That is too long. Keep it to {LONGEST_DICTATION} seconds.", 413)
        if not (device.plays and self._ears):
            raise Refused("The Dealer can't take dictation tonight. Type it instead.")
        text = await _finished(self._ears.transcribe(resample(samples, rate, EAR_RATE)))
        return JSONResponse({"text": text})

    def _note_arrival(self, request: Request) -> None:
        """The computer's own browser proves nothing about the firewall."""
        if address(request.scope) != LOOPBACK or self._hub.network.addresses == [LOOPBACK]:
            self._hub.runner.post(Online(None))

    def _device(self, call: Call) -> Device:
        if device := self._hub.holder(call.token):
            return device
        raise Refused("Enter the code to join.", 401)


async def _game_file(request: Request) -> Response:
    folder, name = games.FOLDERS.get(request.path_params["game"]), request.path_params["file"]
    offered = [f for f in files(folder).iterdir() if f.name == name] if folder else []
    if not (offered and name.endswith((".js", ".css"))):
        raise Refused("There is no such file.", 404)
    return FileResponse(str(offered[0]))


async def _answer(asked: Future[T]) -> T:
    return await asyncio.wait_for(asyncio.wrap_future(asked), PATIENCE)


async def _finished(work: Future[T | None]) -> T:
    with suppress(TimeoutError):  # or None, if the voice's or the ear's process died
        result = await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(work)), PATIENCE)
        if result is not None:
            return result
    raise Refused("The Dealer could not do that. Try again.", 503)


def _spend(allowance: Allowance, device: Device, cost: float = 1) -> None:
    if not allowance.spend(device.number, cost):
        raise Refused("Too much at once. Wait a moment.", 429)


def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return JSONResponse({"problem": str(error)}, error.status)
