"""grpcio's side of grpc_interop_test: `peer.py serve`, or `peer.py call PORT`. That test describes the requests."""
import struct
import sys
from concurrent import futures

import grpc

CODES = {code.value[0]: code for code in grpc.StatusCode}
SPECIAL = "\t\ntest with whitespace\r\nand Unicode BMP \u263a and non-BMP \U0001f608\t\n% "


def request(reply_size, compress=0, is_compressed=0, code=0, text=""):
    return struct.pack(">IBBB", reply_size, compress, is_compressed, code) + text.encode()


def respond(requests, context):
    metadata = dict(context.invocation_metadata())
    context.set_compression(grpc.Compression.Gzip)
    if "x-initial" in metadata:
        context.send_initial_metadata([("x-initial", metadata["x-initial"])])
        context.set_trailing_metadata([("x-trailing-bin", metadata["x-trailing-bin"])])
    for message in requests:
        size, compress, _, code = struct.unpack_from(">IBBB", message.ljust(7, b"\0"))
        if code:
            context.abort(CODES[code], message[7:].decode())
        if not compress:
            context.disable_next_message_compression()
        yield bytes(size)


def serve():
    server = grpc.server(futures.ThreadPoolExecutor(4), [grpc.method_handlers_generic_handler("t.T", {
        "Unary": grpc.unary_unary_rpc_method_handler(lambda message, context: next(respond([message], context))),
        "Stream": grpc.stream_stream_rpc_method_handler(respond)})])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    print(port, flush=True)
    sys.stdin.read()
    server.stop(0)


def failure(method, *arguments, **options):
    try:
        method(*arguments, **options)
    except grpc.RpcError as error:
        return error.code().value[0], error.details()


def call(port):
    channel = grpc.insecure_channel(f"127.0.0.1:{port}", [("grpc.enable_http_proxy", 0)])
    unary, stream = channel.unary_unary("/t.T/Unary"), channel.stream_stream("/t.T/Stream")
    assert unary(b"") == b""
    assert unary(request(314159) + bytes(271828)) == bytes(314159)
    assert unary(request(314159, 1, 1) + bytes(271828), compression=grpc.Compression.Gzip) == bytes(314159)
    assert failure(unary, request(0, 0, 1) + bytes(271828))[0] == 3
    assert [len(reply) for reply in stream(iter([request(31415, 1), request(92653)]))] == [31415, 92653]
    assert list(stream(iter([]))) == []
    assert failure(unary, request(0, code=2, text=SPECIAL)) == (2, SPECIAL)
    assert failure(list, stream(iter([request(1), request(0, code=9, text="late")]))) == (9, "late")
    assert failure(channel.unary_unary("/t.T/Missing"), b"")[0] == 12
    metadata = [("x-initial", "test value"), ("x-trailing-bin", b"\xab\xab\xab\xab")]
    _, outcome = unary.with_call(request(1), metadata=metadata)
    assert metadata[0] in outcome.initial_metadata() and metadata[1] in outcome.trailing_metadata()
    channel.close()


serve() if sys.argv[1] == "serve" else call(sys.argv[2])
