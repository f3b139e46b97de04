"""overload: under a memory budget, thousands of clients of one kind stall with as much held as they can."""
import contextlib
import functools
import re
import resource
import socket
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.fairness import wire
from bench.fairness.wire import DATA, END_HEADERS, END_STREAM, HEADERS, MIB, Site
from bench.harness import Bench, Failure, Missing, Sample, Server, Table

BUDGET_MIB = 64
CLIENTS = 10_000
BATCH = 100
KERNEL_BUFFER_BYTES = 4096  # or the kernel would take the stalled output, by the gigabyte
SETTLE_SECONDS = 1.5


def stay_silent(connection: socket.socket) -> None:
    pass


def open_http2(connection: socket.socket) -> None:
    connection.sendall(wire.HTTP2_PREFACE)
    wire.receive(connection)


def http2_streams(count: int, flags: int, fields: bytes, body: bytes = b"") -> bytes:
    return b"".join(wire.http2_frame(HEADERS, END_HEADERS | flags, stream, fields) +
                    (wire.http2_frame(DATA, 0, stream, body) if body else b"") for stream in range(1, 2 * count, 2))


def repeated_field_heads() -> bytes:
    """The first head puts a field of 3,967 bytes into the table. Each head then names it 15 times, in a byte each."""
    start, repeats = wire.http2_fields(b"POST", b"/plaintext"), b"\xbe" * 15
    first = wire.http2_frame(HEADERS, END_HEADERS, 1, start + b"\x40\x01x\x7f\x80\x1e" + b"x" * 3967)
    return first + b"".join(wire.http2_frame(HEADERS, END_HEADERS, stream, start + repeats)
                            for stream in range(3, 16, 2))


@dataclass
class Kind:
    stall: bytes  # the last that a client sends
    begin: Callable[[socket.socket], None] = stay_silent  # after which it is an idle connection
    port: str = "port"


def kinds() -> dict[str, Kind]:
    gzip_head = wire.http2_fields(b"POST", b"/plaintext", (b"content-encoding", b"gzip"))
    return {
        "half a line": Kind(b"x" * 30_000, port="chat_port"),
        "half a head": Kind(wire.get("/plaintext", *["Field: " + "x" * 50] * 500)[:-2]),
        "half a body": Kind(wire.post(bytes(60_000))[:-30_000]),
        "an unread response": Kind(wire.get("/page")),
        "an unread download": Kind(wire.get("/files/large")),
        "half a TLS handshake": Kind(wire.client_hello(), port="tls_port"),
        "half a compressed WebSocket message": Kind(wire.websocket_frame(0x42, wire.deflated_zeros(MIB // 2, -15)),
                                                    wire.open_websocket),
        "HTTP/2 gzip bodies": Kind(http2_streams(4, 0, gzip_head, wire.deflated_zeros(MIB // 8, 31)), open_http2),
        "HTTP/2 heads that HPACK expands": Kind(repeated_field_heads(), open_http2),
        "HTTP/2 downloads with no window": Kind(
            http2_streams(8, END_STREAM, wire.http2_fields(b"GET", b"/files/large")), open_http2),
    }


def serve_good_client(site: Site) -> float:
    """A new client fetches a file and posts a form. Returns the seconds that took."""
    began = time.monotonic()
    with wire.connect(site.port) as connection:
        for request, status in (wire.get("/files/text", "Range: bytes=0-0"), b"206"), (wire.post(bytes(8000)), b"200"):
            connection.sendall(request)
            if not wire.receive(connection).startswith(b"HTTP/1.1 " + status):
                raise Failure("the good client was refused")
    return time.monotonic() - began


def measure(server: Server, site: Site, kind: Kind, count: int) -> Sample:
    with contextlib.ExitStack() as stack:
        clients = []
        for _ in range(count):
            clients.append(stack.enter_context(wire.connect(getattr(site, kind.port), KERNEL_BUFFER_BYTES)))
            kind.begin(clients[-1])
        serve_good_client(site)
        idle_bytes, waits = server.resident_bytes(), []
        for first in range(0, count, BATCH):
            for client in clients[first:first + BATCH]:
                with contextlib.suppress(ConnectionError):  # it may have been shed already
                    client.sendall(kind.stall)
            waits.append(serve_good_client(site))
        # Until the server has worked through all that it was sent, and then for longer than a pause lasts.
        quiet_since, cpu_ns = time.monotonic(), server.cpu_ns()
        while time.monotonic() < quiet_since + SETTLE_SECONDS:
            time.sleep(0.1)
            waits.append(serve_good_client(site))
            cpu_before, cpu_ns = cpu_ns, server.cpu_ns()
            if cpu_ns - cpu_before > 10_000_000:
                quiet_since = time.monotonic()
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        peak_bytes = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024
        sample = {"peak_beyond_idle_mib": (peak_bytes - idle_bytes) / MIB, "idle_mib": idle_bytes / MIB,
                  "held_mib": site.metric("held_bytes") / MIB, "shed": site.metric("shed_at_budget_total"),
                  "good_worst_ms": max(waits) * 1e3}
    return sample


def overload(bench: Bench) -> Table:
    count = min(300 if bench.quick else CLIENTS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] * 3 // 4 - 100)
    table = Table(f"{count:,} stalled clients of each kind, under a budget of {BUDGET_MIB} MiB on two loops",
                  ["peak_beyond_idle_mib", "idle_mib", "held_mib", "shed", "good_worst_ms"], {})
    with tempfile.TemporaryDirectory() as root:
        wire.fill_root(bench, Path(root))
        for title, kind in kinds().items():
            for transport in ("io_uring", "epoll"):
                name, site = f"weir_{transport}", Site(bench, Path(root))
                if bench.only_servers and name not in bench.only_servers:
                    continue
                arguments = ["--threads", 2, "--io", transport, "--memory-budget", BUDGET_MIB,
                             "--send-buffer", KERNEL_BUFFER_BYTES]
                try:
                    with Server(bench, name, functools.partial(site.weir, arguments), core=None) as server:
                        table.rows[f"{title}: {name}"] = measure(server, site, kind, count)
                except Missing as missing:
                    table.skipped[name] = str(missing)
                except (Failure, OSError) as failure:
                    raise Failure(f"{title}: {name}: {failure}") from failure
    return table
