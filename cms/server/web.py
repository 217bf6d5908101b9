"""The web server."""

import socket

import uvicorn

from cms.server.application import Application

SECONDS_TO_FINISH_REQUESTS = 5
# Longer than a round, so that a phone's tap seldom has to wait for a new connection.
SECONDS_TO_KEEP_CONNECTIONS = 75


class WebServer(uvicorn.Server):
    def __init__(self) -> None:
        self._application = Application()
        config = uvicorn.Config(
            self._application,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_level="warning",
            server_header=False,
            timeout_keep_alive=SECONDS_TO_KEEP_CONNECTIONS,
            timeout_graceful_shutdown=SECONDS_TO_FINISH_REQUESTS,
        )
        super().__init__(config)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A stream never finishes by itself, so uvicorn would wait for it in vain.
        self._application.hub.close()
        await super().shutdown(sockets)
