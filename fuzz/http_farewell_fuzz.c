/* http_farewell_fuzz.c: a drain begins anywhere in a proxied WebSocket or event stream. What is passed on is
 * a prefix of the input, with at most a Close frame behind it, and no split changes that. */
#undef NDEBUG
#include "decoding.h"
#include "http/proxy/farewell.h"
#include "support/util.h"

#include <assert.h>
#include <weir/http.h>

enum { CLOSE_FRAME_BYTES = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static int consume(weir_ctx *ctx, weir_msg event)
{
    return 0;
}

static weir_buf pass_frames(const weir_bytes halves[2], size_t step)
{
    static const weir_handler lingerer = WEIR_HANDLER(.event = consume);
    weir_embedded *embedded;
    assert(weir_embedded_new(NULL, &embedded, NULL) == 0);
    weir_channel *channel = weir_embedded_channel(embedded);
    static const weir_handler herald = WEIR_HANDLER(.name = "herald");
    assert(weir_pipeline_add(channel, weir_stage_of(&herald, NULL), http_websocket_farewell(),
                             weir_stage_of(&lingerer, NULL)) == 0);
    weir_buf passed = {0};
    for (int half = 0; half < 2; half++) {
        if (half)
            weir_ctx_fire_event(weir_pipeline_find(channel, "herald"), weir_msg_of(&weir_drain_event, NULL));
        for (weir_bytes rest = halves[half]; rest.len;) {
            weir_bytes piece = weir_bytes_take(&rest, MIN(step, rest.len));
            weir_embedded_feed(embedded, weir_msg_of_bytes(&piece));
        }
    }
    for (weir_msg msg; weir_embedded_take_read(embedded, &msg); weir_msg_release(&msg))
        assert(weir_buf_append_bytes(&passed, weir_msg_bytes(msg)) == 0);
    weir_embedded_free(embedded);
    return passed;
}

static size_t pass_events(const weir_bytes halves[2], size_t step)
{
    weir_http_field type = weir_http_field_of("Content-Type", "text/event-stream");
    struct http_event_watch watch = {0};
    http_event_watch_begin(&watch, &WEIR_HTTP_RESPONSE(.status = 200, .fields = {&type, 1}));
    size_t passed = 0;
    for (int half = 0; half < 2; half++) {
        watch.is_ending = half;
        for (weir_bytes rest = halves[half]; rest.len;) {
            weir_bytes piece = weir_bytes_take(&rest, MIN(step, rest.len));
            passed += http_event_watch_read(&watch, &piece);
        }
    }
    assert(passed == halves[0].len + halves[1].len || http_event_watch_is_done(&watch));
    return passed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    size_t step = 1 + (size_t)decoding_setting(&input), before = decoding_setting(&input);
    weir_bytes halves[2] = {[1] = input};
    halves[0] = weir_bytes_take(&halves[1], MIN(before, input.len));

    assert(pass_events(halves, step) == pass_events(halves, SIZE_MAX));
    weir_buf split = pass_frames(halves, step), whole = pass_frames(halves, SIZE_MAX);
    assert(weir_bytes_equal(&split.bytes, &whole.bytes));
    if (!weir_bytes_equal(&whole.bytes, &input)) {
        assert(whole.bytes.len >= halves[0].len + CLOSE_FRAME_BYTES);
        size_t kept = whole.bytes.len - CLOSE_FRAME_BYTES;
        assert(kept <= input.len && (!kept || memcmp(whole.bytes.data, input.data, kept) == 0));
    }
    weir_buf_release(&split);
    weir_buf_release(&whole);
    return 0;
}
