"""Bad clients cannot flood a server's log, and every line that is left out is counted. transports: epoll"""
import contextlib
import re
import time
import unittest

from support import certificates
from support.programs import PATIENCE, Server, receive_all

CLIENTS = 400


class Flood(unittest.TestCase):
    def test_the_count_comes_without_a_further_line(self):
        with Server("echo_server", "--threads", 2, *certificates.server_flags()) as server:
            began = time.monotonic()
            for _ in range(CLIENTS):
                with server.connect() as connection, contextlib.suppress(ConnectionResetError):
                    connection.sendall(b"GET / HTTP/1.1\r\n\r\n")
                    receive_all(connection)
            while True:
                log = server.errors()
                logged, left_out = log.count(": channel "), sum(map(int, re.findall(r"(\d+) lines were left out", log)))
                if logged + left_out >= CLIENTS or time.monotonic() > began + PATIENCE:
                    break
                time.sleep(0.05)
            self.assertEqual(logged + left_out, CLIENTS)
            self.assertLessEqual(logged, 100 + 10 * (time.monotonic() - began))
