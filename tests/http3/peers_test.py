"""The examples against gtlsclient, gtlsserver and Caddy, and against curl and nginx where those have HTTP/3.
transports: epoll io_uring"""
import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Iterator, Sequence
from pathlib import Path

from support import certificates
from support.programs import PATIENCE, Server, program, run

BODY = os.urandom(1 << 20)
ROOT = Path()
NGINX_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port} quic; ssl_certificate {own.cert}; ssl_certificate_key {own.key}; root {root}; }}
}}
"""


def setUpModule() -> None:
    global ROOT
    ROOT = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    (ROOT / "body").write_bytes(BODY)


def path_of(name: str) -> str:
    return shutil.which(name) or f"/usr/sbin/{name}"


def has_feature(name: str, feature: str) -> bool:
    return os.path.exists(path_of(name)) and feature in subprocess.run(
        [path_of(name), "-V"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout


def tool(*command: object) -> "subprocess.CompletedProcess[bytes]":
    result = subprocess.run([str(word) for word in command], capture_output=True, timeout=PATIENCE)
    if result.returncode:
        raise AssertionError(f"{command} ended with {result.returncode}: {result.stderr[-2000:]!r}")
    return result


def curl(*arguments: object) -> bytes:
    return tool("curl", "-qsS", "--noproxy", "*", "--cacert", certificates.authority().cert, *arguments).stdout


def gtlsclient(server: Server, path: str, *flags: object) -> tuple[bytes, str]:
    """The body, and the client's log."""
    with tempfile.TemporaryDirectory() as folder:
        log = tool("gtlsclient", "--no-quic-dump", "--no-http-dump", "--exit-on-all-streams-close",
                   f"--download={folder}", *flags, server.host, server.port, f"https://localhost{path}").stderr
        return (Path(folder) / Path(path).name).read_bytes(), log.decode(errors="replace")


def http_get(url: str) -> "subprocess.CompletedProcess[bytes]":
    return run("http_get", "--http3", "--cacert", certificates.authority().cert, url, text=False)


def free_port() -> int:
    """In both TCP and UDP."""
    while True:
        with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp, contextlib.suppress(OSError):
            tcp.bind(("127.0.0.1", 0))
            udp.bind(tcp.getsockname())
            return int(tcp.getsockname()[1])


@contextlib.contextmanager
def peer(port: int, command: Sequence[object]) -> Iterator[str]:
    """Runs a server until it is left, and gives its URL."""
    environment = {"HOME": str(ROOT), "PATH": os.environ["PATH"]}
    with tempfile.TemporaryFile() as log, subprocess.Popen([str(word) for word in command], stdout=log, stderr=log,
                                                           cwd=ROOT, env=environment) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while f"0100007F:{port:04X} " not in Path("/proc/net/udp").read_text():
                if process.poll() is not None or time.monotonic() > deadline:
                    raise AssertionError(f"{command} did not start: {os.pread(log.fileno(), 4000, 0)!r}")
                time.sleep(0.01)
            yield f"https://127.0.0.1:{port}"
        finally:
            process.kill()


def http3_server(name: str, *flags: object) -> Server:
    return Server(name, "--threads", 2, "--http3", *certificates.server_flags(), *flags)


class ServerTest(unittest.TestCase):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = cls.enterClassContext(http3_server("http_server", "--root", ROOT))

    def test_tcp_names_the_udp_port(self) -> None:
        for version in "--http1.1", "--http2":
            head = curl(version, "-I", f"https://{self.server.address}/plaintext").decode().lower()
            self.assertIn(f'alt-svc: h3=":{self.server.port}"\r\n', head)

    def test_routes_and_files(self) -> None:
        self.assertEqual(gtlsclient(self.server, "/peer")[0], b"127.0.0.1")
        self.assertIn("[:status: 404]", gtlsclient(self.server, "/none")[1])
        self.assertEqual(gtlsclient(self.server, "/files/body", "-q")[0], BODY)

    def test_more_requests_than_are_allowed_at_once(self) -> None:
        self.assertEqual(gtlsclient(self.server, "/plaintext", "-n", 300)[1].count("[:status: 200]"), 300)

    def test_an_echo_through_small_windows_and_loss(self) -> None:
        flags = "-q", "-m", "POST", "-d", ROOT / "body", "--max-stream-data-bidi-local=32K", "-r", 0.02, "-t", 0.02
        self.assertEqual(gtlsclient(self.server, "/echo", "--initial-rtt=10ms", *flags)[0], BODY)

    def test_a_refusal_reaches_a_client_that_is_still_sending(self) -> None:
        self.assertIn("[:status: 404]", gtlsclient(self.server, "/none", "-m", "PUT", "-d", ROOT / "body")[1])

    def test_http_get(self) -> None:
        self.assertEqual(http_get(f"https://{self.server.address}/files/body").stdout, BODY)

    def test_through_the_proxy(self) -> None:
        with http3_server("http_proxy", "--to", f"https://{self.server.address}",
                          "--cacert", certificates.authority().cert) as proxy:
            self.assertEqual(gtlsclient(proxy, "/echo", "-q", "-m", "POST", "-d", ROOT / "body")[0], BODY)
            self.assertEqual(http_get(f"https://{proxy.address}/files/body").stdout, BODY)
            head = curl("-I", f"https://{proxy.address}/plaintext").decode().lower()
            self.assertEqual([line for line in head.splitlines() if "alt-svc" in line],
                             [f'alt-svc: h3=":{proxy.port}"'])

    @unittest.skipUnless(has_feature("curl", "HTTP3"), "this curl has no HTTP/3")
    def test_curl(self) -> None:
        url = f"https://{self.server.address}"
        self.assertEqual(curl("--http3-only", "-w", " %{http_version}", f"{url}/peer"), b"127.0.0.1 3")
        self.assertEqual(curl("--http3-only", "--data-binary", f"@{ROOT}/body", f"{url}/echo"), BODY)
        self.assertEqual(curl("--http3-only", "-r", "70000-270000", f"{url}/files/body"), BODY[70000:270001])
        versions = [curl("--alt-svc", ROOT / f"services{self.server.port}", "-o", os.devnull, "-w", "%{http_version}",
                         f"{url}/plaintext") for _ in range(2)]
        self.assertEqual(versions, [b"2", b"3"])


