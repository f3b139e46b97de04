"""Echoes through TLS (echo_server) and WebSocket (http_server), and HTTPS, beside their peers, on one thread each."""
import functools
import resource
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.harness import Bench, Failure, Sample, Server, ServerSpec, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import LOAD_CORE, SERVER_CORE, Command
from bench.yardstick.peers import https_peers
from bench.yardstick.topic import count_requests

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


def make_certificate(bench: Bench) -> tuple[Path, Path]:
    bench.require("weir-tls")
    cert, key = (bench.program("layers", "load").with_name(name) for name in ("cert.pem", "key.pem"))
    bench.run([bench.tool("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
               "-subj", "/CN=localhost", "-out", cert, "-keyout", key])
    return cert, key


def in_both_modes(bench: Bench, example: str, cert: Path, key: Path) -> dict[str, ServerSpec]:
    """Compact TLS comes first, so the table's ratios are its own."""
    flags = "--cert", cert, "--key", key
    compact = weir_servers(bench, example, *flags, "--tls-compact", transports=["epoll"])
    return ({name.replace("weir", "weir_compact"): spec for name, spec in compact.items()} |
            weir_servers(bench, example, *flags, transports=TRANSPORTS))


def tls_servers(bench: Bench) -> dict[str, ServerSpec]:
    cert, key = make_certificate(bench)
    return {**in_both_modes(bench, "echo_server", cert, key),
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


def https(mode: str, bench: Bench) -> Table:
    """The count is large enough that the 64 handshakes of a round are a few percent of it."""
    h2load, (cert, key) = bench.tool("h2load"), make_certificate(bench)
    if mode == "h2c":
        bench.require("weir-http2")
    title, flags, count = (("HTTP/2, 64 connections of 16 streams", ["-m16"], 614400) if mode == "h2c" else
                           ("HTTP/1.1, 64 connections", ["--h1"], 102400))
    command = [h2load, "-t1", "-c64", *flags, "-n", count // 50 if bench.quick else count,
               "--tls13-ciphers", "TLS_AES_128_GCM_SHA256", "--groups", "X25519"]

    def count_checked(output: str) -> int:
        if "TLS_AES_128_GCM_SHA256" not in output or ("protocol: h2" in output) != (mode == "h2c"):
            raise Failure(f"another suite or protocol was agreed:\n{output}")
        return count_requests(output)

    return compare_servers(
        bench, f"GET /plaintext over TLS 1.3 and {title}",
        in_both_modes(bench, "http_server", cert, key) | https_peers(bench, mode, cert, key),
        lambda server: server.drive([*command, f"https://127.0.0.1:{server.port}/plaintext"], count_checked),
        PER_MESSAGE)


WORKLOADS: dict[str, Workload] = {
    "tls64": speed("TLS 1.3, AES-128-GCM, 64 B, 64 connections", tls_servers, ""),
    "tls_bulk": speed("TLS 1.3, AES-128-GCM, 256 KiB, 4 connections", tls_servers, "--size 262144 --connections 4",
                      PER_GIB),
    "tls_handshake": speed("TLS 1.3 with X25519 and P-256: full handshake, exchange, close", tls_servers,
                           "--churn --connections 16"),
    "tls_idle": functools.partial(idle, "TLS", tls_servers, ""),
    "https": functools.partial(https, "http"),
    "https2": functools.partial(https, "h2c"),
    "ws64": speed("WebSocket, 64 B binary, 64 connections", websocket_servers, "--websocket"),
    "ws_text": speed("WebSocket, 16 KiB of text, 64 connections", websocket_servers, "--websocket --text --size 16384"),
    "ws_bulk": speed("WebSocket, 1 MiB binary, 4 connections", websocket_servers,
                     "--websocket --size 1048576 --connections 4", PER_GIB),
    "ws_idle": functools.partial(idle, "WebSocket", websocket_servers, "--websocket"),
}
