"""What one learner costs a shared server, and how a drag feels over a slow link."""

import asyncio
import contextlib
import threading
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace

from benchmarks import probe
from benchmarks.bench import bench, kernel, megabytes, processor_seconds, table
from benchmarks.labs import COLUMNS
from tools.browser import show_lab


@dataclass
class Link:
    """A relay on loopback that counts what it carries, and holds each piece for half the round trip."""

    target: int
    round_trip: float
    port: int = 0
    carried: int = 0

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        later = asyncio.get_running_loop().call_later
        with contextlib.suppress(ConnectionError):
            while piece := await source.read(1 << 20):
                self.carried += len(piece)
                later(self.round_trip / 2, sink.write, piece)
        later(self.round_trip / 2, sink.close)

    async def join(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
        await asyncio.gather(self._carry(from_page, to_server), self._carry(from_server, to_page))


@contextlib.contextmanager
def link(target: int, round_trip: float) -> Iterator[Link]:
    relay, loop = Link(target, round_trip), asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay.join, "127.0.0.1", 0), loop).result()
    relay.port = server.sockets[0].getsockname()[1]
    yield relay
    loop.call_soon_threadsafe(server.close)


def main() -> None:
    feel, cost = [], []
    with bench() as on:
        for notebook, round_trip in [("01", 0), ("01", 100), ("bqplot", 100)]:
            with (
                link(on.server.port, round_trip / 1000) as relay,
                replace(on, server=replace(on.server, port=relay.port)).running(notebook) as (page, _),
            ):
                handle = (show_lab(page, 0) if notebook == "01" else page).locator(probe.HANDLES).first
                feel.append([notebook, round_trip, *astuple(probe.slider(handle, steps=10))])
                process = kernel(page)
                both = [process, process.parent()]
                before, carried = sum(map(processor_seconds, both)), relay.carried
                probe.slider(handle, steps=0)  # the two-second drag alone
                cores = (sum(map(processor_seconds, both)) - before) / 2
                cost.append(
                    [notebook, round_trip, *map(megabytes, both), cores, (relay.carried - carried) / 2e6]
                )
    table("A drag over a link", ["", "round trip, ms", *COLUMNS], feel)
    table(
        "A dragging learner", ["", "round trip, ms", "kernel, MB", "server, MB", "cores", "MB a second"], cost
    )
