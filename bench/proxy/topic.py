"""tcp_proxy beside HAProxy in TCP mode, on one thread each. Only the proxy's own CPU time and memory count."""
import contextlib
import functools
import select
import socket
from pathlib import Path

from bench.harness import Bench, Failure, Sample, Server, ServerSpec, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import LOAD_CORE, Command
from bench.proxy import reverse

HAPROXY_CONFIGURATION = """
global
    nbthread 1
    maxconn 400
listen relay
    mode tcp
    timeout connect 30s
    timeout client 60s
    timeout server 60s
    bind 127.0.0.1:{port}
    server back 127.0.0.1:{to}
    {option}
"""
BULK_BYTES = 256 * 1024
STALLED_CONNECTIONS = 8
STALL_SECONDS = 0.3
MOST_STALLED_BYTES = 1 << 30


def haproxy(bench: Bench, to: int, option: str, port: int, folder: Path) -> Command:
    (folder / "haproxy.cfg").write_text(HAPROXY_CONFIGURATION.format(port=port, to=to, option=option))
    return [bench.tool("haproxy"), "-db", "-f", folder / "haproxy.cfg"]


def proxies(bench: Bench, to: int) -> dict[str, ServerSpec]:
    return {**weir_servers(bench, "tcp_proxy", "--to", f"127.0.0.1:{to}", transports=("epoll", "io_uring")),
            "haproxy": functools.partial(haproxy, bench, to, ""),
            "haproxy_splice": functools.partial(haproxy, bench, to, "option splice-auto")}


def echo_server(bench: Bench) -> Server:
    """It shares the load generator's core, which leaves the other to the proxy."""
    return Server(bench, "echo_server", weir_servers(bench, "echo_server", transports=("epoll",))["weir_epoll"],
                  LOAD_CORE)


def load(proxy: Server, *arguments: object) -> Sample:
    """As Server.load, but the generator sleeps when it waits, so that the echo server can run."""
    return proxy.bench.sample([proxy.bench.program("yardstick", "load"), *arguments, "--port", proxy.port,
                               "--server-pid", proxy.process.pid, "--warm-up", 0.05, "--seconds", 0.2], LOAD_CORE)


def small(bench: Bench) -> Table:
    with echo_server(bench) as back:
        return compare_servers(bench, "64 B there and back through a proxy, 64 connections",
                               proxies(bench, back.port), load)


def bulk(bench: Bench) -> Table:
    def measure(proxy: Server) -> Sample:
        sample = load(proxy, "--size", BULK_BYTES, "--connections", 8)
        gib_each = 2 * BULK_BYTES / 2**30
        return {"cpu_ms_per_gib": sample["cpu_ns"] / 1e6 / gib_each, "gib_per_second": sample["rate"] * gib_each}

    with echo_server(bench) as back:
        return compare_servers(bench, "256 KiB there and back through a proxy, 8 connections",
                               proxies(bench, back.port), measure, ["cpu_ms_per_gib", "gib_per_second"])


def stalled(bench: Bench) -> Table:
    def measure(proxy: Server) -> Sample:
        before, sent = proxy.resident_bytes(), 0
        with contextlib.ExitStack() as stack:
            clients = [stack.enter_context(proxy.connect()) for _ in range(STALLED_CONNECTIONS)]
            while writable := select.select([], clients, [], STALL_SECONDS)[1]:
                sent += sum(client.send(bytes(BULK_BYTES)) for client in writable)
                if sent > MOST_STALLED_BYTES:
                    raise Failure(f"{proxy.name} never pushed back")
            after = proxy.resident_bytes()
        return {"resident_kib": after / 1024, "growth_kib": (after - before) / 1024, "sent_kib": sent / 1024}

    with socket.create_server(("127.0.0.1", 0), backlog=1024) as never_reads:
        return compare_servers(bench, f"a proxy's memory while {STALLED_CONNECTIONS} clients flood a stalled server",
                               proxies(bench, never_reads.getsockname()[1]), measure,
                               ["resident_kib", "growth_kib", "sent_kib"], most_rounds=3, fresh=True)


WORKLOADS: dict[str, Workload] = {"proxy64": small, "proxy_bulk": bulk, "proxy_stalled": stalled,
                                  **reverse.WORKLOADS}
