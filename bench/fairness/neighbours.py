"""neighbours: one loop serves a light client, and in turn each heavy one."""
import contextlib
import functools
import json
import os
import socket
import statistics
import struct
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from bench.fairness import wire
from bench.fairness.wire import MIB, Site
from bench.harness import Bench, Failure, Missing, Sample, Server, ServerSpec, Table
from bench.harness.processes import LOAD_CORE, pin_to

ROUNDS = 3
BOMB_BYTES = 16_000_000
CROWD = 1000
EMPTY_LINES = 60_000

# Connects, and then yields once at the start and after each step, with the units of work in that step.
Steps = Iterator[float]


def websocket(site: Site) -> Steps:
    with wire.connect(site.port) as connection:
        wire.open_websocket(connection)
        answers = connection.makefile("rb")
        yield 0
        while True:
            connection.sendall(wire.websocket_frame(0xC2, wire.deflated_zeros(BOMB_BYTES, -15)) * 2)
            ends = 0
            while ends < 2:
                first, length = struct.unpack("BB", answers.read(2))
                answers.read(int.from_bytes(answers.read({126: 2, 127: 8}[length]), "big") if length > 125 else length)
                ends += first >> 7
            yield 2 * BOMB_BYTES / MIB


def gzip_upload(site: Site) -> Steps:
    with wire.connect(site.port) as connection:
        yield 0
        while True:
            connection.sendall(wire.post(wire.deflated_zeros(BOMB_BYTES, 31), "Content-Encoding: gzip"))
            wire.receive_until(connection, b"Hello, World!")
            yield BOMB_BYTES / MIB


def gzip_response(site: Site) -> Steps:
    yield 0
    while True:
        with wire.connect(site.port) as connection:
            connection.sendall(wire.get("/text", "Accept-Encoding: gzip"))
            answer = wire.receive_until(connection, b"\r\n\r\n")
            if b"gzip" not in answer:
                raise Failure("the server did not compress")
            # gzip ends with the size of the text, and chunks may follow that.
            while struct.pack("<I", wire.TEXT_BYTES) not in answer[-16:]:
                answer = answer[-16:] + wire.receive(connection)
        yield wire.TEXT_BYTES / MIB


def pipelined(site: Site) -> Steps:
    depth = 20_000
    with wire.connect(site.port) as connection:
        connection.sendall(wire.get("/plaintext"))
        answer_bytes = len(wire.receive_until(connection, b"Hello, World!"))
        yield 0
        while True:
            sender = threading.Thread(target=connection.sendall, args=[wire.get("/plaintext") * depth])
            sender.start()
            wire.discard(connection, answer_bytes * depth)
            sender.join()
            yield depth


def download(secure: bool, site: Site) -> Steps:
    plain = wire.connect(site.tls_port if secure else site.port)
    with wire.tls_context().wrap_socket(plain) if secure else plain as connection:
        yield 0
        while True:
            connection.sendall(wire.get("/files/large"))
            start = wire.receive_until(connection, b"\r\n\r\n").partition(b"\r\n\r\n")[2]
            wire.discard(connection, wire.FILE_BYTES - len(start))
            yield wire.FILE_BYTES / MIB


def connect_many(stack: contextlib.ExitStack, port: int) -> list[socket.socket]:
    return [stack.enter_context(wire.connect(port)) for _ in range(CROWD)]


def handshakes(site: Site) -> Steps:
    yield 0
    while True:
        with contextlib.ExitStack() as stack:
            connections = connect_many(stack, site.tls_port)
            for connection in connections:
                connection.sendall(wire.client_hello())
            if any(wire.receive(connection, 4096)[0] != 0x16 for connection in connections):
                raise Failure("the server refused a handshake")
        yield CROWD


def chat(site: Site) -> Steps:
    lines = 100 if site.bench.quick else EMPTY_LINES
    with contextlib.ExitStack() as stack:
        members = connect_many(stack, site.chat_port)
        for member in members:
            wire.discard(member, 1)
        yield 0
        while True:
            members[0].sendall(b"\n" * lines)
            for member in members:
                wire.discard(member, lines)
            yield lines


