"""The client against real servers whose limits on connections, requests and streams are low, and real proxies.

REQUESTS=100000 makes that many in each run, and prints the counts. transports: none (these use the default)
"""
import concurrent.futures
import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support import certificates
from support.programs import BUILD, PATIENCE, Server, assert_no_report, is_built, run

REQUESTS = int(os.environ.get("REQUESTS", 200))
LOADS = REQUESTS, 50  # how many are under way at once
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log /dev/null;
events {{ worker_connections 16; }}
http {{
    access_log off; keepalive_requests 7; http2_max_concurrent_streams 4;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{0}; listen 127.0.0.1:{1} http2; listen 127.0.0.1:{2} ssl http2;
        ssl_certificate {cert}; ssl_certificate_key {key};
        add_header X-Number $http_x_number;
        return 200 ok;
    }}
}}
"""
APACHE = """
LoadModule mpm_event_module {modules}/mod_mpm_event.so
LoadModule authz_core_module {modules}/mod_authz_core.so
LoadModule headers_module {modules}/mod_headers.so
LoadModule http2_module {modules}/mod_http2.so
ServerName localhost
Listen 127.0.0.1:{0}
PidFile apache.pid
DefaultRuntimeDir .
ErrorLog /dev/null
DocumentRoot {folder}
User nobody
Group nogroup
Protocols h2c http/1.1
ServerLimit 1
ThreadsPerChild 4
MaxRequestWorkers 4
MaxKeepAliveRequests 7
H2MaxSessionStreams 4
Header echo ^[Xx]-[Nn]umber$
"""
HAPROXY = """
global
    nbthread 1
    maxconn 8
    tune.h2.max-concurrent-streams 4
defaults
    mode http
    timeout connect 30s
    timeout client 30s
    timeout server 30s
    timeout http-keep-alive 5ms
frontend front
    bind 127.0.0.1:{0}
    http-request set-var(txn.number) req.hdr(x-number)
    http-request return status 200 content-type text/plain string ok hdr x-number %[var(txn.number)]
