"""The example "chat_server"."""
import os
import socket
import unittest
from concurrent.futures import ThreadPoolExecutor

from support.programs import PATIENCE, Server, receive_all, receive_exactly


class ChatServer(unittest.TestCase):
    def join(self, server: Server, count: int) -> list[socket.socket]:
        clients = [self.enterContext(server.connect()) for _ in range(count)]
        for client in clients:
            self.expect(client, b"welcome\r\n")
        return clients

    def expect(self, client: socket.socket, data: bytes) -> None:
        self.assertEqual(receive_exactly(client, len(data)), data)

    def test_lines_go_to_all_the_others(self) -> None:
        server = self.enterContext(Server("chat_server", "--threads", 2))
        ann, bob, cat = self.join(server, 3)
        longest = b"x" * 8192
        ann.sendall(b"one\n%s \0\xff\r\n\n" + longest + b"\r\n" + longest + b"y\n" + longest * 20 + b"\nlast\n")
        for client in bob, cat:
            self.expect(client, b"one\r\n%s \0\xff\r\n\r\n" + longest + b"\r\nlast\r\n")
        self.expect(ann, b"error: line too long\r\n" * 2)
        cat.close()
        bob.sendall(b"bye\nunfinished")
        bob.shutdown(socket.SHUT_WR)
        self.assertEqual(receive_all(bob), b"")
        self.expect(ann, b"bye\r\n")

    def test_a_client_that_falls_behind_is_dropped_and_the_rest_miss_nothing(self) -> None:
        server = self.enterContext(Server("chat_server", "--threads", 3))
        speaker, listener, sleeper = self.join(server, 3)
        with ThreadPoolExecutor(1) as pool:
            for batch in range(8):
                lines = b"".join(b"%d %d %s\r\n" % (batch, number, b"x" * 4000) for number in range(500))
                sending = pool.submit(speaker.sendall, lines)
                self.assertTrue(receive_exactly(listener, len(lines)) == lines)
                sending.result(PATIENCE)
        with self.assertRaises(ConnectionResetError):
            receive_all(sleeper)

    def test_a_flood_of_short_lines_slows_the_speaker_and_loses_none(self) -> None:
        server = self.enterContext(Server("chat_server", "--threads", 2))
        speaker, listener = self.join(server, 2)
        lines = b"".join(b"%d\r\n" % number for number in range(30000))
        speaker.sendall(lines)
        self.assertTrue(receive_exactly(listener, len(lines)) == lines)

    @unittest.skipIf(os.environ.get("WEIR_IO", "epoll") != "epoll", "it takes a second, and one transport shows it")
    def test_an_idle_client_is_dropped(self) -> None:
        server = self.enterContext(Server("chat_server", "--idle-seconds", 1))
        self.assertEqual(receive_all(self.join(server, 1)[0]), b"")
