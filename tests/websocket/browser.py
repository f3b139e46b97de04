"""The chat page, WebSocket over HTTP/2, events, forms and fields in headless Chromium, by its DevTools protocol."""
import asyncio
import json
import tempfile
import unittest
import zlib
from typing import Any

import websockets

from support import certificates, chromium
from support.programs import BUILD, PATIENCE, Server

AWAIT_TEXT = """new Promise(resolve => {
    const check = () => log.textContent.includes(%s) && resolve([...log.children].map(line => line.textContent));
    new MutationObserver(check).observe(log, {childList: true});
    check();
})"""
ECHO_TWICE = """new Promise(resolve => {
    const socket = new WebSocket(`wss://${location.host}/ws`), sent = ["small", "large ".repeat(100000)], heard = [];
    socket.onopen = () => sent.forEach(text => socket.send(text));
    socket.onmessage = event => heard.push(event.data == sent[heard.length]) == 2 && socket.close(1000);
    socket.onclose = event => resolve([...heard, event.code, event.wasClean]);
})"""
READ_EVENTS = """new Promise(resolve => {
    const source = new EventSource("/events?count=3"), heard = [];
    source.onmessage = event => heard.push(event.data);
    source.onerror = () => { source.close(); resolve(heard); };
})"""
FETCH_METRICS = """fetch("/metrics").then(async answer => [answer.headers.get("Content-Encoding"),
                                                       (await answer.text()).startsWith("# HELP")])"""

POST_FORMS = r"""(async () => {
    const parts = new FormData();
    parts.append('q"\u00e9', "1\n2");
    parts.append("file", new File(["\r\n--".repeat(100000)], 'a"b \u00e9\\'));
    parts.append("none", new File([], ""));
    document.cookie = "a=1";
    document.cookie = 'b="x y"';
    const post = body => fetch("/form", {method: "POST", body});
    const answers = [await post(parts), await post(new URLSearchParams({"a b": "+&=\u00e9"})), await fetch("/cookies")];
    return Promise.all(answers.map(answer => answer.text()));
})()"""
ASK_ACROSS_ORIGINS = """(async url => {
    const ask = (path, options) => fetch(url + path, options).then(
        async answer => answer.ok ? answer.text() : answer.headers.has("Retry-After"), () => "blocked");
    return [await ask("/credentials", {method: "PUT", headers: {Authorization: "Bearer a.b"}}),
            await ask("/", {method: "DELETE"}), await ask("/", {headers: {"X-Other": "1"}}),
            await ask("/hourly/a b"), await ask("/hourly")];
})(%s)"""
SET_COOKIE = """fetch(location.origin + "/cookie", {method: "POST", body: "id=1; max-age=60; samesite=strict"})
    .then(() => document.cookie)"""


def form_line(name: str, file_name: str, content: bytes) -> str:
    return f"{name}\t{file_name}\t{len(content)}\t{zlib.crc32(content):08x}\n"


