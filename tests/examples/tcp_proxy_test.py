"""tcp_proxy between a client and a server that the test plays itself."""
import random
import select
import socket
import struct
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor

from support.programs import PATIENCE, Server, receive_all, receive_exactly, run, wait_until

BLOCK = random.Random(1).randbytes(1 << 16)


def reset(connection: socket.socket) -> None:
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def send_until_stalled(connection: socket.socket) -> int:
    """Sends BLOCK over and over, and returns the count of bytes."""
    sent = 0
    while select.select([], [connection], [], 0.05)[1]:
        sent += connection.send(BLOCK[sent % len(BLOCK):])
        if sent > 200 << 20:
            raise AssertionError("nothing pushes back")
    return sent


class TcpProxyTest(unittest.TestCase):
    def setUp(self) -> None:
        self.listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.listener.settimeout(PATIENCE)
        self.to = f"localhost:{self.listener.getsockname()[1]}"
        self.proxy = self.enterContext(Server("tcp_proxy", "--to", self.to, "--threads", 1))

    def accept(self) -> socket.socket:
        server = self.enterContext(self.listener.accept()[0])
        server.settimeout(PATIENCE)
        return server

    def pairs(self) -> list[tuple[socket.socket, socket.socket]]:
        """Two connections, as (client, server) and as (server, client), for what must hold both ways."""
        first, second = [(self.enterContext(self.proxy.connect()), self.accept()) for _ in range(2)]
        return [first, second[::-1]]

    def test_half_close_passes_through(self) -> None:
        for one, other in self.pairs():
            one.sendall(b"request")
            one.shutdown(socket.SHUT_WR)
            self.assertEqual(receive_all(other), b"request")
            other.sendall(b"reply")
            other.close()
            self.assertEqual(receive_all(one), b"reply")

    def test_a_client_may_finish_before_the_server_is_reached(self) -> None:
        with self.proxy.connect() as client:
            client.sendall(b"early")
        self.assertEqual(receive_all(self.accept()), b"early")

    def test_both_ways_at_once(self) -> None:
        client, server = self.pairs()[0]
        data = BLOCK * 64
        with ThreadPoolExecutor(4) as threads:
            sends = [threads.submit(end.sendall, data) for end in (client, server)]
            for received in threads.map(receive_exactly, (client, server), (len(data),) * 2):
                self.assertTrue(received == data)
            for send in sends:
                send.result()

    def test_a_stalled_direction_loses_nothing_and_lets_the_other_run(self) -> None:
        for one, other in self.pairs():
            sent = send_until_stalled(one)
            other.sendall(BLOCK)
            self.assertTrue(receive_exactly(one, len(BLOCK)) == BLOCK)
            one.close()
            self.assertTrue(receive_all(other) == (BLOCK * (sent // len(BLOCK) + 1))[:sent])

    def test_a_reset_passes_through(self) -> None:
        for one, other in self.pairs():
            one.sendall(b"part")
            self.assertEqual(receive_exactly(other, 4), b"part")
            reset(one)
            self.assertRaises(ConnectionResetError, receive_all, other)

    def test_no_descriptor_outlasts_its_connection(self) -> None:
        def finish_connections() -> None:
            for one, other in self.pairs():
                one.close()
                self.assertEqual(receive_all(other), b"")
                other.close()

        finish_connections()
        before = self.proxy.descriptors()
        for _ in range(10):
            finish_connections()
        wait_until(lambda: self.proxy.descriptors() <= before)

    def test_a_refusal_ends_the_client_and_is_logged(self) -> None:
        with socket.socket() as refusing:
            refusing.bind(("127.0.0.1", 0))
            to = "%s:%d" % refusing.getsockname()
            with Server("tcp_proxy", "--to", to) as proxy:
                with self.assertRaises(ConnectionResetError), proxy.connect() as client:
                    client.recv(1)
                self.assertIn(f"connect to {to}: connection refused", proxy.errors())

    def test_it_relays_to_a_unix_socket(self) -> None:
        path = self.enterContext(tempfile.TemporaryDirectory()) + "/echo"
        with Server("echo_server", "--unix", path, port=None), Server("tcp_proxy", "--to", f"unix:{path}") as proxy:
            with proxy.connect() as client:
                client.sendall(b"hello")
                client.shutdown(socket.SHUT_WR)
                self.assertEqual(receive_all(client), b"hello")

    def test_a_bad_target_is_a_bad_flag(self) -> None:
        for flags, fault in ([], "--to is missing"), (["--to", "db"], "port is missing"), (["--to", "db:0"], "be 0"):
            result = run("tcp_proxy", *flags)
            self.assertEqual(result.returncode, 2)
            self.assertIn(fault, result.stderr)
