"""http_server's HTTP/3 beside Netty's and nginx's, on one thread each, under weir's own client."""
import functools
import re
import subprocess
from pathlib import Path

from bench.harness import Bench, Missing, Sample, Server, ServerSpec, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import LOAD_CORE, Command
from bench.harness.rounds import compare

BULK_BYTES = 1 << 20
NGINX_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid;
events {{ worker_connections 20000; }}
http {{
    access_log off; keepalive_requests 1000000000; default_type text/plain;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} quic; quic_gso on; ssl_certificate {site}/cert.pem; ssl_certificate_key {site}/key.pem;
        location = /plaintext {{ return 200 "Hello, World!"; }}
        location /files/ {{ alias {site}/; }}
    }}
}}
"""


def site_of(bench: Bench) -> Path:
    """The folder that has the certificate and the large body."""
    return bench.program("http3", "load").parent


def nginx(bench: Bench, port: int, folder: Path) -> Command:
    program = bench.tool("nginx")
    if "http_v3_module" not in subprocess.run([program, "-V"], capture_output=True, text=True).stderr:
        raise Missing("this nginx has no HTTP/3")
    (folder / "nginx.conf").write_text(NGINX_CONFIGURATION.format(port=port, site=site_of(bench)))
    return [program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]


def servers(bench: Bench) -> dict[str, ServerSpec]:
    bench.require("weir-http3")
    site = site_of(bench)
    cert, key = site / "cert.pem", site / "key.pem"
    bench.run([bench.tool("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
               "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost", "-out", cert, "-keyout", key])
    (site / "bulk").write_bytes(bytes(BULK_BYTES))
    return {**weir_servers(bench, "http_server", "--http3", "--cert", cert, "--key", key, "--root", site,
                           transports=["epoll"]),
            "netty": lambda port, folder: [*bench.java(Path(__file__).with_name("Http3Peer.java")), port, cert, key,
                                           BULK_BYTES],
            "nginx": functools.partial(nginx, bench)}


def load(server: Server, *arguments: object) -> Command:
    return [server.bench.program("http3", "load"), *arguments, "--port", server.port,
            "--server-pid", server.process.pid, "--cacert", site_of(server.bench) / "cert.pem"]


def speed(title: str, arguments: str, cost: str = "cpu_ns") -> Workload:
    return lambda bench: compare_servers(bench, f"HTTP/3: {title}", servers(bench),
                                         lambda server: bench.sample(load(server, *arguments.split()), LOAD_CORE),
                                         [cost, "user_ns", "rate", "busy"], udp=True)


def idle(bench: Bench) -> Table:
    count = 200 if bench.quick else 2000
    return compare_servers(bench, f"HTTP/3: memory for each of {count:,} connections, idle after one request",
                           servers(bench),
                           lambda server: bench.sample(load(server, "--idle", "--connections", count), LOAD_CORE),
                           ["kb"], most_rounds=3, fresh=True, udp=True)


def instructions(bench: Bench) -> Table:
    """The difference between a long and a short run leaves out the cost of starting, handshakes and stopping."""
    requests = 1600 if bench.quick else 16000
    spec = servers(bench)["weir_epoll"]

    def command(port: int, folder: Path) -> Command:
        return [bench.tool("valgrind"), "--tool=callgrind", f"--callgrind-out-file={folder}/profile",
                *spec(port, folder)]

    def total(count: int) -> int:
        with Server(bench, "weir_epoll", command, udp=True) as server:
            bench.run(load(server, "--connections", 4, "--depth", 16, "--requests", count))
            server.process.terminate()
            server.process.wait()
            return int(re.findall(r"^(?:summary|totals): (\d+)", (server.folder / "profile").read_text(), re.M)[0])

    def measure() -> Sample:
        return {"instructions": (total(2 * requests) - total(requests)) / requests}

    return compare(bench, "user-space instructions per HTTP/3 request, 4 connections of 16 streams",
                   {"weir_epoll": measure}, ["instructions"], 1)


WORKLOADS: dict[str, Workload] = {
    "h3": speed("GET /plaintext, 16 connections of 16 streams", "--depth 16"),
    "h3_single": speed("GET /plaintext, 64 connections of one stream", "--connections 64"),
    "h3_handshake": speed("a full handshake with X25519 and P-256, one request, and a close", "--churn"),
    "h3_bulk": speed("bodies of 1 MiB, 4 connections", f"--connections 4 --path /files/bulk --bytes {BULK_BYTES}",
                     "cpu_ms_per_gib"),
    "h3_idle": idle,
    "h3_instructions": instructions,
}
