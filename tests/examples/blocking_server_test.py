"""The example "blocking_server"."""
import socket
import struct
import unittest

from support.programs import Server, receive_all, receive_exactly


class BlockingServer(unittest.TestCase):
    def setUp(self) -> None:
        self.server = self.enterContext(Server("blocking_server", "--threads", 1, "--workers", 2))

    def exchange(self, data: bytes) -> bytes:
        with self.server.connect() as connection:
            connection.sendall(data)
            connection.shutdown(socket.SHUT_WR)
            return bytes(receive_all(connection))

    def test_answers_keep_their_order_and_outlast_a_half_close(self) -> None:
        self.assertEqual(self.exchange(b"20\n 1 \r\n\n" + b"0\n" * 600),
                         b"slept 20\r\nslept 1\r\n" + b"slept 0\r\n" * 600)

    def test_a_bad_line_is_explained(self) -> None:
        self.assertRegex(self.exchange(b"soon\n-1\n1x\n" + b"9" * 99 + b"\n1\0\n0\n"),
                         rb"^(error: expected milliseconds.*\r\n){5}slept 0\r\n$")

    def test_a_client_may_leave_before_its_answer(self) -> None:
        with self.server.connect() as connection:
            connection.sendall(b"0\n10\n")
            receive_exactly(connection, len(b"slept 0\r\n"))
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.assertEqual(self.exchange(b"20\n"), b"slept 20\r\n")

    def test_stopping_lets_a_sleep_finish(self) -> None:
        with self.server.connect() as connection:
            connection.sendall(b"0\n30\n")
            receive_exactly(connection, len(b"slept 0\r\n"))
            self.server.process.terminate()
            self.assertEqual(receive_all(connection), b"slept 30\r\n")
        self.server.process.wait()
