"""An echo server whose handler is Python, on the shared library alone: no header, macro or variadic call."""
import ctypes as c
import os
import queue
import socket
import unittest

from support.programs import BUILD, PATIENCE, receive_all, receive_exactly

WEIR_EPROTO = -71


def struct(**fields):
    return type("struct", (c.Structure,), {"_fields_": list(fields.items())})


def pointers(names):
    return dict.fromkeys(names.split(), c.c_void_p)


def sized(kind, **values):
    """What the options macros do."""
    return kind(struct_size=c.sizeof(kind), **values)


Error = struct(code=c.c_int, message=c.c_char * 252)
Msg = struct(type=c.c_void_p, value=c.c_void_p)
Bytes = struct(data=c.c_void_p, len=c.c_size_t, block=c.c_void_p)
AddressText = struct(text=c.c_char * 128)
Read = c.CFUNCTYPE(c.c_int, c.c_void_p, Msg)
OnError = c.CFUNCTYPE(c.c_int, c.c_void_p, c.POINTER(Error))
Handler = struct(struct_size=c.c_size_t, name=c.c_char_p, state_size=c.c_size_t,
                 **pointers("added active read_complete writability resume timer inactive removed"), read=Read,
                 **pointers("decode decode_last input_end event"), error=OnError,
                 **pointers("write flush shutdown close"))
# Options may end early: the fields that are left out take their defaults.
GroupOptions = struct(struct_size=c.c_size_t, loops=c.c_size_t)
ServerOptions = struct(struct_size=c.c_size_t, address=c.c_char_p, handler=c.POINTER(Handler),
                       **pointers("setup arg workers"))
FUNCTIONS = {
    "weir_group_new": (c.c_int, c.POINTER(GroupOptions), c.c_void_p, c.POINTER(Error)),
    "weir_group_stop": (c.c_int, c.c_void_p, c.c_uint64),
    "weir_group_free": (None, c.c_void_p),
    "weir_server_start": (c.c_int, c.POINTER(ServerOptions), c.c_void_p, c.POINTER(Error)),
    "weir_server_address": (c.c_void_p, c.c_void_p),
    "weir_server_free": (None, c.c_void_p),
    "weir_address_text": (AddressText, c.c_void_p),
    "weir_ctx_write": (c.c_int, c.c_void_p, Msg),
    "weir_ctx_close": (c.c_int, c.c_void_p),
    # These are inline in the headers.
    "weir_msg_bytes": (c.POINTER(Bytes), Msg),
    "weir_msg_of_bytes": (Msg, c.POINTER(Bytes)),
    "weir_bytes_starts_with": (c.c_bool, c.POINTER(Bytes), c.c_char_p, c.c_size_t),
    "weir_ctx_fail_text": (c.c_int, c.c_void_p, c.c_int, c.c_char_p),
}


def load():
    weir = c.CDLL(BUILD / "lib/libweir.so")
    for name, (result, *arguments) in FUNCTIONS.items():
        function = getattr(weir, name)
        function.restype, function.argtypes = result, arguments
    return weir


@unittest.skipIf(os.environ.get("WEIR_SANITIZE"), "Python cannot load a library that needs a sanitizer's runtime")
class EchoServer(unittest.TestCase):
    def setUp(self):
        self.weir = weir = load()
        self.errors = queue.Queue()
        self.handler = sized(Handler, name=b"python", read=Read(self.read), error=OnError(self.note_error))
        self.group, server, error = c.c_void_p(), c.c_void_p(), Error()
        self.assertEqual(weir.weir_group_new(sized(GroupOptions, loops=2), c.byref(self.group), error), 0)
        self.addCleanup(weir.weir_group_free, self.group)
        options = sized(ServerOptions, address=b"127.0.0.1:0", handler=c.pointer(self.handler), workers=self.group)
        self.assertEqual(weir.weir_server_start(options, c.byref(server), error), 0, error.message)
        self.addCleanup(weir.weir_server_free, server)
        self.port = int(weir.weir_address_text(weir.weir_server_address(server)).text.rpartition(b":")[2])

    def read(self, ctx, msg):
        piece = self.weir.weir_msg_bytes(msg)
        if self.weir.weir_bytes_starts_with(piece, b"!", 1):
            return self.weir.weir_ctx_fail_text(ctx, WEIR_EPROTO, b"100%s wrong%n")
        return self.weir.weir_ctx_write(ctx, self.weir.weir_msg_of_bytes(piece))

    def note_error(self, ctx, error):
        self.errors.put((error.contents.code, error.contents.message))
        return self.weir.weir_ctx_close(ctx)

    def connect(self):
        return self.enterContext(socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE))

    def test_echoes_on_both_loops_and_drains(self):
        connections = [self.connect() for _ in range(4)]
        for number, connection in enumerate(connections):
            text = b"hello %d " % number * 4000
            connection.sendall(text)
            self.assertEqual(receive_exactly(connection, len(text)), text)
            connection.close()
        self.assertEqual(self.weir.weir_group_stop(self.group, PATIENCE * 1000), 0)

    def test_plain_text_is_no_format(self):
        connection = self.connect()
        connection.sendall(b"!")
        self.assertEqual(self.errors.get(timeout=PATIENCE), (WEIR_EPROTO, b"100%s wrong%n: protocol error"))
        self.assertEqual(receive_all(connection), b"")
