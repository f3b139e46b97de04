"""The servers of the fairness benchmarks, and the bytes that their clients send."""
import contextlib
import functools
import re
import socket
import ssl
import struct
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from bench.harness import Bench, Failure
from bench.harness.processes import Command
from bench.harness.servers import free_port

MIB = 1 << 20
FILE_BYTES, TEXT_BYTES = 256 * MIB, 4 * MIB
PATIENCE_SECONDS = 300
HTTP2_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + bytes([0, 0, 0, 4, 0, 0, 0, 0, 0])
DATA, HEADERS, END_STREAM, END_HEADERS = 0, 1, 1, 4
ROOM = bytearray(8 * MIB)
NGINX_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid;
events {{ worker_connections 4096; }}
http {{
    access_log off; keepalive_requests 1000000000; default_type text/plain; sendfile on;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{site.tls_port} ssl backlog=4096; listen 127.0.0.1:{port};
        ssl_certificate {root}/cert.pem; ssl_certificate_key {root}/key.pem; ssl_protocols TLSv1.3;
        location = /plaintext {{ return 200 "Hello, World!"; }}
        location = /text {{ root {root}; gzip on; gzip_types text/plain; gzip_comp_level 6; }}
        location /files/ {{ alias {root}/; }}
    }}
}}
"""


@dataclass
class Site:
    """One server's ports. Its methods named for a server are ServerSpecs."""

    bench: Bench
    root: Path
    tls_port: int = field(default_factory=free_port)
    chat_port: int = field(default_factory=free_port)
    port: int = 0

    def weir(self, arguments: Command, port: int, folder: Path) -> Command:
        self.port = port
        return [self.bench.program("fairness", "server"), "--port", port, "--tls-port", self.tls_port, "--chat-port",
                self.chat_port, "--root", self.root, "--cert", self.root / "cert.pem", "--key", self.root / "key.pem",
                *arguments]

    def netty(self, port: int, folder: Path) -> Command:
        self.port = port
        return [*self.bench.java(Path(__file__).with_name("FairnessPeer.java")), port, self.tls_port, self.chat_port,
                self.root / "cert.pem", self.root / "key.pem", self.root]

    def nginx(self, port: int, folder: Path) -> Command:
        self.port = port
        (folder / "nginx.conf").write_text(NGINX_CONFIGURATION.format(site=self, port=port, root=self.root))
        return [self.bench.tool("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"]

    def metric(self, name: str) -> float:
        """The sum over weir's loops."""
        with connect(self.port) as connection:
            connection.sendall(get("/metrics", "Connection: close"))
            text = b"".join(iter(lambda: connection.recv(MIB), b"")).decode()
        return sum(map(float, re.findall(rf"^weir_loop_{name}{{.*}} (.*)", text, re.M)))


def fill_root(bench: Bench, root: Path) -> None:
    """Makes the certificate and the files that the servers need."""
    bench.run([bench.tool("openssl"), "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc",
               "-subj", "/CN=localhost", "-out", root / "cert.pem", "-keyout", root / "key.pem"])
    with (root / "large").open("wb") as large:
        large.truncate(FILE_BYTES)
    (root / "text").write_text("".join(f"{number}\n" for number in range(TEXT_BYTES // 6))[:TEXT_BYTES])


def connect(port: int, receive_buffer_bytes: int = 0) -> socket.socket:
    """Closing it sends a reset, so that thousands of them leave no ports waiting."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    if receive_buffer_bytes:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer_bytes)
    connection.settimeout(PATIENCE_SECONDS)
    connection.connect(("127.0.0.1", port))
    return connection


def receive(connection: socket.socket, most: int = MIB) -> bytes:
    data = connection.recv(most)
    if not data:
        raise Failure("the server closed the connection")
    return data


def receive_until(connection: socket.socket, ending: bytes) -> bytes:
    """What comes up to the first read that holds `ending`."""
    data = b""
    while ending not in data:
        data += receive(connection)
    return data


def discard(connection: socket.socket, count: int) -> None:
    """Without TLS nothing is even copied, so that the client is faster than any server."""
    flags = 0 if isinstance(connection, ssl.SSLSocket) else socket.MSG_TRUNC
    while count:
        taken = connection.recv_into(ROOM, min(count, len(ROOM)), flags)
        if not taken:
            raise Failure("the server closed the connection")
        count -= taken


def get(path: str, *fields: str, method: str = "GET") -> bytes:
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *fields, "", ""]).encode()


def post(body: bytes, *fields: str) -> bytes:
    return get("/plaintext", f"Content-Length: {len(body)}", *fields, method="POST") + body


def open_websocket(connection: socket.socket) -> None:
    connection.sendall(get("/ws", "Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13",
                           "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
                           "Sec-WebSocket-Extensions: permessage-deflate"))
    if b"permessage-deflate" not in receive_until(connection, b"\r\n\r\n"):
        raise Failure("the server did not agree to compress")


@functools.cache
def deflated_zeros(count: int, window_bits: int) -> bytes:
    """Raw deflate is flushed as for a WebSocket message, and gzip is finished."""
    packer = zlib.compressobj(9, zlib.DEFLATED, window_bits)
    packed = packer.compress(bytes(count))
    return (packed + packer.flush(zlib.Z_SYNC_FLUSH))[:-4] if window_bits < 0 else packed + packer.flush()


def websocket_frame(first_byte: int, payload: bytes) -> bytes:
    """For a payload of 126 to 65,535 bytes. Its mask is zero."""
    return struct.pack(">BBHI", first_byte, 0xFE, len(payload), 0) + payload


def http2_frame(kind: int, flags: int, stream: int, payload: bytes) -> bytes:
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def http2_fields(method: bytes, path: bytes, *more: tuple[bytes, bytes]) -> bytes:
    fields = [(b":method", method), (b":scheme", b"http"), (b":authority", b"localhost"), (b":path", path), *more]
    return b"".join(bytes([0, len(name)]) + name + bytes([len(value)]) + value for name, value in fields)


def tls_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.set_ecdh_curve("X25519")  # A system may prefer a group that costs ten times as much.
    return context


@functools.cache
def client_hello() -> bytes:
    """In TLS 1.3 a server does its key exchange and its signature in answer to this alone."""
    outgoing = ssl.MemoryBIO()
    with contextlib.suppress(ssl.SSLWantReadError):
        tls_context().wrap_bio(ssl.MemoryBIO(), outgoing).do_handshake()
    return outgoing.read()
