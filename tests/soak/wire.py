"""Small blocking clients that tell, from the bytes on the wire alone, what became of each request.

`download` and `echo` return the body of a reply that its protocol shows to be complete, or raise Unanswered or Cut.
"""
import socket
import struct
import time

from support.programs import PATIENCE

TCP_ESTABLISHED = 1


class Unanswered(Exception):
    """The connection ended, or the request was refused, before any of a reply."""


class Cut(Exception):
    """A reply began, and ended in a way that the client can tell from its proper end."""


class Dismissed(Exception):
    """The server ended the conversation in good order, and the request crossed that on the wire."""


class Wire:
    """A connection. `on_read` is told the size of each read, and may sleep; `send_seconds` stretches each send."""

    def __init__(self, address, tls=None, narrow=False):
        self.socket, self.unread = socket.socket(), bytearray()
        self.on_read, self.send_seconds = None, 0
        self.is_reusable = True
        self.socket.settimeout(PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if narrow:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        try:
            self.socket.connect(address)
            if tls:
                self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
            self.greet()
        except (OSError, EOFError) as error:
            self.socket.close()
            raise Unanswered(f"while connecting: {error!r}")

    def greet(self):
        pass

    def has_ended(self):
        """Whether the server's FIN or reset has arrived, read or not."""
        return self.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1)[0] != TCP_ESTABLISHED

    def send(self, data):
        step = -(-len(data) // 10) if self.send_seconds else len(data)
        for start in range(0, len(data), step):
            if start:
                time.sleep(self.send_seconds / 10)
            self.socket.sendall(data[start:start + step])

    def fill(self):
        data = self.socket.recv(1 << 16)
        if not data:
            raise EOFError("the stream ended")
        self.unread += data
        if self.on_read:
            self.on_read(len(data))

    def take(self, size):
        while len(self.unread) < size:
            self.fill()
        data = bytes(self.unread[:size])
        del self.unread[:size]
        return data

    def take_through(self, ending):
        while ending not in self.unread:
            self.fill()
        return self.take(self.unread.index(ending) + len(ending))


class Http1(Wire):
    BUSY_SECONDS = 0.1
    last_sent_at = None

    def download(self, name, content):
        return self.exchange(b"GET /files/%s HTTP/1.1\r\nHost: localhost\r\n\r\n" % name.encode())

    def echo(self, body):
        return self.exchange(b"POST /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(body) + body)

    def exchange(self, request):
        # A server may close a connection that is idle, as this one is if its thread was kept waiting. A busy one
        # must be told first.
        previous, self.last_sent_at = self.last_sent_at, time.monotonic()
        crossed = False
        try:
            try:
                self.send(request)
            finally:
                crossed = previous and self.has_ended() and time.monotonic() - previous > self.BUSY_SECONDS
            head = self.take_through(b"\r\n\r\n").lower()
        except (OSError, EOFError) as error:
            raise Dismissed() if crossed else Unanswered(repr(error))
        if not head.startswith(b"http/1.1 200"):
            raise Unanswered(head.partition(b"\r")[0].decode())
        self.is_reusable &= b"\nconnection: close" not in head
        return self.take_body(head)

    def take_body(self, head):
        try:
            if b"\ntransfer-encoding: chunked" not in head:
                return self.take(int(head.partition(b"\ncontent-length:")[2].split()[0]))
            body = bytearray()
            while size := int(self.take_through(b"\r\n"), 16):
                body += self.take(size + 2)[:-2]
            self.take(2)
            return body
        except (OSError, EOFError) as error:
            raise Cut(repr(error))


class Relayed(Http1):
    """One exchange through a relay, which cannot know where a reply ends: only a reset shows that it was cut."""

    def greet(self):
        self.is_reusable = False

    def take_body(self, head):
        try:
            return super().take_body(head)
        except Cut as cut:
            if isinstance(cut.__context__, EOFError):
                return bytes(self.unread)
            raise


class Http2(Wire):
    DATA, HEADERS, RST_STREAM, SETTINGS, PING, GOAWAY, WINDOW_UPDATE = 0, 1, 3, 4, 6, 7, 8
    END_STREAM = ACK = 1
    END_HEADERS, GET, POST, HTTP, STATUS_200, WINDOW = 4, b"\x82", b"\x83", b"\x86", b"\x88", 1 << 30
    stream = -1

    def frame(self, kind, flags, stream, payload=b""):
        return len(payload).to_bytes(3, "big") + struct.pack(">BBI", kind, flags, stream) + payload

    def greet(self):
        initial_window = struct.pack(">HI", 4, self.WINDOW)
        self.send(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + self.frame(self.SETTINGS, 0, 0, initial_window) +
                  self.frame(self.WINDOW_UPDATE, 0, 0, struct.pack(">I", self.WINDOW)))

    def head(self, method, path, flags):
        self.stream += 2
        fields = method + self.HTTP + bytes([4, len(path)]) + path.encode() + b"\x01\x09localhost"
        return self.frame(self.HEADERS, self.END_HEADERS | flags, self.stream, fields)

    def download(self, name, content):
        return self.exchange(self.head(self.GET, f"/files/{name}", self.END_STREAM))

    def echo(self, body):
        """The bodies of one connection must fit in the server's first window."""
        head = self.head(self.POST, "/echo", 0)
        return self.exchange(head + self.frame(self.DATA, self.END_STREAM, self.stream, body))

    def acknowledge(self, kind, payload=b""):
        try:
            self.socket.sendall(self.frame(kind, self.ACK, 0, payload))
        except OSError:
            pass  # what has arrived can still be read

    def exchange(self, request):
        body, failure = bytearray(), Unanswered
        try:
            self.send(request)
            while True:
                size, (kind, flags, stream) = int.from_bytes(self.take(3), "big"), struct.unpack(">BBI", self.take(6))
                payload = self.take(size)
                if kind in (self.SETTINGS, self.PING) and not flags & self.ACK:
                    self.acknowledge(kind, payload if kind == self.PING else b"")
                elif kind == self.GOAWAY:
                    self.is_reusable = False
                    if int.from_bytes(payload[:4], "big") < self.stream:
                        raise failure("GOAWAY left it out")
                elif kind == self.RST_STREAM and stream == self.stream:
                    raise failure(f"RST_STREAM {int.from_bytes(payload, 'big')}")
                elif kind in (self.HEADERS, self.DATA):
                    if kind == self.DATA:
                        body += payload
                    elif self.STATUS_200 not in payload[:4]:  # a change of the table's size may come first
                        raise failure("the status is not 200")
                    failure = Cut
                    if flags & self.END_STREAM:
                        return body
        except (OSError, EOFError) as error:
            raise failure(repr(error))


class WebSocket(Wire):
    FINAL, BINARY, CLOSE, PING, PONG, MASKED, GOING_AWAY = 0x80, 2, 8, 9, 10, 0x80, b"\x03\xe9"

    def greet(self):
        self.send(b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n")
        head = self.take_through(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 101"):
            raise EOFError(head)

    def frame(self, opcode, payload):
        size = len(payload)
        length = (struct.pack(">B", self.MASKED | size) if size < 126 else
                  struct.pack(">BH", self.MASKED | 126, size) if size < 65536 else
                  struct.pack(">BQ", self.MASKED | 127, size))
        return bytes([self.FINAL | opcode]) + length + bytes(4) + payload

    def download(self, name, content):
        return self.echo(content)

    def echo(self, body):
        reply, failure = bytearray(), Unanswered
        try:
            try:
                self.send(self.frame(self.BINARY, body))
            except OSError:
                pass  # a Close frame may be waiting to explain it
            while True:
                first, size = self.take(2)
                opcode = first & 15
                if opcode < self.CLOSE:
                    failure = Cut
                if size >= 126:
                    size = int.from_bytes(self.take(2 if size == 126 else 8), "big")
                payload = self.take(size)
                if opcode == self.CLOSE:
                    # No data may follow a Close frame (RFC 6455, 5.5.1), so that is the message's answer.
                    is_in_order = failure is Unanswered and payload.startswith(self.GOING_AWAY)
                    raise Dismissed() if is_in_order else failure(f"Close {payload!r}")
                if opcode == self.PING:
                    self.socket.sendall(self.frame(self.PONG, payload))
                elif opcode < self.CLOSE:
                    reply += payload
                    if first & self.FINAL:
                        return reply
        except (OSError, EOFError) as error:
            raise failure(repr(error))
