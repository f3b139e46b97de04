/* http_events_fuzz.c: the decoder of server-sent events; and any text, as an event's data, there and back. */
#include "decoding.h"

#include <stdlib.h>
#include <weir/http.h>

static void record_event(weir_buf *record, weir_msg msg)
{
    const weir_http_event *event = weir_msg_http_event(msg);
    if (!event)
        return;
    decoding_record_frame(record, weir_msg_of_bytes(&event->name));
    decoding_record_frame(record, weir_msg_of_bytes(&event->id));
    decoding_record_frame(record, weir_msg_of_bytes(&event->data));
}

static int add_decoder(weir_ctx *ctx)
{
    const weir_http_event_decoder_options *options = weir_ctx_arg(ctx);
    if (options)
        *options->cursor = (weir_http_event_cursor){0};
    return weir_pipeline_add_after(ctx, weir_http_event_decoder(options));
}

static int feed_head(weir_ctx *ctx, weir_msg piece)
{
    bool *has_head = weir_ctx_state(ctx);
    weir_http_field type = weir_http_field_of("Content-Type", "text/event-stream");
    if (!*has_head)
        weir_ctx_fire_read(ctx,
                           weir_msg_of(&weir_http_response_type, &WEIR_HTTP_RESPONSE(.fields = {&type, 1})));
    *has_head = true;
    return weir_ctx_fire_read(ctx, piece);
}

static const weir_handler as_response =
    WEIR_HANDLER(.state_size = sizeof(bool), .added = add_decoder, .read = feed_head);

static int read_back(weir_ctx *ctx, weir_msg msg)
{
    return weir_msg_bytes(msg) ? weir_ctx_fire_read(ctx, msg) : 0;
}

static int build_loop(weir_channel *channel, void *arg)
{
    static const weir_handler mirror = WEIR_HANDLER(.write = read_back), end = WEIR_HANDLER(.name = "end");
    return weir_pipeline_add(channel, weir_stage_of(&mirror, NULL), weir_stage_of(&as_response, NULL),
                             weir_stage_of(&end, NULL));
}

/* Whatever the data hold, they stay the data of one event, and only their line endings change. */
static void check_round_trip(weir_bytes data)
{
    weir_embedded *embedded;
    if (weir_embedded_new(&WEIR_EMBEDDED(.setup = build_loop), &embedded, NULL))
        abort();
    weir_ctx *ctx = weir_pipeline_find(weir_embedded_channel(embedded), "end");
    weir_msg head, msg;
    if (weir_http_begin_events(ctx, &WEIR_HTTP_REQUEST(), NULL) ||
        weir_http_send_event(ctx, &WEIR_HTTP_EVENT(.data = data)) ||
        !weir_embedded_take_read(embedded, &head) || !weir_embedded_take_read(embedded, &msg))
        abort();
    const weir_http_event *event = weir_msg_http_event(msg);
    weir_bytes got = event->data;
    while (data.len) {
        uint8_t byte = *weir_bytes_take(&data, weir_bytes_starts_with(&data, "\r\n", 2) ? 2 : 1).data;
        if (!got.len || *weir_bytes_take(&got, 1).data != (byte == '\r' ? '\n' : byte))
            abort();
    }
    if (got.len || event->name.len || event->id.len)
        abort();
    weir_msg_release(&head);
    weir_msg_release(&msg);
    if (weir_embedded_take_read(embedded, &msg))
        abort();
    weir_embedded_free(embedded);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    weir_bytes input = weir_bytes_of(data, size);
    check_round_trip(input);
    uint8_t setting = decoding_setting(&input);
    static weir_http_event_cursor cursor;
    weir_http_event_decoder_options options =
        WEIR_HTTP_EVENT_DECODER(.max_event_bytes = setting, .cursor = &cursor);
    decoding_check(weir_stage_of(&as_response, &options), input, record_event);
    return 0;
}
