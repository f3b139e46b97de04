"""The memory of the HTTP examples: for idle connections, and while a very large body streams through."""
import contextlib
import functools
import re
import resource
import threading
from pathlib import Path

from bench.harness import Bench, Failure, Sample, Server, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import Command
from bench.harness.rounds import compare
from bench.yardstick.peers import servers

MIB = 1 << 20
REQUEST = b"GET /plaintext HTTP/1.1\r\nHost: localhost\r\n\r\n"


def hold_connections(server: Server, count: int, stack: contextlib.ExitStack) -> None:
    for _ in range(count):
        connection = stack.enter_context(server.connect())
        connection.sendall(REQUEST)
        if not connection.recv(4096).endswith(b"Hello, World!"):
            raise Failure(f"{server.name} did not answer")


def idle(bench: Bench) -> Table:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 600
    count = min(500 if bench.quick else 10000, most)

    def measure(server: Server) -> Sample:
        with contextlib.ExitStack() as stack:
            hold_connections(server, 500, stack)  # pays the costs that come only once
            before = server.resident_bytes()
            hold_connections(server, count, stack)
            grown = server.resident_bytes() - before
        return {"bytes_per_connection": grown / count}

    # nginx takes the memory of all its connections when it starts.
    specs = {name: spec for name, spec in servers(bench, "http").items() if name != "nginx"}
    return compare_servers(bench, f"user-space memory for each of {count:,} connections, idle after one request", specs,
                           measure, ["bytes_per_connection"], most_rounds=3, fresh=True)


def echo_through(server: Server, mebibytes: int) -> Sample:
    before, cpu_before = server.resident_bytes(), server.cpu_ns()
    with server.connect() as connection:
        def send() -> None:
            connection.sendall(b"POST /echo HTTP/1.1\r\nHost: x\r\nConnection: close\r\n"
                               b"Content-Length: %d\r\n\r\n" % (mebibytes * MIB))
            block = bytes(MIB)
            for _ in range(mebibytes):
                connection.sendall(block)

        sender = threading.Thread(target=send, daemon=True)
        sender.start()
        room = bytearray(MIB)
        received = len(connection.recv(4096).partition(b"\r\n\r\n")[2])
        received += sum(iter(lambda: connection.recv_into(room), 0))
    if received != mebibytes * MIB:
        raise Failure(f"{server.name} returned {received:,} bytes")
    peak = int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]) * 1024
    return {"peak_mib": peak / MIB, "growth_mib": max(0, peak - before) / MIB,
            "cpu_us_per_mib": (server.cpu_ns() - cpu_before) / 1e3 / mebibytes}


def stream(bench: Bench) -> Table:
    mebibytes = 64 if bench.quick else 1024
    specs = weir_servers(bench, "http_server", transports=["epoll"])
    proxy = bench.example("http_proxy")

    def direct(name: str) -> Sample:
        with Server(bench, name, specs[name]) as server:
            return echo_through(server, mebibytes)

    def proxied() -> Sample:
        with Server(bench, "origin", specs["weir"]) as origin:
            def command(port: int, folder: Path) -> Command:
                return [proxy, "--port", port, "--threads", 1, "--to", f"http://127.0.0.1:{origin.port}"]

            with Server(bench, "weir_proxy", command) as server:
                return echo_through(server, mebibytes)

    contenders = {name: functools.partial(direct, name) for name in specs}
    return compare(bench, f"POST /echo of {mebibytes:,} MiB", {**contenders, "weir_proxy": proxied},
                   ["peak_mib", "growth_mib", "cpu_us_per_mib"], 3)


WORKLOADS: dict[str, Workload] = {"http_idle": idle, "http_stream": stream}
