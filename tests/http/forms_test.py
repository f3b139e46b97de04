"""http_server's /form and /cookies, on what curl and Python really send.

transports: none (a form is read alike on each; these use the default)
"""
import email.message
import email.policy
import http.client
import http.cookiejar
import os
import subprocess
import tempfile
import unittest
import urllib.parse
import urllib.request
import zlib
from pathlib import Path

from support import certificates
from support.programs import PATIENCE, Server, is_built

CONTENT = os.urandom(1 << 20) + b"\r\n--\r\n"
PAIRS = "application/x-www-form-urlencoded"


def line(name, file_name, content):
    return f"{name}\t{file_name}\t{len(content)}\t{zlib.crc32(content):08x}\n"


class FormsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        (cls.folder / "upload").write_bytes(CONTENT)
        cls.server = cls.enterClassContext(Server("http_server", "--threads", 1))
        cls.url = f"http://{cls.server.address}"

    def curl(self, path, *arguments):
        """The status and body, which must be the same in each version of HTTP."""
        versions = [("--http1.1", self.url)]
        if is_built("weir-http2") and is_built("weir-tls"):
            pair = certificates.localhost()
            secure = self.enterContext(Server("http_server", "--threads", 1, "--cert", pair.cert, "--key", pair.key))
            versions.append(("--http2", f"https://{secure.address}"))
        outputs = {subprocess.run(["curl", "-sSk", "--noproxy", "*", version, "-w", "%{http_code}", *arguments,
                                   url + path], cwd=self.folder, stdout=subprocess.PIPE, text=True,
                                  timeout=PATIENCE).stdout for version, url in versions}
        self.assertEqual(len(outputs), 1, outputs)
        output = outputs.pop()
        return int(output[-3:]), output[:-3]

    def post(self, content_type, body):
        client = http.client.HTTPConnection(self.server.host, self.server.port, timeout=PATIENCE)
        self.addCleanup(client.close)
        client.request("POST", "/form", body, {"Content-Type": content_type})
        response = client.getresponse()
        return response.status, response.read().decode()

    def test_curl_multipart(self):
        for escaping in [], ["--form-escape"]:
            self.assertEqual(
                self.curl("/form", *escaping, "-F", "a=1", "-F", "empty=", "-F", 'q"é=@upload;filename=a\\b"c é.bin'),
                (200, line("a", "", b"1") + line("empty", "", b"") + line('q"é', 'a\\b"c é.bin', CONTENT)))

    def test_curl_pairs(self):
        self.assertEqual(self.curl("/form", "--data-urlencode", "a=1 +&=é", "--data-urlencode", "file@upload"),
                         (200, line("a", "", "1 +&=é".encode()) + line("file", "", CONTENT)))

    def test_curl_cookies(self):
        self.assertEqual(self.curl("/cookies", "-b", 'a=1; b="x y";c=d=e'), (200, 'a=1\nb="x y"\nc=d=e\n'))

    def test_python_pairs(self):
        body = urllib.parse.urlencode([("a b", "é"), ("a b", b"\0"), ("tab\t\n", "")])
        self.assertEqual(self.post(PAIRS, body),
                         (200, line("a b", "", "é".encode()) + line("a b", "", b"\0") + line("tab%09%0A", "", b"")))

    def test_python_multipart(self):
        message = email.message.EmailMessage(email.policy.HTTP)
        message.set_type("multipart/form-data")
        for name, file_name in ("a", None), ('b"', "é.txt"):
            part = email.message.EmailMessage(email.policy.HTTP)
            part.add_header("Content-Disposition", "form-data", name=name,
                            **({"filename": file_name} if file_name else {}))
            part.set_payload("text")
            message.attach(part)
        body = message.as_bytes().partition(b"\r\n\r\n")[2]
        self.assertEqual(self.post(message["Content-Type"], body),
                         (200, line("a", "", b"text") + line('b"', "é.txt", b"text")))

    def test_python_cookies(self):
        jar = http.cookiejar.CookieJar()
        for name, value in ("a", "1"), ("b", "x/y=="):
            jar.set_cookie(http.cookiejar.Cookie(0, name, value, None, False, "127.0.0.1", False, False, "/", True,
                                                 False, None, True, None, None, {}))
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(jar))
        with opener.open(self.url + "/cookies", timeout=PATIENCE) as response:
            self.assertEqual(response.read(), b"a=1\nb=x/y==\n")

    def test_a_large_part_is_not_held(self):
        pieces = [CONTENT] * 100
        before = self.server.resident_bytes()
        head = b'--boundary\r\nContent-Disposition: form-data; name="a"\r\n\r\n'

        def body():
            yield from (head, *pieces)
            if not os.environ.get("WEIR_SANITIZE"):  # A sanitizer keeps freed memory.
                self.assertLess(self.server.resident_bytes() - before, 50 << 20)
            yield b"\r\n--boundary--"

        self.assertEqual(self.post("multipart/form-data; boundary=boundary", body()),
                         (200, line("a", "", b"".join(pieces))))

    def test_only_the_size_of_the_report_limits_the_parts(self):
        self.assertEqual(self.post(PAIRS, "a=1&" * 20000), (200, line("a", "", b"1") * 20000))
        (self.folder / "names").write_bytes((b"%01" * 16000 + b"&") * 350)
        self.assertEqual(self.curl("/form", "--data-binary", "@names")[0], 413)

    def test_a_bad_form_gets_its_cause(self):
        for content_type, body, status, cause in [
                ("text/plain", "a=1", 415, "Content-Type"), (PAIRS, "a=%zz", 400, "hexadecimal"),
                (PAIRS, "a" * 20000, 413, "16384"), ("multipart/form-data", "a", 400, "boundary"),
                ("multipart/form-data; boundary=b", "--b\r\n", 400, "last boundary")]:
            got, text = self.curl("/form", "-H", f"Content-Type: {content_type}", "--data-binary", body)
            self.assertEqual(got, status)
            self.assertIn(cause, text)
