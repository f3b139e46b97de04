"""The servers that weir is compared with. The floors are hand-written kernel loops, with no framework at all."""
import functools
from pathlib import Path

from bench.harness import Bench, ServerSpec, weir_servers
from bench.harness.processes import Command

EXAMPLES = {"echo": "echo_server", "framed": "framed_server", "http": "http_server", "h2c": "http_server"}
NGINX_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid;
events { worker_connections 4096; }
http {
    access_log off; keepalive_requests 1000000000; default_type text/plain;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:%d%s; location = /plaintext { return 200 "Hello, World!"; } }
}
"""


def native(bench: Bench, program: str, mode: str, port: int, folder: Path) -> Command:
    return [bench.program("yardstick", program), "--port", port, *(["--framed"] if mode == "framed" else [])]


def netty(bench: Bench, transport: str, mode: str, port: int, folder: Path) -> Command:
    return [*bench.java(Path(__file__).with_name("Peer.java")), "--port", port, "--mode", mode, "--io", transport]


def nginx(bench: Bench, port: int, folder: Path, tls: str = "") -> Command:
    (folder / "nginx.conf").write_text(NGINX_CONFIGURATION % (port, tls))
    return [bench.tool("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]


def whole(bench: Bench, port: int, folder: Path) -> Command:
    """http_server, optimised together with weir instead of linking its shared libraries."""
    return weir_servers(bench, "http_server_whole")["weir"](port, folder)


def servers(bench: Bench, mode: str) -> dict[str, ServerSpec]:
    """weir's example and its peers, for the mode "echo", "framed", "http" or "h2c"."""
    specs = weir_servers(bench, EXAMPLES[mode])
    is_http = mode in ("http", "h2c")
    programs = ["peer_h2o"] if is_http else ["floor_epoll", "floor_uring", "peer_libuv", "peer_libevent"]
    for program in programs:
        specs[program.removeprefix("peer_")] = functools.partial(native, bench, program, mode)
    if mode == "h2c":
        specs["weir_whole"] = functools.partial(whole, bench)
    if mode == "http":
        specs["nginx"] = functools.partial(nginx, bench)
    for transport in ("epoll", "io_uring"):
        specs[f"netty_{transport}"] = functools.partial(netty, bench, transport, mode)
    return specs


def https_peers(bench: Bench, mode: str, cert: Path, key: Path) -> dict[str, ServerSpec]:
    """The peers of the mode "http" or "h2c", behind TLS."""
    def secure_netty(transport: str, port: int, folder: Path) -> Command:
        return [*netty(bench, transport, mode, port, folder), "--cert", cert, "--key", key]

    tls = f" ssl http2; ssl_protocols TLSv1.3; ssl_certificate {cert}; ssl_certificate_key {key}"
    return {"h2o": lambda port, folder: [*native(bench, "peer_h2o", mode, port, folder), cert, key],
            "nginx": functools.partial(nginx, bench, tls=tls),
            **{f"netty_{transport}": functools.partial(secure_netty, transport) for transport in ("epoll", "io_uring")}}
