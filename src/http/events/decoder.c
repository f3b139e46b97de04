/* decoder.c: reads an event stream, by the HTML standard's "Interpreting an event stream". Input may stop at
 * any byte, and what a pause or the share of a turn holds up waits in `backlog`. */
#include "http/codings/coding.h"
#include "http/events/lines.h"
#include "http/message/rules.h"
#include "support/gather.h"

#include <weir/channel/fairness.h>
#include <weir/http/events.h>

enum { DEFAULT_MAX_EVENT_BYTES = 16 << 20, LINE_NS = 100 /* and 1 for each byte */ };

enum place { OUTSIDE, IN_FIRST_LINE, IN_LINE, AFTER_CR, FAILED };

struct decoder {
    weir_buf line; /* The part of it that earlier pieces held. */
    weir_buf data; /* With an LF after each line. */
    weir_buf name, id;
    weir_msg_queue backlog; /* Its first piece has been read up to `offset`. */
    size_t offset, max_event_bytes;
    weir_http_event_cursor *cursor;
    enum place place;
};

static void forget_stream(struct decoder *decoder, enum place place)
{
    weir_buf_release(&decoder->line);
    weir_buf_release(&decoder->data);
    weir_buf_release(&decoder->name);
    weir_buf_release(&decoder->id);
    decoder->place = place;
}

static void dispatch(weir_ctx *ctx, struct decoder *decoder)
{
    const weir_bytes *id = &decoder->id.bytes;
    if (decoder->cursor) {
        if (id->len)
            memcpy(decoder->cursor->last_id, id->data, id->len);
        decoder->cursor->last_id[id->len] = '\0';
    }
    weir_bytes data = decoder->data.bytes;
    if (data.len--)
        weir_ctx_fire_read(
            ctx, weir_msg_of(&weir_http_event_type,
                             &WEIR_HTTP_EVENT(.data = data, .name = decoder->name.bytes, .id = *id)));
    weir_buf_release(&decoder->data);
    weir_buf_release(&decoder->name);
}

static int replace(weir_buf *text, const weir_bytes *value)
{
    weir_buf_truncate(text, 0);
    return weir_buf_append(text, value->data, value->len);
}

/* A comment is a field with no name, and is ignored like any other that is unknown. */
static int read_field(struct decoder *decoder, weir_bytes value)
{
    weir_bytes name = http_take_until(&value, ':');
    weir_bytes_skip(&value, weir_bytes_starts_with(&value, " ", 1));
    if (weir_bytes_equal_text(&name, "data")) {
        int err = weir_buf_append(&decoder->data, value.data, value.len);
        return err ? err : weir_buf_append(&decoder->data, "\n", 1);
    }
    if (weir_bytes_equal_text(&name, "event"))
        return replace(&decoder->name, &value);
    if (weir_bytes_equal_text(&name, "id") && weir_bytes_find_byte(&value, 0, '\0') == WEIR_NOT_FOUND)
        return value.len < sizeof decoder->cursor->last_id ? replace(&decoder->id, &value) : WEIR_ETOOLONG;
    uint64_t retry_ms;
    if (weir_bytes_equal_text(&name, "retry") && decoder->cursor &&
        ascii_parse_decimal(value.data, value.len, &retry_ms))
        decoder->cursor->retry_ms = retry_ms;
    return 0;
}

/* Consumes one line, or all of `rest` if that has no ending. */
static int read_line(weir_ctx *ctx, struct decoder *decoder, weir_bytes *rest)
{
    if (decoder->place == AFTER_CR) {
        decoder->place = IN_LINE;
        weir_bytes_skip(rest, rest->data[0] == '\n');
    }
    weir_bytes line = events_take_line(rest);
    weir_spend_share(line.len);
    if (decoder->data.bytes.len + decoder->line.bytes.len + line.len > decoder->max_event_bytes)
        return WEIR_ETOOLONG;
    if (!rest->len || decoder->line.bytes.len) {
        int err = weir_buf_append(&decoder->line, line.data, line.len);
        if (err || !rest->len)
            return err;
        line = decoder->line.bytes;
    }
    if (decoder->place == IN_FIRST_LINE && weir_bytes_starts_with(&line, "\xef\xbb\xbf", 3))
        weir_bytes_skip(&line, 3);
    decoder->place = weir_bytes_take(rest, 1).data[0] == '\r' ? AFTER_CR : IN_LINE;
    int err = line.len ? read_field(decoder, line) : 0;
    if (!line.len)
        dispatch(ctx, decoder);
    weir_buf_release(&decoder->line);
    return err;
}

