/* logging.c: logs each event and operation, then passes it on. */
#include <inttypes.h>
#include <stdio.h>
#include <weir/handler/logging.h>

#include "handler/stock.h"

enum { DEFAULT_MAX_DUMP_BYTES = 256, ROW_BYTES = 16, ROW_OFFSET_DIGITS = 8 };

static const weir_logging_options *options_of(weir_ctx *ctx)
{
    return weir_ctx_state(ctx);
}

WEIR_PRINTF(2, 3) static void say(weir_ctx *ctx, const char *format, ...)
{
    weir_log_level level = options_of(ctx)->level;
    if (!weir_log_enabled(level))
        return;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    weir_log(level, "channel %" PRIu64 " %s: %s", weir_channel_id(weir_ctx_channel(ctx)), weir_ctx_name(ctx),
             text);
}

/* The log takes a line at a time, so each row is dumped alone and given its true offset. */
static void say_row(weir_ctx *ctx, size_t offset, const uint8_t *row, size_t len)
{
    char text[128];
    weir_bytes bytes = weir_bytes_of(row, len);
    weir_bytes_hex_dump(&bytes, text, sizeof text);
    const char *columns = text + ROW_OFFSET_DIGITS;
    say(ctx, "%08zx%.*s", offset, (int)strcspn(columns, "\n"), columns);
}

static void dump(weir_ctx *ctx, const weir_bytes *parts, size_t count, size_t total)
{
    size_t max = options_of(ctx)->max_dump_bytes, done = 0;
    uint8_t row[ROW_BYTES];
    for (size_t i = 0; i < count; i++) {
        for (size_t at = 0; at < parts[i].len && done < max; at++) {
            row[done++ % ROW_BYTES] = parts[i].data[at];
            if (done % ROW_BYTES == 0)
                say_row(ctx, done - ROW_BYTES, row, ROW_BYTES);
        }
    }
    if (done % ROW_BYTES)
        say_row(ctx, done - done % ROW_BYTES, row, done % ROW_BYTES);
    if (done < total)
        say(ctx, "and %zu more bytes", total - done);
}

static void say_message(weir_ctx *ctx, const char *verb, weir_msg msg)
{
    const weir_bytes *parts;
    size_t count;
    if (!weir_log_enabled(options_of(ctx)->level))
        return;
    size_t size = weir_msg_size(msg);
    const char *name = msg.type->name ? msg.type->name : "a message";
    if (weir_msg_parts(msg, &parts, &count)) {
        say(ctx, "%s %zu bytes", verb, size);
        if (!options_of(ctx)->no_dump)
            dump(ctx, parts, count, size);
    } else if (size) {
        say(ctx, "%s %s (%zu bytes)", verb, name, size);
    } else {
        say(ctx, "%s %s", verb, name);
    }
}

static int added(weir_ctx *ctx)
{
    weir_logging_options *options = weir_ctx_state(ctx);
    int err = weir_ctx_copy_options(ctx, options, sizeof *options);
    if (err)
        return err;
    if ((unsigned)options->level > WEIR_LOG_ERROR)
        return weir_ctx_fail(ctx, WEIR_EINVAL, "level is not a weir_log_level");
    if (!options->max_dump_bytes)
        options->max_dump_bytes = DEFAULT_MAX_DUMP_BYTES;
    return 0;
}

static int active(weir_ctx *ctx)
{
    weir_address peer;
    if (weir_log_enabled(options_of(ctx)->level) &&
        weir_channel_peer_address(weir_ctx_channel(ctx), &peer) == 0)
        say(ctx, "active, with %s", weir_address_text(&peer).text);
    else
        say(ctx, "active");
    return 0;
}

static int writability(weir_ctx *ctx)
{
    say(ctx, weir_channel_is_writable(weir_ctx_channel(ctx)) ? "writable" : "unwritable");
    return 0;
}

static void inactive(weir_ctx *ctx)
{
    int reason = weir_channel_close_reason(weir_ctx_channel(ctx));
    say(ctx, "inactive%s%s", reason ? ": " : "", reason ? weir_strerror(reason) : "");
}

static int on_read(weir_ctx *ctx, weir_msg msg)
{
    say_message(ctx, "read", msg);
    return weir_ctx_fire_read(ctx, msg);
}

static int input_end(weir_ctx *ctx)
{
    say(ctx, "end of input");
    return weir_ctx_fire_input_end(ctx);
}

static int on_event(weir_ctx *ctx, weir_msg event)
{
    say_message(ctx, "event", event);
    return weir_ctx_fire_event(ctx, event);
}

static int on_error(weir_ctx *ctx, const weir_error *error)
{
    say(ctx, "error: %s", error->message);
    return weir_ctx_fire_error(ctx, error);
}

static int on_write(weir_ctx *ctx, weir_msg msg)
{
    say_message(ctx, "write", msg);
    return weir_ctx_write(ctx, msg);
}

static int on_flush(weir_ctx *ctx)
{
    say(ctx, "flush");
    return weir_ctx_flush(ctx);
}

static int on_shutdown(weir_ctx *ctx)
{
    say(ctx, "shutdown");
    return weir_ctx_shutdown(ctx);
}

static int on_close(weir_ctx *ctx)
{
    say(ctx, "close");
    return weir_ctx_close(ctx);
}

weir_stage weir_logging(const weir_logging_options *options)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "logging", .state_size = sizeof(weir_logging_options), .added = added,
                     .active = active, .writability = writability, .inactive = inactive, .read = on_read,
                     .input_end = input_end, .event = on_event, .error = on_error, .write = on_write,
                     .flush = on_flush, .shutdown = on_shutdown, .close = on_close);
    return weir_stage_of(&handler, options);
}
