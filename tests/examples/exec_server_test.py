"""exec_server, with real commands. transports: epoll io_uring"""
import random
import select
import socket
import struct
import unittest
from pathlib import Path

from support.programs import Server, receive_all, run, wait_until


class ExecServerTest(unittest.TestCase):
    def connect(self, command: str) -> socket.socket:
        self.server = self.enterContext(Server("exec_server", "--run", command, "--threads", 1))
        return self.enterContext(self.server.connect())

    def process_of(self, client: socket.socket) -> Path:
        """The command's first line is its id. The folder lasts until it is reaped."""
        with client.makefile("rb", buffering=0) as lines:
            return Path("/proc", str(int(lines.readline())))

    def test_half_close_passes_through(self) -> None:
        client = self.connect("wc -c")
        client.sendall(b"x" * 300000)
        client.shutdown(socket.SHUT_WR)
        self.assertEqual(receive_all(client).strip(), b"300000")

    def test_both_directions_push_back_and_lose_nothing(self) -> None:
        client = self.connect("cat")
        block, sent = random.Random(1).randbytes(1 << 16), 0
        while select.select([], [client], [], 0.1)[1]:
            sent += client.send(block[sent % len(block):])
            self.assertLess(sent, 200 << 20)
        client.shutdown(socket.SHUT_WR)
        self.assertTrue(receive_all(client) == (block * (sent // len(block) + 1))[:sent])

    def test_a_command_that_reads_only_a_part_still_answers(self) -> None:
        client = self.connect("head -n 1")
        client.sendall(b"first\n" + b"more\n" * 200000)
        self.assertEqual(receive_all(client), b"first\n")

    def test_a_finished_command_is_reaped_while_its_client_stays(self) -> None:
        client = self.connect("echo $$")
        process = self.process_of(client)
        self.assertEqual(receive_all(client), b"")
        wait_until(lambda: not process.exists())

    def test_a_child_whose_client_has_gone_is_ended_and_reaped(self) -> None:
        for command, resets in ("sleep 1000", True), ("cat", False), ("yes", False):
            client = self.connect(f"echo $$; {command}")
            process = self.process_of(client)
            if resets:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            client.close()
            wait_until(lambda: not process.exists())

    def test_a_probe_finds_that_the_client_of_a_silent_child_has_gone(self) -> None:
        client = self.connect("echo $$; sleep 1000")
        process = self.process_of(client)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_LINGER2, 1)  # Its kernel would answer probes for a minute.
        client.close()
        wait_until(lambda: not process.exists())

    def test_the_command_is_required(self) -> None:
        self.assertEqual(run("exec_server").returncode, 2)
