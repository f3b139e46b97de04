"""Both modes against Java, Node and Chromium, which are slow to start: make dev T=tls_peers_check"""
import subprocess
import unittest
from pathlib import Path

from support import certificates
from support.chromium import fetch_page
from support.programs import PATIENCE, Server, run

HERE = Path(__file__).parent
MODES = [], ["--tls-compact"]
SUITES = "TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256"
PAGE = """<script>
const body = new Uint8Array(3000000).map((_, i) => i % 251), request = new XMLHttpRequest();
request.open("POST", "/echo", false);
request.overrideMimeType("text/plain; charset=x-user-defined");
request.send(body);
const text = request.responseText;
const same = text.length == body.length && body.every((byte, i) => (text.charCodeAt(i) & 255) == byte);
document.write("echo " + (same ? "matches" : "differs") + " by " +
               performance.getEntriesByType("navigation")[0].nextHopProtocol);
</script>"""


class Runtimes(unittest.TestCase):
    """Each program is a client that checks an echo with each suite, or else an echo server with one."""

    def check_as_client(self, *command: object) -> None:
        for mode in MODES:
            with self.subTest(mode=mode), Server("echo_server", *certificates.server_flags(), *mode) as server:
                words = [*command, "client", server.port, certificates.authority().cert, *SUITES]
                result = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=4 * PATIENCE)
                self.assertEqual((result.returncode, result.stdout.split()), (0, list(SUITES)), result.stderr)

    def check_as_server(self, *command: object) -> None:
        own, archive = certificates.localhost(), certificates.folder() / "localhost.p12"
        subprocess.run(["openssl", "pkcs12", "-export", "-in", own.cert, "-inkey", own.key, "-passout", "pass:test",
                        "-out", archive], check=True)
        text = "a line of text\n" * 20000
        for suite in SUITES:
            with subprocess.Popen(list(map(str, [*command, "server", archive, suite])), stdout=subprocess.PIPE,
                                  text=True) as server:
                try:
                    assert server.stdout
                    address = f"127.0.0.1:{int(server.stdout.readline())}"
                    for mode in MODES:
                        result = run("tls_client", "--cacert", certificates.authority().cert, *mode, address,
                                     input=text)
                        self.assertEqual((result.returncode, result.stdout == text), (0, True), result.stderr)
                        self.assertIn(suite, result.stderr)
                finally:
                    server.kill()

    def test_java_client(self) -> None:
        self.check_as_client("java", HERE / "EchoPeer.java")

    def test_java_server(self) -> None:
        self.check_as_server("java", HERE / "EchoPeer.java")

    def test_node_client(self) -> None:
        self.check_as_client("node", HERE / "echo_peer.js")

    def test_node_server(self) -> None:
        self.check_as_server("node", HERE / "echo_peer.js")


class Browser(unittest.TestCase):
    def test_chromium_loads_a_page_and_echoes_an_upload(self) -> None:
        (certificates.folder() / "page.html").write_text(PAGE)
        for mode in MODES:
            with Server("http_server", "--root", certificates.folder(), *certificates.server_flags(), *mode) as server:
                self.assertIn("echo matches by h2", fetch_page(f"https://{server.address}/files/page.html"))
