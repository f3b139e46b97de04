"""rpc_client against framed_server, and against servers that misbehave. transports: epoll io_uring"""
import select
import socket
import unittest
from concurrent.futures import Future, ThreadPoolExecutor
from subprocess import CompletedProcess

from support.programs import PATIENCE, Server, run


class RpcClientTest(unittest.TestCase):
    def setUp(self) -> None:
        self.threads = self.enterContext(ThreadPoolExecutor())
        # Both this and a server that takes its port over allow reuse, so nobody else can get it meanwhile.
        self.holder = self.bound_socket(0)
        self.port = self.holder.getsockname()[1]

    def bound_socket(self, port: int) -> socket.socket:
        bound = self.enterContext(socket.socket())
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(("127.0.0.1", port))
        bound.settimeout(PATIENCE)
        return bound

    def start(self, calls: int, timeout_ms: int = PATIENCE * 1000) -> Future[CompletedProcess[str]]:
        return self.threads.submit(run, "rpc_client", "--to", f"127.0.0.1:{self.port}", "--calls", calls,
                                   "--timeout-ms", timeout_ms)

    def expect(self, client: Future[CompletedProcess[str]], status: int, answered: int, cause: str = "") -> None:
        result = client.result()
        self.assertEqual((result.returncode, result.stdout), (status, f"{answered} calls answered\n"), result.stderr)
        self.assertIn(cause, result.stderr)

    def test_every_call_is_answered(self) -> None:
        with Server("framed_server", port=self.port):
            self.expect(self.start(1001), 0, 1001)
            self.expect(self.start(0), 0, 0)

    def test_calls_outlast_a_restart_of_the_server(self) -> None:
        sockets = [self.bound_socket(self.port)]
        sockets[0].listen()
        client = self.start(300)
        while select.select(sockets, [], [], PATIENCE)[0] == sockets[:1]:  # until a call comes, on any connection
            sockets.append(sockets[0].accept()[0])
        for each in sockets:
            each.close()
        with Server("framed_server", port=self.port):
            self.expect(client, 0, 300)

    def test_a_refusing_server(self) -> None:
        self.expect(self.start(1000, timeout_ms=200), 1, 0, f"to 127.0.0.1:{self.port}: ")

    def test_a_silent_server(self) -> None:
        self.holder.listen()
        self.expect(self.start(1000, timeout_ms=50), 1, 0, "timed out")
