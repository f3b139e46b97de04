"""The examples against curl, nghttp, h2load, nghttpd and gRPC's own client. transports: epoll io_uring"""
import contextlib
import os
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
import threading
import time
import unittest
from collections.abc import Iterator
from pathlib import Path

import grpc

from support import certificates
from support.programs import PATIENCE, Server, receive_all, receive_exactly, run

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
DATA, HEADERS, SETTINGS, PING, GOAWAY = 0, 1, 4, 6, 7
BODY = os.urandom(1 << 20)
ROOT = Path()


def setUpModule() -> None:
    global ROOT
    ROOT = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    (ROOT / "body").write_bytes(BODY)
    with open(ROOT / "huge", "wb") as huge:
        huge.truncate(128 << 20)


def tool(*command: object) -> bytes:
    result = subprocess.run([str(word) for word in command], capture_output=True, timeout=PATIENCE)
    if result.returncode or result.stderr and b"WARNING" not in result.stderr:
        raise AssertionError(f"{command} ended with {result.returncode}: {result.stderr!r}")
    return result.stdout


def curl(*arguments: object) -> bytes:
    return tool("curl", "-qsS", "--noproxy", "*", "--cacert", certificates.authority().cert, *arguments)


def frame(kind: int, flags: int, stream: int, payload: bytes = b"") -> bytes:
    return struct.pack(">IBI", len(payload) << 8 | kind, flags, stream) + payload


def head(method: bytes, path: bytes) -> bytes:
    fields = {b":method": method, b":scheme": b"http", b":path": path}
    return b"".join(bytes([0, len(name)]) + name + bytes([len(value)]) + value for name, value in fields.items())


def await_frame(connection: socket.socket, wanted: int, stream: int = 0) -> tuple[int, bytes]:
    """The flags and payload of the next such frame."""
    while True:
        start, flags, found = struct.unpack(">IBI", receive_exactly(connection, 9))
        payload = receive_exactly(connection, start >> 8)
        if (start & 0xff, found) == (wanted, stream):
            return flags, payload


class ServerTest(unittest.TestCase):
    clear: Server
    secure: Server

    @classmethod
    def setUpClass(cls) -> None:
        flags = ["--threads", 1, "--root", ROOT]
        cls.clear = cls.enterClassContext(Server("http_server", *flags))
        cls.secure = cls.enterClassContext(Server("http_server", *flags, *certificates.server_flags()))

    def test_one_port_serves_both_versions(self) -> None:
        for url, flag, version in [(f"http://{self.clear.address}", "--http2-prior-knowledge", b"2"),
                                   (f"http://{self.clear.address}", "--http1.1", b"1.1"),
                                   (f"https://{self.secure.address}", "--http2", b"2"),
                                   (f"https://{self.secure.address}", "--http1.1", b"1.1"),
                                   (f"https://{self.secure.address}", "--no-alpn", b"1.1")]:
            with self.subTest(url=url, flag=flag):
                self.assertEqual(curl(flag, "-w", " %{http_version}", f"{url}/peer"), b"127.0.0.1 " + version)

    def test_curl_echoes_a_body_and_reads_a_range(self) -> None:
        url = f"https://{self.secure.address}"
        self.assertEqual(curl("--data-binary", f"@{ROOT}/body", "-H", "Expect: 100-continue", f"{url}/echo"), BODY)
        self.assertEqual(curl("-r", "70000-270000", f"{url}/files/body"), BODY[70000:270001])
        self.assertRegex(curl("-I", f"{url}/files/body"), rb"(?s)^HTTP/2 200.*content-length: 1048576\r\n")

    def test_curl_sees_the_refusal_of_an_upload(self) -> None:
        for expect in ("Expect:", "Expect: 100-continue"):
            status = curl("-X", "GET", "-T", ROOT / "huge", "-H", expect, "-o", os.devnull, "-w", "%{http_code}",
                          f"https://{self.secure.address}/plaintext")
            self.assertEqual(status, b"413")

    def test_nghttp_with_small_windows_padding_and_no_table(self) -> None:
        flags = ["-w", 10, "-W", 14, "--padding", 100, "--header-table-size", 0, "--continuation"]
        self.assertEqual(tool("nghttp", *flags, "-d", ROOT / "body", f"http://{self.clear.address}/echo"), BODY)

    def test_nghttp_gets_its_trailer_back(self) -> None:
        report = tool("nghttp", "-nv", "-d", ROOT / "body", "--trailer", "sum: 7", f"http://{self.clear.address}/echo")
        self.assertRegex(report, rb"recv \(stream_id=\d+\) sum: 7\n")

    def test_a_client_that_leaves_without_close_notify_is_not_logged(self) -> None:
        requests = {"h2": PREFACE + frame(SETTINGS, 0, 0) + frame(HEADERS, 5, 1, head(b"GET", b"/plaintext")),
                    "http/1.1": b"GET /plaintext HTTP/1.1\r\nHost: a\r\n\r\n", "": b""}
        with Server("http_server", "--threads", 1, *certificates.server_flags()) as server:
            for protocol, request in requests.items():
                context = certificates.client_context()
                context.set_alpn_protocols([protocol] if protocol else [])
                with context.wrap_socket(server.connect(), server_hostname="localhost") as connection:
                    connection.sendall(request)
                    heard = b""
                    while request and b"Hello, World!" not in heard:
                        heard += receive_exactly(connection, 1)
                    connection.shutdown(socket.SHUT_WR)
                    receive_all(connection)
        self.assertEqual(server.errors(), "")

    def test_a_client_that_chose_http1_by_alpn_cannot_speak_http2(self) -> None:
        context = certificates.client_context()
        context.set_alpn_protocols(["http/1.1"])
        with context.wrap_socket(self.secure.connect(), server_hostname="localhost") as connection:
            connection.sendall(PREFACE + frame(SETTINGS, 0, 0))
            self.assertEqual(receive_exactly(connection, 9), b"HTTP/1.1 ")

    def test_h2load(self) -> None:
        for url in (f"http://{self.clear.address}", f"https://{self.secure.address}"):
            report = tool("h2load", "-c4", "-m200", "-n4000", f"{url}/plaintext")
            self.assertIn(b"4000 succeeded, 0 failed", report)
            self.assertIn(b"(52000) data", report)

    def test_a_stuck_download_is_small_and_holds_up_no_request(self) -> None:
        with self.clear.connect() as connection:
            window = struct.pack(">I", 1 << 30)
            connection.sendall(PREFACE + frame(SETTINGS, 0, 0, b"\0\4" + window) + frame(8, 0, 0, window)
                               + frame(HEADERS, 5, 1, head(b"GET", b"/files/huge")))
            await_frame(connection, DATA, 1)
            connection.sendall(frame(HEADERS, 5, 3, head(b"GET", b"/plaintext")))
            self.assertEqual(await_frame(connection, DATA, 3)[1], b"Hello, World!")
            self.assertEqual(await_frame(connection, DATA, 1)[0], 0, "the download ended first")

    def test_http_get(self) -> None:
        result = run("http_get", "--http2-prior-knowledge", f"http://{self.clear.address}/files/body", text=False)
        self.assertEqual((result.returncode, result.stdout), (0, BODY))

    def test_a_signal_lets_a_running_stream_finish(self) -> None:
        with Server("http_server", "--threads", 1) as server, server.connect() as connection:
            connection.sendall(PREFACE + frame(SETTINGS, 0, 0) + frame(HEADERS, 4, 1, head(b"POST", b"/echo")))
            await_frame(connection, HEADERS, 1)
            server.process.send_signal(signal.SIGTERM)
            self.assertEqual(await_frame(connection, GOAWAY)[1], struct.pack(">II", (1 << 31) - 1, 0))
            connection.sendall(frame(PING, 1, 0, await_frame(connection, PING)[1]))
            self.assertEqual(await_frame(connection, GOAWAY)[1], struct.pack(">II", 1, 0))
            connection.sendall(frame(DATA, 1, 1, b"late"))
            self.assertEqual(receive_all(connection), frame(DATA, 0, 1, b"late") + frame(DATA, 1, 1))
            connection.close()
            self.assertEqual(server.process.wait(PATIENCE), 0)


