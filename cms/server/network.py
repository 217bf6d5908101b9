"""Where the server listens."""

import errno
import socket

import ifaddr
from django.utils.translation import gettext as _

from decks.errors import Refusal

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"


def listen(port: int, *, lan: bool) -> socket.socket:
    try:
        return socket.create_server((EVERY_INTERFACE if lan else LOOPBACK, port), backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)d is in use; stop what uses it, or choose another with --port."
            )
        else:
            message = _("Port %(port)d cannot be used (%(cause)s); choose another with --port.")
        raise Refusal(message % {"port": port, "cause": error.strerror}) from error


def lan_addresses() -> list[str]:
    """This machine's addresses, the one most likely to be on the room's wifi first."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
