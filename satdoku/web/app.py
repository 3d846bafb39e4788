"""The routes. `POST /api/TASK` answers with a line of JSON for each event, as it happens."""

import asyncio
import json
import mimetypes
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from satdoku.errors import SatdokuError
from satdoku.web import limits
from satdoku.web.guard import Guard
from satdoku.web.pools import Pool, failure
from satdoku.web.request import Json
from satdoku.web.tasks import EDITING, SOLVING, TASKS, VERDICTS

# For a place that a cancelled task is about to give up.
_QUEUE_SECONDS = 1.5


def _refused(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status)


class _Events(Response):
    """A task's events. When the page hangs up, the task is cancelled."""

    def __init__(self, name: str, fields: object, pool: Pool, places: asyncio.Semaphore) -> None:
        self._name, self._fields, self._pool, self._places = name, fields, pool, places

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await asyncio.wait_for(self._places.acquire(), _QUEUE_SECONDS)
        except TimeoutError:
            busy = _refused(503, "the server is busy with as many jobs as it takes; try again")
            return await busy(scope, receive, send)
        loop, cancelled = asyncio.get_running_loop(), Event()
        events: asyncio.Queue[str | None] = asyncio.Queue()

        def deliver(event: str | None) -> None:
            # The loop is closed if the server has stopped.
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(events.put_nowait, event)

        def work() -> None:
            try:
                self._pool.run(self._name, self._fields, deliver, cancelled)
            except (SatdokuError, RecursionError) as error:
                deliver(failure(str(error)))
            finally:
                deliver(None)

        async def listen() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            cancelled.set()

        Thread(target=work, daemon=True).start()
        listening = asyncio.create_task(listen())
        try:
            await self._stream(events, send)
        finally:
            cancelled.set()
            listening.cancel()
            self._places.release()

    async def _stream(self, events: asyncio.Queue[str | None], send: Send) -> None:
        event = await events.get()
        status = 400 if event and event.startswith('{"error"') else 200
        headers = [(b"content-type", b"application/x-ndjson")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        while event is not None:
            await send(
                {"type": "http.response.body", "body": f"{event}\n".encode(), "more_body": True}
            )
            event = await events.get()
        # Without this last line the page knows that the server went away.
        ending = b"" if self._pool.closed.is_set() else b'{"end": true}\n'
        await send({"type": "http.response.body", "body": ending})


class Service:
    def __init__(self, start: Json | None) -> None:
        """`start` offers the puzzles that the page opens with."""
        self._start = start
        # A verdict never waits behind the details of the last puzzle, nor an edit behind either.
        self.pools = {
            EDITING: Pool(EDITING, 1),
            VERDICTS: Pool(VERDICTS, 0.15),
            SOLVING: Pool(SOLVING, 0.05),
        }
        self._editing = asyncio.Semaphore(limits.MAX_EDITING_JOBS)
        self._solving = asyncio.Semaphore(limits.MAX_SOLVING_JOBS)

    def app(self) -> ASGIApp:
        # Windows takes types from its registry, where a script may be plain text.
        mimetypes.add_type("text/javascript", ".js")
        routes = [
            Route("/api/start", self._starting),
            Route("/api/{task}", self._task, methods=["POST"]),
            Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
        ]
        return Guard(Starlette(routes=routes))

    async def _starting(self, request: Request) -> Response:
        return Response(json.dumps(self._start), media_type="application/json")

    async def _task(self, request: Request) -> Response:
        if (name := request.path_params["task"]) not in TASKS:
            return _refused(404, f"there is no such task; choose from {', '.join(TASKS)}")
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.MAX_BODY_BYTES:
                    return _refused(
                        413, f"a request may have up to {limits.MAX_BODY_BYTES:,} bytes"
                    )
            fields = json.loads(body)
        except (ValueError, RecursionError, ClientDisconnect):
            return _refused(400, "the request is not JSON")
        pool = TASKS[name].pool
        return _Events(
            name, fields, self.pools[pool], self._editing if pool == EDITING else self._solving
        )
