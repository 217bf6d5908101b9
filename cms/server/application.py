"""Django, as an ASGI application, with the games' live streams in front of it."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from play.live.hub import Hub
from play.live.streams import serve_stream, viewer_of

THREADS = 8
LARGEST_CHUNKED_BODY = 64 * 1024 * 1024

Message = dict[str, Any]


class Application:
    def __init__(self) -> None:
        handler: Any = get_wsgi_application()
        self._django: Any = WSGIMiddleware(handler, workers=THREADS)
        self.hub = Hub()

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        if viewer := viewer_of(scope):
            await serve_stream(self.hub, viewer, receive, send)
        elif any(name == b"transfer-encoding" for name, _value in scope["headers"]):
            await self._pass_on_with_length(scope, receive, send)
        else:
            await self._django(scope, receive, send)

    async def _pass_on_with_length(self, scope: Message, receive: Any, send: Any) -> None:
        """Django takes a body with no Content-Length for an empty one."""
        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > LARGEST_CHUNKED_BODY:
                await send({"type": "http.response.start", "status": 413})
                await send({"type": "http.response.body", "body": b"The limit is 64 MB."})
                return

        async def whole_body() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        replaced = {b"transfer-encoding", b"content-length"}
        headers = [header for header in scope["headers"] if header[0] not in replaced]
        headers.append((b"content-length", str(len(body)).encode()))
        await self._django({**scope, "headers": headers}, whole_body, send)
