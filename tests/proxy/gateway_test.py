"""The example "gateway": its hosts and filters, and what it loses under load. transports: epoll io_uring"""
import http.client
import http.server
import re
import signal
import tempfile
import threading
import unittest
from pathlib import Path

from support import certificates
from support.programs import PATIENCE, SOURCE, Server, wait_until

ANN = {"Authorization": "Bearer ann"}


class Service(http.server.BaseHTTPRequestHandler):
    """The login service, and an upstream that says what it was asked."""

    protocol_version = "HTTP/1.1"
    wbufsize = -1

    def do_GET(self):
        status = {"Bearer ann": 200, "Bearer crash": 500}.get(self.headers["Authorization"], 403)
        users = [value for name, value in self.headers.items() if re.fullmatch("(?i)x.user", name)]  # As CGI does.
        body = f"{self.path} {users or None} {self.headers['X-Forwarded-Proto']}".encode()
        self.send_response(status if self.path == "/check" else 200)
        self.send_header("X-User", "ann")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Gateway(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        service = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Service))
        threading.Thread(target=service.serve_forever, args=(0.01,)).start()
        self.addCleanup(service.shutdown)
        self.service = f"127.0.0.1:{service.server_port}"
        self.context = certificates.client_context()
        self.list("www", self.service)
        self.list("api", self.service)

    def list(self, host, *addresses):
        lines = ["\ufeff# upstreams", *(f"http://{address} # a comment" for address in addresses)]
        (self.folder / "new").write_text("\r\n".join(lines))
        (self.folder / "new").replace(self.folder / host)

    def start(self, *flags):
        self.gateway = self.enterContext(Server(
            "gateway", "--threads", 2, *certificates.server_flags(), "--www", self.folder / "www", "--api",
            self.folder / "api", "--login", f"http://{self.service}/check", "--access-log", self.folder / "log",
            *flags))
        self.client = self.connect()

    def connect(self):
        client = http.client.HTTPSConnection(self.gateway.address, context=self.context, timeout=PATIENCE)
        self.addCleanup(client.close)
        return client

    def ask(self, host, path, fields={}, method="GET", client=None):
        client = client or self.client
        client.request(method, path, headers={"Host": f"{host}.localhost", **fields})
        self.response = response = client.getresponse()
        return response.status, response.read().decode()

    def test_it_is_short(self):
        self.assertLessEqual(len((SOURCE / "examples/gateway.c").read_text().splitlines()), 150)

    def test_hosts_and_the_login_check(self):
        self.start()
        self.assertEqual(self.ask("www", "/a/../b"), (200, "/b None https"))
        self.assertEqual(self.ask("other", "/")[0], 404)
        for name in "X-User", "X_User", "x.user":
            self.assertEqual(self.ask("api", "/orders", {**ANN, name: "root"}), (200, "/orders ['ann'] https"))
        for fields, status in (({}, 401), ({"Authorization": "Bearer eve"}, 401),
                               ({**ANN, "Connection": "X-User"}, 401),
                               ({"Authorization": "Bearer crash"}, 503)):
            self.assertEqual(self.ask("api", "/orders", fields)[0], status, fields)
        self.assertEqual(self.ask("api", "/metrics")[0], 401)
        self.assertIn('gateway_seconds_count{route="www"} 1\n', self.ask("api", "/metrics", ANN)[1])
        self.client.close()
        self.gateway.stop()
        self.assertRegex((self.folder / "log").read_text(), r'(?m)^127.0.0.1 - ann \[.*\] "GET /orders HTTP/1.1" 200 ')

    def test_cors_and_the_rate_limit(self):
        self.start("--rate", 2, "--origins", "https://page.test")
        page = {"Origin": "https://page.test"}
        self.assertEqual(self.ask("api", "/", {**page, "Access-Control-Request-Method": "PUT"}, "OPTIONS")[0], 204)
        wait_until(lambda: self.ask("api", "/", page)[0] == 429)
        self.assertEqual(self.response.headers["Retry-After"], "1")
        self.assertEqual(self.response.headers["Access-Control-Allow-Origin"], "https://page.test")
        self.assertEqual(self.ask("www", "/")[0], 200)

    def test_a_bad_reload_changes_nothing_but_the_log(self):
        self.start()
        self.list("www")
        (self.folder / "log").rename(self.folder / "old log")
        self.gateway.process.send_signal(signal.SIGHUP)
        wait_until(lambda: re.search("reload: .*www: it lists no upstream", self.gateway.errors()))
        self.assertEqual(self.ask("www", "/later")[0], 200)
        wait_until(lambda: (self.folder / "log").exists() and "/later" in (self.folder / "log").read_text())

    def origin(self, name):
        (self.folder / name).mkdir()
        (self.folder / name / "name").write_text(name)
        return self.enterContext(Server("http_server", "--threads", 1, "--root", self.folder / name))

    def test_kills_and_reloads_under_load_lose_nothing(self):
        origins = {name: self.origin(name) for name in "abcde"}

        def list_both(names):
            for host in "www", "api":
                self.list(host, *(origins[name].address for name in names))

        list_both("ab")
        self.start("--rate", 1000000)
        answers, stops = [], threading.Event()

        def load(host, client):
            try:
                while not stops.is_set():
                    answers.append(self.ask(host, "/files/name", ANN, client=client))
            except (OSError, http.client.HTTPException) as error:
                answers.append((None, repr(error)))

        def await_answers_from(name):
            since = len(answers)
            wait_until(lambda: answers[since:].count((200, name)) >= 30)

        threads = [threading.Thread(target=load, args=(host, self.connect())) for host in ["www", "api"] * 4]
        for thread in threads:
            thread.start()
        try:
            for doomed, survivor, newcomer in "abc", "bcd", "cde":
                await_answers_from(doomed)
                origins[doomed].kill()
                await_answers_from(survivor)
                list_both(survivor + newcomer)
                self.gateway.process.send_signal(signal.SIGHUP)
                await_answers_from(newcomer)
        finally:
            stops.set()
            for thread in threads:
                thread.join()
        self.assertEqual(set(answers), {(200, name) for name in origins})
