"""The HTTP examples with other people's programs: curl, wrk, nginx, HAProxy and Python's http.server.

transports: none (the other tests cover each; these use the default)
"""
import contextlib
import functools
import http.server
import re
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from support import certificates
from support.programs import PATIENCE, Server, is_built, program, run

TEXT = b"".join(b"line %d\n" % number for number in range(100000))
NGINX = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log off; gzip on; gzip_types *; gzip_proxied any; keepalive_requests 3;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {
        listen 127.0.0.1:%d; root .;
        location = /seen { return 200 "$http_host|$http_x_forwarded_for|$http_via|$http_x_hop|$http_x_end"; }
    }
}
"""
HAPROXY = """
defaults
    mode http
    timeout connect 30s
    timeout client 30s
    timeout server 30s
listen front
    bind 127.0.0.1:%d
    server weir %s %s
"""


def tool(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not path:
        raise unittest.SkipTest(f"{name} is not installed")
    return path


def curl(*arguments, **options):
    return subprocess.run([tool("curl"), "-qsS", "--noproxy", "*", *map(str, arguments)], stdout=subprocess.PIPE,
                          check=True, timeout=PATIENCE, **options).stdout


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_DELETE(self):
        self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n")


class PeersTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.folder / "text").write_bytes(TEXT)

    def reserve_port(self):
        """A port that refuses connections, and that only a program which asks for it by number can take."""
        holder = self.enterContext(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def start(self, port, *command):
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        self.addCleanup(process.kill)
        deadline = time.monotonic() + PATIENCE
        while process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                return f"http://127.0.0.1:{port}"
            time.sleep(0.005)
        self.fail(f"{command[0]} did not start")

    def nginx(self):
        port = self.reserve_port()
        (self.folder / "nginx.conf").write_text(NGINX % port)
        return self.start(port, tool("nginx"), "-e", "stderr", "-p", self.folder, "-c", "nginx.conf")

    def python_server(self):
        server = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0),
                                                          functools.partial(QuietFiles, directory=self.folder)))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    def example(self, name, *arguments):
        return "http://" + self.enterContext(Server(name, "--threads", 1, *arguments)).address

    def assert_fetches_text(self, *arguments):
        result = run("http_get", *arguments, text=False)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        self.assertTrue(result.stdout == TEXT)

    def assert_fetch_fails(self, cause, *arguments):
        result = run("http_get", *arguments)
        self.assertEqual(result.returncode, 1)
        self.assertIn(cause, result.stderr)

    def test_hello(self):
        self.assertLessEqual(len(Path("examples/http_hello.c").read_text().splitlines()), 25)
        port = self.reserve_port()
        self.assertEqual(curl(self.start(port, program("http_hello"), f"127.0.0.1:{port}")), b"Hello, World!\n")

    def test_curl(self):
        url = self.example("http_server", "--root", self.folder, "--gzip")
        for way in (["--http1.0"], ["-H", "Transfer-Encoding: chunked"],
                    ["-H", "Expect: 100-continue", "--expect100-timeout", 2 * PATIENCE]):
            self.assertTrue(curl(*way, "--data-binary", "@-", url + "/echo", input=TEXT) == TEXT, way)
        self.assertTrue(curl("-r", "5-", url + "/files/text") == TEXT[5:])
        self.assertRegex(curl("--compressed", "-i", url + "/metrics"), rb"(?s)Content-Encoding: gzip.*\n# HELP weir_")

    def test_wrk(self):
        url = self.example("http_proxy", "--to", self.example("http_server"))
        report = subprocess.check_output([tool("wrk"), "-t1", "-c16", "-d1", "--timeout", str(PATIENCE),
                                          url + "/plaintext"], text=True)
        self.assertRegex(report, r"[1-9]\d* requests in")
        self.assertNotRegex(report, "Socket errors|Non-2xx")

    def test_tls(self):
        if not is_built("weir-tls"):
            self.skipTest("weir-tls is off")
        url = self.example("http_server", "--root", self.folder, *certificates.server_flags())
        url, trust = url.replace("http:", "https:") + "/files/text", ["--cacert", certificates.authority().cert]
        for version in ("--http1.1", "--http1.0"):
            self.assertTrue(curl(version, *trust, url) == TEXT, version)
        self.assert_fetches_text(*trust, url)
        self.assert_fetches_text(*trust, url.replace("127.0.0.1", "localhost"))
        self.assert_fetch_fails("certificate", url)
        self.assert_fetch_fails("request to " + url.split("/")[2], url.replace("https:", "http:"))

    def test_haproxy_in_front(self):
        address = self.example("http_server", "--proxy-protocol").removeprefix("http://")
        for version in ("send-proxy", "send-proxy-v2"):
            port = self.reserve_port()
            (self.folder / "haproxy.cfg").write_text(HAPROXY % (port, address, version))
            url = self.start(port, tool("haproxy"), "-db", "-n", "50", "-f", self.folder / "haproxy.cfg")
            self.assertEqual(curl("--interface", "127.0.0.9", url + "/peer"), b"127.0.0.9")

    def test_get(self):
        for origin in (self.python_server(), self.nginx()):
            self.assert_fetches_text(origin + "/text")
            self.assert_fetch_fails("404", origin + "/none")
        self.assert_fetch_fails("connection refused", f"http://127.0.0.1:{self.reserve_port()}")
        self.assert_fetch_fails("does not begin with http://", "localhost")

    def test_proxy_to_nginx(self):
        url = self.example("http_proxy", "--to", self.nginx())
        self.assertTrue(curl("--compressed", *[url + "/text"] * 5) == TEXT * 5)
        self.assertIn(b"Content-Length: %d\r\n" % len(TEXT), curl("-I", url + "/text"))
        self.assertEqual(curl("-H", "Host: site", "-H", "Connection: X-Hop", "-H", "X-Hop: 1", "-H", "X-End: 2",
                              url + "/seen"), b"site|127.0.0.1|1.1 weir||2")

    def test_proxy_tells_of_a_failed_origin(self):
        url = self.example("http_proxy", "--to", f"http://127.0.0.1:{self.reserve_port()}")
        self.assertEqual(re.findall(rb"HTTP/1.1 (\d+)", curl("-i", "-d", "body", url, url)), [b"502", b"502"])
        url = self.example("http_proxy", "--to", self.python_server())
        self.assertTrue(curl(url + "/text") == TEXT)
        with self.assertRaises(subprocess.CalledProcessError) as failure:
            curl("-X", "DELETE", url, stderr=subprocess.DEVNULL)
        self.assertEqual(failure.exception.returncode, 56)  # a reset
