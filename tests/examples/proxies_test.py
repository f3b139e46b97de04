"""socks_server with curl and raw clients, and PROXY headers to and from HAProxy. transports: epoll io_uring"""
import shutil
import socket
import struct
import subprocess
import tempfile
import unittest

from support.programs import PATIENCE, Server, receive_all, receive_exactly

HAPROXY = """
listen relay
    mode tcp
    timeout connect 30s
    timeout client 30s
    timeout server 30s
    bind fd@{fd} accept-proxy
    server back {to} send-proxy-v2 proxy-v2-options crc32c
"""


def curl(*arguments):
    return subprocess.run(["curl", "-sS", "--noproxy", "", *map(str, arguments)], capture_output=True, text=True,
                          timeout=PATIENCE, check=True).stdout


class Socks(unittest.TestCase):
    def setUp(self):
        self.proxy = self.enterContext(Server("socks_server", "--threads", 2))

    def ask(self, port, ahead=b""):
        client = self.enterContext(self.proxy.connect())
        client.sendall(b"\5\1\0\5\1\0\1\x7f\0\0\1" + struct.pack(">H", port) + ahead)
        return client

    def test_curl_by_address_and_by_name(self):
        with Server("http_server", "--threads", 1) as origin:
            for flag, host in ("--socks5", "127.0.0.1"), ("--socks5-hostname", "localhost"):
                self.assertEqual(curl(flag, self.proxy.address, f"http://{host}:{origin.port}/plaintext"),
                                 "Hello, World!")

    def test_bytes_sent_ahead_and_a_half_close_reach_the_target_even_in_a_drain(self):
        with socket.create_server(("127.0.0.1", 0)) as target:
            client = self.ask(target.getsockname()[1], b"early")
            client.shutdown(socket.SHUT_WR)
            accepted, (host, port) = target.accept()
        with accepted:
            self.assertEqual(receive_exactly(client, 12), b"\5\0\5\0\0\1\x7f\0\0\1" + struct.pack(">H", port))
            self.assertEqual(receive_all(accepted), b"early")
            self.proxy.process.terminate()
            accepted.sendall(b"late")
        self.assertEqual(receive_all(client), b"late")
        self.proxy.process.wait(PATIENCE)

    def test_a_refused_connect_has_its_code(self):
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            client = self.ask(closed.getsockname()[1])
            self.assertEqual(receive_all(client), b"\5\0\5\5\0\1" + bytes(6))
            client.close()


class ProxyHeaders(unittest.TestCase):
    def test_haproxy_verifies_our_checksum_and_we_verify_its(self):
        origin = self.enterContext(Server("http_server", "--threads", 1, "--proxy-protocol"))
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        configuration = self.enterContext(tempfile.NamedTemporaryFile("w"))
        configuration.write("global\n    maxconn 50\n" + HAPROXY.format(fd=listener.fileno(), to=origin.address))
        configuration.flush()
        haproxy = self.enterContext(subprocess.Popen([shutil.which("haproxy") or "/usr/sbin/haproxy", "-db", "-f",
                                                      configuration.name], pass_fds=[listener.fileno()]))
        self.addCleanup(haproxy.kill)
        with Server("tcp_proxy", "--threads", 1, "--send-proxy", "--to", "%s:%d" % listener.getsockname()) as front:
            self.assertEqual(curl("--interface", "127.0.0.9", f"http://{front.address}/peer").strip(), "127.0.0.9")
