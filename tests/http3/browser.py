"""http_server --http3 in headless Chromium."""
import re
import tempfile
import unittest
from pathlib import Path

from support import certificates, chromium
from support.programs import Server

# Its requests are synchronous, so that they are over when the page has loaded.
PAGE = """<!doctype html><body><script>
function ask(method, path, body) {
    const request = new XMLHttpRequest();
    request.open(method, path, false);
    request.send(body);
    return request;
}
const text = "large ".repeat(200000);
const found = [performance.getEntriesByType("navigation")[0].nextHopProtocol, ask("GET", "/plaintext").responseText,
               ask("POST", "/echo", text).responseText == text, ask("GET", "/none").status];
document.body.textContent = `[${found.join("|")}]`;
</script>"""


class Http3InChromium(unittest.TestCase):
    def test_a_page_and_its_requests(self) -> None:
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (root / "page.html").write_text(PAGE)
        with Server("http_server", "--http3", "--gzip", "--root", root, *certificates.server_flags()) as server:
            # Chromium heeds Alt-Svc only under a public authority, so it is told where HTTP/3 is.
            page = chromium.fetch_page(f"https://{server.address}/files/page.html",
                                       f"--origin-to-force-quic-on={server.address}")
        self.assertEqual(re.findall(r"<body>\[(.*)\]", page), ["h3|Hello, World!|true|404"], page[:2000])
        self.assertEqual(server.errors(), "")
