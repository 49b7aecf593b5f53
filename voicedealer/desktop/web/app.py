"""The addresses that a page uses: POST up, and server-sent events down."""

import asyncio
import io
import math
import mimetypes
import secrets
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import segno
from starlette.applications import Starlette
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route, request_response
from starlette.staticfiles import StaticFiles

from voicedealer import games
from voicedealer.audio import EAR_RATE, VOICE_RATE, resample
from voicedealer.desktop.ears.listener import Listener
from voicedealer.desktop.voice.voice import Voice
from voicedealer.desktop.web.guard import Allowance, Guard, address
from voicedealer.desktop.web.hub import Hub
from voicedealer.desktop.web.network import LOOPBACK
from voicedealer.desktop.web.sound import parse_audio, pcm
from voicedealer.table.inputs import Online
from voicedealer.table.requests import Enter, Hear, Late, Ping, Refused, parse
from voicedealer.table.seating import TABLE, Device

T = TypeVar("T")

STATIC = Path(__file__).with_name("static")
LONGEST_MESSAGE = 8192
LARGEST_AUDIO = 4_000_000  # bytes; 40 seconds at 48 kHz
LONGEST_DICTATION = 30
PATIENCE = 20.0
_EVERYONE = "everyone"

# Windows takes this from its registry, where it is often wrong, and modules then won't load.
mimetypes.add_type("text/javascript", ".js")


class App:
    def __init__(self, hub: Hub, voice: Voice | None, ears: Listener | None) -> None:
        self._hub, self._voice, self._ears = hub, voice, ears
        self._wrong_codes = Allowance(burst=5, per_second=1 / 30)
        self._all_wrong_codes = Allowance(burst=100, per_second=1 / 10)
        self._taps = Allowance(burst=40, per_second=4)
        self._pings = Allowance(burst=40, per_second=8)
        self._errands = Allowance(burst=6, per_second=0.2)  # these keep the voice or an ear busy
        self._audio_seconds = Allowance(burst=15, per_second=1.5)
        routes = [
            Route("/", self._page),
            Route("/tv", self._page),
            Route("/events", self._events),
            Route("/qr.svg", self._qr),
            Route("/do", self._do, methods=["POST"]),
            Route("/audio", self._audio, methods=["POST"]),
            Route("/dictation", self._dictation, methods=["POST"]),
            Route("/games/{game}/{file}", GZipMiddleware(request_response(_game_file))),
            Mount("/static", GZipMiddleware(StaticFiles(directory=STATIC))),
        ]
        self.guarded = Guard(Starlette(routes=routes, exception_handlers={Refused: _refusal}))

    async def _page(self, request: Request) -> Response:
        self._note_arrival(request)
        return FileResponse(STATIC / "index.html")

    async def _events(self, request: Request) -> Response:
        hub, device = self._hub, self._device(request)
        _spend(self._taps, device)
        self._note_arrival(request)

        async def stream() -> AsyncIterator[bytes]:
            feed = hub.feeds.open(device.number)
            hub.runner.post(Online(device.number))
            try:
                async for data in feed:
                    yield data
            finally:
                if hub.feeds.close(device.number, feed):
                    hub.runner.post(Online(device.number, connected=False))

        return StreamingResponse(stream(), media_type="text/event-stream")

    async def _qr(self, request: Request) -> Response:
        _spend(self._taps, self._device(request))  # it holds the join code
        picture = io.BytesIO()
        qr = segno.make_qr(self._hub.link)
        qr.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _do(self, request: Request) -> Response:
        message = parse(await _body(request, LONGEST_MESSAGE))
        if isinstance(message, Enter):
            return await self._enter(address(request.scope), message)
        hub, device, token = self._hub, self._device(request), request.query_params["token"]
        if isinstance(message, Hear):
            _spend(self._errands, device)
            secret = await _answer(hub.ask(token, message))
            assert self._voice and secret, "the table refuses if there is nothing to hear"
            sound = await _finished(self._voice.render(secret, secret=True))
            return Response(pcm(sound), headers={"Sample-Rate": str(VOICE_RATE)})
        if isinstance(message, Ping | Late):  # answered at once: the page sets its clock by it
            _spend(self._pings, device)
            hub.ask(token, message)
        else:
            _spend(self._taps, device)
            await _answer(hub.ask(token, message))
        return JSONResponse({"now": hub.runner.now()})

    async def _enter(self, sender: str, entry: Enter) -> Response:
        if not (self._wrong_codes.covers(sender) and self._all_wrong_codes.covers(_EVERYONE)):
            raise Refused("Too many wrong codes. Wait half a minute.", 429)
        typed = "".join(entry.code.split())
        if not secrets.compare_digest(typed.encode(), self._hub.invitation.code.encode()):
            self._wrong_codes.spend(sender)
            self._all_wrong_codes.spend(_EVERYONE)
            raise Refused("That is not the code. It is on the computer's screen.", 403)
        token = secrets.token_urlsafe(24)
        await _answer(self._hub.ask(token, entry))
        return JSONResponse({"token": token})

    async def _audio(self, request: Request) -> Response:
        device, query = self._device(request), request.query_params
        if device.place != TABLE:
            raise Refused("Only the table listens.", 403)
        body = await _body(request, LARGEST_AUDIO)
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

    async def _dictation(self, request: Request) -> Response:
        device = self._device(request)
        _spend(self._errands, device)
        body = await _body(request, LARGEST_AUDIO)
        samples, rate = parse_audio(body, request.query_params.get("rate", ""))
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

    def _device(self, request: Request) -> Device:
        # In the address, since an event stream and a picture can send no header.
        if device := self._hub.holder(request.query_params.get("token", "")):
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


async def _body(request: Request, largest: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(PATIENCE):
            async for piece in request.stream():
                body += piece
                if len(body) > largest:
                    raise Refused("That is too long to send.", 413)
    except (TimeoutError, ClientDisconnect):
        raise Refused("That took too long to arrive.", 408) from None
    return bytes(body)


def _spend(allowance: Allowance, device: Device, cost: float = 1) -> None:
    if not allowance.spend(device.number, cost):
        raise Refused("Too much at once. Wait a moment.", 429)


def _refusal(_: Request, error: Exception) -> Response:
    assert isinstance(error, Refused)
    return JSONResponse({"problem": str(error)}, error.status)
