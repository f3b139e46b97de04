/* preamble_fuzz.c: the decoders of what comes before a stream: SOCKS5's and HTTP's replies, and the PROXY
 * header. The first byte picks the decoder, and the second the size of the pieces. The split must change
 * nothing, and what is passed on must be the end of the input. */
#undef NDEBUG
#include <assert.h>
#include <string.h>
#include <weir/weir.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct outcome {
    uint8_t decoder;
    bool active;
    weir_error error;
    weir_buf input, output;
    weir_address peer, local;
};

static int activated(weir_ctx *ctx)
{
    struct outcome *outcome = weir_ctx_arg(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    outcome->active = true;
    weir_channel_peer_address(channel, &outcome->peer);
    weir_channel_local_address(channel, &outcome->local);
    weir_bytes id;
    if (weir_proxy_protocol_tlv(channel, WEIR_PROXY_TLV_UNIQUE_ID, &id) == 0)
        return weir_ctx_write(ctx, weir_msg_of_bytes(&id));
    return 0;
}

static int keep_input(weir_ctx *ctx, weir_msg msg)
{
    struct outcome *outcome = weir_ctx_arg(ctx);
    assert(outcome->active);
    return weir_buf_append(&outcome->input, weir_msg_bytes(msg)->data, weir_msg_size(msg));
}

static int setup(weir_channel *channel, void *arg)
{
    static const weir_handler observer =
        WEIR_HANDLER(.name = "observer", .active = activated, .read = keep_input);
    const weir_tunnel_options tunnel =
        WEIR_TUNNEL(.target = "db.test:80", .username = "me", .password = "pw");
    const weir_stage stages[] = {weir_socks5_tunnel(&tunnel), weir_http_tunnel(&tunnel),
                                 weir_proxy_protocol(NULL)};
    return weir_pipeline_add(channel, stages[((struct outcome *)arg)->decoder % 3],
                             weir_stage_of(&observer, arg));
}

static void run(weir_bytes input, size_t step, struct outcome *outcome)
{
    weir_embedded *embedded;
    assert(weir_embedded_new(&WEIR_EMBEDDED(.setup = setup, .arg = outcome), &embedded, NULL) == 0);
    while (input.len) {
        weir_bytes piece = weir_bytes_take(&input, step);
        weir_embedded_feed_data(embedded, piece.data, piece.len);
    }
    assert(weir_embedded_take_output(embedded, &outcome->output) == 0);
    weir_embedded_end_input(embedded);
    weir_embedded_take_error(embedded, &outcome->error);
    weir_embedded_free(embedded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    weir_bytes input = weir_bytes_of(data + 2, size - 2);
    struct outcome whole = {.decoder = data[0]}, split = whole;
    run(input, input.len, &whole);
    run(input, data[1] + 1U, &split);

    assert(whole.active == !whole.error.code && whole.active == split.active);
    assert(strcmp(whole.error.message, split.error.message) == 0);
    assert(weir_address_equal(&whole.peer, &split.peer) && weir_address_equal(&whole.local, &split.local));
    assert(!whole.active || weir_bytes_equal(&whole.output.bytes, &split.output.bytes));
    weir_bytes_skip(&input, input.len - whole.input.bytes.len);
    assert(weir_bytes_equal(&whole.input.bytes, &input) && weir_bytes_equal(&split.input.bytes, &input));

    weir_buf_release(&whole.input);
    weir_buf_release(&whole.output);
    weir_buf_release(&split.input);
    weir_buf_release(&split.output);
    return 0;
}
