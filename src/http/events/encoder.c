/* encoder.c: the server's side of an event stream. The stream is the last use of its channel in every
 * version, so an event that is written late can never reach the answer to another request. */
#include "http/events/lines.h"
#include "http/message/rules.h"

#include <inttypes.h>
#include <weir/channel/channel.h>
#include <weir/channel/drain.h>
#include <weir/channel/pipeline.h>
#include <weir/http/edit.h>
#include <weir/http/events.h>

enum { DEFAULT_HEARTBEAT_MS = 15000 };

struct encoder {
    uint64_t heartbeat_ms, written_ms;
    bool has_ended;
};

static bool is_one_line(weir_bytes text)
{
    events_take_line(&text);
    return !text.len;
}

/* The space after the colon is dropped in reading, and so protects one with which the value begins. */
static int put_field(weir_buf *text, const char *prefix, const weir_bytes *value)
{
    return weir_buf_append_text(text, prefix) || weir_buf_append(text, value->data, value->len) ||
                   weir_buf_append(text, "\n", 1)
               ? WEIR_ENOMEM
               : 0;
}

static int put_event(weir_buf *text, const weir_http_event *event)
{
    int err = event->name.len ? put_field(text, "event: ", &event->name) : 0;
    if (!err && event->id.len)
        err = put_field(text, "id: ", &event->id);
    for (weir_bytes rest = event->data; !err;) {
        weir_bytes line = events_take_line(&rest);
        err = put_field(text, "data: ", &line);
        if (!rest.len)
            break;
        weir_bytes_skip(&rest, weir_bytes_starts_with(&rest, "\r\n", 2) ? 2 : 1);
    }
    return err ? err : weir_buf_append(text, "\n", 1);
}

static int write_event(weir_ctx *ctx, struct encoder *encoder, const weir_http_event *event)
{
    if (encoder->has_ended)
        return WEIR_ECLOSED;
    if (!is_one_line(event->name) || !is_one_line(event->id) ||
        weir_bytes_find_byte(&event->id, 0, '\0') != WEIR_NOT_FOUND)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "write an event: its name or id has a line break or a NUL");
    weir_buf text = weir_buf_in(weir_ctx_pool(ctx));
    int err = put_event(&text, event);
    if (!err)
        err = weir_ctx_write(ctx, weir_msg_of_bytes(&text.bytes));
    weir_buf_release(&text);
    encoder->written_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    return err;
}

static int write_message(weir_ctx *ctx, weir_msg msg)
{
    struct encoder *encoder = weir_ctx_state(ctx);
    if (weir_msg_http_event(msg))
        return write_event(ctx, encoder, msg.value);
    if (encoder->has_ended && weir_msg_http_end(msg))
        return 0; /* HEAD or a drain has been first. */
    int err = weir_ctx_write(ctx, msg);
    encoder->has_ended |= !err && weir_msg_http_end(msg);
    return err;
}

/* Events only move `written_ms`, and the timer finds out. */
static int beat(weir_ctx *ctx)
{
    struct encoder *encoder = weir_ctx_state(ctx);
    weir_channel *channel = weir_ctx_channel(ctx);
    if (encoder->has_ended || !weir_channel_is_open(channel))
        return 0;
    uint64_t quiet_ms = weir_loop_now_ms(weir_ctx_loop(ctx)) - encoder->written_ms;
    bool is_due = quiet_ms >= encoder->heartbeat_ms;
    weir_ctx_start_timer(ctx, is_due ? encoder->heartbeat_ms : encoder->heartbeat_ms - quiet_ms);
    if (!is_due || weir_channel_pending_bytes(channel))
        return 0;
    int err = weir_ctx_write_text(ctx, ":\n\n");
    return err ? err : weir_ctx_flush(ctx);
}

/* The hold keeps the tail from closing the channel, which would cut the response short. */
static int take_event(weir_ctx *ctx, weir_msg event)
{
    struct encoder *encoder = weir_ctx_state(ctx);
    if (event.type != &weir_drain_event || encoder->has_ended)
        return weir_ctx_fire_event(ctx, event);
    weir_ctx_hold_drain(ctx, true);
    weir_ctx_fire_event(ctx, event);
    int err = encoder->has_ended ? 0 : weir_http_end(ctx, NULL);
    encoder->has_ended = true;
    weir_ctx_hold_drain(ctx, false);
    return err == WEIR_ECLOSED ? 0 : err;
}

static int added(weir_ctx *ctx)
{
    struct encoder *encoder = weir_ctx_state(ctx);
    const weir_http_events_options *options = weir_ctx_arg(ctx);
    encoder->heartbeat_ms = options->heartbeat_ms ? options->heartbeat_ms : DEFAULT_HEARTBEAT_MS;
    encoder->written_ms = weir_loop_now_ms(weir_ctx_loop(ctx));
    weir_ctx_start_timer(ctx, encoder->heartbeat_ms);
    return 0;
}

static const weir_handler encoder_handler =
    WEIR_HANDLER(.name = "http-events", .state_size = sizeof(struct encoder), .added = added, .timer = beat,
                 .event = take_event, .write = write_message);

static int write_head(weir_ctx *ctx, weir_http_fields fields)
{
    static const char *const own[][2] = {{"Content-Type", "text/event-stream"},
                                         {"Cache-Control", "no-cache"},
                                         {"X-Accel-Buffering", "no"}, /* Or nginx would hold events back. */
                                         {"Connection", "close"}};
    weir_http_edit edit = {.fields = fields};
    int err = weir_http_edit_drop(&edit, "Connection");
    for (size_t i = 0; i < COUNT_OF(own) && !err; i++)
        if (!weir_http_find(edit.fields, own[i][0]))
            err = weir_http_edit_add(&edit, weir_http_field_of(own[i][0], own[i][1]));
    if (!err)
        err = weir_http_begin_response(ctx, &WEIR_HTTP_RESPONSE(.fields = edit.fields));
    weir_http_edit_release(&edit);
    return err;
}

int weir_http_begin_events(weir_ctx *ctx, const weir_http_request *request,
                           const weir_http_events_options *given)
{
    weir_http_events_options options;
    if (weir_options_copy(&options, sizeof options, given) != 0)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "the stream's options were not made by WEIR_HTTP_EVENTS");
    if (!weir_loop_is_current(weir_ctx_loop(ctx)))
        return weir_ctx_fail(ctx, WEIR_ETHREAD, "begin an event stream");
    weir_stage stage = weir_stage_named(encoder_handler.name, weir_stage_of(&encoder_handler, &options));
    int err = weir_pipeline_add_before(ctx, stage);
    if (err)
        return err;
    err = write_head(ctx, options.fields);
    if (err) {
        weir_pipeline_remove(weir_pipeline_find_handler(weir_ctx_channel(ctx), &encoder_handler));
        return err;
    }
    if (http_method_of(&request->method) == HTTP_METHOD_HEAD)
        return weir_http_end(ctx, NULL);
    return options.retry_ms ? weir_ctx_printf(ctx, "retry: %" PRIu64 "\n\n", options.retry_ms) : 0;
}

int weir_http_send_event(weir_ctx *ctx, const weir_http_event *event)
{
    return weir_ctx_write(ctx, weir_msg_of(&weir_http_event_type, event));
}
