"""The example "http_proxy" between real clients and servers. transports: epoll io_uring"""
import http.client
import os
import queue
import re
import shutil
import socket
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import grpc

from support import certificates
from support.programs import PATIENCE, Server, is_built, receive_all, receive_exactly, run

BODY = os.urandom(1 << 20)
PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HEADERS, RST_STREAM, SETTINGS = 1, 3, 4


def curl(*arguments, **options):
    return subprocess.check_output(["curl", "-qsS", "--noproxy", "*", "-m", str(PATIENCE), *map(str, arguments)],
                                   **options)


def receive_head(connection):
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += receive_exactly(connection, 1)
    return head


def frame(kind, flags, stream, payload=b""):
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def await_headers(connection):
    while True:
        start, _, _ = struct.unpack(">IBI", receive_exactly(connection, 9))
        payload = receive_exactly(connection, start >> 8)
        if start & 0xff == HEADERS:
            return payload


class Proxy(unittest.TestCase):
    def start(self, name, *arguments):
        return self.enterContext(Server(name, "--threads", 1, *arguments))

    def require(self, *modules):
        for module in modules:
            if not is_built(module):
                self.skipTest(f"{module} is off")

    def bare_origin(self):
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        listener.settimeout(PATIENCE)
        return listener, f"http://127.0.0.1:{listener.getsockname()[1]}"

    def test_every_version_on_both_sides(self):
        self.require("weir-tls", "weir-http2")
        trust = ["--cacert", certificates.authority().cert]
        clear, secure = self.start("http_server"), self.start("http_server", *certificates.server_flags())
        for way in (["--to", f"http://{clear.address}"], ["--to", f"https://{secure.address}", *trust],
                    ["--to", f"http://{clear.address}", "--http2-prior-knowledge"]):
            with Server("http_proxy", *way) as plain, Server("http_proxy", *way, *certificates.server_flags()) as tls:
                for client in (["--http1.0", plain.address], ["--http2-prior-knowledge", plain.address],
                               ["--http1.1", "-H", "Transfer-Encoding: chunked", f"https://{tls.address}"],
                               ["--http2", f"https://{tls.address}"]):
                    echoed = curl(*trust, "--data-binary", "@-", *client[:-1], client[-1] + "/echo", input=BODY)
                    self.assertTrue(echoed == BODY, (way, client))

    def test_the_origin_learns_the_client_and_its_scheme(self):
        self.require("weir-tls", "weir-http2")
        listener, url = self.bare_origin()
        proxy = self.start("http_proxy", "--to", url, *certificates.server_flags())
        with subprocess.Popen(["curl", "-qs", "--noproxy", "*", "--cacert", certificates.authority().cert, "--http2",
                               "--interface", "127.0.0.9", "-H", "X-Forwarded-For: 10.0.0.1", "-H", "Cookie: a=1",
                               "-H", "Cookie: b=2", f"https://{proxy.address}/"]):
            with listener.accept()[0] as upstream:
                head = receive_head(upstream).decode().lower()
                upstream.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
        self.assertEqual(re.findall(r"(?:x-forwarded-\w+|via|cookie): (.*)\r", head),
                         ["a=1; b=2", "10.0.0.1, 127.0.0.9", "https", proxy.address, "2.0 weir"])

    def test_a_websocket(self):
        self.require("weir-websocket")
        proxy = self.start("http_proxy", "--to", f"http://{self.start('http_server').address}",
                           *(["--http2-prior-knowledge"] if is_built("weir-http2") else []))
        with proxy.connect() as client:
            client.sendall(b"GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
                           b"\x81\x82\0\0\0\0hi")
            self.assertRegex(receive_head(client), rb"(?s)^HTTP/1.1 101 .*s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=")
            self.assertEqual(receive_exactly(client, 4), b"\x81\x02hi")

    def test_a_drain_ends_event_streams_and_websockets(self):
        self.require("weir-websocket", "weir-http2")
        proxy = self.start("http_proxy", "--to", f"http://{self.start('http_server').address}")
        readers = [self.enterContext(subprocess.Popen(
            ["curl", "-qsN", "--noproxy", "*", version, f"{proxy.address}/events?count=1000"], stdout=subprocess.PIPE))
            for version in ("--http1.1", "--http2-prior-knowledge")]
        for reader in readers:
            self.assertEqual(reader.stdout.readline(), b"data: 1\n")
        with proxy.connect() as client:
            client.sendall(b"GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n")
            receive_head(client)
            proxy.process.terminate()
            self.assertEqual(receive_all(client), b"\x88\x02\x03\xe9")
        for reader in readers:
            self.assertRegex(reader.stdout.read(), rb"^\n(data: \d+\n\n)*$")
            self.assertEqual(reader.wait(), 0)
        self.assertEqual(proxy.process.wait(PATIENCE), 0)

    def test_grpc(self):
        origin = self.start("grpc_echo")
        proxy = self.start("http_proxy", "--to", f"http://{origin.address}", "--http2-prior-knowledge")
        channel = self.enterContext(grpc.insecure_channel(proxy.address, [("grpc.enable_http_proxy", 0)]))
        self.assertTrue(channel.unary_unary("/weir.Echo/Echo")(BODY, timeout=PATIENCE) == BODY)
        for method, message, code in (("None", b"", grpc.StatusCode.UNIMPLEMENTED),
                                      ("Echo", bytes(5 << 20), grpc.StatusCode.RESOURCE_EXHAUSTED)):
            with self.assertRaises(grpc.RpcError) as caught:
                channel.unary_unary(f"/weir.Echo/{method}")(message, timeout=PATIENCE)
            self.assertEqual(caught.exception.code(), code)
        lines = queue.Queue()
        self.addCleanup(lines.put, None)
        replies = channel.stream_stream("/weir.Echo/Chat")(iter(lines.get, None), timeout=PATIENCE)
        for line in b"one", b"two" * 50000:
            lines.put(line)
            self.assertTrue(next(replies) == line)
        lines.put(None)
        self.assertEqual(list(replies), [])

    def test_a_reset_stream_cancels_its_request(self):
        self.require("weir-http2")
        listener, url = self.bare_origin()
        with self.start("http_proxy", "--to", url).connect() as client:
            client.sendall(PREFACE + frame(SETTINGS, 0, 0) + frame(HEADERS, 5, 1, b"\x82\x86\x84"))
            with listener.accept()[0] as upstream:
                upstream.settimeout(PATIENCE)
                self.assertIn(f"Host: {url.removeprefix('http://')}\r\n".encode(), receive_head(upstream))
                client.sendall(frame(RST_STREAM, 0, 1, struct.pack(">I", 8)))
                self.assertRaises(ConnectionResetError, upstream.recv, 1)

    def test_the_never_indexed_mark_survives_both_ways(self):
        self.require("weir-http2")
        listener, url = self.bare_origin()
        # Huffman's code would be longer for these names and values, so they go as they are.
        secret, plain = b"\x10\x03~|~\x03{1}", b"\x00\x03|~|\x03{2}"
        with self.start("http_proxy", "--to", url, "--http2-prior-knowledge").connect() as client:
            client.sendall(PREFACE + frame(SETTINGS, 0, 0) + frame(HEADERS, 5, 1, b"\x82\x86\x84" + secret + plain))
            with listener.accept()[0] as upstream:
                upstream.settimeout(PATIENCE)
                upstream.sendall(frame(SETTINGS, 0, 0))
                receive_exactly(upstream, len(PREFACE))
                request = await_headers(upstream)
                upstream.sendall(frame(HEADERS, 5, 1, b"\x88" + secret + plain))
                response = await_headers(client)
        for block in request, response:
            self.assertIn(secret + b"\x40" + plain[1:], block)

    def test_origins_take_turns_and_stand_in_for_each_other(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name in "ab":
            (folder / name).mkdir()
            (folder / name / "name").write_text(name)
        origins = [self.start("http_server", "--root", folder / name) for name in "ab"]
        proxy = self.start("http_proxy", "--to", ",".join(f"http://{origin.address}" for origin in origins))
        urls = [f"http://{proxy.address}/files/name"] * 4
        self.assertEqual(curl(*urls), b"abab")
        origins[0].kill()
        self.assertEqual(curl(*urls), b"bbbb")

    def test_a_killed_origin_loses_no_request_of_http2(self):
        self.require("weir-http2")
        if not shutil.which("h2load"):
            self.skipTest("h2load is not installed")
        origins = [self.start("http_server") for _ in range(2)]
        proxy = self.start("http_proxy", "--to", ",".join(f"http://{origin.address}" for origin in origins))
        with subprocess.Popen(["stdbuf", "-oL", "h2load", "-c4", "-m32", "-n6000", f"http://{proxy.address}/plaintext"],
                              stdout=subprocess.PIPE, text=True) as load:
            next(line for line in load.stdout if line.startswith("progress: 10%"))
            origins[0].kill()
            self.assertIn("status codes: 6000 2xx", load.stdout.read())

    def test_the_access_log_has_refusals_too(self):
        log = Path(self.enterContext(tempfile.TemporaryDirectory())) / "log"
        with Server("http_proxy", "--to", f"http://{self.start('http_server').address}", "--access-log", log) as proxy:
            connection = http.client.HTTPConnection(proxy.address, timeout=PATIENCE)
            connection.request("GET", "/plaintext", headers={"User-Agent": "me"})
            connection.getresponse().read()
            connection.close()
            with proxy.connect() as client:
                client.sendall(b"POST /echo HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n")
                receive_all(client)
        self.assertEqual(sorted(re.findall(r'(?m)^127.0.0.1 - - \[.*?\] "(\w+ \S+) HTTP/1.1" (\d+) ', log.read_text())),
                         [("GET /plaintext", "200"), ("POST /echo", "400")])

    def test_bad_flags(self):
        for flags in [], ["--to", "localhost:80"], ["--to", "http://a,http://b/path"]:
            self.assertEqual(run("http_proxy", *flags).returncode, 2, flags)
