"""The routes, which docs/exhibit.md lists."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from inspect import signature
from io import BytesIO
from pathlib import PurePath

import segno
from pydantic import ValidationError, validate_call
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from hanoi_exhibit.errors import HanoiError, InputError, RefusedError
from hanoi_exhibit.exhibit.web.feed import Feed
from hanoi_exhibit.exhibit.web.guard import Guard, address_of
from hanoi_exhibit.rig.board_limits import TICKS_PER_MS
from hanoi_exhibit.rig.palette import DISK_COLOURS
from hanoi_exhibit.sim.probe import Probe
from hanoi_exhibit.system.language import _

MAX_BODY = 2_048
BODY_S = 5
ANSWER_S = 10
STALLED_S = 30

_HEADERS = {
    "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-cache",
}
_STATUSES = {
    **{"bad-input": 400, "no-token": 401, "slow-body": 408, "too-large": 413},
    **dict.fromkeys(("not-found", "no-network"), 404),
    **dict.fromkeys(("wrong-host", "wrong-origin", "not-allowed", "mirror"), 403),
    **dict.fromkeys(("too-many", "queue-full", "address-full"), 429),
    **dict.fromkeys(("crowded", "busy", "no-show"), 503),
}
# Not Python's own table, in which a Windows registry may call scripts plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_TYPES |= {".json": "application/json", ".svg": "image/svg+xml", ".wasm": "application/wasm"}


@dataclass(frozen=True)
class Controls:
    """The controls are all that a page can ask of the exhibit."""

    operator: dict[str, Callable[..., object]]
    visitor: dict[str, Callable[..., object]]
    post: Callable[[Callable[[], object]], Future[object]]  # to the exhibit's own thread
    stop: Callable[[], None]
    operator_seen: Callable[[], None]


class App:
    """This ASGI app serves the page and its API. With no `controls`, it can only be watched."""

    def __init__(self, feed: Feed, guard: Guard, controls: Controls | None) -> None:
        self._feed = feed
        self._guard = guard
        self._controls = controls
        self._files = _read_files()
        roles = {"operator": controls.operator, "visitor": controls.visitor} if controls else {}
        self._actions = {
            (role, name): validate_call(config={"strict": True})(action)
            for role, actions in roles.items()
            for name, action in actions.items()
        }
        self._routes = Starlette(
            routes=[
                Route("/api/state", self._state),
                Route("/api/program", self._listing),
                Route("/api/events", _Stream(feed, guard)),
                Route("/api/{role}/{action}", self._act, methods=["POST"]),
                Route("/qr.svg", self._qr_code),
                Route("/{name:path}", self._file),
            ],
            exception_handlers={HanoiError: lambda request, error: _refusal(error)},
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        try:
            self._guard.admit(HTTPConnection(scope))
        except HanoiError as error:
            await _refusal(error)(scope, receive, send_with_headers)
        else:
            await self._routes(scope, receive, send_with_headers)

    async def _file(self, request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in self._files:
            raise RefusedError("not-found", _("There is no such page."))
        return Response(self._files[name], media_type=_TYPES[PurePath(name).suffix])

    async def _state(self, request: Request) -> Response:
        state = self._feed.latest()
        if state is None:
            raise RefusedError("no-show", _("No exhibit has been heard from yet."))
        return Response(json.dumps(state), media_type="application/json")

    async def _listing(self, request: Request) -> Response:
        if self._feed.listing is None:
            raise RefusedError("not-found", _("The exhibit is not playing a program."))
        return Response(json.dumps(self._feed.listing), media_type="application/json")

    async def _qr_code(self, request: Request) -> Response:
        picture = BytesIO()
        segno.make_qr(self._url_for_phones()).save(picture, "svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type=_TYPES[".svg"])

    def _operators_qr_code(self) -> list[list[int]]:
        """As rows of squares, since a picture's address could not carry the token."""
        code = segno.make_qr(f"{self._url_for_phones()}#token={self._guard.token}")
        return [list(row) for row in code.matrix]

    def _url_for_phones(self) -> str:
        state = self._feed.latest() or {}
        if not state.get("join_url"):
            raise RefusedError("no-network", _("Phones cannot reach this exhibit."))
        return str(state["join_url"])

    async def _act(self, request: Request) -> Response:
        role = request.path_params["role"]
        name = request.path_params["action"]
        controls = self._controls
        if not controls:
            raise RefusedError("mirror", _("This screen only mirrors the exhibit."))
        if role == "operator":
            if name == "stop" and self._guard.may_stop(request):
                controls.stop()
                controls.operator_seen()
                return JSONResponse({})
            if not self._guard.is_operator(request):
                raise RefusedError("no-token", _("That needs the token that `hanoi show` printed."))
            controls.operator_seen()
            if name == "sign-in":
                return JSONResponse({"stop_token": self._guard.stop_token})
            if name == "phone":
                return JSONResponse({"squares": self._operators_qr_code()})
        action = self._actions.get((role, name))
        if not action:
            raise RefusedError("not-found", _("There is no such action."))
        arguments = await _arguments(request)
        if "address" in signature(action).parameters:
            arguments["address"] = address_of(request)
        outcome = controls.post(partial(action, **arguments))
        try:
            answer = await asyncio.wait_for(asyncio.wrap_future(outcome), ANSWER_S)
            return JSONResponse(answer or {})
        except TimeoutError:
            raise RefusedError("busy", _("The exhibit did not answer. Try again.")) from None
        except ValidationError as error:
            first = error.errors()[0]
            field = first["loc"][0] if first["loc"] else "body"
            raise InputError(f"{ascii(field)[:40]}: {first['msg']}.") from None


