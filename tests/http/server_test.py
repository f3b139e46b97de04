"""http_server and http_proxy, as Python's client and plain sockets see them."""
import http.client
import os
import socket
import tempfile
import threading
import time
import unittest
from email.utils import parsedate_to_datetime
from pathlib import Path

from support.programs import PATIENCE, Server, receive_all

LARGE = os.urandom(1 << 20)


def make_root(folder):
    root = folder / "root"
    (root / "a b").mkdir(parents=True)
    for name, content in [("digits.TXT", b"0123456789"), ("large", LARGE), ("empty.json", b""), (".hidden", b"hidden"),
                          ("a b/index.html", b"index"), ("../outside", b"outside")]:
        (root / name).write_bytes(content)
    for name, target in [("a b/link.css", "../digits.TXT"), ("out", folder / "outside"), ("up", ".."),
                         ("loop", "loop")]:
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    return root


class HttpServerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.server = cls.enterClassContext(Server("http_server", "--threads", 2, "--root", make_root(cls.folder)))

    def client(self):
        client = http.client.HTTPConnection(self.server.host, self.server.port, timeout=PATIENCE)
        self.addCleanup(client.close)
        return client

    def test_routes_share_one_connection(self):
        client = self.client()
        sockets = set()
        for method, path, status, body in [("GET", "/plaintext", 200, b"Hello, World!"),
                                           ("HEAD", "/plaintext", 200, b""),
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

    def test_a_chunked_body_that_begins_badly_is_not_echoed(self):
        for size in (b"zz\r\n", b"-1\r\n", b"1\n", b"f" * 17 + b"\r\n"):
            with self.server.connect() as connection:
                connection.sendall(b"POST /echo HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n" + size)
                self.assertEqual(receive_all(connection).split()[1], b"400", size)

    def test_large_echo_then_pipelined_requests_then_half_close(self):
        self.check_echo_then_pipeline(self.server, 1000)

    def check_echo_then_pipeline(self, server, count):
        body = LARGE * 4
        with server.connect() as connection:
            def send():
                connection.sendall(b"POST /echo HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % len(body) + body
                                   + b"GET /plaintext HTTP/1.1\r\nHost: x\r\n\r\n" * count)
                connection.shutdown(socket.SHUT_WR)
            sender = threading.Thread(target=send)
            sender.start()
            rest = receive_all(connection).partition(b"\r\n\r\n")[2]
            sender.join()
        self.assertTrue(rest.startswith(body))
        self.assertEqual(rest.count(b"Hello, World!"), count)

    def test_a_refusal_can_be_read_while_the_client_still_sends(self):
        for start, status in [(b"GET /", b"414"), (b"GET / HTTP/1.1\r\nX: ", b"431")]:
            with self.server.connect() as connection:
                connection.sendall(start + b"a" * (1 << 20))
                self.assertEqual(receive_all(connection).split()[1], status)

    def get(self, name, method="GET", **headers):
        client = self.client()
        client.request(method, "/files/" + name, headers={key.replace("_", "-"): headers[key] for key in headers})
        response = client.getresponse()
        return response.status, response.read(), response.headers

    def test_files(self):
        for name, body, kind in [("digits.TXT", b"0123456789", "text/plain; charset=utf-8"),
                                 ("large", LARGE, "application/octet-stream"),
                                 ("empty.json", b"", "application/json"),
                                 ("a%20b/?q", b"index", "text/html; charset=utf-8"),
                                 ("/a%20b//link.css", b"0123456789", "text/css; charset=utf-8")]:
            for method in ("GET", "HEAD"):
                status, got, headers = self.get(name, method)
                self.assertEqual((status, headers["Content-Type"], headers["Content-Length"]),
                                 (200, kind, str(len(body))), name)
                self.assertTrue(got == (body if method == "GET" else b""), name)
        status, _, headers = self.get("a%20b?q")
        self.assertEqual((status, headers["Location"]), (301, "./a%20b/?q"))

    def test_files_stay_in_their_root(self):
        for name in ["../outside", "%2e%2e/outside", "..%2foutside", "a%20b/../../outside", "out", "up/outside",
                     f"{self.folder}/outside", ".hidden", "pipe", "loop", "", "none", "digits.TXT/", "a" * 5000]:
            self.assertEqual(self.get(name)[:2], (404, b"Not Found"), name)
        for name in ["digits.TXT%00", "%"]:
            self.assertEqual(self.get(name)[0], 400, name)

    def test_ranges(self):
        """RFC 9110 14."""
        whole = (200, b"0123456789", None)
        beyond = (416, b"Range Not Satisfiable", "bytes */10")
        for asked, expected in [("bytes=2-4", (206, b"234", "bytes 2-4/10")),
                                ("Bytes=8-", (206, b"89", "bytes 8-9/10")),
                                ("bytes=-3", (206, b"789", "bytes 7-9/10")), ("bytes=0-0", (206, b"0", "bytes 0-0/10")),
                                ("bytes=-99", (206, b"0123456789", "bytes 0-9/10")),
                                ("bytes=9-" + "9" * 30, (206, b"9", "bytes 9-9/10")),
                                ("bytes=10-", beyond), ("bytes=-0", beyond), ("bytes=4-2", whole), ("bytes=-", whole),
                                ("bytes=1", whole), ("bytes=a-b", whole), ("lines=1-2", whole),
                                ("bytes=0-1,3-4", whole)]:
            status, body, headers = self.get("digits.TXT", Range=asked)
            self.assertEqual((status, body, headers["Content-Range"]), expected, asked)
        self.assertTrue(self.get("large", Range="bytes=1000-99999")[1] == LARGE[1000:100000])

    def test_conditions(self):
        """RFC 9110 13."""
        headers = self.get("digits.TXT")[2]
        tag, date, earlier = headers["ETag"], headers["Last-Modified"], "Sun, 06 Nov 1994 08:49:37 GMT"
        for conditions, status in [({"If_None_Match": f'"a", W/{tag}'}, 304), ({"If_None_Match": "*"}, 304),
                                   ({"If_None_Match": '"a"', "If_Modified_Since": date}, 200),
                                   ({"If_Modified_Since": date}, 304), ({"If_Modified_Since": earlier}, 200),
                                   ({"If_Modified_Since": "yesterday"}, 200), ({"If_Match": "W/" + tag}, 412),
                                   ({"If_Match": tag, "If_Unmodified_Since": earlier}, 200),
                                   ({"If_Unmodified_Since": earlier}, 412), ({"If_Unmodified_Since": date}, 200),
                                   ({"If_Range": tag, "Range": "bytes=1-"}, 206),
                                   ({"If_Range": date, "Range": "bytes=1-"}, 206),
                                   ({"If_Range": '"a"', "Range": "bytes=1-"}, 200),
                                   ({"If_None_Match": tag, "Range": "bytes=1-"}, 304)]:
            self.assertEqual(self.get("digits.TXT", **conditions)[0], status, conditions)

    def test_no_file_was_modified_in_the_future(self):
        os.utime(self.folder / "root/empty.json", (0, time.time() + 86400))
        self.assertLessEqual(parsedate_to_datetime(self.get("empty.json")[2]["Last-Modified"]).timestamp(), time.time())

    def test_proxy_streams_both_ways_and_keeps_order(self):
        with Server("http_proxy", "--threads", 1, "--to", f"http://{self.server.address}") as proxy:
            self.check_echo_then_pipeline(proxy, 50)
