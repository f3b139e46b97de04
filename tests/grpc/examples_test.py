"""The examples "grpc_echo" and "grpc_greeter", with grpcio's client. transports: epoll io_uring"""
import queue
import unittest

import grpc

from support import certificates
from support.programs import PATIENCE, Server, is_built

OPTIONS = [("grpc.enable_http_proxy", 0), ("grpc.max_receive_message_length", -1)]


class Echo(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(Server("grpc_echo", "--threads", 1))
        self.channel = self.enterContext(grpc.insecure_channel(self.server.address, OPTIONS))
        self.echo = self.channel.unary_unary("/weir.Echo/Echo")

    def expect_failure(self, code, call, *arguments, **options):
        with self.assertRaises(grpc.RpcError) as caught:
            call(*arguments, **options)
        self.assertEqual(caught.exception.code(), code)

    def chat(self, **options):
        lines = queue.Queue()
        self.addCleanup(lines.put, None)
        return lines, self.channel.stream_stream("/weir.Echo/Chat")(iter(lines.get, None), **options)

    def test_all_four_kinds(self):
        for compression in grpc.Compression.NoCompression, grpc.Compression.Gzip:
            options = {"compression": compression, "timeout": PATIENCE}
            for message in b"", b"hi", bytes(range(256)) * 16384:
                self.assertTrue(self.echo(message, **options) == message)
            message = bytes(range(256)) * 4
            self.assertEqual(list(self.channel.unary_stream("/weir.Echo/Split")(message, **options)),
                             [bytes([byte]) for byte in message])
            self.assertEqual(self.channel.stream_unary("/weir.Echo/Join")(iter([b"a", b"", b"bc"]), **options), b"abc")
            lines, replies = self.chat(**options)
            for line in b"one", b"", b"three" * 50000:
                lines.put(line)
                self.assertTrue(next(replies) == line)
            lines.put(None)
            self.assertEqual(list(replies), [])

    def test_limits_have_their_status(self):
        exhausted = grpc.StatusCode.RESOURCE_EXHAUSTED
        self.expect_failure(exhausted, self.echo, bytes((4 << 20) + 1))
        self.expect_failure(exhausted, self.echo, bytes((4 << 20) + 1), compression=grpc.Compression.Gzip)
        self.expect_failure(exhausted, self.channel.stream_unary("/weir.Echo/Join"), iter([bytes(3 << 20)] * 2))
        self.expect_failure(grpc.StatusCode.UNIMPLEMENTED, self.echo, bytes(999), compression=grpc.Compression.Deflate)
        self.assertEqual(self.echo(b"still there"), b"still there")

    def test_a_client_that_cancels_a_long_answer_is_not_logged(self):
        replies = self.channel.unary_stream("/weir.Echo/Split")(bytes(4 << 20))
        self.assertEqual(next(replies), b"\0")
        replies.cancel()
        self.assertEqual(self.echo(b"still there"), b"still there")
        self.assertEqual(self.server.errors(), "")

    def test_a_drain_lets_a_call_finish_and_ends_a_watch(self):
        self.assertEqual(self.channel.unary_unary("/grpc.health.v1.Health/Check")(b"\n\x09weir.Echo"), b"\x08\1")
        news = self.channel.unary_stream("/grpc.health.v1.Health/Watch")(b"")
        self.assertEqual(next(news), b"\x08\1")
        lines, replies = self.chat()
        lines.put(b"before")
        self.assertEqual(next(replies), b"before")
        self.server.process.terminate()
        self.assertEqual(next(news), b"\x08\2")
        self.expect_failure(grpc.StatusCode.UNAVAILABLE, next, news)
        lines.put(b"after")
        lines.put(None)
        self.assertEqual(list(replies), [b"after"])
        self.channel.close()
        self.server.process.wait(PATIENCE)


class Others(unittest.TestCase):
    @unittest.skipUnless(is_built("weir-tls"), "weir-tls is off")
    def test_tls(self):
        credentials = grpc.ssl_channel_credentials(certificates.authority().cert.read_bytes())
        with Server("grpc_echo", "--threads", 1, *certificates.server_flags()) as server, \
                grpc.secure_channel(server.address, credentials, OPTIONS) as channel:
            self.assertEqual(channel.unary_unary("/weir.Echo/Echo")(b"secret"), b"secret")

    def test_protobuf(self):
        with Server("grpc_greeter", "--threads", 1) as server, \
                grpc.insecure_channel(server.address, OPTIONS) as channel:
            greet = channel.unary_unary("/greeter.Greeter/Greet")
            self.assertEqual(greet(b"\n\3Ann"), b"\n\x0bHello, Ann!")
            with self.assertRaises(grpc.RpcError) as caught:
                greet(b"\n\3A")
            self.assertEqual(caught.exception.code(), grpc.StatusCode.INTERNAL)