class _Stream:
    """This endpoint sends each state to one page, as server-sent events."""

    def __init__(self, feed: Feed, guard: Guard) -> None:
        self._feed = feed
        self._guard = guard

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_or_give_up(message: Message) -> None:
            async with asyncio.timeout(STALLED_S):
                await send(message)

        with self._guard.listening(HTTPConnection(scope)):
            stream = StreamingResponse(self._feed.events(), media_type="text/event-stream")
            try:
                await stream(scope, receive, send_or_give_up)
            except* (OSError, ClientDisconnect):
                pass


async def _arguments(request: Request) -> dict[str, object]:
    body = b""
    try:
        async with asyncio.timeout(BODY_S):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY:
                    advice = _("A request has {most} bytes at most.")
                    raise RefusedError("too-large", advice.format(most=MAX_BODY))
        arguments = json.loads(body or b"{}")
    except (TimeoutError, ClientDisconnect):
        raise RefusedError("slow-body", _("The request did not arrive whole.")) from None
    except (ValueError, RecursionError):
        arguments = None
    if not isinstance(arguments, dict):
        raise InputError(_("The body must be one JSON object."))
    return arguments


def _refusal(error: Exception) -> Response:
    assert isinstance(error, HanoiError)
    body = json.dumps({"error": {"code": error.code, "message": str(error), **error.facts}})
    # What is left of a refused body is not read.
    headers = {"connection": "close"} if error.code in ("too-large", "slow-body") else None
    return Response(body, _STATUSES.get(error.code, 409), headers, "application/json")


def _read_files() -> dict[str, bytes]:
    package = files("hanoi_exhibit")
    served = [
        *(package / "exhibit" / "web" / "static").iterdir(),
        *(package / "data" / "firmware").iterdir(),
    ]
    probe = {name: getattr(Probe, name).offset for name, *_type in Probe._fields_}
    constants = {"probe": probe, "ticksPerMs": TICKS_PER_MS, "colours": DISK_COLOURS}
    return {
        "constants.js": f"export default {json.dumps(constants)};".encode(),
        **{file.name: file.read_bytes() for file in served if PurePath(file.name).suffix in _TYPES},
    }
