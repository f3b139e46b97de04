"""What the example "mqtt_broker" must do with sessions, wills, retained messages and version 5's options."""
import struct
import time
import unittest
from collections import namedtuple

from support.programs import Server, receive_all, receive_exactly

Message = namedtuple("Message", "topic payload qos retain properties duplicate", defaults=(0, False, b"", False))
NO_LOCAL, AS_PUBLISHED, RETAINED_IF_NEW, RETAINED_NEVER = 4, 8, 16, 32


def field(data):
    return struct.pack(">H", len(data)) + data


def seconds(identifier, value):
    return struct.pack(">BI", identifier, value)


def expiry(value):
    return seconds(0x11, value)


class Client:
    """Packets are under 128 bytes, so that each length is one byte."""

    def __init__(self, test, name=b"", version=5, clean=True, properties=b"", will=None, keep_alive=0):
        self.socket, self.version = test.enterContext(test.server.connect()), version
        flags, tail = clean << 1, b""
        if will:
            flags |= 4 | will.qos << 3 | will.retain << 5
            tail = self.properties(will.properties) + field(will.topic) + field(will.payload)
        self.send(0x10, field(b"MQTT") + bytes([version, flags, 0, keep_alive]) + self.properties(properties) +
                  field(name) + tail)
        first, body = self.take()
        assert first == 0x20
        self.resumed, self.reason, self.terms = body[0], body[1], body[3:]

    def properties(self, data=b""):
        return bytes([len(data)]) + data if self.version == 5 else b""

    def send(self, first, body=b""):
        self.socket.sendall(bytes([first, len(body)]) + body)

    def take(self):
        first, length = receive_exactly(self.socket, 2)
        return first, receive_exactly(self.socket, length)

    def subscribe(self, text, options=2, properties=b""):
        self.send(0x82, b"\0\1" + self.properties(properties) + field(text) + bytes([options]))
        assert self.take() == (0x90, b"\0\1" + self.properties() + bytes([options & 3]))
        return self

    def publish(self, topic, payload, qos=0, retain=False, properties=b""):
        """It returns once the broker has dealt with the message."""
        self.send(0x30 | qos << 1 | retain, field(topic) + b"\0\7"[:2 * qos] + self.properties(properties) + payload)
        if qos == 2:
            assert self.take() == (0x50, b"\0\7")
            self.send(0x62, b"\0\7")
        if not qos:
            self.send(0xc0)
        assert self.take()[0] == (0xd0, 0x40, 0x70)[qos]

    def parse(self, first, body):
        assert first >> 4 == 3, (first, body)
        qos, end = first >> 1 & 3, 2 + body[1]
        topic, self.last_id, rest = body[2:end], body[end:end + 2], body[end + 2 * bool(qos):]
        properties, payload = (rest[1:1 + rest[0]], rest[1 + rest[0]:]) if self.version == 5 else (b"", rest)
        return Message(topic, payload, qos, bool(first & 1), properties, bool(first & 8))

    def hear(self):
        return self.parse(*self.take())

    def heard(self):
        """All that is on its way: the answer to a ping comes behind it."""
        self.send(0xc0)
        return [self.parse(*packet) for packet in iter(self.take, (0xd0, b""))]

    def leave(self, body=b""):
        self.send(0xe0, body)
        rest = receive_all(self.socket)
        self.socket.close()
        return rest


