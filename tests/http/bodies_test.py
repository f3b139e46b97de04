"""http_server's events and compression with curl, Python and the packers' own tools.

transports: none (the C tests cover each; these use the default)
"""
import gzip
import http.client
import os
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.programs import PATIENCE, Server, is_built

TEXT = b"".join(b"line %d\n" % number for number in range(20000))
PACKERS = {"br": ("brotli", ".br"), "zstd": ("zstd", ".zst"), "gzip": ("gzip", ".gz")}
VERSIONS = ["--http1.1", *(["--http2-prior-knowledge"] if is_built("weir-http2") else [])]


def curl(*arguments):
    return subprocess.run(["curl", "-qsS", "--noproxy", "*", *arguments], stdout=subprocess.PIPE, check=True,
                          timeout=PATIENCE).stdout


def events(count):
    return b"".join(b"data: %d\n\n" % number for number in range(1, count + 1))


class BodiesTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.server = self.enterContext(Server("http_server", "--compress", "--root", self.root))

    def get(self, target, method="GET", **fields):
        connection = http.client.HTTPConnection(self.server.address, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request(method, target, headers={name.replace("_", "-"): text for name, text in fields.items()})
        return self.enterContext(connection.getresponse())

    def test_curl_reads_events_in_each_version_and_coding(self):
        for version in VERSIONS:
            for coding in "identity", *PACKERS:
                with self.subTest(version=version, coding=coding):
                    self.assertEqual(curl(version, "--compressed", "-H", f"Accept-Encoding: {coding}",
                                          f"http://{self.server.address}/events?count=2"), events(2))

    def test_python_gets_each_event_as_it_comes_and_a_clean_end_in_a_drain(self):
        response = self.get("/events?count=100000")
        self.assertEqual(response.getheader("Content-Type"), "text/event-stream")
        self.assertEqual(response.read(len(events(2))), events(2))
        self.server.process.send_signal(signal.SIGTERM)
        rest = response.read()  # It raises if the last chunk is missing.
        self.assertEqual(events(2) + rest, events(2 + rest.count(b"data")))
        self.assertEqual(self.server.process.wait(PATIENCE), 0)

    def test_counts(self):
        self.assertEqual(self.get("/events?count=0").read(), b"")
        for count in 0, 1, 100000:
            self.assertEqual(self.get(f"/events?count={count}", "HEAD").status, 200)
        for query in "", "?count=", "?count=-1", "?count=1x", "?count=" + "9" * 30:
            self.assertEqual(self.get("/events" + query).status, 400, query)

    def test_the_tools_unpack_what_the_server_packs(self):
        for coding, (tool, _) in PACKERS.items():
            response = self.get("/metrics", Accept_Encoding=coding)
            if coding != "gzip" and not response.getheader("Content-Encoding"):
                self.skipTest(f"weir was built without {coding}")
            self.assertEqual(response.getheader("Content-Encoding"), coding)
            plain = subprocess.run([tool, "-dc"], input=response.read(), stdout=subprocess.PIPE, check=True).stdout
            self.assertIn(b"\nweir_loop_lag_seconds_count{", plain)

    def test_precompressed_files(self):
        page = self.root / "page.css"
        page.write_bytes(TEXT)
        tags = {self.get("/files/page.css").getheader("ETag")}
        for coding, (tool, extension) in PACKERS.items():
            subprocess.run([tool, "-k", "-1", page], check=True, capture_output=True)
            response = self.get("/files/page.css", Accept_Encoding=coding)
            self.assertEqual([response.getheader(name) for name in ("Content-Encoding", "Content-Type", "Vary")],
                             [coding, "text/css; charset=utf-8", "Accept-Encoding"])
            self.assertEqual(response.read(), Path(f"{page}{extension}").read_bytes())
            tags.add(tag := response.getheader("ETag"))
            self.assertEqual(self.get("/files/page.css", Accept_Encoding=coding, If_None_Match=tag).status, 304)
            self.assertEqual(self.get("/files/page.css", If_None_Match=tag).read(), TEXT)
        self.assertEqual(len(tags), 4)
        self.assertEqual(curl("--compressed", f"http://{self.server.address}/files/page.css"), TEXT)
        part = self.get("/files/page.css", Accept_Encoding="gzip", Range="bytes=2-")
        self.assertEqual(gzip.decompress(b"\x1f\x8b" + part.read()), TEXT)

        def coding_for(accepted):
            return self.get("/files/page.css", "HEAD", Accept_Encoding=accepted).getheader("Content-Encoding")

        self.assertEqual(coding_for("gzip, deflate, br, zstd"), "br")
        self.assertEqual(coding_for("br;q=0.5, gzip"), "gzip")
        self.assertIsNone(coding_for("br;q=0.5, identity"))
        os.utime(f"{page}.br", (0, 0))
        os.remove(f"{page}.zst")
        os.symlink(os.path.abspath(__file__), f"{page}.zst")
        self.assertEqual(coding_for("gzip, deflate, br, zstd"), "gzip")
        page.unlink()
        self.assertEqual(self.get("/files/page.css", Accept_Encoding="gzip").status, 404)
