"""Credentials, negotiation, cookies, paths and codings, on what curl, Python and the packers really send.

transports: none (fields are read alike on each; these use the default)
"""
import http.cookiejar
import http.cookies
import subprocess
import unittest
import urllib.request

from support.programs import BUILD, PATIENCE, Server


class WitnessTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.url = "http://" + cls.enterClassContext(Server(BUILD / "tests/http_witness", "--threads", 1)).address

    def curl(self, path, *arguments, body=None):
        return subprocess.run(["curl", "-qsS", "--noproxy", "*", *arguments, self.url + path], input=body,
                              stdout=subprocess.PIPE, check=True, timeout=PATIENCE).stdout.decode()

    def python(self, path, *handlers, body=None):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), *handlers)
        with opener.open(self.url + path, body, PATIENCE) as response:
            return response.read().decode()

    def test_credentials(self):
        for scheme in "--basic", "--anyauth":
            self.assertEqual(self.curl("/credentials", scheme, "-u", "zoë:a:b c"), "zoë with a:b c")
        self.assertEqual(self.curl("/credentials", "--oauth2-bearer", "a.b-c_d=="), "token a.b-c_d==")
        login = urllib.request.HTTPBasicAuthHandler()
        login.add_password("witness", self.url, "zoë", "")
        self.assertEqual(self.python("/credentials", login), "zoë with ")

    def test_choices(self):
        self.assertEqual(self.curl("/choices"), "application/json de identity")
        self.assertEqual(self.curl("/choices", "--compressed"), "application/json de gzip")
        self.assertEqual(self.python("/choices"), "application/json de identity")

    def test_a_cookie_from_python_reaches_its_jar_unchanged(self):
        cookie = http.cookies.SimpleCookie("id=a1")["id"]
        cookie.update({"path": "/a", "expires": "Fri, 01 Jan 2100 00:00:00 GMT", "secure": True, "httponly": True,
                       "samesite": "lax"})
        jar = http.cookiejar.CookieJar()
        self.python("/cookie", urllib.request.HTTPCookieProcessor(jar), body=cookie.OutputString().encode())
        self.assertEqual([(c.name, c.value, c.path, c.expires, c.secure, c.has_nonstandard_attr("HttpOnly"),
                           c.get_nonstandard_attr("SameSite")) for c in jar],
                         [("id", "a1", "/a", 4102444800, True, True, "Lax")])

    def test_paths_and_the_limit(self):
        self.assertEqual(self.curl("/web/..//%68ourly?a/../b", "--path-as-is"), "/hourly?a/../b ")
        self.assertRegex(self.curl("/HOURLY/x", "-i"), r"(?s)^HTTP/1.1 429 .*Retry-After: 3[56]\d\d\r")
        self.assertEqual(self.python("/a/./%c3%a9/../b"), "/a/b ")

    def test_what_the_tools_pack(self):
        text = "".join(f"line {number}\n" for number in range(20000))
        for tool, coding in ("gzip", "gzip"), ("zstd", "zstd"), ("brotli", "br"):
            with self.subTest(tool):
                if self.curl("/has", "-d", coding) == "no":
                    self.skipTest(f"weir was built without {coding}")
                packed = subprocess.run([tool, "-c", "-9"], input=text.encode(), stdout=subprocess.PIPE,
                                        check=True).stdout
                post = "/", "-H", f"Content-Encoding: {coding}", "--data-binary", "@-", "-w", " %{http_code}"
                self.assertEqual(self.curl(*post, body=packed), f"/ {text} 200")
                self.assertRegex(self.curl(*post, body=packed[:100]), "it ends early 400$")
