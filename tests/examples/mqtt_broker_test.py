"""The example "mqtt_broker", with Mosquitto's clients and with packets made by hand."""
import itertools
import socket
import struct
import subprocess
import unittest

from support.programs import PATIENCE, Server, receive_all, receive_exactly

PING, PONG, DISCONNECT = b"\xc0\0", b"\xd0\0", b"\xe0\0"
ACCEPTED = b"\x20\2\0\0"


def field(data: bytes) -> bytes:
    return struct.pack(">H", len(data)) + data


def packet(first: int, body: bytes) -> bytes:
    header, rest = [first], len(body)
    while rest > 127:
        header.append(rest & 127 | 128)
        rest >>= 7
    return bytes([*header, rest]) + body


def connect(name: bytes = b"", flags: int = 2, level: int = 4, will: bytes = b"") -> bytes:
    head = field(b"MQTT") + bytes([level, flags | (4 if will else 0), 0, 0]) + field(name)
    return packet(0x10, head + (field(b"will") + field(will) if will else b""))


def publish(topic: bytes, payload: bytes = b"") -> bytes:
    return packet(0x30, field(topic) + payload)


def subscribe(*filters: bytes) -> bytes:
    return packet(0x82, b"\0\7" + b"".join(field(one) + b"\1" for one in filters))


def matches(pattern: list[bytes], topic: list[bytes]) -> bool:
    if pattern[0] in (b"#", b"+") and topic[0].startswith(b"$"):
        return False
    if pattern[-1] == b"#":
        pattern, topic = pattern[:-1], topic[:len(pattern) - 1]
    return len(pattern) == len(topic) and all(wanted in (b"+", level) for wanted, level in zip(pattern, topic))


