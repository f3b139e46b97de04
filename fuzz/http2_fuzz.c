/* http2_fuzz.c: any bytes from a peer, to a server or a client. What the streams read must not depend on how
 * the bytes are split, and what is written must be whole frames.
 *
 * The first byte chooses the role and the limits, and the second the split. The rest follows SETTINGS. */
#undef NDEBUG
#include "http_checker.h"

#include <assert.h>
#include <weir/http2.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define PREFACE "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"

/* When it is tight, limits are low and handlers pause and close, so that timing rightly matters. */
enum { CLIENT = 1, TIGHT = 2, DRAINS = 4, ENDS_INPUT = 8, UPGRADES = 16, LONGEST_INPUT = 60000 };

struct run {
    unsigned mode;
    struct http_checks checks;
};

static int set_up(weir_channel *channel, void *arg)
{
    struct run *run = arg;
    bool tight = run->mode & TIGHT;
    weir_http_codec_options codec = WEIR_HTTP_CODEC(.max_header_bytes = tight ? 400 : 0);
    weir_http2_options options =
        WEIR_HTTP2(.handler = &http_checker, .arg = &run->checks, .codec = &codec,
                   .max_streams = tight ? 4 : 10000, .window_bytes = tight ? 40 : 0,
                   .max_continuations = tight ? 2 : 0, .max_resets_per_second = tight ? 2 : WEIR_UNLIMITED,
                   .max_control_frames = tight ? 3 : 0, .websocket = run->mode & UPGRADES);
    return weir_pipeline_add(channel,
                             run->mode & CLIENT ? weir_http2_client(&options) : weir_http2_server(&options));
}

static void check_frames(weir_bytes output, bool has_preface)
{
    weir_bytes_skip(&output, has_preface ? strlen(PREFACE) : 0);
    for (uint64_t len; output.len; weir_bytes_skip(&output, 6 + len))
        assert(weir_bytes_read_uint(&output, WEIR_BE24, &len) == 0 && len <= 16384 && 6 + len <= output.len &&
               output.data[0] <= 9);
}

static uint64_t play(unsigned mode, size_t step, weir_bytes input)
{
    struct run run = {.mode = mode, .checks = {.meddles = mode & TIGHT, .ping = weir_http2_ping}};
    weir_embedded *embedded;
    weir_channel_options marks = WEIR_CHANNEL(.high_water_bytes = mode & TIGHT ? 200 : 1u << 30,
                                              .backpressure = mode & CLIENT ? 0 : WEIR_BACKPRESSURE_ON);
    assert(weir_embedded_new(&WEIR_EMBEDDED(.setup = set_up, .arg = &run, .channel = &marks), &embedded,
                             NULL) == 0);
    if (mode & CLIENT)
        http_checker_ask(&run.checks, weir_embedded_channel(embedded), weir_http2_open_stream);
    else
        weir_embedded_feed_data(embedded, PREFACE, strlen(PREFACE));
    weir_embedded_feed_data(embedded, "\0\0\0\4\0\0\0\0\0", 9);

    weir_buf output = weir_buf_in(NULL);
    for (size_t count = 1; input.len; count++) {
        weir_bytes part = weir_bytes_take(&input, step);
        weir_embedded_feed(embedded, weir_msg_of_bytes(&part));
        if (!(mode & TIGHT) || count % 4)
            continue;
        if ((mode & DRAINS) && count == 8)
            weir_channel_fire_event(weir_embedded_channel(embedded), weir_msg_of(&weir_drain_event, NULL));
        weir_embedded_advance(embedded, 500);
        assert(weir_embedded_take_output(embedded, &output) == 0);
    }
    if (mode & ENDS_INPUT)
        weir_embedded_end_input(embedded);
    for (int i = 0; i < 3; i++) {
        weir_embedded_advance(embedded, 70000);
        assert(weir_embedded_take_output(embedded, &output) == 0);
    }
    check_frames(output.bytes, mode & CLIENT);
    weir_buf_release(&output);
    weir_embedded_free(embedded);
    assert(run.checks.removed == run.checks.streams);
    return run.checks.digest;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size <= LONGEST_INPUT)
        http_checker_compare_splits(play, TIGHT, data, size);
    return 0;
}
