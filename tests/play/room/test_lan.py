"""`serve --lan`, with a made-up network and no web server."""

import io
import socket
from contextlib import nullcontext
from unittest.mock import Mock

import pytest
from django.core.management import call_command


@pytest.mark.parametrize(
    ("found", "printed"), [(["192.0.2.7"], "network: http://192.0.2.7:"), ([], "on no network")]
)
def test_the_panel_gives_the_address_that_serve_found(ego, settings, monkeypatch, found, printed):
    settings.LAN_SITES, settings.ALLOWED_HOSTS = None, ["localhost"]
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    monkeypatch.setattr("cms.server.network.listen", lambda *_, **__: listener)
    monkeypatch.setattr("cms.server.network.lan_addresses", lambda: found)
    serve = "cms.management.commands.serve"
    monkeypatch.setattr(f"{serve}.WebServer", Mock())
    for companion in ("running_worker", "daily_backups"):
        monkeypatch.setattr(f"{serve}.{companion}", nullcontext)
    output = io.StringIO()
    call_command("serve", "--lan", "--no-browser", "--no-starter", stdout=output)
    assert printed in output.getvalue()
    room = ego.api.get(f"{ego.view['table_url']}room/", headers={"host": "localhost"}).json()
    assert room["addresses"] == [f"{address}:{port}/join" for address in found]
    assert room["listens_to_network"]
    assert set(found) <= set(settings.ALLOWED_HOSTS)
