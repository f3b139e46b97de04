"""The TLS examples on real sockets, against Python's ssl and openssl's s_client and s_server."""
import contextlib
import os
import socket
import ssl
import subprocess
import threading
import unittest
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from support import certificates
from support.programs import PATIENCE, Server, receive_all, receive_exactly, run


def start(test: unittest.TestCase, command: list[str]) -> "subprocess.Popen[bytes]":
    process = test.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                                 stderr=subprocess.STDOUT, bufsize=0))
    watchdog = threading.Timer(PATIENCE, process.kill)
    watchdog.start()
    test.addCleanup(process.kill)
    test.addCleanup(watchdog.cancel)
    return process


class EchoOverTls(unittest.TestCase):
    server: Server
    mode: list[str] = []

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = cls.enterClassContext(
            Server("echo_server", "--threads", 1, *certificates.server_flags(), *cls.mode))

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
        return start(self, command)

    def expect_echo_across_key_update(self, client: "subprocess.Popen[bytes]", command: bytes, done: bytes) -> None:
        assert client.stdin and client.stdout
        for line, answer in (b"before\n", b"before\n"), (command, done), (b"after\n", b"after\n"):
            client.stdin.write(line)
            self.assertTrue(any(said.endswith(answer) for said in client.stdout), answer)
        client.stdin.close()
        self.assertEqual(client.wait(), 0)

    def test_s_client_with_each_suite_and_a_key_update(self) -> None:
        for suite in "TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256":
            client = self.s_client("-ciphersuites", suite, "-record_padding", "512")
            self.expect_echo_across_key_update(client, b"K\n", b"KEYUPDATE\n")

    def test_gnutls_with_each_suite_and_a_key_update(self) -> None:
        for cipher in "AES-128-GCM", "AES-256-GCM", "CHACHA20-POLY1305":
            client = start(self, ["gnutls-cli", "--inline-commands", "--x509cafile", str(certificates.authority().cert),
                                  "--priority", f"NORMAL:-VERS-ALL:+VERS-TLS1.3:-CIPHER-ALL:+{cipher}",
                                  "--port", str(self.server.port), "127.0.0.1"])
            self.expect_echo_across_key_update(client, b"^rekey^\n", b"Rekey was completed\n")

    def test_s_client_is_refused_old_versions_and_weak_ciphers(self) -> None:
        for flags, alert in ((["-tls1_1", "-cipher", "ALL:@SECLEVEL=0"], b"alert protocol version"),
                             (["-tls1_2", "-cipher", "ECDHE-ECDSA-AES128-SHA"], b"alert handshake failure")):
            self.assertIn(alert, self.s_client(*flags).communicate()[0])


class EchoOverCompactTls(EchoOverTls):
    mode = ["--tls-compact"]


class Refusals(unittest.TestCase):

    def test_a_stricter_minimum_version_in_the_configuration_of_openssl_holds(self) -> None:
        strict = certificates.folder() / "strict.cnf"
        strict.write_text("openssl_conf = a\n[a]\nssl_conf = b\n[b]\nsystem_default = c\n[c]\nMinProtocol = TLSv1.3\n")
        context = certificates.client_context()
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        with Server("echo_server", *certificates.server_flags(), env=os.environ | {"OPENSSL_CONF": strict}) as server:
            with self.assertRaisesRegex(ssl.SSLError, "protocol version"):
                context.wrap_socket(server.connect(), server_hostname="localhost")

    def test_bad_files_fail_at_start(self) -> None:
        cert, other_key = certificates.localhost().cert, certificates.authority().key
        for key, cause in (other_key, "does not match"), (certificates.folder() / "missing.key", "no such file"):
            result = run("echo_server", "--port", 0, "--cert", cert, "--key", key)
            self.assertEqual(result.returncode, 1)
            self.assertIn(str(key), result.stderr)
            self.assertIn(cause, result.stderr)
        self.assertEqual(run("echo_server", "--key", other_key).returncode, 2)


