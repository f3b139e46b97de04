"""http_proxy beside nginx and HAProxy, on one thread each, with their connections to the origin kept alive.

The peers add X-Forwarded-For alone, where weir adds four fields. Only the proxy's own CPU time counts.
"""
import functools
import re
from pathlib import Path

from bench.harness import Bench, Failure, Sample, Server, ServerSpec, Table, Workload, compare_servers, weir_servers
from bench.harness.processes import LOAD_CORE, Command
from bench.harness.rounds import compare
from bench.yardstick.topic import count_requests

NGINX_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{ worker_connections 4096; }}
http {{
    access_log off; keepalive_requests 1000000000;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    upstream origin {{ server 127.0.0.1:{to}; keepalive 1024; keepalive_requests 1000000000; }}
    server {{
        listen 127.0.0.1:{port}{listen};
        location / {{
            proxy_pass http://origin; proxy_http_version 1.1; proxy_set_header Connection "";
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}
}}
"""
HAPROXY_CONFIGURATION = """
global
    nbthread 1
    maxconn 400
listen gateway
    mode http
    timeout connect 30s
    timeout client 60s
    timeout server 60s
    option forwardfor
    http-reuse always
    bind 127.0.0.1:{port}{bind}
    server origin 127.0.0.1:{to}
"""


def make_certificate(bench: Bench, folder: Path) -> Path:
    """One file with a certificate and its key, as HAProxy wants it."""
    bench.require("weir-tls")
    both = folder / "both.pem"
    both.write_text(bench.run([bench.tool("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt",
                               "ec_paramgen_curve:P-256", "-noenc", "-subj", "/CN=localhost", "-keyout", "-"]))
    return both


def nginx(bench: Bench, to: int, multiplexes: bool, pem: Path | None, port: int, folder: Path) -> Command:
    tls = f" ssl; ssl_protocols TLSv1.3; ssl_certificate {pem}; ssl_certificate_key {pem}" if pem else ""
    listen = (" http2" if multiplexes else "") + tls
    (folder / "nginx.conf").write_text(NGINX_CONFIGURATION.format(port=port, to=to, listen=listen))
    return [bench.tool("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]


def haproxy(bench: Bench, to: int, multiplexes: bool, pem: Path | None, port: int, folder: Path) -> Command:
    bind = f" ssl crt {pem} alpn h2,http/1.1" if pem else " proto h2" if multiplexes else ""
    (folder / "haproxy.cfg").write_text(HAPROXY_CONFIGURATION.format(port=port, to=to, bind=bind))
    return [bench.tool("haproxy"), "-db", "-f", folder / "haproxy.cfg"]


def proxies(bench: Bench, to: int, multiplexes: bool, pem: Path | None) -> dict[str, ServerSpec]:
    if multiplexes:
        bench.require("weir-http2")
    flags = ["--to", f"http://127.0.0.1:{to}", *(["--cert", pem] if pem else [])]
    specs = weir_servers(bench, "http_proxy", *flags, transports=("epoll", "io_uring"))
    if not multiplexes and not pem:
        specs["floor_tcp_proxy"] = weir_servers(bench, "tcp_proxy", "--to", f"127.0.0.1:{to}")["weir"]
    return specs | {peer.__name__: functools.partial(peer, bench, to, multiplexes, pem) for peer in (nginx, haproxy)}


def origin(bench: Bench) -> Server:
    """It shares the load generator's core, which leaves the other to the proxy."""
    return Server(bench, "http_server", weir_servers(bench, "http_server")["weir_epoll"], LOAD_CORE)


def load(proxy: Server, multiplexes: bool, secure: bool, requests: int) -> Sample:
    def count_checked(output: str) -> int:
        if ("protocol: h2" in output) != multiplexes:
            raise Failure(f"another protocol was agreed:\n{output}")
        return count_requests(output)

    return proxy.drive([proxy.bench.tool("h2load"), "-t1", *(["-c8", "-m8"] if multiplexes else ["--h1", "-c64"]),
                        "-n", requests, "--tls13-ciphers", "TLS_AES_128_GCM_SHA256",
                        f"{'https' if secure else 'http'}://127.0.0.1:{proxy.port}/plaintext"], count_checked)


def speed(multiplexes: bool, secure: bool, bench: Bench) -> Table:
    """The count is large enough that the handshakes of a round are a few percent of it."""
    title = "HTTP/2, 8 connections of 8 streams," if multiplexes else "HTTP/1.1, 64 connections,"
    with origin(bench) as back:
        pem = make_certificate(bench, back.folder) if secure else None
        return compare_servers(
            bench, f"GET /plaintext in {title}{' behind TLS,' if secure else ''} through a proxy to HTTP/1.1",
            proxies(bench, back.port, multiplexes, pem),
            lambda proxy: load(proxy, multiplexes, secure, 1280 if bench.quick else 64000),
            ["cpu_ns", "user_ns", "rate", "busy"])


def instructions(bench: Bench) -> Table:
    """The difference between a long and a short run leaves out the cost of starting and stopping."""
    requests = 640 if bench.quick else 6400

    def total(name: str, to: int, count: int) -> int:
        def command(port: int, folder: Path) -> Command:
            return [bench.tool("valgrind"), "--tool=callgrind", f"--callgrind-out-file={folder}/profile",
                    *proxies(bench, to, False, None)[name](port, folder)]

        with Server(bench, name, command) as proxy:
            load(proxy, False, False, count)
            proxy.process.terminate()
            proxy.process.wait()
            return int(re.findall(r"^(?:summary|totals): (\d+)", (proxy.folder / "profile").read_text(), re.M)[0])

    def measure(name: str, to: int) -> Sample:
        return {"instructions": (total(name, to, 2 * requests) - total(name, to, requests)) / requests}

    with origin(bench) as back:
        return compare(bench, "user-space instructions per proxied HTTP/1.1 request, 64 connections",
                       {name: functools.partial(measure, name, back.port) for name in ("weir_epoll", "nginx")},
                       ["instructions"], 1)


WORKLOADS: dict[str, Workload] = {
    "proxy_http": functools.partial(speed, False, False),
    "proxy_h2c": functools.partial(speed, True, False),
    "proxy_https": functools.partial(speed, False, True),
    "proxy_h2": functools.partial(speed, True, True),
    "proxy_instructions": instructions,
}