"""
TINYPROXY = "Port {0}\nListen 127.0.0.1\nLogLevel Critical\nBasicAuth ann secret\n"


def tool(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not path:
        raise unittest.SkipTest(f"{name} is not installed")
    return path


class WithServers(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.ports = [self.reserve_port() for _ in range(3)]

    def reserve_port(self):
        holder = self.enterContext(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def configure(self, text, **values):
        (self.folder / "config").write_text(text.format(*self.ports, folder=self.folder, **values))
        return self.folder / "config"

    def start(self, last_port, *command):
        # In a session of its own, since Apache signals its whole group as it stops.
        process = self.enterContext(subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL,
                                                     stderr=subprocess.DEVNULL, start_new_session=True))
        self.addCleanup(process.terminate)
        deadline = time.monotonic() + PATIENCE
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", last_port)) == 0:
                    return
            self.assertTrue(process.poll() is None and time.monotonic() < deadline, f"{command} did not listen")
            time.sleep(0.01)


@unittest.skipUnless(is_built("http_client_requests"), "it needs TLS and HTTP/2")
class LimitsTest(WithServers):
    def lose_none(self, url, *flags, loads=LOADS):
        for at_once in loads:
            with self.subTest(url=url, flags=flags, at_once=at_once):
                result = subprocess.run([BUILD / "tests/http_client_requests", url, "--count", str(REQUESTS),
                                         "--at-once", str(at_once), *map(str, flags)],
                                        capture_output=True, text=True, timeout=PATIENCE + REQUESTS / 100)
                if "REQUESTS" in os.environ:
                    print(self.id().rpartition("_")[2], url, *flags[:2], f"{at_once} at once:", result.stdout, end="",
                          flush=True)
                assert_no_report("http_client_requests", result.stderr)
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def lose_none_in_either_version(self, one, two, path="/"):
        self.lose_none(f"http://127.0.0.1:{one}{path}", "--http", 11)
        self.lose_none(f"http://127.0.0.1:{two}{path}", "--http", 20)

    def test_nginx(self):
        site = certificates.localhost()
        self.start(self.ports[2], tool("nginx"), "-p", self.folder, "-e", "/dev/null",
                   "-c", self.configure(NGINX, cert=site.cert, key=site.key))
        self.lose_none_in_either_version(*self.ports[:2])
        for version in 11, 20:
            self.lose_none(f"https://127.0.0.1:{self.ports[2]}/", "--http", version,
                           "--cacert", certificates.authority().cert)

    def test_apache(self):
        self.folder.chmod(0o755)
        (self.folder / "page").write_text("ok")
        self.start(self.ports[0], tool("apache2"), "-d", self.folder, "-DFOREGROUND",
                   "-f", self.configure(APACHE, modules="/usr/lib/apache2/modules"))
        self.lose_none_in_either_version(self.ports[0], self.ports[0], "/page")

    def test_haproxy(self):
        self.start(self.ports[0], tool("haproxy"), "-db", "-f", self.configure(HAPROXY))
        self.lose_none_in_either_version(self.ports[0], self.ports[0])

    def test_node(self):
        # Each run has a server of its own. One that still counts the last run's connections drops a client's
        # first, and nothing then tells it from a server that is down.
        for at_once in LOADS:
            one, two = self.reserve_port(), self.reserve_port()
            self.start(two, tool("node"), Path(__file__).parent / "programs/node_server.js", one, two)
            self.lose_none(f"http://127.0.0.1:{one}/", "--http", 11, loads=[at_once])
            self.lose_none(f"http://127.0.0.1:{two}/", "--http", 20, loads=[at_once])

    def test_grpc(self):
        import grpc

        def call(request, context):
            context.send_initial_metadata([pair for pair in context.invocation_metadata() if pair[0] == "x-number"])
            return b""

        server = grpc.server(
            self.enterContext(concurrent.futures.ThreadPoolExecutor(2)),
            [grpc.method_handlers_generic_handler("Test", {"Call": grpc.unary_unary_rpc_method_handler(call)})],
            options=[("grpc.max_concurrent_streams", 4), ("grpc.max_connection_age_ms", 50)])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        self.addCleanup(lambda: server.stop(0).wait())
        self.lose_none(f"http://127.0.0.1:{port}/Test/Call", "--http", 20, "--grpc")


class HttpGetTest(WithServers):
    def setUp(self):
        super().setUp()
        (self.folder / "caf\u00e9").mkdir()
        (self.folder / "caf\u00e9/index.html").write_text("menu")

    def get_through(self, proxy):
        """A directory without its slash is a redirect."""
        for flags in [[], *([certificates.server_flags()] if is_built("weir-tls") else [])]:
            with Server("http_server", "--threads", 1, "--root", self.folder, *flags) as server:
                trust = ["--cacert", certificates.authority().cert] if flags else []
                get = [f"http{'s' if flags else ''}://{server.address}/files/caf\u00e9", *trust]
                self.assertEqual(run("http_get", *get, "--location", "--proxy", proxy % "secret").stdout, "menu")
                self.assertIn("HTTP status 301", run("http_get", *get, "--proxy", proxy % "secret").stderr)
                self.assertEqual(run("http_get", *get, "--location", "--proxy", proxy % "wrong").returncode, 1)
                environment = {**os.environ, "http_proxy": proxy % "wrong", "https_proxy": proxy % "wrong",
                               "no_proxy": "a.test"}
                self.assertEqual(run("http_get", *get, "--location", env=environment).stdout, "menu")
                self.assertEqual(run("http_get", *get, "--location", "--proxy-from-env", env=environment).returncode, 1)

    def test_tinyproxy(self):
        self.start(self.ports[0], tool("tinyproxy"), "-d", "-c", self.configure(TINYPROXY))
        self.get_through(f"http://ann:%s@127.0.0.1:{self.ports[0]}")

    def test_microsocks(self):
        self.start(self.ports[0], tool("microsocks"), "-i", "127.0.0.1", "-p", self.ports[0], "-u", "ann",
                   "-P", "secret")
        self.get_through(f"socks5://ann:%s@127.0.0.1:{self.ports[0]}")