class Client(unittest.TestCase):
    mode: list[str] = []

    def talk(self, address: str, *flags: object, text: str = "") -> "subprocess.CompletedProcess[str]":
        return run("tls_client", "--cacert", certificates.authority().cert, *self.mode, *flags, address, input=text)

    def talk_to_python(self, serve: Callable[[ssl.SSLSocket], object], *flags: object,
                       text: str = "") -> "subprocess.CompletedProcess[str]":
        def accept() -> None:
            with listener.accept()[0] as plain, contextlib.suppress(ssl.SSLError):
                plain.settimeout(PATIENCE)
                with certificates.server_context().wrap_socket(plain, server_side=True) as connection:
                    serve(connection)

        with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
            listener.settimeout(PATIENCE)
            served = pool.submit(accept)
            result = self.talk(f"127.0.0.1:{listener.getsockname()[1]}", *flags, text=text)
            served.result()
        return result

    def test_python_answers_after_the_half_close(self) -> None:
        def shout(connection: ssl.SSLSocket) -> None:
            connection.sendall(receive_all(connection).upper())
            connection.unwrap().close()

        text = "a line of text\n" * 20000
        result = self.talk_to_python(shout, text=text)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue(result.stdout == text.upper())

    def test_an_end_without_close_notify_is_reported(self) -> None:
        result = self.talk_to_python(lambda connection: connection.sendall(receive_all(connection)), text="cut")
        self.assertEqual((result.returncode, result.stdout), (1, "cut"))
        self.assertIn("possible truncation", result.stderr)

    def test_a_refused_server_gets_nothing_and_the_connect_says_why(self) -> None:
        for flags, reason in ((["--name", "other.test"], "hostname mismatch"),
                              (["--cacert", certificates.localhost().cert], "unable to get local issuer")):
            result = self.talk_to_python(lambda connection: self.fail("a handshake"), *flags, text="secret")
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, f"connect to 127.0.0.1.*{reason}")

    def test_s_server_with_alpn_and_a_client_certificate(self) -> None:
        own = [str(word) for word in certificates.server_flags()]
        server = start(self, ["openssl", "s_server", "-accept", "127.0.0.1:0", "-rev", "-alpn", "b", "-Verify", "1",
                              "-verify_return_error", "-CAfile", str(certificates.authority().cert), "-tls1_2", *own])
        assert server.stdout
        address = next(line for line in server.stdout if line.startswith(b"ACCEPT")).split()[1].decode()
        result = self.talk(address, "--alpn", "a,b", *own, text="stressed\n")
        self.assertEqual((result.returncode, result.stdout), (0, "desserts\n"), result.stderr)
        self.assertRegex(result.stderr, 'TLSv1.2, .*GCM.*, ALPN "b", with CN=localhost')
        self.assertIn("alert handshake failure", self.talk(address).stderr)


class CompactClient(Client):
    mode = ["--tls-compact"]


class BothOnOnePort(unittest.TestCase):
    mode: list[str] = []

    def expect(self, connection: socket.socket, question: bytes, answer: bytes) -> None:
        connection.sendall(question)
        self.assertEqual(receive_exactly(connection, len(answer)), answer)

    def secure(self, plain: socket.socket) -> ssl.SSLSocket:
        return certificates.client_context().wrap_socket(plain, server_hostname="localhost")

    def test_starttls(self) -> None:
        with Server("starttls_server", *certificates.server_flags(), *self.mode) as server:
            with server.connect() as plain:
                self.expect(plain, b"one\r\nSTARTTLS\r\n", b"plain: one\r\ngo ahead\r\n")
                with self.secure(plain) as connection:
                    self.expect(connection, b"two\nSTARTTLS\n", b"secure: two\r\nerror: TLS has begun already\r\n")
            with server.connect() as plain, self.assertRaises(ConnectionResetError):
                plain.sendall(b"STARTTLS\r\nsmuggled\r\n")
                plain.recv(1)

    def test_the_detector(self) -> None:
        with Server("tls_or_plain_server", *certificates.server_flags(), *self.mode) as server:
            with server.connect() as plain, self.secure(server.connect()) as connection:
                self.expect(plain, b"one", b"you speak plain text\r\none")
                self.expect(connection, b"two", b"you speak TLSv1.3\r\ntwo")


class BothOnOneCompactPort(BothOnOnePort):
    mode = ["--tls-compact"]
