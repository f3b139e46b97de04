"""echo_server and framed_server, and through them the flags that all example servers share."""
import os
import random
import resource
import signal
import socket
import struct
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from support.programs import PATIENCE, Server, receive_all, receive_exactly, run


def exchange(server, data):
    """Sends everything and half-closes, while receiving everything."""
    with server.connect() as connection, ThreadPoolExecutor(1) as pool:
        reply = pool.submit(receive_all, connection)
        connection.sendall(data)
        connection.shutdown(socket.SHUT_WR)
        return reply.result()


def frame(payload):
    return struct.pack(">I", len(payload)) + payload


class EchoServer(unittest.TestCase):
    def test_serves_nc(self):
        with Server("echo_server") as server:
            nc = subprocess.run(["nc", "-N", server.host, str(server.port)], input=b"hello\r\n",
                                capture_output=True, timeout=PATIENCE)
        self.assertEqual(nc.stdout, b"hello\r\n")

    def test_serves_many_clients_on_named_threads(self):
        messages = [random.Random(seed).randbytes(300_000) for seed in range(12)]
        with Server("echo_server", "--threads", 2, "--acceptors", 1) as server, ThreadPoolExecutor(12) as pool:
            self.assertTrue(list(pool.map(lambda data: exchange(server, data), messages)) == messages)
            names = {path.read_text().strip() for path in Path(f"/proc/{server.process.pid}/task").glob("*/comm")}
        self.assertLessEqual({"weir-0", "weir-1", "weir-accept-0"}, names)

    def test_a_signal_closes_connections_in_order(self):
        with Server("echo_server") as server, server.connect() as connection, ThreadPoolExecutor(1) as pool:
            connection.sendall(b"x")
            self.assertEqual(connection.recv(1), b"x")
            stopped = pool.submit(server.stop, signal.SIGINT)
            self.assertEqual(connection.recv(1), b"")
            connection.close()
            stopped.result()

    def test_raises_its_descriptor_limit(self):
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with Server("echo_server",
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, hard))) as server:
            self.assertEqual(resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE), (hard, hard))

    def test_the_io_flag_overrides_the_environment(self):
        with Server("echo_server", "--io", os.environ["WEIR_IO"].upper(), env={**os.environ, "WEIR_IO": "x"}) as server:
            self.assertEqual(exchange(server, b"x"), b"x")

    def test_help_and_bad_flags(self):
        self.assertIn("--acceptors", run("echo_server", "--help").stdout)
        for flags in (["--nonsense"], ["--port", "65536"], ["--port", "-1"], ["--threads", "two"], ["--port"],
                      ["--io", "kqueue"], ["--ports", "9-8"], ["stray"]):
            with self.subTest(flags):
                result = run("echo_server", *flags)
                self.assertEqual(result.returncode, 2)
                self.assertIn(flags[0], result.stderr)

    def test_a_failure_to_start_is_named(self):
        with socket.create_server(("127.0.0.1", 0)) as holder:
            port = holder.getsockname()[1]
            result = run("echo_server", "--port", port)
        self.assertEqual((result.returncode, result.stderr),
                         (1, f"listen on 127.0.0.1:{port}: address already in use\n"))
        result = run("echo_server", "--host", "1.2.3.4.5")
        self.assertEqual(result.returncode, 1)
        self.assertIn("1.2.3.4.5", result.stderr)


class FramedServer(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(Server("framed_server", "--threads", 1))

    def test_returns_frames_from_empty_to_the_largest(self):
        data = b"".join(frame(random.Random(size).randbytes(size)) for size in (0, 1, 60, 70_000, 16 << 20, 0, 5))
        self.assertTrue(exchange(self.server, data) == data)

    def test_an_unfinished_frame_is_not_returned(self):
        self.assertEqual(exchange(self.server, frame(b"whole") + frame(b"part")[:-1]), frame(b"whole"))

    def test_a_longer_frame_closes_only_its_connection(self):
        with self.server.connect() as good, self.server.connect() as bad:
            bad.sendall(frame(b"first") + struct.pack(">I", (16 << 20) + 1))
            self.assertEqual(receive_all(bad), frame(b"first"))
            good.sendall(frame(b"fine"))
            self.assertEqual(receive_exactly(good, 8), frame(b"fine"))