@contextlib.contextmanager
def nghttpd(*arguments: object, files: tuple[Path, ...] = ()) -> Iterator[int]:
    """Yields its port. That is held meanwhile, bound but not listening, so that nobody else is given it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        program = shutil.which("nghttpd") or "/usr/sbin/nghttpd"
        command = [program, "-a", "127.0.0.1", "-d", ROOT, *arguments, port, *files]
        with subprocess.Popen([str(word) for word in command], stderr=subprocess.DEVNULL) as process:
            try:
                while process.poll() is None:
                    with socket.socket() as probe:
                        if probe.connect_ex(("127.0.0.1", port)) == 0:
                            break
                    time.sleep(0.002)
                yield port
            finally:
                process.kill()


class ClientTest(unittest.TestCase):
    """nghttpd speaks no HTTP/1."""

    def test_by_alpn(self) -> None:
        with nghttpd("--padding", 50, "--trailer", "sum: 7",
                     files=(certificates.localhost().key, certificates.localhost().cert)) as port:
            result = run("http_get", "--cacert", certificates.authority().cert, f"https://127.0.0.1:{port}/body",
                         text=False)
        self.assertEqual((result.returncode, result.stderr, result.stdout), (0, b"", BODY))

    def test_by_prior_knowledge(self) -> None:
        with nghttpd("--no-tls") as port:
            result = run("http_get", "--http2-prior-knowledge", f"http://127.0.0.1:{port}/nothing")
        self.assertEqual((result.returncode, result.stderr), (1, "HTTP status 404 Not Found\n"))


class GrpcTest(unittest.TestCase):
    def test_unary_calls(self) -> None:
        with Server("grpc_echo", "--threads", 1) as server, \
                grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
            echo = channel.unary_unary("/weir.Echo/Echo")
            messages = [b"", BODY, *(b"call %d" % number for number in range(200))]
            calls = [echo.future(message, timeout=PATIENCE) for message in messages]
            self.assertEqual([call.result() for call in calls], messages)
            with self.assertRaises(grpc.RpcError) as caught:
                channel.unary_unary("/weir.Echo/Other")(b"", timeout=PATIENCE)
            self.assertEqual((caught.exception.code(), caught.exception.details()),
                             (grpc.StatusCode.UNIMPLEMENTED, "no such method"))

    def test_the_resets_of_finished_calls_are_no_flood(self) -> None:
        """gRPC resets each stream whose answer ends before it does. A flood is over 1,000 at once."""
        def hold_open(message: bytes, answered: threading.Event) -> Iterator[bytes]:
            yield message
            answered.wait(PATIENCE)

        with Server("grpc_echo", "--threads", 1) as server, \
                grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)]) as channel:
            first = channel.stream_unary("/weir.Echo/First")
            for _ in range(30):
                answered = threading.Event()
                messages = [b"call %d" % number for number in range(100)]
                calls = [first.future(hold_open(message, answered), timeout=PATIENCE) for message in messages]
                self.addCleanup(answered.set)
                self.assertEqual([call.result() for call in calls], messages)
                answered.set()
