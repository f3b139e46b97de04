"""protobuf_server, with messages that are spelled out here. transports: epoll"""
import socket
import unittest

from support.programs import Server, is_built, receive_all


def text_message(text: bytes) -> bytes:
    return bytes([len(text) + 2, 0x0a, len(text)]) + text


@unittest.skipUnless(is_built("protobuf_server"), "it needs protobuf-c")
class ProtobufServerTest(unittest.TestCase):
    def test_texts_are_counted_until_one_is_malformed(self) -> None:
        with Server("protobuf_server", "--threads", 1) as server, server.connect() as client:
            empty, cut_short = b"\x00", b"\x02\x0a\x05"
            client.sendall(text_message(b" one two  three") + empty + cut_short + text_message(b"late"))
            client.shutdown(socket.SHUT_WR)
            self.assertEqual(receive_all(client), b"\x02\x08\x03" + empty)
            self.assertIn("unpack 2 bytes as a protobuf message", server.errors())