class MqttBroker(unittest.TestCase):
    def setUp(self) -> None:
        self.server = self.enterContext(Server("mqtt_broker", "--threads", 2))

    def expect(self, client: socket.socket, data: bytes) -> None:
        self.assertEqual(receive_exactly(client, len(data)), data)

    def join(self, *filters: bytes, hello: bytes = connect()) -> socket.socket:
        client = self.enterContext(self.server.connect())
        client.sendall(hello + (subscribe(*filters) if filters else b""))
        self.expect(client, ACCEPTED + (packet(0x90, b"\0\7" + b"\1" * len(filters)) if filters else b""))
        return client

    def test_mosquittos_clients(self) -> None:
        to = ["-h", self.server.host, "-p", str(self.server.port)]
        command = ["stdbuf", "-oL", "mosquitto_sub", *to, "-d", "-v", "-C", "4", "-W", str(PATIENCE),
                   "-t", "home/+/heat", "-t", "yard/#"]
        subscriber = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
        self.addCleanup(subscriber.kill)
        assert subscriber.stdout
        self.assertTrue(any(line.startswith("Subscribed") for line in subscriber.stdout))
        large = "x" * 30000
        for topic, qos, payload in [("home/hall/light", 0, "on"), ("home/küche/heat", 0, "21.5"), ("yard", 1, "wet"),
                                    ("yard/a/b", 2, "dry"), ("yard/log", 0, large)]:
            subprocess.run(["mosquitto_pub", *to, "-u", "ann", "-P", "word", "-t", topic, "-q", str(qos),
                            "-m", payload], check=True, timeout=PATIENCE)
        self.assertCountEqual([line for line in subscriber.stdout.read().splitlines() if not line.startswith("Client")],
                              ["home/küche/heat 21.5", "yard wet", "yard/a/b dry", f"yard/log {large}"])
        self.assertEqual(subscriber.wait(PATIENCE), 0)

    def test_every_short_filter_matches_what_it_should(self) -> None:
        def paths(*levels: bytes) -> list[list[bytes]]:
            every = (list(path) for count in (1, 2, 3) for path in itertools.product(levels, repeat=count))
            return [path for path in every if path != [b""] and b"#" not in path[:-1]]

        topics = paths(b"a", b"", b"$b")
        client = self.join()
        for pattern in paths(b"a", b"", b"$b", b"+", b"#"):
            text = b"/".join(pattern)
            client.sendall(subscribe(text, text) + b"".join(publish(b"/".join(topic)) for topic in topics) +
                           packet(0xa2, b"\0\5" + field(text) + field(b"never/there")))
            heard = b"".join(publish(b"/".join(topic)) for topic in topics if matches(pattern, topic))
            self.expect(client, b"\x90\4\0\7\1\1" + heard + b"\xb0\2\0\5")

    def test_messages_reach_every_loop_in_order(self) -> None:
        subscribers = [self.join(b"n") for _ in range(2)]
        messages = b"".join(publish(b"n", b"%d" % number * (number % 7) ** 3) for number in range(2000))
        self.join().sendall(messages)
        for subscriber in subscribers:
            self.assertTrue(receive_exactly(subscriber, len(messages)) == messages)

    def test_a_will_follows_a_loss_or_a_takeover_but_no_goodbye(self) -> None:
        watcher = self.join(b"will")
        polite = self.join(hello=connect(will=b"polite"))
        polite.sendall(DISCONNECT)
        self.assertEqual(receive_all(polite), b"")
        polite.close()
        self.join(hello=connect(will=b"lost")).close()
        self.expect(watcher, publish(b"will", b"lost"))
        old = self.join(hello=connect(b"ann", will=b"old"))
        for name in b"old", b"new":
            new = self.join(hello=connect(b"ann", will=b"new"))
            self.assertRaises(ConnectionResetError, receive_all, old)
            self.expect(watcher, publish(b"will", name))
            old = new

    def test_a_subscriber_that_falls_behind_misses_messages_and_stays(self) -> None:
        sleeper = self.join(*map(b"/".join, itertools.product([b"a", b"+"], repeat=6)))  # 64 copies of each
        message = publish(b"a/a/a/a/a/a", bytes(1 << 20))
        sleeper.sendall(message + PING)
        count = 0
        while (start := receive_exactly(sleeper, 2)) != PONG:
            self.assertTrue(start + receive_exactly(sleeper, len(message) - 2) == message)
            count += 1
        self.assertIn(count, range(32, 64))

    def test_subscriptions_past_the_limit_are_refused(self) -> None:
        client = self.join(*[b"%d" % number for number in range(4096)])
        client.sendall(subscribe(b"one more", b"0"))
        self.expect(client, b"\x90\4\0\7\x80\1")

    def test_connections_past_the_limit_are_refused(self) -> None:
        self.server = self.enterContext(Server("mqtt_broker", "--max-clients", 1))
        self.join()
        with self.assertRaises(ConnectionError), self.server.connect() as client:
            client.recv(1)

    def test_refusals(self) -> None:
        for sent, answer, words in [
                (connect(level=6), b"\x20\2\0\1", ""),
                (connect(flags=0), b"\x20\2\0\2", ""),
                (connect(flags=3), b"", "impossible connect flags"),
                (b"GET / HTTP/1.1\r\n", b"", "begins with 0x47"),
                (PING, b"", "CONNECT must come first"),
                (connect() * 2, ACCEPTED, "only once"),
                (connect() + b"\x30\x81\x80\x80\x08", ACCEPTED, "over 16777216 bytes"),
                (connect() + b"\x30\x80\x80\x80\x80", ACCEPTED, "over 4 bytes"),
                (connect() + b"\x30\3\0\5a", ACCEPTED, "its fields do not match"),
                (connect() + publish(b"a/+"), ACCEPTED, "misplaced wildcard"),
                (connect() + subscribe(b"a/#/b"), ACCEPTED, "misplaced wildcard"),
                (connect() + subscribe(b"a+"), ACCEPTED, "misplaced wildcard"),
                (connect() + subscribe(), ACCEPTED, "no filter"),
                (connect() + publish(b"\xed\xa0\x80"), ACCEPTED, "not UTF-8"),
                (connect() + publish(b"a\0"), ACCEPTED, "not UTF-8"),
                (connect() + publish(b"/" * 128), ACCEPTED, "too many levels")]:
            with self.subTest(sent), self.server.connect() as client:
                logged = len(self.server.errors())
                client.sendall(sent)
                self.assertEqual(receive_all(client), answer)
                self.assertIn(words, self.server.errors()[logged:])
