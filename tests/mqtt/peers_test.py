"""The example "mqtt_client" with Mosquitto's broker, and Mosquitto's clients with "mqtt_broker".

transports: epoll io_uring
"""
import getpass
import shutil
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import certificates
from support.programs import PATIENCE, Server, assert_no_report, is_built, program, run

LINES = "".join(f"{number} {'x' * (number % 5) ** 7}\n" for number in range(300))


def free_ports(count):
    holders = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [holder.getsockname()[1] for holder in holders]
    for holder in holders:
        holder.close()
    return ports


class Peers(unittest.TestCase):
    def start(self, *command, **options):
        process = self.enterContext(subprocess.Popen(list(map(str, command)), text=True, **options))
        self.addCleanup(process.kill)
        return process

    def subscribe(self, *flags):
        process = self.start(program("mqtt_client"), *flags, "--subscribe", "t/#", "--qos", 2,
                             stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.assertEqual(process.stderr.readline(), "subscription: granted at QoS 2\n")
        return process

    def expect_lines(self, subscriber, lines):
        output, errors = subscriber.communicate(timeout=PATIENCE)
        assert_no_report("mqtt_client", errors)
        self.assertTrue(output == lines and subscriber.returncode == 0, errors)

    def relay(self, *flags, qos=2):
        subscriber = self.subscribe(*flags, "--count", LINES.count("\n"))
        publisher = self.start(program("mqtt_client"), *flags, "--publish", "t/x", "--qos", qos, stdin=self.lines())
        self.expect_lines(subscriber, LINES)
        self.assertEqual(publisher.wait(PATIENCE), 0)

    def lines(self):
        file = self.enterContext(tempfile.TemporaryFile("w+"))
        file.write(LINES)
        file.seek(0)
        return file

    def mosquitto(self, settings):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "conf").write_text(f"user {getpass.getuser()}\nset_tcp_nodelay true\n" + settings)
        broker = self.start(shutil.which("mosquitto") or "/usr/sbin/mosquitto", "-c", folder / "conf",
                            stderr=subprocess.PIPE)
        self.assertTrue(any(line.endswith("running\n") for line in broker.stderr))
        return broker

    def test_our_client_in_each_version_and_qos(self):
        [port] = free_ports(1)
        self.mosquitto(f"allow_anonymous true\nlistener {port} 127.0.0.1\n")
        for version in [], ["--v311"]:
            for qos in range(3):
                with self.subTest(version=version, qos=qos):
                    self.relay("--to", f"127.0.0.1:{port}", *version, qos=qos)

    @unittest.skipUnless(is_built("weir-tls") and is_built("weir-websocket"), "a module is off")
    def test_our_client_and_broker_on_tls_and_websocket(self):
        secure, web = free_ports(2)
        self.mosquitto(f"allow_anonymous true\nlistener {secure} 127.0.0.1\ncertfile {certificates.localhost().cert}\n"
                       f"keyfile {certificates.localhost().key}\n"
                       f"listener {web} 127.0.0.1\nsocket_domain ipv4\nprotocol websockets\n")
        tls = ["--tls", "localhost", "--cacert", certificates.authority().cert]
        self.relay("--to", f"127.0.0.1:{secure}", *tls)
        self.relay("--to", f"127.0.0.1:{web}", "--websocket", "ws://localhost/mqtt")
        with Server("mqtt_broker", "--threads", 2, "--websocket", *certificates.server_flags()) as broker:
            self.relay("--to", broker.address, *tls, "--websocket", "wss://localhost/mqtt")

    def test_a_message_that_is_too_large_for_our_client_does_not_block_its_session(self):
        [port] = free_ports(1)
        self.mosquitto(f"allow_anonymous true\nlistener {port} 127.0.0.1\n")
        subscriber = self.subscribe("--to", f"127.0.0.1:{port}", "--count", 1)
        for line in "x" * (16 << 20) + "\n", "small\n":
            run("mqtt_client", "--to", f"127.0.0.1:{port}", "--publish", "t/x", "--qos", 1, input=line, check=True)
        self.expect_lines(subscriber, "small\n")

    def test_our_client_says_why_it_is_refused_and_outlasts_its_broker(self):
        [port] = free_ports(1)
        listener = f"listener {port} 127.0.0.1\n"
        broker = self.mosquitto(listener)
        subscriber = self.start(program("mqtt_client"), "--to", f"127.0.0.1:{port}", "--subscribe", "t", "--count", 2,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.assertIn('the MQTT broker answers "not authorized"', subscriber.stderr.readline())
        for line in "first\n", "second\n":
            broker.kill()
            broker.wait()
            broker = self.mosquitto("allow_anonymous true\n" + listener)
            self.assertTrue(any(line.startswith("subscription") for line in subscriber.stderr))
            run("mqtt_client", "--to", f"127.0.0.1:{port}", "--publish", "t", input=line, check=True)
            self.assertEqual(subscriber.stdout.readline(), line)
        self.expect_lines(subscriber, "")

    @unittest.skipUnless(is_built("weir-tls"), "weir-tls is off")
    def test_mosquittos_clients_with_properties_and_a_session_over_tls(self):
        with Server("mqtt_broker", "--threads", 2, *certificates.server_flags()) as broker:
            def mosquitto(name, *flags):
                command = [f"mosquitto_{name}", "-h", "127.0.0.1", "-p", broker.port, "-V", 5, "-q", 2, "--cafile",
                           certificates.authority().cert, "-t", "t", *flags]
                return subprocess.run(list(map(str, command)), check=True, timeout=PATIENCE, stdout=subprocess.PIPE,
                                      text=True).stdout
            mosquitto("sub", "-c", "-i", "ann", "-E")
            mosquitto("pub", "-m", "hello", "-D", "publish", "user-property", "k", "v", "-D", "publish",
                      "content-type", "text")
            self.assertEqual(mosquitto("sub", "-c", "-i", "ann", "-C", 1, "-F", "%q %P %C %p"), "2 k:v text hello\n")
