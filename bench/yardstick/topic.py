"""The main workloads: weir's examples as they ship, beside the floors and the peers, on one thread each."""
import functools
import re
import resource
import statistics
import time

from bench.harness import Bench, Failure, Sample, Server, Table, Workload, compare_servers, weir_servers
from bench.yardstick.instructions import instructions
from bench.yardstick.models import models
from bench.yardstick.peers import native, servers

ROUND_SECONDS = 0.05
IDLE_CONNECTIONS = 15000
PIPELINE_SCRIPT = "function init() batch = wrk.format():rep(%d) end function request() return batch end"


def closed_loop(title: str, mode: str, arguments: str, bench: Bench) -> Table:
    return compare_servers(bench, title, servers(bench, mode),
                           lambda server: server.load(*arguments.split(), seconds=ROUND_SECONDS))


def open_loop(percent: int, bench: Bench) -> Table:
    """Every server gets the same rate: a share of what the epoll floor can bear.

    Rounds are short and many, so that most of them miss the stalls of a virtual machine, which would drown the p99.
    """
    specs = servers(bench, "echo")
    with Server(bench, "floor_epoll", specs["floor_epoll"]) as floor:
        capacity = statistics.median(floor.load(seconds=ROUND_SECONDS)["rate"] for _ in range(5))
    rate = round(capacity * percent / 100)
    return compare_servers(bench, f"64 B at a fixed {rate:,} a second, {percent}% of floor_epoll's capacity", specs,
                           lambda server: server.load("--rate", rate, seconds=ROUND_SECONDS),
                           ["p99_us", "p50_us", "p999_us", "cpu_ns", "rate"], most_rounds=300)


def udp(senders: int, bench: Bench) -> Table:
    def measure(server: Server) -> Sample:
        return server.load("--mode", "udp", "--connections", senders, seconds=ROUND_SECONDS)

    specs = weir_servers(bench, "udp_echo") | {"libuv": functools.partial(native, bench, "peer_libuv_udp", "udp")}
    return compare_servers(bench, f"datagrams of 64 B, {senders} in flight", specs, measure, udp=True)


def idle(bench: Bench) -> Table:
    count = 1000 if bench.quick else min(IDLE_CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100)

    def measure(server: Server) -> Sample:
        # Costs that come only once are paid before the memory is first read.
        server.load("--mode", "churn", seconds=2 if server.is_jvm and not bench.quick else 0.1)
        return server.load("--mode", "idle", "--connections", count, seconds=0.2)

    return compare_servers(bench, f"user-space memory for each of {count:,} idle connections", servers(bench, "echo"),
                           measure, ["bytes_per_connection"], most_rounds=3, fresh=True)


def startup(bench: Bench) -> Table:
    def measure(server: Server) -> Sample:
        with server.connect() as connection:
            connection.sendall(b"!")
            if connection.recv(1) != b"!":
                raise Failure(f"{server.name} did not echo")
        elapsed_ms = (time.monotonic() - server.started) * 1e3
        return {"first_reply_ms": elapsed_ms, "resident_kib": server.resident_bytes() / 1024}

    return compare_servers(bench, "from the start of the process to its first reply", servers(bench, "echo"), measure,
                           ["first_reply_ms", "resident_kib"], most_rounds=9, fresh=True)


def count_requests(output: str) -> int:
    """Reads the report of wrk or h2load."""
    match = re.search(r"(\d+) (requests in|succeeded)", output)
    if not match or re.search(r"Socket errors|Non-2xx|[1-9]\d* (failed|errored|[345]xx)", output):
        raise Failure(f"some requests failed:\n{output}")
    return int(match[1])


def plaintext_url(server: Server) -> str:
    return f"http://127.0.0.1:{server.port}/plaintext"


def http(depth: int, bench: Bench) -> Table:
    wrk = bench.tool("wrk")

    def measure(server: Server) -> Sample:
        script = server.folder / "pipeline.lua"
        script.write_text(PIPELINE_SCRIPT % depth)
        pipelining = ["-s", script] if depth > 1 else []
        return server.drive([wrk, "-t1", "-c64", "-d1", *pipelining, plaintext_url(server)], count_requests)

    return compare_servers(bench, f"GET /plaintext, 64 connections, {depth} deep", servers(bench, "http"), measure)


def h2c(bench: Bench) -> Table:
    h2load = bench.tool("h2load")
    bench.require("weir-http2")
    # A count, because a cold JVM may answer nothing in its first second.
    load = [h2load, "-t1", "-c64", "-m16", "-n", 10240 if bench.quick else 204800]
    return compare_servers(
        bench, "GET /plaintext over HTTP/2, 64 connections of 16 streams", servers(bench, "h2c"),
        lambda server: server.drive([*load, plaintext_url(server)], count_requests))


WORKLOADS: dict[str, Workload] = {
    "echo1": functools.partial(closed_loop, "64 B, 1 connection", "echo", "--connections 1"),
    "echo64": functools.partial(closed_loop, "64 B, 64 connections", "echo", ""),
    "echo1000": functools.partial(closed_loop, "64 B, 1000 connections", "echo", "--connections 1000"),
    "echo16k": functools.partial(closed_loop, "16 KiB, 64 connections", "echo", "--size 16384"),
    "echo1m": functools.partial(closed_loop, "1 MiB, 2 connections", "echo", "--size 1048576 --connections 2"),
    "framed": functools.partial(closed_loop, "32 B frames, 64 to a write, 64 connections", "framed",
                                "--mode framed --size 32 --depth 64"),
    "churn": functools.partial(closed_loop, "connect, exchange, close", "echo", "--mode churn --connections 32"),
    **{f"rate{percent}": functools.partial(open_loop, percent) for percent in (10, 50, 90)},
    "udp1": functools.partial(udp, 1),
    "udp64": functools.partial(udp, 64),
    "idle": idle,
    "models": models,
    "startup": startup,
    "http": functools.partial(http, 1),
    "http16": functools.partial(http, 16),
    "h2c": h2c,
    "instructions": instructions,
}
