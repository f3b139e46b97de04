/* http3_fuzz.c: any bytes on any streams of a peer, to a server or a client. What the handlers read must not
 * depend on how the bytes are split, and what is written must be whole frames. QUIC is left out: see
 * http3.cmake.
 *
 * The first byte chooses the role and the limits, and the second the split. Steps follow, each a byte with
 * its stream and its deed, a length, and that many bytes. */
#undef NDEBUG
#include "http_checker.h"

#include <assert.h>
#include <weir/http3.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { CLIENT = 1, TIGHT = 2, UPGRADES = 4, LONGEST_INPUT = 20000 };
enum { REQUESTS = 4, PEER_STREAMS = 8, OWN_CONTROL = PEER_STREAMS };
enum deed { SEND, SEND_LAST, RESET, STOP, WAIT, DRAIN, DEEDS };

struct fake_stream {
    weir_ctx *carrier; /* NULL before it is opened, and after it has gone. */
    weir_buf output;
    uint64_t fed_bytes, input_length;
    bool is_opened, is_stopped, is_reset, has_fin;
};

static struct fake_connection {
    unsigned mode;
    weir_embedded *embedded;
    weir_quic_protocol protocol;
    struct fake_stream streams[PEER_STREAMS + 1];
    size_t opened_requests;
    struct http_checks checks;
} fake;

/* The streams */

static struct fake_stream *fake_of(weir_channel *channel)
{
    for (struct fake_stream *stream = fake.streams;; stream++)
        if (stream->carrier && weir_ctx_channel(stream->carrier) == channel)
            return stream;
}

static int gather(weir_ctx *carrier, weir_msg msg)
{
    struct fake_stream *stream = weir_ctx_arg(carrier);
    if (stream->is_reset)
        return -EPIPE;
    if (msg.type == &weir_marker_type) {
        weir_marker_reached(msg);
        return 0;
    }
    assert(!stream->has_fin);
    return weir_buf_append(&stream->output, weir_msg_bytes(msg)->data, weir_msg_bytes(msg)->len);
}

static int shut_down(weir_ctx *carrier)
{
    ((struct fake_stream *)weir_ctx_arg(carrier))->has_fin = true;
    return 0;
}

static void forget(weir_ctx *carrier)
{
    ((struct fake_stream *)weir_ctx_arg(carrier))->carrier = NULL;
}

static weir_channel *open_fake(struct fake_stream *stream)
{
    static const weir_handler carrier =
        WEIR_HANDLER(.removed = forget, .write = gather, .shutdown = shut_down);
    *stream = (struct fake_stream){.input_length = WEIR_UNLIMITED, .is_opened = true};
    weir_channel *parent = weir_embedded_channel(fake.embedded);
    assert(weir_channel_open(weir_channel_loop(parent),
                             &WEIR_CARRIER(.handler = &carrier, .arg = stream, .parent = parent),
                             &stream->carrier, NULL) == 0);
    return weir_ctx_channel(stream->carrier);
}

static void abort_streams(weir_ctx *unused)
{
    for (size_t i = 0; i <= PEER_STREAMS; i++)
        if (fake.streams[i].carrier)
            weir_channel_abort(weir_ctx_channel(fake.streams[i].carrier), -ECONNRESET);
}

/* In place of weir-quic. The linker chooses the names. */
/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

int __wrap_weir_quic_set_protocol(weir_channel *connection, const weir_quic_protocol *protocol)
{
    fake.protocol = *protocol;
    return 0;
}

int __wrap_weir_quic_close(weir_channel *connection, uint64_t code, const char *reason)
{
    weir_channel_abort(connection, WEIR_EPROTO);
    abort_streams(NULL);
    return 0;
}

int __wrap_weir_quic_open_stream(weir_channel *connection, weir_quic_direction direction, weir_stage stage,
                                 weir_channel **opened, weir_error *error)
{
    struct fake_stream *stream =
        &fake.streams[direction == WEIR_QUIC_ONE_WAY ? OWN_CONTROL : fake.opened_requests++];
    weir_channel *channel = open_fake(stream);
    if (opened)
        *opened = weir_channel_retain(channel);
    assert(weir_pipeline_add(channel, stage) == 0);
    return weir_ctx_fire_active(stream->carrier);
}

int64_t __wrap_weir_quic_stream_id(weir_channel *channel)
{
    int64_t place = fake_of(channel) - fake.streams;
    return place < REQUESTS ? 4 * place : 4 * (place - REQUESTS) + 2 + (fake.mode & CLIENT);
}

uint64_t __wrap_weir_quic_input_length(weir_channel *channel)
{
    return fake_of(channel)->input_length;
}

int __wrap_weir_quic_make_control_stream(weir_channel *channel)
{
    return 0;
}

int __wrap_weir_quic_set_stall_timeout(weir_channel *channel, uint64_t ms)
{
    return 0;
}

int __wrap_weir_quic_reset(weir_channel *channel, uint64_t code)
{
    fake_of(channel)->is_reset = true;
    return 0;
}

int __wrap_weir_quic_stop_sending(weir_channel *channel, uint64_t code)
{
    fake_of(channel)->is_stopped = true;
    return 0;
}

