/* ear.c: see ear.h. */
#include "ear.h"

static int ear_added(weir_ctx *ctx)
{
    ((struct ear *)weir_ctx_arg(ctx))->ctx = ctx;
    return 0;
}

static int ear_read(weir_ctx *ctx, weir_msg msg)
{
    struct ear *ear = weir_ctx_arg(ctx);
    if (ear->pauses)
        weir_ctx_pause(ctx);
    return weir_msg_queue_push(&ear->heard, msg);
}

static int ear_error(weir_ctx *ctx, const weir_error *error)
{
    struct ear *ear = weir_ctx_arg(ctx);
    ear->errors++;
    ear->error = *error;
    return 0;
}

static void ear_removed(weir_ctx *ctx)
{
    ((struct ear *)weir_ctx_arg(ctx))->ctx = NULL;
}

int try_open(struct ear *ear, const weir_udp_options *given)
{
    static const weir_handler handler =
        WEIR_HANDLER(.name = "ear", .added = ear_added, .removed = ear_removed, .read = ear_read,
                     .error = ear_error);
    *ear = (struct ear){0};
    weir_udp_options options = *given;
    options.handler = &handler;
    options.arg = ear;
    options.bound = &ear->address;
    return weir_udp_open(stage.loop, &options, &ear->channel, &ear->error);
}

void close_ear(struct ear *ear)
{
    weir_channel_close(ear->channel);
    turn_until(!ear->ctx);
    weir_channel_release(ear->channel);
    weir_msg_queue_clear(&ear->heard);
}

int send_to(struct ear *from, const weir_address *to, const void *data, size_t len)
{
    return weir_channel_write(from->channel,
                              weir_msg_of_datagram(&(weir_datagram){weir_bytes_of(data, len), .peer = to}));
}

void say(struct ear *from, const weir_address *to, const char *text)
{
    assert_int_equal(send_to(from, to, text, strlen(text)), 0);
}

const weir_datagram *next_datagram(struct ear *ear)
{
    turn_until(ear->heard.count);
    return weir_msg_datagram(weir_msg_queue_peek(&ear->heard));
}

void expect(struct ear *ear, const void *data, size_t len, bool truncated)
{
    const weir_datagram *datagram = next_datagram(ear);
    assert_int_equal(datagram->bytes.len, len);
    assert_true(weir_bytes_starts_with(&datagram->bytes, data, len));
    assert_int_equal(datagram->truncated, truncated);
    weir_msg kept;
    weir_msg_queue_pop(&ear->heard, &kept);
    weir_msg_release(&kept);
}

void expect_text(struct ear *ear, const char *text)
{
    expect(ear, text, strlen(text), false);
}
