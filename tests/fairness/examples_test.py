"""http_server and http_proxy under clients that stall, with its flags for memory. transports: epoll io_uring"""
import contextlib
import re
import shutil
import socket
import struct
import tempfile
import unittest
from pathlib import Path

from support.programs import PATIENCE, Server, is_built, receive_all, receive_exactly, wait_until

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
DATA, HEADERS, SETTINGS, PING, WINDOW_UPDATE = 0, 1, 4, 6, 8
END_STREAM, END_HEADERS = 1, 4
CONTENT = bytes(range(256)) * 400
HALF_A_REQUEST = b"GET /plaintext HTTP/1.1\r\nHost: a\r\nContent-Length: 99999\r\n\r\n" + bytes(50000)


def frame(kind, flags, stream, payload=b""):
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def get(server, path):
    with server.connect() as connection:
        connection.sendall(b"GET %s HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n" % path)
        return receive_all(connection).partition(b"\r\n\r\n")[2]


def metric(server, name):
    return sum(map(int, re.findall(rb"^weir_loop_%s{.*} (\d+)" % name, get(server, b"/metrics"), re.M)))


def next_frame(connection):
    start, flags, _ = struct.unpack(">IBI", receive_exactly(connection, 9))
    return start & 0xFF, flags, receive_exactly(connection, start >> 8)


def await_handling(connection):
    """Returns once the server has taken all that was sent."""
    connection.sendall(frame(PING, 0, 0, bytes(8)))
    while next_frame(connection)[0] != PING:
        pass


