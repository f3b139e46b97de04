"""The frame decoders beside Netty's, kv_server beside Redis, and what chat_server's members cost."""
import contextlib
import functools
import resource
import socket
import struct
import time
from collections.abc import Iterator
from pathlib import Path

from bench.harness import (Bench, Failure, Sample, Server, Table, Workload, compare_programs, compare_servers,
                           weir_servers)
from bench.harness.processes import SERVER_CORE, Command

CODECS = ("fixed", "line", "delimiter", "length", "varint")
SMALL_BYTES, LONG_BYTES, MIB = 32, 8192, 1 << 20
KEYS, DEPTH = 100_000, 32
LINE = b"x" * 62 + b"\r\n"


def native(bench: Bench, codec: str, size: int) -> Command:
    return [bench.program("codec", "decode"), codec, size, 10 if bench.quick else 200]


def netty(bench: Bench, codec: str, size: int) -> Command:
    milliseconds = (10, 100) if bench.quick else (200, 3000)
    return [*bench.java(Path(__file__).with_name("Decode.java")), codec, size, *milliseconds]


def small_frames(codec: str, bench: Bench) -> Table:
    return compare_programs(bench, f"The {codec} decoder on frames of {SMALL_BYTES} B, in reads of 64 KiB",
                            {"weir": lambda: native(bench, codec, SMALL_BYTES),
                             "netty": lambda: netty(bench, codec, SMALL_BYTES)},
                            ["ns_per_frame", "million_frames_per_s"], most_rounds=5, core=SERVER_CORE)


def long_lines(bench: Bench) -> Table:
    return compare_programs(bench, f"Lines of {LONG_BYTES} B, in reads of 64 KiB",
                            {"weir": lambda: native(bench, "line", LONG_BYTES),
                             "memchr": lambda: native(bench, "memchr", LONG_BYTES),
                             "netty": lambda: netty(bench, "line", LONG_BYTES)},
                            ["ns_per_frame"], most_rounds=5, core=SERVER_CORE)


def trickle(bench: Bench) -> Table:
    def command(codec: str, mib: int) -> Command:
        return [bench.program("codec", "decode"), codec, mib * MIB, 0, "trickle"]

    return compare_programs(bench, "One large frame, a byte at a time",
                            {f"weir_{codec}_{mib}mib": functools.partial(command, codec, mib)
                             for codec in CODECS for mib in (1, 16)}, ["ns_per_byte"], most_rounds=3, core=SERVER_CORE)


def expect(connection: socket.socket, data: bytes) -> None:
    while data:
        chunk = connection.recv(len(data))
        if not chunk or not data.startswith(chunk):
            raise Failure(f"expected {data[:80]!r}, but got {chunk[:80]!r}")
        data = data[len(chunk):]


def kv(bench: Bench) -> Table:
    client, redis = bench.tool("redis-benchmark"), bench.tool("redis-server")
    requests = DEPTH * (1000 if bench.quick else 10000)
    filled = set()

    def fill(server: Server) -> None:
        with server.connect() as connection:
            for first in range(0, KEYS, 1000):
                connection.sendall(b"".join(b"SET key:%012d %016d\r\n" % (n, n) for n in range(first, first + 1000)))
                expect(connection, b"+OK\r\n" * 1000)
            connection.sendall(b"GET key:%012d\r\n" % 7)
            expect(connection, b"$16\r\n%016d\r\n" % 7)
        filled.add(server.name)

    def count(output: str) -> int:
        return requests if '"GET",' in output else 0

    def measure(server: Server) -> Sample:
        if server.name not in filled:
            fill(server)
        return server.drive([client, "-h", "127.0.0.1", "-p", server.port, "-t", "get", "-r", KEYS, "-P", DEPTH,
                             "-c", 50, "-n", requests, "--csv"], count)

    specs = weir_servers(bench, "kv_server", transports=("epoll", "io_uring"))
    specs["redis"] = lambda port, folder: [redis, "--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", ""]
    return compare_servers(bench, f"GET of {KEYS:,} keys, 50 connections, {DEPTH} deep", specs, measure)


@contextlib.contextmanager
def members(server: Server, count: int) -> Iterator[list[socket.socket]]:
    with contextlib.ExitStack() as stack:
        clients = []
        for _ in range(count):
            clients.append(stack.enter_context(server.connect()))
            # Closing then resets, and leaves no port in TIME_WAIT to slow the next round.
            clients[-1].setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            expect(clients[-1], b"welcome\r\n")
        yield clients


def member_count(bench: Bench, wanted: int) -> int:
    return 1000 if bench.quick else min(wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 200)


def broadcast(bench: Bench) -> Table:
    count = member_count(bench, 10_000)

    def cost(server: Server, clients: list[socket.socket], lines: int, repeats: int) -> float:
        before = server.cpu_ns()
        for _ in range(repeats):
            clients[0].sendall(LINE * lines)
            for client in clients[1:]:
                expect(client, LINE * lines)
        return (server.cpu_ns() - before) / (repeats * lines * count)

    def measure(server: Server) -> Sample:
        with members(server, count + 1) as clients:
            cost(server, clients, 16, 1)
            return {"cpu_ns_alone": cost(server, clients, 1, 5), "cpu_ns_16_at_once": cost(server, clients, 16, 5)}

    return compare_servers(bench, f"A line of {len(LINE)} B to {count:,} members, for each line and receiver",
                           weir_servers(bench, "chat_server", transports=("epoll", "io_uring")), measure,
                           ["cpu_ns_alone", "cpu_ns_16_at_once"], most_rounds=3, fresh=True)


def chat_idle(bench: Bench) -> Table:
    count = member_count(bench, 15_000)

    def measure(server: Server) -> Sample:
        # Costs that come only once are paid before the memory is first read.
        with members(server, 100):
            before = server.resident_bytes()
            with members(server, count):
                time.sleep(0.2)
                return {"bytes_per_connection": (server.resident_bytes() - before) / count}

    # On poll, each member that joins costs a pass over all the others.
    specs = weir_servers(bench, "chat_server", "--idle-seconds", 3600, transports=("epoll", "io_uring"))
    return compare_servers(bench, f"User-space memory for each of {count:,} idle members, with an idle timer",
                           specs, measure, ["bytes_per_connection"], most_rounds=3, fresh=True)


WORKLOADS: dict[str, Workload] = {
    **{f"decode_{codec}": functools.partial(small_frames, codec) for codec in CODECS},
    "long_lines": long_lines,
    "trickle": trickle,
    "kv": kv,
    "broadcast": broadcast,
    "chat_idle": chat_idle,
}
