"""The chat page, WebSocket over HTTP/2 and event streams in headless Chromium, driven by its DevTools protocol."""
import asyncio
import json
import tempfile
import unittest
from typing import Any

import websockets

from support import certificates, chromium
from support.programs import PATIENCE, Server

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