class StartAndStopTest(unittest.TestCase):
    def test_it_needs_a_certificate_and_its_port(self) -> None:
        self.assertEqual(run("http_server", "--http3").returncode, 2)
        with socket.socket(type=socket.SOCK_DGRAM) as holder:
            holder.bind(("127.0.0.1", port := free_port()))
            result = run("http_server", "--http3", *certificates.server_flags(), "--port", port)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(str(port), result.stderr)

    def test_systemd_is_not_told_that_a_server_without_its_port_is_ready(self) -> None:
        port, path = free_port(), ROOT / "notify"
        with socket.socket(type=socket.SOCK_DGRAM) as holder, socket.socket(socket.AF_UNIX, holder.type) as manager:
            holder.bind(("127.0.0.1", port))
            manager.bind(str(path))
            result = run("http_server", "--http3", "--port", port, *certificates.server_flags(),
                         env=os.environ | {"NOTIFY_SOCKET": str(path)})
            self.assertIn("address already in use", result.stderr)
            self.assertRaises(BlockingIOError, manager.recv, 100, socket.MSG_DONTWAIT)

    def test_a_download_outlasts_a_signal(self) -> None:
        (ROOT / "large").write_bytes(BODY * 4)
        with http3_server("http_server", "--root", ROOT) as server:
            command = [program("http_get"), "--http3", "--cacert",
                       certificates.authority().cert, f"https://{server.address}/files/large"]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as client:
                assert client.stdout
                start = client.stdout.read(1)
                server.process.send_signal(signal.SIGTERM)
                self.assertEqual(start + client.stdout.read(), BODY * 4)
            self.assertEqual((client.returncode, server.process.wait(PATIENCE)), (0, 0))
        self.assertEqual(server.errors(), "")

    def test_a_restart_takes_the_udp_port_once_it_is_free(self) -> None:
        (ROOT / "large").write_bytes(BODY * 4)
        with http3_server("http_server", "--root", ROOT) as old:
            url = f"https://{old.address}"
            command = [program("http_get"), "--http3", "--cacert", certificates.authority().cert, f"{url}/files/large"]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as client:
                assert client.stdout
                start = client.stdout.read(1)
                old.process.send_signal(signal.SIGUSR2)
                lines = sorted(old.read_line() for _ in range(2))
                self.addCleanup(os.kill, int(lines[0].removeprefix("handed over to process ")), signal.SIGKILL)
                self.assertEqual(curl(f"{url}/peer"), b"127.0.0.1")
                self.assertEqual(start + client.stdout.read(), BODY * 4)
            self.assertEqual(old.process.wait(PATIENCE), 0)
            deadline = time.monotonic() + PATIENCE
            while b"alt-svc" not in curl("-I", f"{url}/plaintext").lower():
                self.assertLess(time.monotonic(), deadline)
            self.assertEqual(http_get(f"{url}/peer").stdout, b"127.0.0.1")


class ClientTest(unittest.TestCase):
    def check(self, url: str) -> None:
        self.assertEqual(http_get(f"{url}/body").stdout, BODY)
        missing = http_get(f"{url}/none")
        self.assertEqual(missing.returncode, 1)
        self.assertIn(b"404", missing.stderr)

    def test_gtlsserver_with_trailers(self) -> None:
        own, port = certificates.localhost(), free_port()
        with peer(port, [path_of("gtlsserver"), "-q", "--send-trailers", "-d", ROOT, "127.0.0.1", port, own.key,
                         own.cert]) as url:
            self.check(url)

    def test_caddy(self) -> None:
        own, port = certificates.localhost(), free_port()
        site = {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable": True}, "tls_connection_policies": [{}],
                "routes": [{"handle": [{"handler": "file_server", "root": str(ROOT)}]}]}
        tls = {"certificates": {"load_files": [{"certificate": str(own.cert), "key": str(own.key)}]}}
        (ROOT / "caddy.json").write_text(json.dumps({"admin": {"disabled": True},
                                                     "apps": {"http": {"servers": {"site": site}}, "tls": tls}}))
        with peer(port, ["caddy", "run", "--config", "caddy.json"]) as url:
            self.check(url)

    @unittest.skipUnless(has_feature("nginx", "http_v3_module"), "there is no nginx with HTTP/3")
    def test_nginx(self) -> None:
        port = free_port()
        (ROOT / "nginx.conf").write_text(NGINX_CONFIGURATION.format(port=port, own=certificates.localhost(), root=ROOT))
        with peer(port, [path_of("nginx"), "-e", "stderr", "-p", ROOT, "-c", "nginx.conf"]) as url:
            self.check(url)

    def test_a_server_without_http3_is_an_error(self) -> None:
        with Server("http_server", *certificates.server_flags(), port=free_port()) as server:
            result = http_get(f"https://{server.address}/plaintext")
        self.assertEqual((result.returncode, result.stdout), (1, b""))
        self.assertIn(b"refused", result.stderr)