class ChatInChromium(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self) -> None:
        asyncio.get_running_loop().set_debug(False)
        self.events: list[Any] = []
        command, options = chromium.prepare(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        browser = await asyncio.create_subprocess_exec(*command, "--remote-debugging-port=0",
                                                       chromium.trust_localhost(),
                                                       stderr=asyncio.subprocess.PIPE, **options)
        assert browser.stderr
        said = b""
        while not (line := await browser.stderr.readline()).startswith(b"DevTools listening"):
            said += line
            self.assertTrue(line, said.decode())
        self.addAsyncCleanup(browser.communicate)
        self.addCleanup(browser.terminate)
        self.devtools = await self.enterAsyncContext(websockets.connect(line.split()[-1].decode()))

    async def receive(self) -> Any:
        return json.loads(await asyncio.wait_for(self.devtools.recv(), PATIENCE))

    async def call(self, window: str, method: str, **parameters: Any) -> Any:
        await self.devtools.send(json.dumps({"id": 1, "sessionId": window, "method": method, "params": parameters}))
        while "id" not in (message := await self.receive()):
            self.events.append(message)
        return message["result"]

    async def evaluate(self, window: str, script: str) -> Any:
        answer = await self.call(window, "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        self.assertNotIn("exceptionDetails", answer)
        return answer["result"].get("value")

    async def await_text(self, window: str, text: str) -> Any:
        return await self.evaluate(window, AWAIT_TEXT % json.dumps(text))

    async def open_page(self, scheme: str, rest: str) -> Any:
        target = await self.call("", "Target.createTarget", url="about:blank", newWindow=True)
        window = (await self.call("", "Target.attachToTarget", flatten=True, **target))["sessionId"]
        await self.call(window, "Page.enable")
        await self.call(window, "Page.navigate", url=f"{scheme}://{rest}")
        while await self.evaluate(window, "document.readyState + location.protocol") != f"complete{scheme}:":
            await self.receive()
        return window

    async def open_window(self, server: Server) -> Any:
        window = await self.open_page("http", f"{server.address}/")
        await self.await_text(window, "joined")
        return window

    async def test_a_socket_shares_the_http2_connection_of_its_page_only_if_asked(self) -> None:
        for flags, on_stream in ([], False), (["--websocket-over-http2"], True):
            with Server("http_server", *certificates.server_flags(), *flags) as server:
                window = await self.open_page("https", f"{server.address}/plaintext")
                await self.call(window, "Network.enable")
                self.events.clear()
                self.assertEqual(await self.evaluate(window, ECHO_TWICE), [True, True, 1000, True])
                statuses = [event["params"]["response"]["status"] for event in self.events
                            if event["method"] == "Network.webSocketHandshakeResponseReceived"]
                self.assertEqual(statuses, [200 if on_stream else 101])

    async def test_events_and_codings_in_each_version(self) -> None:
        for scheme, flags in ("http", []), ("https", certificates.server_flags()):
            with Server("http_server", "--compress", *flags) as server:
                window = await self.open_page(scheme, f"{server.address}/plaintext")
                self.assertEqual(await self.evaluate(window, READ_EVENTS), ["1", "2", "3"])
                self.assertEqual(await self.evaluate(window, FETCH_METRICS), ["zstd", True])

    async def test_forms_and_cookies_in_each_version(self) -> None:
        for scheme, flags in ("http", []), ("https", certificates.server_flags()):
            with Server("http_server", *flags) as server:
                window = await self.open_page(scheme, f"{server.address}/plaintext")
                self.assertEqual(await self.evaluate(window, POST_FORMS), [
                    form_line('q"é', "", b"1\r\n2") + form_line("file", 'a"b é\\', b"\r\n--" * 100000) +
                    form_line("none", "", b""), form_line("a b", "", "+&=é".encode()), 'a=1\nb="x y"\n'])

    async def test_fields_and_cors(self) -> None:
        with (Server("http_server") as home,
              Server(BUILD / "tests/http_witness", "--origins", f"http://{home.address}") as witness):
            window = await self.open_page("http", f"{home.address}/plaintext")
            self.assertEqual(await self.evaluate(window, ASK_ACROSS_ORIGINS % json.dumps(f"http://{witness.address}")),
                             ["token a.b", "blocked", "blocked", "/hourly/a%20b ", True])
            for rest, text in ((f"{witness.address}/choices", "text/html en-US gzip"),
                               (f"ann:a%3Ab@{witness.address}/credentials", "ann with a:b")):
                window = await self.open_page("http", rest)
                self.assertEqual(await self.evaluate(window, "document.body.innerText"), text)
            self.assertEqual(await self.evaluate(window, SET_COOKIE), "id=1")

    async def test_two_guests_talk_until_the_server_stops(self) -> None:
        words = "<img src=x onerror=alert(1)> stays text, and is long enough to be compressed \N{GRINNING FACE}"
        with Server("websocket_chat") as server:
            first, second = await self.open_window(server), await self.open_window(server)
            self.assertIn("permessage-deflate", await self.evaluate(first, "socket.extensions"))
            await self.evaluate(first, f"input.value = {json.dumps(words)}; button.click()")
            for window in first, second:
                self.assertEqual((await self.await_text(window, words))[-1].partition(": ")[2], words)
            await self.evaluate(first, "socket.close(1000)")
            await self.await_text(first, "Disconnected (1000)")
            await self.await_text(second, "left")
        await self.await_text(second, "Disconnected (1001)")
