"""http_server, as real clients see it."""
import http.client
import os
import socket
import threading
import unittest

from support.programs import PATIENCE, Server, receive_all


class HttpServerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(Server("http_server", "--threads", 2))

    def client(self):
        client = http.client.HTTPConnection(self.server.host, self.server.port, timeout=PATIENCE)
        self.addCleanup(client.close)
        return client

    def test_routes_share_one_connection(self):
        client = self.client()
        sockets = set()
        for method, path, status, body in [("GET", "/plaintext", 200, b"Hello, World!"), ("HEAD", "/plaintext", 200, b""),
                                           ("GET", "/peer", 200, b"127.0.0.1"), ("POST", "/echo", 200, b""),
                                           ("GET", "/nothing", 404, b"Not Found")]:
            client.request(method, path)
            response = client.getresponse()
            self.assertEqual((response.status, response.read()), (status, body))
            self.assertEqual(response.headers["Server"], "weir")
            self.assertRegex(response.headers["Date"], r"^\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT$")
            sockets.add(client.sock)
        self.assertEqual(len(sockets), 1)

    def test_metrics(self):
        client = self.client()
        client.request("GET", "/metrics")
        self.assertRegex(client.getresponse().read().decode(), r"(?m)^weir_\w+\{.*\} \d+$")

    def test_chunked_echo(self):
        client = self.client()
        client.request("POST", "/echo", body=iter([b"one ", b"two"]))
        self.assertEqual(client.getresponse().read(), b"one two")

    def test_large_echo_then_pipelined_requests_then_half_close(self):
        body = os.urandom(4 << 20)
        with self.server.connect() as connection:
            def send():
                connection.sendall(b"POST /echo HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % len(body) + body
                                   + b"GET /plaintext HTTP/1.1\r\nHost: x\r\n\r\n" * 1000)
                connection.shutdown(socket.SHUT_WR)
            sender = threading.Thread(target=send)
            sender.start()
            rest = receive_all(connection).partition(b"\r\n\r\n")[2]
            sender.join()
        self.assertTrue(rest.startswith(body))
        self.assertEqual(rest.count(b"Hello, World!"), 1000)
