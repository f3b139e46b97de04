"""Echoes through TLS (echo_server) and WebSocket (http_server), beside Netty and libevent, on one thread each."""
import functools
import resource
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.harness import Bench, Sample, Server, ServerSpec, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import LOAD_CORE, SERVER_CORE, Command

ROUND_MILLISECONDS = 150
IDLE_CONNECTIONS = 5000
TRANSPORTS = ("epoll", "io_uring")
PER_MESSAGE = ("cpu_ns", "user_ns", "rate", "busy")
PER_GIB = ("cpu_ms_per_gib", "cpu_ns", "user_ns", "busy")

Servers = Callable[[Bench], dict[str, ServerSpec]]


def netty_servers(bench: Bench, *files: Path) -> dict[str, ServerSpec]:
    def command(transport: str, port: int, folder: Path) -> Command:
        return [*bench.java(Path(__file__).with_name("LayeredPeer.java")), port, transport, *files]

    return {f"netty_{transport}": functools.partial(command, transport) for transport in TRANSPORTS}


def tls_servers(bench: Bench) -> dict[str, ServerSpec]:
    bench.require("weir-tls")
    cert, key = (bench.program("layers", "load").with_name(name) for name in ("cert.pem", "key.pem"))
    bench.run([bench.tool("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
               "-subj", "/CN=localhost", "-out", cert, "-keyout", key])
    return {**weir_servers(bench, "echo_server", "--cert", cert, "--key", key, transports=TRANSPORTS),
            "libevent": lambda port, folder: [bench.program("layers", "peer_libevent"), "--port", port, cert, key],
            **netty_servers(bench, cert, key)}


def websocket_servers(bench: Bench) -> dict[str, ServerSpec]:
    bench.require("weir-websocket")
    return weir_servers(bench, "http_server", transports=TRANSPORTS) | netty_servers(bench)


def load(server: Server, arguments: str, milliseconds: int = ROUND_MILLISECONDS) -> Sample:
    spin = ["--spin"] if LOAD_CORE != SERVER_CORE else []
    command = [server.bench.program("layers", "load"), *arguments.split(), *spin, "--port", server.port,
               "--server-pid", server.process.pid, "--milliseconds", milliseconds]
    return server.bench.sample(command, LOAD_CORE)


def speed(title: str, servers: Servers, arguments: str, columns: Sequence[str] = PER_MESSAGE) -> Workload:
    return lambda bench: compare_servers(bench, title, servers(bench), lambda server: load(server, arguments), columns)


def idle(protocol: str, servers: Servers, arguments: str, bench: Bench) -> Table:
    count = 500 if bench.quick else min(IDLE_CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100)

    def measure(server: Server) -> Sample:
        # Costs that come only once are paid before the memory is first read.
        load(server, f"{arguments} --churn --connections 16", 4000 if server.is_jvm and not bench.quick else 100)
        return load(server, f"{arguments} --idle --connections {count}")

    return compare_servers(bench, f"user-space memory for each of {count:,} idle {protocol} connections",
                           servers(bench), measure, ["bytes_per_connection"], most_rounds=3, fresh=True)


WORKLOADS: dict[str, Workload] = {
    "tls64": speed("TLS 1.3, AES-128-GCM, 64 B, 64 connections", tls_servers, ""),
    "tls_bulk": speed("TLS 1.3, AES-128-GCM, 256 KiB, 4 connections", tls_servers, "--size 262144 --connections 4",
                      PER_GIB),
    "tls_handshake": speed("TLS 1.3 with X25519 and P-256: full handshake, exchange, close", tls_servers,
                           "--churn --connections 16"),
    "tls_idle": functools.partial(idle, "TLS", tls_servers, ""),
    "ws64": speed("WebSocket, 64 B binary, 64 connections", websocket_servers, "--websocket"),
    "ws_text": speed("WebSocket, 16 KiB of text, 64 connections", websocket_servers, "--websocket --text --size 16384"),
    "ws_bulk": speed("WebSocket, 1 MiB binary, 4 connections", websocket_servers,
                     "--websocket --size 1048576 --connections 4", PER_GIB),
    "ws_idle": functools.partial(idle, "WebSocket", websocket_servers, "--websocket"),
}
