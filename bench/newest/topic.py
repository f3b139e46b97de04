"""How old the snapshots of room_server are when they reach a client that reads only half as fast as they come."""
import contextlib
import socket
import statistics
import time
from collections.abc import Iterator

from bench.harness import Bench, Sample, Server, Table, Workload, weir_servers

PLAYERS, MOVES = 62, 1000  # which make a snapshot of about 1.5 KB
SECONDS = 10
SMALLEST_BUFFER = 1


class Watcher:
    """A player that only reads, and notes when each tick arrived."""

    def __init__(self, connection: socket.socket, key: str) -> None:
        self.connection, self.rest, self.total = connection, b"", 0
        self.arrivals: dict[int, float] = {}
        connection.sendall(f"join hall {key}\n".encode())
        connection.setblocking(False)

    def read(self, most: int) -> None:
        with contextlib.suppress(BlockingIOError):
            data = self.connection.recv(most) if most > 0 else b""
            self.total += len(data)
            *lines, self.rest = (self.rest + data).split(b"\n")
            self.arrivals.update((int(line.split()[1]), time.monotonic()) for line in lines if line.startswith(b"tick"))


@contextlib.contextmanager
def watcher(server: Server, key: str, buffer_bytes: int | None) -> Iterator[Watcher]:
    with socket.socket() as connection:
        if buffer_bytes:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer_bytes)
        connection.connect(("127.0.0.1", server.port))
        yield Watcher(connection, key)


def fill_room(server: Server) -> None:
    """The players leave again, but the room keeps their places for longer than a measurement takes."""
    moves = "".join(f"move {number} 1000 1000\n" for number in range(1, MOVES + 1))
    for player in range(PLAYERS):
        with server.connect() as connection:
            connection.sendall(f"join hall {player}\n{moves}".encode())
            connection.shutdown(socket.SHUT_WR)
            while connection.recv(1 << 16):
                pass


def measure(server: Server, buffer_bytes: int | None, seconds: float) -> Sample:
    fill_room(server)
    with watcher(server, "prompt", None) as prompt, watcher(server, "slow", buffer_bytes) as slow:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            prompt.read(1 << 20)
            # Bit by bit, as over a slow link, rather than half a snapshot as each is made.
            slow.read(min(prompt.total // 2 - slow.total, 256))
            time.sleep(0.002)
    ages = [arrived - prompt.arrivals[tick] for tick, arrived in slow.arrivals.items() if tick in prompt.arrivals]
    return {"median_age_ms": statistics.median(ages) * 1e3, "worst_age_ms": max(ages) * 1e3, "snapshots": len(ages)}


def staleness(bench: Bench) -> Table:
    seconds = 2 if bench.quick else SECONDS
    table = Table(f"The age of 30 Hz snapshots at a client that reads half as fast, over {seconds} s",
                  ["median_age_ms", "worst_age_ms", "snapshots"], {})
    cases: list[tuple[str, list[str], int | None]] = [
        ("newest, smallest receive buffer", [], SMALLEST_BUFFER),
        ("newest, default receive buffer", [], None),
        ("every snapshot, smallest receive buffer", ["--every-snapshot"], SMALLEST_BUFFER)]
    for title, flags, buffer_bytes in cases:
        with Server(bench, "weir", weir_servers(bench, "room_server", *flags)["weir"]) as server:
            table.rows[title] = measure(server, buffer_bytes, seconds)
    return table


WORKLOADS: dict[str, Workload] = {"staleness": staleness}