@dataclass
class Heavy:
    steps: Callable[[Site], Steps]
    suits_nginx: bool


HEAVIES = {
    "compressed WebSocket, MiB": Heavy(websocket, False),
    "gzip upload, MiB": Heavy(gzip_upload, False),
    "gzip response, MiB": Heavy(gzip_response, True),
    "pipelined requests": Heavy(pipelined, True),
    "download, MiB": Heavy(functools.partial(download, False), True),
    "TLS download, MiB": Heavy(functools.partial(download, True), True),
    "TLS handshakes": Heavy(handshakes, True),
    "chat lines": Heavy(chat, False),
}


def rate_of(steps: Steps, seconds: float) -> float:
    began, units = time.monotonic(), next(steps)
    while time.monotonic() < began + seconds:
        units += next(steps)
    return units / (time.monotonic() - began)


def beside_light_client(site: Site, run_heavy: Callable[[], float]) -> Sample:
    command = [sys.executable, str(Path(__file__).with_name("light.py")), str(site.port)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          preexec_fn=pin_to(LOAD_CORE)) as light:
        assert light.stdout
        light.stdout.readline()
        rate = run_heavy()
        output = light.communicate()[0]
    if light.returncode:
        raise Failure("the light client was not served")
    return {**json.loads(output), "heavy_per_second": rate}


def give_way() -> None:
    """The heavy client shares a core with the light one, which must not wait for it there."""
    pin_to(LOAD_CORE)()
    os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


def measure(server: Server, site: Site, heavy: Heavy) -> Sample:
    bench, steps = server.bench, heavy.steps(site)
    seconds = 0 if bench.quick else bench.budget_seconds / 30
    with ThreadPoolExecutor(1, initializer=give_way) as thread:
        def run_heavy(seconds: float = seconds) -> float:
            return thread.submit(rate_of, steps, seconds).result()

        def count_turns() -> float:
            return site.metric("lag_seconds_count") if server.name.startswith("weir") else 0

        next(steps)
        if not bench.quick:
            run_heavy(3 * seconds if server.is_jvm else 0)
        samples = []
        for _ in range(1 if bench.quick else ROUNDS):
            cpu_before, turns_before = server.cpu_ns(), count_turns()
            alone = run_heavy()
            cpu_ns, turns = server.cpu_ns() - cpu_before, count_turns() - turns_before
            sample = beside_light_client(site, run_heavy)
            sample["heavy_keeps_percent"] = 100 * sample["heavy_per_second"] / alone
            samples.append(sample | ({"cpu_ms_per_turn": cpu_ns / 1e6 / turns} if turns else {}))
    return {key: statistics.median(sample[key] for sample in samples) for key in samples[0]}


def neighbours(bench: Bench) -> Table:
    table = Table("one loop: a light client at 200 requests a second, beside each heavy one",
                  ["p99_ms", "worst_ms", "heavy_keeps_percent", "heavy_per_second", "cpu_ms_per_turn"], {})
    with tempfile.TemporaryDirectory() as root:
        wire.fill_root(bench, Path(root))
        for title, heavy in HEAVIES.items():
            site = Site(bench, Path(root))
            specs: dict[str, ServerSpec] = {
                f"weir_{transport}": functools.partial(site.weir, ["--threads", 1, "--io", transport])
                for transport in ("io_uring", "epoll")}
            specs |= {"netty": site.netty} | ({"nginx": site.nginx} if heavy.suits_nginx else {})
            for name, spec in specs.items():
                if bench.only_servers and name not in bench.only_servers:
                    continue
                try:
                    with Server(bench, name, spec) as server:
                        table.rows[f"{title}: {name}"] = measure(server, site, heavy)
                except Missing as missing:
                    table.skipped[name] = str(missing)
                except (Failure, OSError) as failure:
                    if name.startswith("weir"):
                        raise Failure(f"{title}: {name}: {failure}") from failure
                    table.skipped[f"{title}: {name}"] = f"it failed: {failure}"
    return table