static int begin_stream(struct decoder *decoder, const weir_http_response *response)
{
    bool has_events =
        http_status_of(response) == 200 &&
        http_type_is_among(weir_http_find(response->fields, "content-type"), "text/event-stream");
    forget_stream(decoder, has_events ? IN_FIRST_LINE : OUTSIDE);
    const weir_http_event_cursor *cursor = decoder->cursor;
    return cursor ? weir_buf_append(&decoder->id, cursor->last_id,
                                    strnlen(cursor->last_id, sizeof cursor->last_id - 1))
                  : 0;
}

static COLD void fail(weir_ctx *ctx, struct decoder *decoder, int err)
{
    forget_stream(decoder, FAILED);
    weir_ctx_report(ctx, err, "read a server-sent event");
    weir_ctx_close(ctx);
}

/* Carries on with `msg` from `offset`. Returns false if the rest of it must wait. */
static bool work_on(weir_ctx *ctx, struct decoder *decoder, weir_msg msg)
{
    const weir_bytes *piece = weir_msg_bytes(msg);
    int err = 0;
    if (decoder->place == FAILED)
        return true;
    if (piece && decoder->place != OUTSIDE) {
        weir_bytes rest = *piece;
        for (weir_bytes_skip(&rest, decoder->offset); rest.len && !err;
             err = read_line(ctx, decoder, &rest)) {
            decoder->offset = piece->len - rest.len;
            if (weir_ctx_is_paused(ctx) || !weir_ctx_ask_share(ctx, LINE_NS))
                return false;
        }
        decoder->offset = 0;
    } else {
        if (weir_msg_http_response(msg))
            err = begin_stream(decoder, msg.value);
        else if (weir_msg_http_end(msg))
            forget_stream(decoder, OUTSIDE);
        if (!err)
            weir_ctx_fire_read(ctx, msg);
    }
    if (err)
        fail(ctx, decoder, err);
    return true;
}

static int count_memory(weir_ctx *ctx, const struct decoder *decoder)
{
    return weir_ctx_set_memory(ctx, gather_footprint(&decoder->line) + gather_footprint(&decoder->data) +
                                        gather_footprint(&decoder->name) + gather_footprint(&decoder->id) +
                                        decoder->backlog.size_bytes +
                                        weir_msg_queue_overhead_bytes(&decoder->backlog));
}

static int work_off_backlog(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    while (decoder->backlog.count && !weir_ctx_is_paused(ctx) &&
           work_on(ctx, decoder, weir_msg_queue_peek(&decoder->backlog))) {
        weir_msg done;
        weir_msg_queue_pop(&decoder->backlog, &done);
        weir_msg_release(&done);
    }
    return count_memory(ctx, decoder);
}

static int read_message(weir_ctx *ctx, weir_msg msg)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    if (weir_msg_http_is_whole(msg))
        return weir_http_split(ctx, msg, read_message);
    if (decoder->backlog.count || !work_on(ctx, decoder, msg)) {
        int err = weir_msg_queue_push(&decoder->backlog, msg);
        if (err)
            fail(ctx, decoder, err);
    }
    return count_memory(ctx, decoder);
}

static int added(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    weir_http_event_decoder_options options;
    int err = weir_ctx_copy_options(ctx, &options, sizeof options);
    if (err)
        return err;
    decoder->line = decoder->data = decoder->name = decoder->id = weir_buf_in(weir_ctx_pool(ctx));
    decoder->max_event_bytes = options.max_event_bytes ? options.max_event_bytes : DEFAULT_MAX_EVENT_BYTES;
    decoder->cursor = options.cursor;
    return 0;
}

static void removed(weir_ctx *ctx)
{
    struct decoder *decoder = weir_ctx_state(ctx);
    forget_stream(decoder, OUTSIDE);
    weir_msg_queue_clear(&decoder->backlog);
}

weir_stage weir_http_event_decoder(const weir_http_event_decoder_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "http-event-decoder", .state_size = sizeof(struct decoder), .added = added,
                     .resume = work_off_backlog, .removed = removed, .read = read_message);
    return weir_stage_of(&handler, options);
}