@unittest.skipUnless(is_built("weir-http2"), "needs weir-http2")
class Stalling(unittest.TestCase):
    def start(self, *arguments, **options):
        root = self.enterContext(tempfile.TemporaryDirectory())
        Path(root, "f").write_bytes(CONTENT)
        return self.enterContext(Server("http_server", "--threads", 2, "--root", root, *arguments, **options))

    def stall_downloads(self, server):
        connection = self.enterContext(server.connect())
        no_window = frame(SETTINGS, 0, 0, struct.pack(">HI", 4, 0))
        connection.sendall(PREFACE + no_window + b"".join(
            frame(HEADERS, END_STREAM | END_HEADERS, stream, b"\x82\x86\x01\x01a\x04\x08/files/f")
            for stream in range(1, 257, 2)))
        await_handling(connection)
        return connection

    @unittest.skipUnless(shutil.which("prlimit"), "needs prlimit")
    def test_stalled_downloads_leave_descriptors_and_can_still_finish(self):
        server = self.start(launcher=["prlimit", "--nofile=256"])
        last = [self.stall_downloads(server) for _ in range(3)][-1]
        self.assertLess(server.descriptors(), 128)
        self.assertEqual(get(server, b"/files/f"), CONTENT)

        window = struct.pack(">I", len(CONTENT))
        last.sendall(frame(WINDOW_UPDATE, 0, 0, window) + frame(WINDOW_UPDATE, 0, 255, window))
        body, flags = b"", 0
        while not flags & END_STREAM:
            kind, flags, payload = next_frame(last)
            body += payload if kind == DATA else b""
        self.assertEqual(body, CONTENT)

    def test_streams_count_as_memory_and_their_files_do_not(self):
        server = self.start("--connection-memory", 1)
        self.stall_downloads(server)
        self.assertTrue(128 * 500 < metric(server, b"held_bytes") < 128 * 4096)

    def test_heads_that_hpack_expands_count_toward_the_limit(self):
        server = self.start("--connection-memory", 1)
        start = b"\x82\x86\x01\x01a\x04\x0a/plaintext"
        heads = [start + b"\x40\x01x\x7f\x80\x1e" + b"x" * 3967] + [start + b"\xbe" * 15] * 40
        with server.connect() as connection, self.assertRaises(ConnectionError):
            connection.sendall(PREFACE + frame(SETTINGS, 0, 0) + b"".join(
                frame(HEADERS, END_HEADERS, 2 * index + 1, head) for index, head in enumerate(heads)))
            receive_all(connection)
        self.assertEqual(metric(server, b"shed_at_limit_total"), 1)

    def test_heads_that_hpack_expands_are_read_over_many_turns(self):
        server = self.start()
        start = b"\x82\x86\x01\x01a\x04\x0a/plaintext"
        heads = [start + b"\x40\x01x\x7f\x80\x1e" + b"x" * 3967] + [start + b"\xbe" * 15] * 120
        with server.connect() as connection:
            connection.sendall(PREFACE + frame(SETTINGS, 0, 0) + b"".join(
                frame(HEADERS, END_STREAM | END_HEADERS, 2 * index + 1, head) for index, head in enumerate(heads)))
            await_handling(connection)
        self.assertGreaterEqual(metric(server, b"yields_total"), 5)  # 7.2 MB count as 7.2 ms

    def test_the_names_that_a_form_keeps_count(self):
        name = b"n" * 15000
        head = b'--b\r\nContent-Disposition: form-data; name="%s"\r\n' % name
        multipart = b"multipart/form-data; boundary=b"
        for kind, body, copies in ((b"application/x-www-form-urlencoded", name, 1), (multipart, head, 1),
                                   (multipart, head + b"\r\n", 2)):
            with self.subTest(kind=kind, copies=copies):
                server = self.start("--memory-budget", 1)
                connection = self.enterContext(server.connect())
                fields = b"\x83\x86\x01\x01a\x04\x05/form\x0f\x10%c%s" % (len(kind), kind)
                connection.sendall(PREFACE + frame(SETTINGS, 0, 0) + frame(HEADERS, END_HEADERS, 1, fields) +
                                   frame(DATA, 0, 1, body))
                await_handling(connection)
                self.assertGreater(metric(server, b"held_bytes"), copies * len(name))

    def test_the_requests_that_a_proxy_keeps_count_against_their_client(self):
        long_field = b"\x00\x01x\x7f\x81\x7c" + b"x" * 16000
        for fields, body in (long_field, b""), (b"", bytes(16000)):
            with self.subTest(body=len(body)), socket.create_server(("127.0.0.1", 0)) as origin, Server(
                    "http_proxy", "--to", f"http://127.0.0.1:{origin.getsockname()[1]}", "--threads", 1,
                    "--connection-memory", 1) as proxy, proxy.connect() as client, contextlib.ExitStack() as stack:
                origin.settimeout(PATIENCE)
                client.sendall(PREFACE + frame(SETTINGS, 0, 0))
                streams = iter(range(1, 2000, 2))

                def forward():
                    stream = next(streams)
                    client.sendall(frame(HEADERS, END_HEADERS, stream, b"\x02\x03PUT\x86\x84\x01\x01a" + fields) +
                                   frame(DATA, END_STREAM, stream, body))
                    await_handling(client)
                    upstream = stack.enter_context(origin.accept()[0])
                    upstream.settimeout(PATIENCE)
                    receive_exactly(upstream, 16000)
                    return upstream

                for _ in range(64):  # what has been answered counts no longer
                    forward().sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n")
                    while next_frame(client)[0] != HEADERS:
                        pass
                with self.assertRaises(ConnectionError):
                    for _ in range(64):
                        forward()

    def test_under_a_budget_a_good_client_is_served_and_the_sum_comes_down(self):
        server = self.start("--memory-budget", 1)
        for _ in range(60):
            connection = self.enterContext(server.connect())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            with contextlib.suppress(ConnectionError):
                connection.sendall(HALF_A_REQUEST)
            self.assertEqual(get(server, b"/plaintext"), b"Hello, World!")
        wait_until(lambda: metric(server, b"shed_at_budget_total") >= 40 and metric(server, b"held_bytes") <= 1 << 20)
        self.assertIn("shed for holding too much memory", server.errors())
