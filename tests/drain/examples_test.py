"""The examples answer what had reached them when SIGTERM comes, in every protocol. transports: epoll io_uring"""
import contextlib
import os
import signal
import socket
import ssl
import struct
import time
import unittest

from support import certificates
from support.programs import PATIENCE, Server, is_built, receive_all, receive_exactly

GET = b"GET /plaintext HTTP/1.1\r\nHost: a\r\n\r\n"
HEADERS, DATA, SETTINGS, PING, GOAWAY = 1, 0, 4, 6, 7


def frame(kind, flags, stream, payload=b""):
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


HTTP2_GET = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + frame(SETTINGS, 0, 0) + frame(
    HEADERS, 5, 1, b"\x82\x86\x04\x0a/plaintext\x01\x01a")


def http2_body(connection):
    """The body of the first stream, from a server that must also say GOAWAY."""
    body, leaves = b"", False
    while header := connection.recv(1):
        start, flags, _ = struct.unpack(">IBI", header + receive_exactly(connection, 8))
        kind, payload = start & 0xff, receive_exactly(connection, start >> 8)
        body += payload if kind == DATA else b""
        leaves |= kind == GOAWAY
        if kind == PING and not flags:
            connection.sendall(frame(PING, 1, 0, payload))
    assert leaves
    return body


@contextlib.contextmanager
def unheard_until_the_drain(server):
    """What is sent inside reaches the server's kernel, and the server finds it together with the signal."""
    server.process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, server.process.pid, os.WSTOPPED)
    try:
        yield
    finally:
        server.process.terminate()
        server.process.send_signal(signal.SIGCONT)


def await_refusal(server):
    deadline = time.monotonic() + PATIENCE
    with contextlib.suppress(ConnectionError):
        while time.monotonic() < deadline:
            server.connect().close()
        raise AssertionError("the listener stays open")


class Draining(unittest.TestCase):
    def serve(self, name, *arguments):
        server = Server(name, "--threads", 2, *arguments)
        self.addCleanup(server.kill)
        return server

    def assert_exits(self, server):
        self.assertEqual(server.process.wait(PATIENCE), 0)
        self.assertEqual(server.errors(), "")

    def test_http1_in_sockets_and_in_the_backlog(self):
        server = self.serve("http_server")
        clients = [self.enterContext(server.connect()) for _ in range(300)]
        with unheard_until_the_drain(server):
            clients += [self.enterContext(server.connect()) for _ in range(100)]
            for client in clients:
                client.sendall(GET)
        for client in clients:
            self.assertEqual(receive_exactly(client, 12), b"HTTP/1.1 200")
            client.close()
        self.assert_exits(server)

    @unittest.skipUnless(is_built("weir-http2"), "needs HTTP/2")
    def test_http2_in_the_backlog(self):
        server = self.serve("http_server")
        with unheard_until_the_drain(server):
            clients = [self.enterContext(server.connect()) for _ in range(50)]
            for client in clients:
                client.sendall(HTTP2_GET)
        for client in clients:
            self.assertEqual(http2_body(client), b"Hello, World!")
            client.close()
        self.assert_exits(server)

    @unittest.skipUnless(is_built("weir-tls") and is_built("weir-http2"), "needs TLS and HTTP/2")
    def test_a_tls_handshake_that_has_begun_gets_its_request_in(self):
        for protocol in ("http/1.1", "h2"):
            with self.subTest(protocol):
                server, context = self.serve("http_server", *certificates.server_flags()), certificates.client_context()
                context.set_alpn_protocols([protocol])
                with unheard_until_the_drain(server):
                    client = self.enterContext(context.wrap_socket(
                        server.connect(), server_hostname="localhost", do_handshake_on_connect=False))
                    client.setblocking(False)
                    self.assertRaises(ssl.SSLWantReadError, client.do_handshake)
                await_refusal(server)
                client.settimeout(PATIENCE)
                client.do_handshake()
                client.sendall(HTTP2_GET if protocol == "h2" else GET)
                self.assertIn(b"Hello, World!", http2_body(client) if protocol == "h2" else receive_all(client))
                client.close()
                self.assertEqual(server.process.wait(PATIENCE), 0)

    @unittest.skipUnless(is_built("weir-websocket"), "needs WebSocket")
    def test_a_websocket_echoes_what_had_come_and_then_goes_away(self):
        server = self.serve("http_server")
        with server.connect() as client, client.makefile("rb") as reader:
            client.sendall(b"GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                           b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
            while reader.readline().strip():
                pass
            with unheard_until_the_drain(server):
                client.sendall(b"\x81\x82\0\0\0\0hi")
            self.assertEqual(reader.read(8), b"\x81\x02hi\x88\x02" + struct.pack(">H", 1001))
            client.sendall(b"\x88\x80\0\0\0\0")
        self.assert_exits(server)

    def through(self, name, prefix):
        """Sends a request to a proxy that has to connect during its drain."""
        origin = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        origin.settimeout(PATIENCE)
        proxy = self.serve(name, "--to", f"{prefix}localhost:{origin.getsockname()[1]}")
        with unheard_until_the_drain(proxy):
            client = self.enterContext(proxy.connect())
            client.sendall(GET)
        with origin.accept()[0] as upstream:
            upstream.settimeout(PATIENCE)
            self.assertEqual(receive_exactly(upstream, 14), GET[:14])
            upstream.recv(4096, socket.MSG_DONTWAIT)
            upstream.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")
        self.assertRegex(receive_all(client), rb"(?s)^HTTP/1.1 200.*\r\n\r\nok$")
        client.close()
        self.assert_exits(proxy)

    def test_http_proxy(self):
        self.through("http_proxy", "http://")

    def test_tcp_proxy(self):
        self.through("tcp_proxy", "")