/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

/* The peer */

static void send_bytes(struct fake_stream *stream, weir_bytes bytes, size_t step, bool is_last)
{
    stream->fed_bytes += bytes.len;
    if (is_last)
        stream->input_length = stream->fed_bytes;
    while (bytes.len && stream->carrier && !stream->is_stopped) {
        weir_bytes part = weir_bytes_take(&bytes, step);
        weir_carrier_feed(stream->carrier, weir_msg_of_bytes(&part));
        weir_ctx_fire_read_complete(stream->carrier);
    }
    if (is_last && !stream->is_stopped)
        weir_carrier_end_input(stream->carrier);
}

static void take_step(size_t place, enum deed deed, weir_bytes bytes, size_t step)
{
    struct fake_stream *stream = &fake.streams[place];
    weir_channel *connection = weir_embedded_channel(fake.embedded);
    uint64_t code = WEIR_HTTP3_NO_ERROR + bytes.len % 17;
    if (!stream->is_opened) {
        open_fake(stream);
        weir_error unwanted;
        weir_carrier_start(stream->carrier, fake.protocol.setup, fake.protocol.handler, fake.protocol.arg,
                           &unwanted);
    }
    if (deed == WAIT) {
        weir_embedded_advance(fake.embedded, 500 * bytes.len);
    } else if (deed == DRAIN) {
        weir_channel_fire_event(connection, weir_msg_of(&weir_drain_event, NULL));
    } else if (!stream->carrier || (deed != STOP && stream->input_length != WEIR_UNLIMITED)) {
        return;
    } else if (deed == RESET) {
        weir_ctx_fire_event(stream->carrier, weir_msg_of(&weir_quic_reset_event, &code));
        weir_channel_abort(weir_ctx_channel(stream->carrier), -ECONNRESET);
    } else if (deed == STOP) {
        stream = place < REQUESTS ? stream : &fake.streams[OWN_CONTROL];
        stream->is_reset = true;
        if (stream->carrier)
            weir_ctx_fire_event(stream->carrier, weir_msg_of(&weir_quic_stop_event, &code));
    } else {
        send_bytes(stream, bytes, step, deed == SEND_LAST);
    }
}

static uint64_t take_varint(weir_bytes *output)
{
    assert(output->len);
    size_t len = (size_t)1 << (output->data[0] >> 6);
    assert(len <= output->len);
    uint64_t value = output->data[0] & 0x3f;
    for (size_t i = 1; i < len; i++)
        value = value << 8 | output->data[i];
    weir_bytes_skip(output, len);
    return value;
}

/* A request's stream has HEADERS, and then only those and DATA. */
static void check_frames(weir_bytes output)
{
    for (bool is_first = true; output.len; is_first = false) {
        uint64_t type = take_varint(&output), len = take_varint(&output);
        assert((type == 1 ? len : type == 0 && !is_first) && len <= output.len);
        weir_bytes_skip(&output, len);
    }
}

static void begin(unsigned mode)
{
    static const weir_handler undertaker = WEIR_HANDLER(.inactive = abort_streams);
    fake = (struct fake_connection){.mode = mode, .checks = {.meddles = mode & TIGHT}};
    weir_http_codec_options codec = WEIR_HTTP_CODEC(.max_header_bytes = mode & TIGHT ? 400 : 0);
    weir_http3_options options = WEIR_HTTP3(.handler = &http_checker, .arg = &fake.checks, .codec = &codec,
                                            .websocket = mode & UPGRADES);
    assert(weir_embedded_new(NULL, &fake.embedded, NULL) == 0);
    weir_channel *connection = weir_embedded_channel(fake.embedded);
    assert(weir_pipeline_add(connection, weir_stage_of(&undertaker, NULL),
                             mode & CLIENT ? weir_http3_client(&options) : weir_http3_server(&options)) == 0);
    if (mode & CLIENT)
        http_checker_ask(&fake.checks, connection, weir_http3_open_stream);
}

static uint64_t play(unsigned mode, size_t step, weir_bytes input)
{
    begin(mode);
    for (uint64_t what, len; weir_channel_is_open(weir_embedded_channel(fake.embedded)) &&
                             !weir_bytes_read_uint(&input, WEIR_BYTE, &what) &&
                             !weir_bytes_read_uint(&input, WEIR_VARINT, &len);) {
        take_step(what % PEER_STREAMS, (enum deed)(what / PEER_STREAMS % DEEDS),
                  weir_bytes_take(&input, len % LONGEST_INPUT), step);
        weir_embedded_advance(fake.embedded, 0);
    }
    weir_embedded_advance(fake.embedded, 200000);
    weir_embedded_free(fake.embedded);
    for (size_t i = 0; i <= PEER_STREAMS; i++) {
        if (i < REQUESTS)
            check_frames(fake.streams[i].output.bytes);
        weir_buf_release(&fake.streams[i].output);
    }
    assert(fake.checks.removed == fake.checks.streams);
    return fake.checks.digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size <= LONGEST_INPUT)
        http_checker_compare_splits(play, TIGHT, data, size);
    return 0;
}
