"""Limits on guessing join codes and on a phone's commands.

A venue shares one address, so the tight limits are on a device or a seat. The loose one on an
address only ever stops typed codes: the QR code and the phones that have a seat go on working.
"""

from dataclasses import dataclass

from django.core.cache import cache

from play.log.clock import now


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def is_reached(self, who: str) -> bool:
        return bool(cache.get(self._key(who), 0) >= self.most)

    def count(self, who: str) -> None:
        key = self._key(who)
        try:
            cache.incr(key)
        except ValueError:
            cache.set(key, 1, self.seconds)

    def _key(self, who: str) -> str:
        return f"limit:{self.name}:{who}:{now() // (1000 * self.seconds)}"


WRONG_CODES_OF_DEVICE = Limit("device", most=8, seconds=60)
WRONG_CODES_OF_ADDRESS = Limit("address", most=200, seconds=60)
COMMANDS_OF_SEAT = Limit("seat", most=30, seconds=10)
