"""The WebSocket examples on real sockets, against Python's websockets in both roles."""
import asyncio
import os
import signal
import unittest
from collections.abc import Awaitable, Callable
from typing import Any

import websockets
from websockets.extensions import permessage_deflate

from support import certificates
from support.programs import PATIENCE, Server, assert_no_report, is_built, program, receive_all

TEXT = "weir \N{EURO SIGN} \N{GRINNING FACE} "
needs_tls = unittest.skipUnless(is_built("weir-tls"), "weir-tls is off")


# Debian 12 has websockets 10, and Debian 13 has 15, where these two have moved.
def extensions_of(socket: Any) -> Any:
    return getattr(socket, "protocol", socket).extensions


def path_of(socket: Any) -> Any:
    return getattr(socket, "request", socket).path


class Case(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self) -> None:
        asyncio.get_running_loop().set_debug(False)

    async def connect(self, server: Server, path: str = "/ws", **options: Any) -> Any:
        scheme = "wss" if "ssl" in options else "ws"
        return await self.enterAsyncContext(websockets.connect(f"{scheme}://{server.address}{path}", max_size=None,
                                                               **options))

    async def expect_echo(self, socket: Any, message: str | bytes) -> None:
        await socket.send(message)
        self.assertTrue(await socket.recv() == message)

    async def expect_close(self, socket: Any, code: int) -> None:
        await socket.wait_closed()
        self.assertEqual(socket.close_code, code)


class Echo(Case):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = cls.enterClassContext(Server("http_server", "--threads", 1))

    async def test_messages_fragments_pings_and_the_close(self) -> None:
        narrow = permessage_deflate.ClientPerMessageDeflateFactory(True, True, 9, 9)
        for options in {"compression": None}, {}, {"extensions": [narrow]}:
            socket = await self.connect(self.server, **options)
            self.assertEqual(len(extensions_of(socket)), options != {"compression": None})
            for message in "", b"", TEXT, TEXT * 9000, os.urandom(70000), os.urandom(700) * 3, TEXT * 9:
                await self.expect_echo(socket, message)
            await socket.send([TEXT * 20, "", TEXT])
            await (await socket.ping(b"there?"))
            self.assertEqual(await socket.recv(), TEXT * 21)
            await socket.close(4000, "done")
            await self.expect_close(socket, 4000)

    async def test_the_limit_is_16_mib(self) -> None:
        socket = await self.connect(self.server, compression=None)
        await self.expect_echo(socket, bytes(16 << 20))
        socket.transport.write(b"\x82\xff" + ((16 << 20) + 1).to_bytes(8, "big") + bytes(4))
        await self.expect_close(socket, 1009)

    def test_frames_behind_the_handshake_are_answered_after_a_half_close(self) -> None:
        with self.server.connect() as connection:
            connection.sendall(b"GET /ws HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                               b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
                               b"\x81\x82\0\0\0\0hi")
            connection.shutdown(1)
            self.assertRegex(receive_all(connection), b"(?s)^HTTP/1.1 101 .*\r\n\r\n\x81\x02hi$")


class Chat(Case):
    @needs_tls
    async def test_a_room_over_tls_on_several_loops(self) -> None:
        server = self.enterContext(Server("websocket_chat", "--threads", 3, *certificates.server_flags()))
        context = certificates.client_context()
        guests = []
        for _ in range(3):
            guests.append(await self.connect(server, "/chat", ssl=context, origin=f"https://{server.address}"))
            for guest in guests:
                self.assertRegex(await guest.recv(), r"^guest \d+ joined$")
        await guests[0].send(TEXT * 9)
        for guest in guests:
            self.assertRegex(await guest.recv(), rf"^guest \d+: {TEXT * 9}$")
        await guests[2].send(b"binary")
        await self.expect_close(guests[2], 1003)
        self.assertRegex(await guests[0].recv(), r"^guest \d+ left$")
        with self.assertRaisesRegex(websockets.InvalidHandshake, "403"):
            await self.connect(server, "/chat", ssl=context, origin="https://other.test")
        server.process.send_signal(signal.SIGTERM)
        for guest in guests[:2]:
            await self.expect_close(guest, 1001)
        await asyncio.to_thread(server.process.wait, PATIENCE)


class Client(Case):
    async def talk(self, serve: Callable[[Any], Awaitable[None]], lines: list[str], *flags: object,
                   **options: Any) -> tuple[int, list[str], str]:
        """Types each line once the one before has been answered. Returns the status, the answers and stderr."""
        async with websockets.serve(serve, "127.0.0.1", 0, **options) as server:
            url = f"{'wss' if 'ssl' in options else 'ws'}://127.0.0.1:{server.sockets[0].getsockname()[1]}/path?x"
            pipe = asyncio.subprocess.PIPE
            client = await asyncio.create_subprocess_exec(program("websocket_client"), url, *map(str, flags),
                                                          stdin=pipe, stdout=pipe, stderr=pipe, limit=1 << 20)
            assert client.stdin and client.stdout
            answers = []
            for line in lines:
                client.stdin.write(line.encode() + b"\n")
                answers.append((await client.stdout.readline()).decode().removesuffix("\n"))
            client.stdin.close()
            errors = (await client.communicate())[1].decode()
            assert_no_report("websocket_client", errors)
            return await client.wait(), answers, errors

    @needs_tls
    async def test_messages_and_the_close_in_the_clear_and_over_tls(self) -> None:
        async def echo(socket: Any) -> None:
            async for message in socket:
                await (await socket.ping())
                await socket.send([message[:3], message[3:]])
            seen.append((path_of(socket), socket.subprotocol, len(extensions_of(socket)), socket.close_code))

        seen: list[object] = []
        lines = [TEXT, "", TEXT * 9000, TEXT * 9]
        for options in {"compression": None}, {"ssl": certificates.server_context()}:
            result = await self.talk(echo, lines, "--protocols", "a,b", "--cacert", certificates.authority().cert,
                                     subprotocols=["b"], **options)
            self.assertTrue(result == (0, lines, ""), result[2])
        self.assertEqual(seen, [("/path?x", "b", 0, 1000), ("/path?x", "b", 1, 1000)])

    async def test_a_close_or_a_refusal_by_the_server_is_reported(self) -> None:
        async def dismiss(socket: Any) -> None:
            await socket.send(await socket.recv())
            await socket.close(4001, "go away")

        status, _, errors = await self.talk(dismiss, ["hello"])
        self.assertEqual((status, errors), (1, 'code 4001 "go away": closed\n'))
        status, _, errors = await self.talk(dismiss, [], origins=["https://only.test"])
        self.assertEqual(status, 1)
        self.assertIn("403 Forbidden", errors)

    @needs_tls
    async def test_a_server_that_vanishes_is_1006_in_the_clear_and_over_tls(self) -> None:
        async def vanish_at_the_close_frame(socket: Any) -> None:
            message = await socket.recv()
            socket.data_received = lambda frame: socket.transport.abort()
            await socket.send(message)
            await socket.wait_closed()

        for options in {}, {"ssl": certificates.server_context()}:
            status, _, errors = await self.talk(vanish_at_the_close_frame, ["hello"], "--cacert",
                                                certificates.authority().cert, **options)
            self.assertEqual((status, errors), (1, 'code 1006 "": closed\n'))