class Broker(unittest.TestCase):
    def setUp(self):
        self.server = self.enterContext(Server("mqtt_broker", "--threads", 2))

    def test_a_message_goes_at_the_lower_qos_between_any_versions(self):
        listeners = [Client(self, version=4 + qos % 2).subscribe(b"t", qos) for qos in range(3)]
        for qos in range(3):
            Client(self, version=5 - qos % 2).publish(b"t", b"m", qos)
        for most, listener in enumerate(listeners):
            self.assertEqual(listener.heard(), [Message(b"t", b"m", min(qos, most)) for qos in range(3)])

    def test_a_qos_2_message_that_is_repeated_before_its_release_goes_out_once(self):
        listener, sender = Client(self).subscribe(b"t", 0), Client(self, version=4)
        for first in 0x34, 0x3c:
            sender.send(first, field(b"t") + b"\0\7m")
            self.assertEqual(sender.take(), (0x50, b"\0\7"))
        self.assertEqual(listener.heard(), [Message(b"t", b"m")])

    def test_retained_messages_are_replaced_and_removed(self):
        sender, live = Client(self), Client(self).subscribe(b"a/1", 0)
        faithful = Client(self).subscribe(b"a/1", AS_PUBLISHED)
        for topic, payload in (b"a/1", b"old"), (b"a/1", b"new"), (b"a/2", b"gone"), (b"a/2", b""), (b"$a", b"hid"):
            sender.publish(topic, payload, 1, retain=True)
        sender.publish(b"a/1", b"passing")
        self.assertEqual([message.retain for message in live.heard()], [False] * 3)
        self.assertEqual([message.retain for message in faithful.heard()], [True, True, False])
        retained, late = [Message(b"a/1", b"new", 1, True)], Client(self)
        self.assertEqual(Client(self, version=4).subscribe(b"#").heard(), retained)
        for text, options, due in [(b"a/+", RETAINED_IF_NEW, retained), (b"a/+", RETAINED_IF_NEW, []),
                                   (b"a/+", 0, retained), (b"a/1", RETAINED_NEVER, []), (b"$share/g/#", 0, [])]:
            self.assertEqual(late.subscribe(text, 1 | options).heard(), due)

    def test_a_filter_that_a_subscribe_repeats_counts_each_time_up_to_a_limit(self):
        Client(self).publish(b"t", b"m", retain=True)
        for options, copies in ([RETAINED_IF_NEW] * 2, 1), ([0, RETAINED_NEVER], 1), ([0] * 2, 2), ([0] * 30, 8):
            client = Client(self)
            client.send(0x82, b"\0\1\0" + b"".join(field(b"t") + bytes([each]) for each in options))
            self.assertEqual(client.take()[0], 0x90)
            self.assertEqual(client.heard(), [Message(b"t", b"m", retain=True)] * copies)

    def test_the_connack_announces_the_largest_packet(self):
        client = Client(self)
        self.assertIn(b"\x27" + struct.pack(">I", 16 << 20), client.terms)
        client.socket.sendall(b"\x30\xfc\xff\xff\x07")
        self.assertEqual(receive_all(client.socket), b"\xe0\1\x95")

    def test_a_message_that_finds_no_room_in_a_session_is_logged(self):
        Client(self, b"absent", properties=expiry(300)).subscribe(b"t").leave()
        sender = Client(self)
        for _ in range(17):
            self.assertNotIn("misses", self.server.errors())
            sender.socket.sendall(b"\x32\x80\x80\x80\1" + (field(b"t") + b"\0\7\0").ljust(2 << 20))
            self.assertEqual(sender.take(), (0x40, b"\0\7"))
        self.assertIn("a subscriber misses a message", self.server.errors())

    def test_a_session_keeps_subscriptions_and_messages_until_a_clean_start(self):
        sender = Client(self)
        for version in 4, 5:
            def come(clean=False):
                return Client(self, b"ann%d" % version, version, clean, expiry(300))
            first = come().subscribe(b"t")
            sender.publish(b"t", b"unanswered", 1)
            self.assertEqual((first.resumed, first.hear().duplicate), (0, False))
            first.leave()
            sender.publish(b"t", b"missed")
            sender.publish(b"t", b"kept", 2)
            second = come()
            self.assertEqual((second.resumed, second.hear()), (1, Message(b"t", b"unanswered", 1, duplicate=True)))
            self.assertEqual(second.last_id, first.last_id)
            self.assertEqual(second.heard(), [Message(b"t", b"kept", 2)])
            third = come(clean=True)
            sender.publish(b"t", b"nobody's", 1)
            self.assertEqual((third.resumed, third.heard()), (0, []))
        self.assertEqual(receive_all(second.socket), b"\xe0\1\x8e")

    def test_a_disconnect_may_shorten_a_session_but_not_begin_one(self):
        Client(self, b"ann", properties=expiry(300)).leave(b"\0\5" + expiry(0))
        again = Client(self, b"ann", clean=False)
        self.assertEqual((again.resumed, again.leave(b"\0\5" + expiry(300))), (0, b"\xe0\1\x82"))
        self.assertEqual(Client(self, b"ann", clean=False).resumed, 0)

    def test_a_will_has_its_qos_retain_and_properties(self):
        watcher = Client(self).subscribe(b"w", 2 | AS_PUBLISHED)
        will = Message(b"w", b"gone", 1, True, b"\3" + field(b"text"))
        Client(self, will=will._replace(properties=seconds(0x18, 0) + will.properties)).leave(b"\4")
        self.assertEqual(watcher.hear(), will)
        rude = Client(self, will=Message(b"w", b"rude"))
        rude.send(0xd0)
        self.assertEqual(watcher.hear(), Message(b"w", b"rude"))

    def test_what_takes_time(self):
        def will(payload, delay):
            return Message(b"w", payload, properties=seconds(0x18, delay))
        watcher, sender, began = Client(self).subscribe(b"w", 0), Client(self), time.monotonic()
        sender.publish(b"r/short", b"m", retain=True, properties=seconds(2, 1))
        sender.publish(b"r/long", b"m", retain=True, properties=seconds(2, 1000))
        Client(self, b"back", properties=expiry(300), will=will(b"never", 300)).leave(b"\4")
        Client(self, b"back", clean=False).leave()
        Client(self, b"late", properties=expiry(300), will=will(b"delayed", 1)).socket.close()
        Client(self, b"ends", properties=expiry(1), will=will(b"expired", 300)).socket.close()
        silent = Client(self, keep_alive=1, will=will(b"silent", 0))
        self.assertEqual(receive_all(silent.socket), b"\xe0\1\x8d")
        silent.socket.close()
        self.assertCountEqual([watcher.hear().payload for _ in range(3)], [b"delayed", b"expired", b"silent"])
        self.assertEqual([Client(self, name, clean=False).resumed for name in (b"late", b"ends")], [1, 0])
        [left] = Client(self).subscribe(b"r/#").heard()
        self.assertEqual(left.topic, b"r/long")
        self.assertTrue(1 <= 1000 - struct.unpack(">BI", left.properties)[1] <= time.monotonic() - began + 1)

    def test_properties_are_passed_on_in_order_but_aliases_are_not(self):
        listener, sender = Client(self).subscribe(b"t", 0, b"\x0b\x09"), Client(self)
        old = Client(self, version=4).subscribe(b"t")
        users = b"\x26" + field(b"b") + field(b"1") + b"\x08" + field(b"r") + b"\x26" + field(b"a") + field(b"2")
        for topic in b"t", b"":
            sender.publish(topic, b"m", properties=b"\x23\0\1" + users)
        self.assertEqual(listener.heard(), [Message(b"t", b"m", properties=users + b"\x0b\x09")] * 2)
        self.assertEqual(old.heard(), [Message(b"t", b"m")] * 2)

    def test_no_local_and_unsubscribing(self):
        client = Client(self).subscribe(b"t", NO_LOCAL)
        client.publish(b"t", b"own", 1)
        Client(self).publish(b"t", b"other's")
        self.assertEqual(client.heard(), [Message(b"t", b"other's")])
        client.send(0xa2, b"\0\2\0" + field(b"t") * 2)
        self.assertEqual(client.take(), (0xb0, b"\0\2\0\0\x11"))

    def test_each_group_of_a_shared_subscription_gets_each_message_once(self):
        Client(self, b"absent", properties=expiry(300)).subscribe(b"$share/a/t").leave()
        members = [Client(self).subscribe(text, 0) for text in (b"$share/a/t", b"$share/a/t", b"$share/b/t", b"t")]
        sender = Client(self)
        for number in range(6):
            sender.publish(b"t", b"%d" % number, 1)
        first, second, alone, plain = ([int(message.payload) for message in one.heard()] for one in members)
        self.assertTrue(first and second)
        self.assertEqual([sorted(first + second), alone, plain], [list(range(6))] * 3)

    def test_a_clients_terms_are_kept(self):
        listener = Client(self, b"ann", properties=b"\x21\0\1" + seconds(0x27, 20)).subscribe(b"t")
        sender = Client(self)
        for payload in b"1", b"too large for the listener", b"2":
            sender.publish(b"t", payload, 1)
        self.assertEqual(listener.heard(), [Message(b"t", b"1", 1)])
        listener.send(0x40, listener.last_id)
        self.assertEqual(listener.heard(), [Message(b"t", b"2", 1)])

    def test_the_connack_names_a_nameless_client_and_refuses_unknown_methods(self):
        first, second = Client(self, clean=False, properties=expiry(300)), Client(self)
        name = first.terms.partition(b"\x12")[2][2:]
        self.assertTrue(name and first.terms != second.terms)
        self.assertEqual(Client(self, name, clean=False).resumed, 1)
        self.assertEqual(Client(self, properties=b"\x15" + field(b"SCRAM")).reason, 0x8c)

    def test_clients_hear_of_a_shutdown(self):
        client = Client(self)
        self.server.process.terminate()
        self.assertEqual(receive_all(client.socket), b"\xe0\1\x8b")
        client.socket.close()
        self.server.process.wait()
