"""echo_server over TLS, on real sockets, against Python's ssl and openssl s_client."""
import os
import ssl
import subprocess
import threading
import unittest

from support import certificates
from support.programs import PATIENCE, Server, receive_all, receive_exactly, run


class EchoOverTls(unittest.TestCase):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = cls.enterClassContext(Server("echo_server", "--threads", 1, *certificates.server_flags()))

    def connect(self, context: ssl.SSLContext | None = None, session: ssl.SSLSession | None = None) -> ssl.SSLSocket:
        context = context or certificates.client_context()
        return self.enterContext(context.wrap_socket(self.server.connect(), server_hostname="localhost",
                                                     session=session, suppress_ragged_eofs=False))

    def expect_echo(self, connection: ssl.SSLSocket, data: bytes) -> None:
        connection.sendall(data)
        self.assertEqual(receive_exactly(connection, len(data)), data)

    def test_both_versions_echo_resume_and_answer_close_notify(self) -> None:
        for version, name in (ssl.TLSVersion.TLSv1_2, "TLSv1.2"), (ssl.TLSVersion.TLSv1_3, "TLSv1.3"):
            context = certificates.client_context()
            context.maximum_version = version
            session = None
            for resumed in False, True:
                connection = self.connect(context, session)
                for size in 1, 16384, 16385, 50000:
                    self.expect_echo(connection, os.urandom(size))
                self.assertEqual((connection.version(), connection.session_reused), (name, resumed))
                session = connection.session
                self.assertEqual(receive_all(connection.unwrap()), b"")

    def test_a_client_that_does_not_read_is_held_back_and_loses_nothing(self) -> None:
        connection, piece = self.connect(), os.urandom(16384)
        connection.settimeout(0.1)
        sent = 0
        with self.assertRaises(TimeoutError):
            while sent < 48 << 20:
                sent += connection.send(piece)
        connection.settimeout(PATIENCE)
        self.assertTrue(receive_exactly(connection, sent) == piece * (sent // len(piece)))

    def test_failed_handshakes_harm_no_other_client_of_the_loop(self) -> None:
        good = self.connect()
        with self.server.connect() as plain:
            plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
            self.assertNotIn(b"GET", receive_all(plain))
        self.expect_echo(good, b"one")
        with self.assertRaises(ssl.SSLCertVerificationError):
            self.connect(ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        self.expect_echo(good, b"two")

    def s_client(self, *flags: str) -> "subprocess.Popen[bytes]":
        command = ["openssl", "s_client", "-brief", "-connect", self.server.address, "-verify_return_error",
                   "-verify_hostname", "localhost", "-CAfile", str(certificates.authority().cert), *flags]
        client = self.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                                    stderr=subprocess.STDOUT, bufsize=0))
        watchdog = threading.Timer(PATIENCE, client.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        return client

    def test_s_client_after_a_key_update(self) -> None:
        # The line K updates the keys of both sides.
        client = self.s_client()
        assert client.stdin and client.stdout
        for line, answer in (b"before\n", b"before\n"), (b"K\n", b"KEYUPDATE\n"), (b"after\n", b"after\n"):
            client.stdin.write(line)
            self.assertIn(answer, iter(client.stdout.readline, b""))
        client.stdin.close()
        self.assertEqual(client.wait(), 0)

    def test_s_client_is_refused_old_versions_and_weak_ciphers(self) -> None:
        for flags, alert in ((["-tls1_1", "-cipher", "ALL:@SECLEVEL=0"], b"alert protocol version"),
                             (["-tls1_2", "-cipher", "ECDHE-ECDSA-AES128-SHA"], b"alert handshake failure")):
            self.assertIn(alert, self.s_client(*flags).communicate()[0])

    def test_bad_files_fail_at_start(self) -> None:
        cert, other_key = certificates.localhost().cert, certificates.authority().key
        for key, cause in (other_key, "does not match"), (certificates.folder() / "missing.key", "no such file"):
            result = run("echo_server", "--port", 0, "--cert", cert, "--key", key)
            self.assertEqual(result.returncode, 1)
            self.assertIn(str(key), result.stderr)
            self.assertIn(cause, result.stderr)
        self.assertEqual(run("echo_server", "--key", other_key).returncode, 2)
