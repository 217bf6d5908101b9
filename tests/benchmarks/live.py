"""Time from sending a command to its view arriving at the big screen, on loopback.

50 games of Ego each have a referee, a big screen and four phones, every one with a stream open.
The second run is made while the server's worker exports 10,000 cards.
"""

import asyncio
import json
import os
import statistics
import time
from itertools import cycle

import psutil

from tests.benchmarks.site import (
    describe_machine,
    generate_quiz,
    import_quiz,
    owner_client,
    run_command,
    temporary_site,
)
from tests.server import Server, command

GAMES, PHONES = 50, 4
COMMANDS_A_SECOND = 20
SECONDS = 20
EXPORTED_CARDS = 10_000
TARGET_MS = 100
SECONDS_BEFORE_GIVING_UP = 30


class Device:
    """Keeps its connection between requests, as a browser does."""

    def __init__(self, port, headers=""):
        self.port, self.headers = port, headers
        self.link, self.turn = None, asyncio.Lock()

    async def ask(self, path, body=None):
        data = json.dumps(body).encode() if body else b""
        head = f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n{self.headers}"
        async with self.turn:
            self.link = self.link or await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.link
            writer.write(request("POST" if body else "GET", path, head) + data)
            lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().splitlines()
            size = next(int(line[15:]) for line in lines if line.startswith("content-length:"))
            answer = json.loads(await reader.readexactly(size))
        assert " 200 " in lines[0], answer
        return answer

    async def views(self, path):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(request("GET", path, "Accept: text/event-stream\r\n"))
        try:
            async for line in reader:
                if line.startswith(b"data:") and (view := json.loads(line[5:]).get("view")):
                    yield view
        finally:
            writer.close()


def request(method, path, headers):
    return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}\r\n".encode()


class Table:
    def __init__(self, port, token, view, phone_tokens):
        self.url, self.live_url = f"/api/v1/games/{view['id']}/", view["live_url"]
        self.referee = Device(port, f"Authorization: Token {token}\r\n")
        self.phones = [(Device(port), each) for each in phone_tokens]
        self.screen, self.arrivals, self.turn = Device(port), asyncio.Queue(), asyncio.Lock()
        self.shown = None

    def watchers(self):
        return [self.watch_screen(), self.watch_referee(), *map(self.watch_phone, self.phones)]

    async def watch_screen(self):
        async for view in self.screen.views(self.live_url.replace("/referee/", "/screen/")):
            self.arrivals.put_nowait((time.perf_counter(), view))

    async def watch_referee(self):
        async for _news in self.referee.views(self.live_url):
            await self.referee.ask(self.url)

    async def watch_phone(self, phone):
        async for _view in phone[0].views(f"/play/live/phone/{phone[1]}/"):
            pass

    def next_command(self):
        view = self.shown
        if not view["awaited"]:
            kind = {"draw": "draw", "choose": "reveal", "over": "undo"}[view["phase"]]
            return self.referee, f"{self.url}commands/", command(kind)
        seat = view["awaited"][0]
        phone, token = self.phones[seat]
        kind = "answer" if seat == view["active_seat"] else "guess"
        body = command(kind, step=view["step"], option=1 + seat % 2, stake=1)
        return phone, f"/play/phone/{token}/commands/", body

    async def play(self):
        """Makes one move, and gives the milliseconds until the screen had it."""
        async with self.turn:
            device, path, body = self.next_command()
            sent = time.perf_counter()
            await device.ask(path, body)
            arrived, self.shown = await self.arrivals.get()
            return 1000 * (arrived - sent)


async def measure(name, tables, server):
    """Commands go out on time, whether or not the earlier ones have been answered."""
    started, cpu_before, moves = time.perf_counter(), cpu_seconds(server), []
    for number, table in zip(range(SECONDS * COMMANDS_A_SECOND), cycle(tables)):
        await asyncio.sleep(started + number / COMMANDS_A_SECOND - time.perf_counter())
        moves.append(asyncio.create_task(table.play()))
    done, late = await asyncio.wait(moves, timeout=SECONDS_BEFORE_GIVING_UP)
    if late:
        print(f"{name:<20}{len(late)} commands were given up on   target {TARGET_MS} ms: MISSED")
        return
    waits = [move.result() for move in done]
    p95 = statistics.quantiles(waits, n=20)[-1]
    cpu = 1000 * (cpu_seconds(server) - cpu_before) / len(waits)
    print(
        f"{name:<20}{len(waits)} commands: median {statistics.median(waits):.0f} ms, "
        f"p95 {p95:.0f} ms, longest {max(waits):.0f} ms, server CPU {cpu:.0f} ms each"
        f"   target {TARGET_MS} ms: {'met' if p95 < TARGET_MS else 'MISSED'}",
        flush=True,
    )


def cpu_seconds(server):
    return sum(psutil.Process(server.process.pid).cpu_times()[:2])


def start_export(deck):
    from printing.exports.ordering import order_export

    export = order_export(deck, "press", skip_errors=True)
    for _ in range(10 * SECONDS_BEFORE_GIVING_UP):
        export.refresh_from_db()
        if export.status != export.Status.WAITING:
            break
        time.sleep(0.1)
    return export


def keep_exporting(export, until):
    """Orders the next export as soon as one is done. Gives how many were started."""
    count = 1
    while time.perf_counter() < until:
        time.sleep(0.2)
        export.refresh_from_db()
        assert export.status in (export.Status.RUNNING, export.Status.DONE), export.status
        if export.status == export.Status.DONE:
            export, count = start_export(export.deck), count + 1
    return count


async def run(server, seatings, deck):
    tables = [Table(*seating) for seating in seatings]
    watchers = [asyncio.create_task(each) for table in tables for each in table.watchers()]
    for table in tables:
        _, table.shown = await asyncio.wait_for(table.arrivals.get(), SECONDS_BEFORE_GIVING_UP)
    await asyncio.sleep(2)
    await measure("Games alone", tables, server)
    export = await asyncio.to_thread(start_export, deck)
    exporting = asyncio.to_thread(keep_exporting, export, time.perf_counter() + SECONDS)
    exports, _ = await asyncio.gather(exporting, measure("During an export", tables, server))
    still_open = sum(not watcher.done() for watcher in watchers)
    print(f"{still_open} of {len(watchers)} streams stayed open; exports started: {exports}")


def seat_table(server, token):
    from play.models import Game
    from play.room.seating import room_of, take_seat

    setup = {"deck": "ego-starter", "players": list("ABCDEF"[:PHONES])}
    _, view = server.call("/api/v1/games/", setup, token)
    room = room_of(Game.objects.get(pk=view["id"]))
    phones = [take_seat(room, seat, f"phone {seat}").token for seat in range(PHONES)]
    return server.port, token, view, phones


def main():
    with temporary_site() as folder:
        from django.contrib.auth.models import User
        from rest_framework.authtoken.models import Token

        run_command("load_starter")
        owner_client()
        token = Token.objects.create(user=User.objects.get()).key
        deck = import_quiz(generate_quiz(folder / "quiz.csv", EXPORTED_CARDS), "large", "--approve")
        with Server(os.environ) as server:
            asyncio.run(run(server, [seat_table(server, token) for _ in range(GAMES)], deck))
    print(describe_machine())


if __name__ == "__main__":
    main()
