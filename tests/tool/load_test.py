"""`weir load`, against echo_server and against servers that go wrong. transports: epoll io_uring"""
import json
import os
import pty
import resource
import signal
import socket
import subprocess
import tempfile
import threading
import unittest

from support import certificates
from support.programs import PATIENCE, Server, is_built, program, run


def figures(*flags):
    result = run("weir", "load", "--json", *flags)
    if result.returncode or result.stderr:
        raise AssertionError(result.stderr)
    return json.loads(result.stdout)


@unittest.skipUnless(is_built("weir-tls"), "weir-tls is off")
class OverTls(unittest.TestCase):
    def test_replies_are_checked_and_so_is_the_certificate(self):
        with Server("echo_server", "--threads", 1, *certificates.server_flags()) as server:
            flags = ["--to", server.address, "--connections", 3, "--seconds", 0.05, "--size", 40000, "--tls"]
            trust = ["--cacert", certificates.authority().cert]
            self.assertGreaterEqual(figures(*flags, *trust)["exchanges"], 3)
            for more, status, words in (([*trust, "--name", "other.test"], 1, "hostname mismatch"),
                                        (["--cacert", "/nonexistent"], 1, "no such file")):
                result = run("weir", "load", *flags, *more)
                self.assertEqual(result.returncode, status)
                self.assertIn(words, result.stderr)
            self.assertEqual(run("weir", "load", *flags[:-1], *trust).returncode, 2)


class AgainstEchoServer(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server("echo_server", "--threads", 1))

    def test_reports_rate_and_latency(self):
        found = figures("--to", self.server.address, "--connections", 7, "--threads", 2, "--seconds", 0.1)
        self.assertEqual(found["connections"], 7)
        self.assertGreaterEqual(found["exchanges"], 7)
        self.assertAlmostEqual(found["rate"] * found["seconds"] / found["exchanges"], 1, delta=0.02)
        self.assertTrue(0 < found["p50_us"] <= found["p90_us"] <= found["p99_us"] <= found["max_us"])

    def test_messages_larger_than_the_kernels_buffers(self):
        result = run("weir", "load", "--to", f" localhost:{self.server.port} ", "--connections", 1, "--seconds", 0,
                     "--size", 16 << 20)
        self.assertRegex(result.stdout, r"exchanges +[1-9]\d* of 16777216 bytes, all checked\n.*\nlatency +p50 ")

    def test_idle_connections_are_held_until_an_interrupt_with_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([program("weir"), "load", "--to", self.server.address, "--connections", "200", "--idle",
                               "--seconds", "600", "--json"], stdout=subprocess.PIPE, stderr=terminal) as load:
            os.close(terminal)
            shown = b""
            while b"\rconnected 200 of 200" not in shown:
                shown += os.read(screen, 1000)
            self.assertGreater(self.server.descriptors(), 200)
            load.send_signal(signal.SIGINT)
            self.assertEqual(json.loads(load.communicate(timeout=PATIENCE)[0])["exchanges"], 200)
        self.assertEqual(load.returncode, 0)

    def test_a_unix_socket(self):
        with tempfile.TemporaryDirectory() as folder, Server("echo_server", "--unix", f"{folder}/a-b", port=None):
            self.assertEqual(figures("--to", f"unix:{folder}/a-b", "--idle", "--seconds", 0)["exchanges"], 64)

    def test_too_few_descriptors_are_named_beforehand(self):
        result = run("weir", "load", "--to", self.server.address, "--connections", 500,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (100, 100)))
        self.assertEqual(result.returncode, 1)
        self.assertIn("weir doctor --connections 500", result.stderr)


class AgainstOtherServers(unittest.TestCase):
    def serve(self, listener, answer, peers):
        """Serves one connection. `answer` maps the messages so far to a reply, or to None to close."""
        def converse():
            connection, peer = listener.accept()
            peers.append(peer[0])
            messages = []
            with connection:
                try:
                    while data := connection.recv(1000):
                        messages.append(data)
                        if (reply := answer(messages)) is None:
                            break
                        connection.sendall(reply)
                except ConnectionError:
                    pass

        threading.Thread(target=converse, daemon=True).start()

    def expect_fault(self, answer, words, *flags):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.serve(listener, answer, [])
            result = run("weir", "load", "--to", "%s:%d" % listener.getsockname(), "--connections", 1, *flags)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(words, result.stderr)

    def test_a_wrong_byte(self):
        self.expect_fault(lambda seen: seen[-1][:-1] + bytes([seen[-1][-1] ^ (len(seen) == 5)]),
                          "reply 5 on connection 1")

    def test_a_stale_reply(self):
        self.expect_fault(lambda seen: seen[0], "reply 2 on connection 1 differs")

    def test_surplus_bytes(self):
        self.expect_fault(lambda seen: seen[-1] + b"!", "differs", "--idle")

    def test_a_connection_that_is_dropped_while_it_is_held(self):
        self.expect_fault(lambda seen: seen[0] if len(seen) == 1 else None, "the server closed connection 1")

    def test_silence(self):
        self.expect_fault(lambda seen: b"", "within 50 ms", "--timeout", 0.05)

    def test_a_refusal(self):
        with socket.socket() as holder:
            holder.bind(("127.0.0.1", 0))
            result = run("weir", "load", "--to", "%s:%d" % holder.getsockname())
        self.assertEqual(result.returncode, 1)
        self.assertIn("connection refused", result.stderr)

    def test_connections_spread_over_the_ports_from_the_source_address(self):
        host, peers = f"127.254.{os.getpid() >> 8 & 255}.{os.getpid() & 255}", []
        for port in (18000, 18001, 18002):
            self.serve(self.enterContext(socket.create_server((host, port))), lambda seen: seen[-1], peers)
        figures("--to", f"{host}:18000-18002", "--from", "127.0.0.9", "--connections", 3, "--idle", "--seconds", 0)
        self.assertEqual(peers, ["127.0.0.9"] * 3)
