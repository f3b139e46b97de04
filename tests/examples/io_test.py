"""udp_echo, and foreign_loop, which drives weir from a main loop of its own."""
import os
import socket
import subprocess
import unittest

from support.programs import PATIENCE, Server, receive_exactly, run


class UdpEcho(unittest.TestCase):
    def exchange(self, server: Server, data: bytes) -> None:
        with socket.socket(type=socket.SOCK_DGRAM) as peer:
            peer.settimeout(PATIENCE)
            peer.sendto(data, (server.host, server.port))
            self.assertEqual(peer.recvfrom(65536), (data, (server.host, server.port)))

    def test_each_datagram_returns_to_its_sender(self) -> None:
        for flags in ([], ["--threads", 3, "--listener-per-loop"]):
            with Server("udp_echo", *flags) as server:
                for size in (0, 1, 65507, *range(100, 120)):
                    self.exchange(server, os.urandom(size))

    def test_a_port_that_is_taken_is_named(self) -> None:
        with Server("udp_echo") as server:
            result = run("udp_echo", "--port", server.port)
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"{server.address}: make the socket: address already in use", result.stderr)


class ForeignLoop(unittest.TestCase):
    def test_one_thread_serves_both_the_network_and_the_terminal(self) -> None:
        if os.environ.get("WEIR_IO") == "poll":
            result = run("foreign_loop", "--port", 0)
            self.assertEqual(result.returncode, 1)
            self.assertIn("embed a loop on poll", result.stderr)
            return
        with Server("foreign_loop", stdin=subprocess.PIPE) as server, server.connect() as connection:
            with server.process.stdin as terminal:
                for count in range(1, 4):
                    data = os.urandom(50000)
                    connection.sendall(data)
                    self.assertEqual(receive_exactly(connection, len(data)), data)
                    terminal.write(b"\n")
                    self.assertEqual(server.read_line(), f"{count * 50000} bytes echoed")
            connection.sendall(b"still here")
            self.assertEqual(receive_exactly(connection, 10), b"still here")
